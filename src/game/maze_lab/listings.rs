//! Each subject's pseudo-code, the line that each act lights, and its words for the panel.

use bevy::prelude::*;
use itertools::Itertools;

use super::{Lab, Lane, Main, Subject};
use crate::{
    game::{lab::Listing, theme::Ink},
    maze::{Act, Algorithm, generator::Generator},
};

/// Each line starts with the acts that light it, by their letters in [`letter`], or `F` for the
/// exit being found.
const DFS: &str = "\
S |push(start)
F |while top is not the exit:
  |  look {order} of top
  |  if one is open and unvisited:
+ |    push(the first such cell)
  |  else:
  |    mark top as a dead end
- |    pop()";

const BFS: &str = "\
S |enqueue(start)
  |while the queue is not empty:
- |  cell = dequeue()
F |  if cell is the exit: stop
  |  look {order} of cell
  |  for each open, unvisited one:
+ |    enqueue(it)";

const A_STAR: &str = "\
S |insert(start)
  |while the queue is not empty:
- |  cell = take lowest steps + guess
F |  if cell is the exit: stop
  |  for each open neighbour:
+ |    if it is new: insert(it)
I |    if this is shorter: update(it)";

const GREEDY: &str = "\
S |insert(start)
  |while the queue is not empty:
- |  cell = take the lowest guess
F |  if cell is the exit: stop
  |  look {order} of cell
  |  for each open, unvisited one:
+ |    insert(it)";

const BIDIRECTIONAL: &str = "\
S |enqueue(start), enqueue(exit)
  |while both waves have cells:
- |  cell = dequeue()
  |  for each open neighbour:
F |    if the other wave has it: stop
  |    if it is unvisited:
+ |      enqueue(it)";

const WALL_FOLLOWER: &str = "\
S |push(start), walk up to a wall
F |while top is not the exit:
  |  try right, ahead, left, back
  |  if that cell is on the stack:
- |    pop() back to it
  |  else:
+ |    push(it)";

const YOU: &str = "\
S |push(start)
F |while top is not the exit:
  |  you choose a way
  |  if that cell is on the stack:
- |    pop() back to it
  |  else:
+ |    push(it)";

const BACKTRACKER: &str = "\
S |push(the first room)
  |while the stack is not empty:
  |  if top has a solid neighbour:
+ |    dig to a random one, push(it)
  |  else:
- |    pop()
L |open some dead ends into loops";

const PRIM: &str = "\
S |dig a random room
  |while the frontier is not empty:
  |  take a random room from it
J |  dig from that room to the maze
  |  add its solid neighbours
L |open some dead ends into loops";

const KRUSKAL: &str = "\
S |shuffle all the walls
  |for each wall:
  |  if its rooms are not connected:
J |    open it
  |  else:
- |    leave it standing
L |open some dead ends into loops";

const WILSON: &str = "\
  |dig one room
S |for each room outside the maze:
  |  until the walk meets the maze:
+ |    step at random, push(room)
- |    on a loop, pop() it all
J |  add the walk to the maze
L |open some dead ends into loops";

const DIVISION: &str = "\
S |push(the whole floor)
  |while the stack is not empty:
  |  chamber = pop()
D |  wall it across, leaving a gap
  |  push(each half that is wide)
L |open some dead ends into loops";

fn letter(act: Act) -> char {
    match act {
        Act::Start => 'S',
        Act::Push => '+',
        Act::Improve => 'I',
        Act::Pop => '-',
        Act::Join => 'J',
        Act::Divide => 'D',
        Act::Loop => 'L',
    }
}

pub fn listing(lane: Single<&Lane, With<Main>>, lab: Res<Lab>) -> Listing {
    let source = match lane.subject {
        Subject::Search(it) => {
            [DFS, BFS, A_STAR, GREEDY, BIDIRECTIONAL, WALL_FOLLOWER][it as usize]
        }
        Subject::Generator(it) => [BACKTRACKER, PRIM, KRUSKAL, WILSON, DIVISION][it as usize],
        Subject::You => YOU,
        Subject::Nothing => "",
    };
    let step = lane.timeline().and_then(|timeline| timeline.step());
    let lit = step.map(|step| match lane.has_arrived() {
        true => ('F', Ink::Home),
        false => (letter(step.act), verb(lane.subject, step.act).1),
    });
    let order = lab.order.iter().map(|direction| direction.name()).join(", ");
    Listing::of(&source.replace("{order}", &order), lit)
}

/// What the subject keeps its cells in.
pub fn container(subject: Subject) -> &'static str {
    match subject {
        Subject::Search(Algorithm::Bfs | Algorithm::Bidirectional) => "Queue",
        Subject::Search(Algorithm::AStar | Algorithm::Greedy) => "Priority queue",
        Subject::Generator(Generator::Prim) => "Frontier",
        Subject::Generator(Generator::Kruskal) => "Walls to try",
        _ => "Stack",
    }
}

pub fn verb(subject: Subject, act: Act) -> (&'static str, Ink) {
    let (put, take) = match subject {
        Subject::Search(Algorithm::Bfs | Algorithm::Bidirectional) => ("enqueue", "dequeue"),
        Subject::Search(Algorithm::AStar | Algorithm::Greedy) => ("insert", "take"),
        Subject::Generator(Generator::Prim | Generator::Kruskal) => ("start", "skip"),
        _ => ("push", "pop"),
    };
    match act {
        Act::Start | Act::Push => (put, Ink::Keeper),
        Act::Pop => (take, if subject.walks() { Ink::Dead } else { Ink::Warning }),
        Act::Improve => ("update", Ink::Plan),
        Act::Join => ("join", Ink::Home),
        Act::Divide => ("divide", Ink::Plan),
        Act::Loop => ("loop", Ink::Accent),
    }
}
