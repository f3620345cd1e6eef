//! The main lane's stack or queue, as frames for the panel.

use bevy::prelude::*;

use super::{Lab, Lane, Main, Subject, listings};
use crate::{
    game::{
        board::Interactive,
        lab::{Frame, Frames, Playback, StackPanel, Way},
        theme::Ink,
    },
    grid::{Cell, Direction},
    maze::{Act, Algorithm, Entry, Order, Step, generator::Generator},
};

/// A row that would be wider goes without its number.
const MOST_COLUMNS: usize = 22;

fn id_of(cell: Cell) -> u64 {
    u64::from(cell.row) << 16 | u64::from(cell.col)
}

pub fn cell_of(id: u64) -> Cell {
    Cell { row: (id >> 16) as u16, col: id as u16 }
}

pub fn frames(
    lane: Single<(&Lane, &Interactive), With<Main>>,
    panel: Single<&StackPanel>,
    lab: Res<Lab>,
) -> Frames {
    let (lane, pointer) = *lane;
    let title = listings::container(lane.subject);
    let Some((timeline, step)) = lane.timeline().and_then(|it| Some((it, it.step()?))) else {
        return Frames { title, ..default() };
    };
    let (is_stack, total) = (timeline.is_stack(), timeline.depth());
    let is_dfs = lane.subject == Subject::Search(Algorithm::Dfs);
    let frame = |cell: Cell, paint: Ink| Frame {
        id: id_of(cell),
        number: None,
        label: cell.to_string(),
        detail: String::new(),
        ways: None,
        paint: paint.into(),
        lit: pointer.hovered == Some(cell),
    };

    let mut above = panel.skip.checked_sub(1).and_then(|skip| timeline.held(skip, 1).pop());
    let row = |(entry, place): (Entry, usize)| {
        let tile = timeline.tiles()[entry.cell];
        let onward = above.replace(entry).and_then(|above| entry.cell.direction_to(above.cell));
        let is_newest = if is_stack { place == 0 } else { entry.cell == step.cell };
        let mut frame = frame(entry.cell, if is_newest { Ink::Text } else { Ink::Accent });
        if lane.subject.walks() && !is_newest {
            frame.paint = Ink::Keeper.mix(Ink::Plan, f32::from(tile.shade()) / 255.0);
        }
        match onward.filter(|_| lane.subject.walks()) {
            _ if is_dfs => frame.ways = Some(ways(entry.cell, onward, step, lab.order)),
            Some(way) => frame.detail = way.arrow().into(),
            None => frame.detail = detail(lane, entry),
        }
        let number = if is_stack { total - place } else { place + 1 };
        let width = number.to_string().len() + frame.label.len() + frame.detail.len().max(5);
        frame.number = Some(number).filter(|_| width <= MOST_COLUMNS);
        frame
    };
    let rows =
        timeline.held(panel.skip, panel.take).into_iter().zip(panel.skip..).map(row).collect();

    let verb = listings::verb(lane.subject, step.act);
    let gone = matches!(step.act, Act::Pop | Act::Join).then(|| Frame {
        number: lane.subject.walks().then_some(total + 1).filter(|_| step.act == Act::Pop),
        ways: is_dfs.then(|| lab.order.map(|direction| (direction, Way::Tried))),
        ..frame(step.cell, verb.1)
    });
    Frames { title, verb: Some(verb), is_stack, total, rows, gone }
}

/// Directions are tried in order, so the one that was last followed tells all the others.
fn ways(cell: Cell, onward: Option<Direction>, step: Step, order: Order) -> [(Direction, Way); 4] {
    let returned_from = cell.direction_to(step.cell).filter(|_| step.act == Act::Pop);
    let latest = onward.or(returned_from);
    let tried =
        order.iter().position(|&direction| Some(direction) == latest).map_or(0, |it| it + 1);
    std::array::from_fn(|place| match order[place] {
        direction if Some(direction) == onward => (direction, Way::Taken),
        direction if place < tried => (direction, Way::Tried),
        direction => (direction, Way::Untried),
    })
}

fn detail(lane: &Lane, Entry { cell, cost }: Entry) -> String {
    let guess = lane.target.distance(cell);
    match lane.subject {
        Subject::Search(Algorithm::Bfs) => format!("{cost} out"),
        Subject::Search(Algorithm::AStar) if cost + guess < 100 => {
            format!("{cost}+{guess}={}", cost + guess)
        }
        Subject::Search(Algorithm::AStar) => (cost + guess).to_string(),
        Subject::Search(Algorithm::Greedy) => format!("{guess} to go"),
        Subject::Search(Algorithm::Bidirectional) => {
            format!("{}+{cost}", if lane.maze_tile(cell).is_from_exit() { "exit" } else { "start" })
        }
        Subject::Generator(Generator::Division) => format!("{cost} rooms"),
        _ => String::new(),
    }
}

/// Scrolls to the frame of the cell under the pointer. Any step scrolls back to the top.
pub fn reveal_hovered(
    mut panel: Single<&mut StackPanel>,
    mut before: Local<(usize, Option<Cell>)>,
    lane: Single<(&Lane, &Interactive), With<Main>>,
    playback: Res<Playback>,
) {
    let (lane, pointer) = *lane;
    let (position, hovered) =
        std::mem::replace(&mut *before, (playback.position(), pointer.hovered));
    if position != playback.position() {
        panel.skip = 0;
    } else if hovered != pointer.hovered
        && let Some(place) = pointer.hovered.and_then(|cell| lane.timeline()?.place_of(cell))
        && !(panel.skip..panel.skip + panel.take.saturating_sub(1)).contains(&place)
    {
        panel.skip = place.saturating_sub(panel.take / 2);
    }
}
