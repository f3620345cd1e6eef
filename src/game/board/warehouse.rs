//! A level on a board view. The rules have always moved on already; this only catches up.

use std::{collections::VecDeque, sync::Arc};

use bevy::{platform::collections::HashMap, prelude::*};

use super::{
    Burst, Crate, Gait, Keeper, Tiles, centre_of,
    ground::{self, Groundwork},
    pieces::{self, Parts},
};
use crate::{
    game::{
        Phase,
        audio::PlaySound,
        motion::{Motion, ease_out},
        saves::Options,
        theme::{Sound, Theme, Timing},
    },
    grid::{Cell, Direction},
    sokoban::{Board, Move, Position},
};

pub(super) fn plugin(app: &mut App) {
    let systems =
        (build, ground::lay, ground::stamp, animate, pieces::slide_boxes, pieces::stamp).chain();
    app.init_resource::<ground::Retired>().add_systems(Update, systems.in_set(Phase::Stage));
}

/// Insert one on a board view, and another to change the level. A screen draws its overlays on
/// the view's [`Tiles`] in `Phase::Present`.
#[derive(Component)]
#[require(Tiles)]
pub struct Warehouse {
    pub audible: bool,
    /// Boxes are drawn blank, for a screen that writes on them.
    pub plain_boxes: bool,
    /// Multiplies the pace of the animation.
    pub pace: f32,
    pub(super) board: Arc<Board>,
    /// Where the pieces are once the step under way is finished.
    shown: Position,
    keeper_from: Cell,
    cues: VecDeque<Cue>,
    /// Of the step under way, from 0 to 1.
    progress: f32,
    gliding: Vec<Entity>,
    boxes: HashMap<Cell, Entity>,
    keeper: Option<Entity>,
}

enum Cue {
    Make(Move),
    Undo(Move),
    Bump(Direction),
    Jump(Position),
    Cheer,
}

impl Warehouse {
    pub fn new(board: Arc<Board>, position: &Position) -> Self {
        Self {
            audible: false,
            plain_boxes: false,
            pace: 1.0,
            board,
            shown: position.clone(),
            keeper_from: position.keeper(),
            cues: VecDeque::new(),
            progress: 1.0,
            gliding: Vec::new(),
            boxes: HashMap::new(),
            keeper: None,
        }
    }

    pub fn audible(mut self) -> Self {
        self.audible = true;
        self
    }

    pub fn make(&mut self, step: Move) {
        self.cues.push_back(Cue::Make(step));
    }

    pub fn undo(&mut self, step: Move) {
        self.cues.push_back(Cue::Undo(step));
    }

    pub fn bump(&mut self, direction: Direction) {
        self.cues.push_back(Cue::Bump(direction));
    }

    /// Glides every piece straight to `position`, in place of whatever was still to be shown.
    pub fn jump(&mut self, position: &Position) {
        self.cues.clear();
        self.cues.push_back(Cue::Jump(position.clone()));
    }

    /// Celebrates, once the moves before it are shown.
    pub fn cheer(&mut self) {
        self.cues.push_back(Cue::Cheer);
    }

    pub fn is_still(&self) -> bool {
        self.cues.is_empty() && self.progress >= 1.0
    }

    /// Where the pieces are, or are arriving.
    pub fn shown(&self) -> &Position {
        &self.shown
    }

    /// Each box's [`Crate`] entity, by the cell it is on or arriving at.
    pub fn boxes(&self) -> impl Iterator<Item = (Cell, Entity)> {
        self.boxes.iter().map(|(&cell, &entity)| (cell, entity))
    }

    pub fn box_at(&self, cell: Cell) -> Option<Entity> {
        self.boxes.get(&cell).copied()
    }

    /// How far the pieces have come: eased alone, even when more steps follow.
    pub(super) fn travelled(&self) -> f32 {
        if self.cues.is_empty() { ease_out(self.progress) } else { self.progress.min(1.0) }
    }

    /// Takes up `cue`, and returns the boxes that it moves.
    fn begin(&mut self, cue: &Cue, keeper: &mut Keeper) -> Vec<(Cell, Cell)> {
        let from = self.shown.keeper();
        self.keeper_from = from;
        keeper.gait = Gait::Walk;
        match *cue {
            Cue::Make(step) | Cue::Undo(step) => {
                keeper.facing = step.direction;
                let ahead = from.step(step.direction);
                let pushed = if matches!(cue, Cue::Make(_)) {
                    self.shown.step(&self.board, step.direction);
                    keeper.gait = if step.push { Gait::Push } else { Gait::Walk };
                    (ahead, ahead.step(step.direction))
                } else {
                    self.shown.undo(&self.board, step);
                    (ahead, from)
                };
                return step.push.then_some(pushed).into_iter().collect();
            }
            Cue::Jump(ref position) => {
                let moved = pair_up(&self.shown, position);
                self.shown = position.clone();
                return moved;
            }
            Cue::Bump(direction) => (keeper.facing, keeper.gait) = (direction, Gait::Bump),
            Cue::Cheer => keeper.gait = Gait::Cheer,
        }
        Vec::new()
    }
}

