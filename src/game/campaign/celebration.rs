//! The card for a finished chapter or campaign. On its stage each chapter is a box, and the
//! keeper pushes the newest home.

use std::sync::Arc;

use bevy::prelude::*;

use super::Campaign;
use crate::{
    game::{
        Navigate, Phase, Screen,
        audio::PlaySound,
        board::{self, Warehouse},
        library::Pack,
        motion::Motion,
        play::{Session, Won},
        theme::{Ink, Sound},
        ui::{self, Activate, Face},
    },
    grid::Direction,
    sokoban::{Board, Move, Position},
};

/// Seconds from the card's arrival to the push, and between the cheers after it.
const BEAT: f32 = 0.55;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(notice)
        .add_systems(Update, show.in_set(Phase::Judge))
        .add_systems(Update, perform.in_set(Phase::Rules));
}

/// A chapter just finished. Its card waits until the player has left the level's own.
#[derive(Component)]
struct Finished(usize);

#[derive(Component)]
struct Performance {
    seconds: f32,
    beats_done: u32,
    cheers: u32,
}

fn notice(won: On<Won>, mut commands: Commands, session: Res<Session>, campaign: Campaign) {
    let finished_now =
        |(_, pack): (_, &Pack)| pack.ids.contains(&Some(session.id)) && campaign.is_finished(pack);
    if let Some(chapter) = campaign.chapters().position(finished_now)
        && won.for_the_first_time
    {
        commands.spawn(Finished(chapter));
    }
}

fn show(
    mut commands: Commands,
    mut entered: MessageReader<StateTransitionEvent<Screen>>,
    finished: Query<(Entity, &Finished)>,
    campaign: Campaign,
) {
    if entered.read().count() == 0 {
        return;
    }
    for (entity, &Finished(chapter)) in &finished {
        commands.entity(entity).despawn();
        if let Some(card) = card(&campaign, chapter) {
            commands.spawn(card);
        }
    }
}

fn card(campaign: &Campaign, chapter: usize) -> Option<impl Bundle + use<>> {
    let chapters: Vec<&Pack> = campaign.chapters().map(|(_, pack)| pack).collect();
    let done: Vec<bool> = chapters.iter().map(|pack| campaign.is_finished(pack)).collect();
    let next = done.iter().position(|&done| !done).map(|at| &chapters[at].collection);
    let is_last = next.is_none();
    let counted = if is_last { &chapters[..] } else { chapters.get(chapter..=chapter)? };
    let (caption, title, remark) = match next {
        Some(next) => (
            format!("Chapter {} complete", chapter + 1),
            counted[0].collection.title.clone(),
            format!("Next is {}. {}", next.title, next.description),
        ),
        None => (
            "Campaign complete".into(),
            "The night shift is over".into(),
            "Every box in the warehouse is home. Thank you for playing.".into(),
        ),
    };
    let levels = counted.iter().flat_map(|pack| pack.ids.iter().zip(&pack.collection.entries));
    let (mut solved, mut pushes, mut stars) = (0, 0, 0);
    for (id, entry) in levels {
        let Some(record) = id.and_then(|id| campaign.solved.get(id)) else { continue };
        solved += 1;
        pushes += record.by_pushes.0.pushes();
        stars += usize::from(record.stars(entry.as_ref().ok()?.par).unwrap_or(0));
    }
    let figures = children![
        ui::result("Levels", ui::grouped(solved)),
        ui::result("Pushes", ui::grouped(pushes)),
        ui::result("Stars", format!("{stars} / {}", 3 * solved)),
    ];
    let onward = move |press: On<Activate>,
                       mut commands: Commands,
                       parents: Query<&ChildOf>,
                       show: Single<&Performance>| {
        match is_last {
            // The press that left the level's own card is often followed by one too many.
            _ if show.beats_done == 0 => {}
            true => commands.go(Screen::Endless),
            false => ui::close_modal(press, commands, parents),
        }
    };
    let buttons = children![
        (ui::icon_button("x"), ui::shortcut(&["Esc", "Pad B"]), ui::observe(ui::close_modal)),
        (
            ui::button(if is_last { "Try endless levels" } else { "Carry on" }),
            ui::KeyHint(vec!["Enter".into(), "Pad A".into()]),
            (ui::Selected, ui::AutoFocus, ui::grow(), ui::observe(onward)),
        ),
    ];
    let words = children![ui::caption(caption), ui::text(title, Face::Bold, 32.0, Ink::Accent)];
    let stage = stage(&done, chapter, if is_last { 8 } else { 3 })?;
    Some(ui::modal(
        620.0,
        children![
            (Node { height: px(220), min_height: px(0), ..default() }, children![stage]),
            (ui::centred(ui::column(2.0)), words),
            (ui::row(8.0), figures),
            (ui::body(remark), TextLayout::justify(Justify::Center)),
            (ui::row(8.0), buttons),
        ],
    ))
}

fn stage(done: &[bool], newest: usize, cheers: u32) -> Option<impl Bundle + use<>> {
    let column = |at: usize| match done[at] {
        _ if at == newest => ['.', '$', '@'],
        true => ['*', ' ', ' '],
        false => ['.', '$', ' '],
    };
    let rows = (0..3).map(|row| {
        let cells: String = (0..done.len()).flat_map(|at| [column(at)[row], ' ']).collect();
        format!("# {cells}#\n")
    });
    let wall = "#".repeat(2 * done.len() + 3);
    let board: Board = format!("{wall}\n{}{wall}", rows.collect::<String>()).parse().ok()?;
    let start = Position::start(&board);
    let performance = Performance { seconds: 0.0, beats_done: 0, cheers };
    Some((board::view(), Warehouse::new(Arc::new(board), &start), performance))
}

fn perform(
    mut stages: Query<(&mut Performance, &mut Warehouse)>,
    mut sounds: MessageWriter<PlaySound>,
    mut motion: ResMut<Motion>,
) {
    for (mut show, mut warehouse) in &mut stages {
        if show.beats_done > show.cheers {
            continue;
        }
        show.seconds += motion.advance();
        if show.seconds >= BEAT {
            if show.beats_done == 0 {
                warehouse.make(Move { direction: Direction::Up, push: true });
                sounds.write(PlaySound::note(Sound::Fanfare, 0));
            }
            warehouse.cheer();
            (show.seconds, show.beats_done) = (0.0, show.beats_done + 1);
        }
    }
}
