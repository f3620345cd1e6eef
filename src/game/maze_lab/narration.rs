//! The present step in words: why it happened, then what was done.

use super::{Lane, Subject};
use crate::{
    game::ui::grouped,
    grid::Direction,
    maze::{Act, Algorithm, Step, Timeline, generator::Generator},
};

pub fn narrate(lane: &Lane) -> [String; 2] {
    let Some((timeline, step)) = lane.timeline().and_then(|it| Some((it, it.step()?))) else {
        return ["Working…".into(), String::new()];
    };
    match lane.subject {
        _ if lane.is_over() => ending(lane, timeline),
        Subject::Generator(generator) => generating(generator, step),
        subject if subject.walks() => walking(lane, timeline, step),
        _ => spreading(lane, timeline, step),
    }
}

pub fn steps(count: usize) -> String {
    format!("{} {}", grouped(count), if count == 1 { "step" } else { "steps" })
}

fn ending(lane: &Lane, timeline: &Timeline) -> [String; 2] {
    use Algorithm::{AStar, Bfs, Bidirectional, Dfs, WallFollower};
    let Some(route) = lane.route() else {
        let words = match lane.subject {
            Subject::Generator(_) => {
                ["The maze is ready.", "Choose a search to solve it, or walk it."]
            }
            Subject::Search(Dfs) => ["The stack is empty: there is no route.", ALL_TRIED],
            Subject::Search(WallFollower) => {
                ["It has come full circle, and gives up.", "No exit lies along this wall."]
            }
            Subject::Search(Bidirectional) => {
                ["One wave has run out: there is no route.", ALL_TRIED]
            }
            _ => ["The queue is empty: there is no route.", ALL_TRIED],
        };
        return words.map(String::from);
    };
    let (length, visited) = (steps(route.len() - 1), grouped(timeline.visited()));
    match (lane.subject, lane.walk()) {
        _ if route.len() == 1 => {
            ["The start is the exit.".into(), "There is nothing to search.".into()]
        }
        (_, Some(walk)) => [
            format!("You are out, after {}.", steps(walk.moves())),
            format!("Your stack holds a route of {length}."),
        ],
        (Subject::Search(Bfs | AStar | Bidirectional), _) => {
            [format!("Found a shortest route: {length}."), format!("It visited {visited} cells.")]
        }
        (subject, _) if subject.walks() => [
            format!("The top is the exit, {length} from the start."),
            "The stack itself is the route.".into(),
        ],
        _ => [format!("Found a route of {length}."), "There may be a shorter one.".into()],
    }
}

const ALL_TRIED: &str = "Every cell in reach has been tried.";

fn walking(lane: &Lane, timeline: &Timeline, Step { act, cell }: Step) -> [String; 2] {
    let back = timeline.tiles()[cell].link().unwrap_or(Direction::Up);
    let (way, from) = (back.opposite().name(), cell.step(back));
    let is_dfs = lane.subject == Subject::Search(Algorithm::Dfs);
    match (act, lane.subject) {
        (Act::Start, Subject::You) => [
            "Walk with the arrows, or click along a corridor.".into(),
            "The stack keeps your way back.".into(),
        ],
        (Act::Start, _) => {
            [format!("The search begins at {cell}."), "Push it onto the empty stack.".into()]
        }
        (Act::Pop, _) if is_dfs => [
            format!("Every way out of {cell} is a wall or visited."),
            format!("Mark it and go back to {from}."),
        ],
        (Act::Pop, _) => {
            [format!("The walk has left {cell} behind."), format!("Pop it, back to {from}.")]
        }
        _ if is_dfs => {
            [format!("The first new way out of {from} is {way}."), format!("Push {cell}.")]
        }
        (_, Subject::You) => [format!("You went {way} from {from}."), format!("Push {cell}.")],
        _ => [format!("The wall leads {way} from {from}."), format!("Push {cell}.")],
    }
}

fn spreading(lane: &Lane, timeline: &Timeline, Step { act, cell }: Step) -> [String; 2] {
    use Algorithm::{AStar, Bidirectional, Greedy};
    let from = timeline.tiles()[cell].link().map_or(cell, |back| cell.step(back));
    let guess = steps(lane.target.distance(cell) as usize);
    let reason = match (act, lane.subject) {
        (Act::Start, Subject::Search(Bidirectional)) => "Two waves begin, one at each end.".into(),
        (Act::Start, _) => format!("The search begins at {cell}."),
        (Act::Improve, _) => format!("{from} gives a shorter way to {cell}."),
        (Act::Pop, Subject::Search(AStar)) => format!("{cell} has the lowest steps plus guess."),
        (Act::Pop, Subject::Search(Greedy)) => format!("{cell} looks nearest to the exit."),
        (Act::Pop, _) => format!("{cell} has waited longest."),
        _ => format!("{cell} is a new neighbour of {from}."),
    };
    let deed = match (act, lane.subject) {
        (Act::Start, Subject::Search(Bidirectional)) => {
            "They share one queue, and so take turns.".into()
        }
        (Act::Start, _) => "Put it in the empty queue.".into(),
        (Act::Improve, _) => "Move it up the queue.".into(),
        (Act::Pop, _) => "Take it out and look at its neighbours.".into(),
        (_, Subject::Search(AStar | Greedy)) => format!("Queue it, guessing {guess} to the exit."),
        _ => "It joins the back of the queue.".into(),
    };
    [reason, deed]
}

fn generating(generator: Generator, Step { act, cell }: Step) -> [String; 2] {
    use Generator::{Backtracker, Division, Kruskal, Prim, Wilson};
    let [reason, deed] = match (generator, act) {
        (_, Act::Loop) => ["The wall at {} closes a dead end.", "Open it to make a loop."],
        (Backtracker, Act::Start) => ["Everything is solid rock.", "Dig out {} and push it."],
        (Backtracker, Act::Push) => ["{} is still solid.", "Dig to it and push it."],
        (Backtracker, _) => ["No room beside {} is solid.", "Pop it."],
        (Prim, Act::Start) => {
            ["The maze begins as the room {}.", "Its neighbours are the frontier."]
        }
        (Prim, _) => ["{} is drawn from the frontier.", "Join it to the maze."],
        (Kruskal, Act::Start) => ["Every room is on its own.", "The walls wait in random order."],
        (Kruskal, Act::Join) => ["Nothing connects the two sides of {} yet.", "Open it."],
        (Kruskal, _) => {
            ["The two sides of {} are connected already.", "Opening it would make a loop."]
        }
        (Wilson, Act::Start) => ["{} is not in the maze yet.", "Start a random walk there."],
        (Wilson, Act::Push) => ["The walk wanders on to {}.", "Push it."],
        (Wilson, Act::Join) => {
            ["The walk meets the maze beside {}.", "All of it becomes corridor."]
        }
        (Wilson, _) => ["From {} the walk ran into itself.", "Pop the loop."],
        (Division, Act::Start) => ["The whole floor is one chamber.", "Push it."],
        (Division, _) => ["The chamber at {} is on top.", "Split it with a wall that has one gap."],
    };
    [reason, deed].map(|words| words.replace("{}", &cell.to_string()))
}