/// Sends each box that has to go to the nearest cell that gains one.
fn pair_up(old: &Position, new: &Position) -> Vec<(Cell, Cell)> {
    let mut gained: Vec<Cell> = new.boxes().filter(|&cell| !old.has_box(cell)).collect();
    let pair = |from: Cell| {
        // Looking at a few keeps this linear when thousands of boxes move.
        let nearest =
            (0..gained.len().min(64)).min_by_key(|&index| gained[index].distance(from))?;
        Some((from, gained.swap_remove(nearest)))
    };
    old.boxes().filter(|&cell| !new.has_box(cell)).filter_map(pair).collect()
}

fn build(mut commands: Commands, mut views: Query<(Entity, &mut Warehouse, &mut Tiles)>) {
    for (view, mut warehouse, mut tiles) in views.iter_mut().filter(|view| view.1.keeper.is_none())
    {
        commands
            .entity(view)
            .despawn_related::<Parts>()
            .insert(Groundwork::of(&warehouse.board, view));
        let (keeper, boxes) = pieces::spawn(&mut commands, view, &warehouse.shown);
        (warehouse.keeper, warehouse.boxes) = (Some(keeper), boxes);
        tiles.0 = warehouse.board.floor().map(|_| default());
    }
}

fn animate(
    mut views: Query<(Entity, &mut Warehouse)>,
    mut keepers: Query<&mut Keeper>,
    mut crates: Query<&mut Crate>,
    mut sounds: MessageWriter<PlaySound>,
    mut bursts: MessageWriter<Burst>,
    mut motion: ResMut<Motion>,
    theme: Res<Theme>,
    options: Res<Options>,
) {
    for (view, warehouse) in views.iter_mut().filter(|(_, warehouse)| !warehouse.is_still()) {
        let warehouse = warehouse.into_inner();
        let Some(mut keeper) = warehouse.keeper.and_then(|keeper| keepers.get_mut(keeper).ok())
        else {
            continue;
        };
        let waiting = warehouse.cues.len() + usize::from(warehouse.progress < 1.0);
        let haste = ((waiting + 1) as f32 / 2.0).max(1.0);
        let pace = warehouse.pace * f32::from(options.animation_speed.max(25)) / 100.0;
        warehouse.progress += motion.advance() * haste * pace / theme.seconds(Timing::Step);
        let mut heard: Vec<PlaySound> = Vec::new();
        while warehouse.progress >= 1.0 {
            for entity in warehouse.gliding.drain(..) {
                let Ok(mut landed) = crates.get_mut(entity) else { continue };
                landed.from = landed.cell;
                if keeper.gait == Gait::Push && warehouse.board.is_goal(landed.cell) {
                    landed.pulse = 1.0;
                    let home = warehouse.boxes.len() - warehouse.shown.boxes_astray();
                    heard.push(PlaySound::note(Sound::Home, (home - 1) % 8));
                }
            }
            let Some(cue) = warehouse.cues.pop_front() else {
                warehouse.progress = 1.0;
                break;
            };
            warehouse.progress -= 1.0;
            let moved = warehouse.begin(&cue, &mut keeper);
            for &(from, to) in &moved {
                let Some(entity) = warehouse.boxes.remove(&from) else { continue };
                warehouse.boxes.insert(to, entity);
                warehouse.gliding.push(entity);
                if let Ok(mut gliding) = crates.get_mut(entity) {
                    (gliding.from, gliding.cell, gliding.pulse) = (from, to, 0.0);
                }
            }
            heard.push(match cue {
                Cue::Make(step) if step.push => {
                    let dust = moved.iter().filter(|_| warehouse.cues.len() < 8);
                    bursts.write_batch(
                        dust.map(|&(from, _)| Burst::Dust { view, at: centre_of(from) }),
                    );
                    PlaySound::varied(Sound::Push)
                }
                Cue::Make(_) => PlaySound::varied(Sound::Step),
                Cue::Undo(_) | Cue::Jump(_) => PlaySound::varied(Sound::Undo),
                Cue::Bump(_) => PlaySound::varied(Sound::Bump),
                Cue::Cheer => {
                    let boxes = warehouse.boxes.keys().take(12);
                    bursts.write_batch(
                        boxes.map(|&cell| Burst::Confetti { view, at: centre_of(cell) }),
                    );
                    PlaySound::note(Sound::Win, 0)
                }
            });
        }
        sounds.write_batch(heard.into_iter().filter(|_| warehouse.audible));
        keeper.progress = warehouse.progress;
        keeper.at = centre_of(warehouse.keeper_from)
            .lerp(centre_of(warehouse.shown.keeper()), warehouse.travelled());
    }
}
