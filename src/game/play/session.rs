//! The level in play: opening it, changing its position, and following its file.

use std::{path::PathBuf, sync::Arc};

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{Playing, resume::take_note};
use crate::{
    game::{
        Navigate, Phase, Screen,
        campaign::Campaign,
        library::{Library, Pack, Shelf, Sources},
        theme::PackTheme,
        ui::Toast,
    },
    grid::Direction,
    profile::{LevelId, ShelfPlace},
    sokoban::{Aid, Attempt, BadMove, Change, History, Level, Move, Position},
};

pub(super) fn plugin(app: &mut App) {
    app.add_message::<Played>()
        .add_observer(open)
        .add_observer(next_on_shelf)
        .add_systems(Update, follow_file.in_set(Playing(Phase::Judge)))
        .add_systems(Update, ask_for_theme.in_set(Playing(Phase::Judge)));
}

/// The level in play. It outlives the screen, so a lab can be left and the game taken up again.
#[derive(Resource, Clone)]
pub struct Session {
    pub level: Level,
    pub id: LevelId,
    pub origin: Origin,
    pub history: History,
    pub bookmarks: Vec<Attempt>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Origin {
    Shelf(ShelfPlace),
    /// In no file, under this caption. Whoever opened it may answer [`NextLevel`].
    Loose {
        caption: String,
        has_next: bool,
    },
    /// A test in the editor. Nothing is saved.
    Trial,
}

/// Opens the play screen on a session.
#[derive(Event)]
pub struct Play(pub Session);

/// Asks for the level after the one in play.
#[derive(Event)]
pub struct NextLevel;

impl Session {
    pub fn new(level: Level, origin: Origin) -> Self {
        let history = History::new(Arc::new(level.board.clone()));
        Self { id: LevelId::of(&level.board), level, origin, history, bookmarks: Vec::new() }
    }

    /// None if that level is invalid or missing.
    pub fn of_shelf(shelf: &Shelf<Pack>, index: usize) -> Option<Self> {
        let level = shelf.content.as_ref().ok()?.collection.entries.get(index)?.as_ref().ok()?;
        Some(Self::new(
            level.clone(),
            Origin::Shelf(ShelfPlace { file: shelf.file.clone(), index }),
        ))
    }

    /// A level named on the command line. Its file joins the library, so changes to it show.
    pub fn of_file(world: &mut World, level: Level, place: Option<(PathBuf, usize)>) -> Self {
        let origin = match place {
            Some((path, index)) => Origin::Shelf(ShelfPlace {
                file: world.resource_mut::<Sources>().open(&path, false),
                index,
            }),
            None => Origin::Loose { caption: "Standard input".into(), has_next: false },
        };
        Self::new(level, origin)
    }

    pub fn place(&self) -> Option<&ShelfPlace> {
        if let Origin::Shelf(place) = &self.origin { Some(place) } else { None }
    }

    /// A fresh start on this level as its file now has it.
    pub fn reloaded(&self, library: &Library) -> Option<Self> {
        let place = self.place()?;
        let shelf = library.shelf(&place.file)?;
        let pack = shelf.content.as_ref().ok()?;
        let is_same = |index: &usize| pack.ids.get(*index) == Some(&Some(self.id));
        // The level may have moved within its file.
        let index = [place.index].into_iter().chain(0..pack.ids.len()).find(is_same);
        Self::of_shelf(shelf, index.unwrap_or(place.index))
    }

    pub fn title(&self) -> String {
        title_of(&self.level.title, self.place().map(|place| place.index))
    }

    /// The valid, open level after this one, or before it. Shipped packs run on into each other.
    pub fn neighbour(&self, campaign: &Campaign, forwards: bool) -> Option<Self> {
        let (place, library) = (self.place()?, &campaign.library);
        let own = library.shelves.iter().position(|shelf| shelf.file == place.file)?;
        let joined = |(at, shelf): &(usize, &Shelf<Pack>)| {
            *at == own || (shelf.is_shipped() && library.shelves[own].is_shipped())
        };
        let all = library.shelves.iter().enumerate().filter(joined).flat_map(|(at, shelf)| {
            let count = shelf.content.as_ref().map_or(0, |pack| pack.ids.len());
            (0..count).map(move |index| (at, index))
        });
        let open = |(at, index): (usize, usize)| {
            let shelf = &library.shelves[at];
            campaign.is_open(&shelf.file, index).then(|| Self::of_shelf(shelf, index))?
        };
        match forwards {
            true => all.filter(|&level| level > (own, place.index)).find_map(open),
            false => all.rev().filter(|&level| level < (own, place.index)).find_map(open),
        }
    }
}

/// A level's title, or a name from its place in its file.
pub fn title_of(title: &str, index: Option<usize>) -> String {
    match index {
        _ if !title.is_empty() => title.into(),
        Some(index) => format!("Level {}", index + 1),
        None => "Untitled".into(),
    }
}

/// As a list shows it: "3  Title", or "Level 3" if the title says no more than that.
pub fn numbered(title: &str, index: usize) -> String {
    let number = (index + 1).to_string();
    if title.trim().is_empty() || title == number {
        title_of("", Some(index))
    } else {
        format!("{number}  {title}")
    }
}

/// What the rules did, in order, for the board to show.
#[derive(Message, Clone, Debug)]
pub(super) enum Played {
    Made(Move),
    Undone(Move),
    Blocked(Direction),
    Jumped(Position),
}

impl Played {
    pub fn moves_boxes(&self) -> bool {
        match self {
            Self::Made(step) | Self::Undone(step) => step.push,
            Self::Blocked(_) => false,
            Self::Jumped(_) => true,
        }
    }
}

/// The only way the position in play changes.
#[derive(SystemParam)]
pub struct Player<'w> {
    pub session: ResMut<'w, Session>,
    played: MessageWriter<'w, Played>,
}

impl Player<'_> {
    /// Longer runs of moves are shown as one glide.
    const MOST_ANIMATED: usize = 2000;

    pub fn change<C: IntoIterator<Item = Change>>(
        &mut self,
        action: impl FnOnce(&mut History) -> C,
    ) {
        let changes: Vec<Change> = action(&mut self.session.history).into_iter().collect();
        let steps = changes.iter().take(Self::MOST_ANIMATED).map_while(|change| match *change {
            Change::Made(step) => Some(Played::Made(step)),
            Change::Undone(step) => Some(Played::Undone(step)),
            Change::Jumped => None,
        });
        let steps: Vec<Played> = steps.collect();
        if steps.len() == changes.len() {
            self.played.write_batch(steps);
        } else {
            self.played.write(Played::Jumped(self.session.history.position().clone()));
        }
    }

    /// A won level takes no more steps, so presses that were on their way cannot undo the win.
    pub fn step(&mut self, direction: Direction) {
        if self.session.history.is_won() {
            return;
        }
        match self.session.history.step(direction) {
            Some(made) => self.change(|_| [made]),
            None => _ = self.played.write(Played::Blocked(direction)),
        }
    }

    /// Makes all of the moves, or none.
    pub fn play(&mut self, directions: &[Direction]) -> Result<(), BadMove> {
        let changes = self.session.history.play(directions)?;
        self.change(|_| changes);
        Ok(())
    }

    pub fn seek(&mut self, done: usize) {
        if done.min(self.session.history.timeline().len()) != self.session.history.made().len() {
            self.session.history.seek(done);
            self.change(|_| [Change::Jumped]);
        }
    }

    /// Restarts, and puts `directions` on the timeline with `done` of them made.
    pub fn start_over(
        &mut self,
        directions: &[Direction],
        done: usize,
        aid: Aid,
    ) -> Result<(), BadMove> {
        let mut history = self.session.history.clone();
        history.restart();
        history.play(directions)?;
        history.seek(done);
        history.accept(aid);
        self.session.history = history;
        self.change(|_| [Change::Jumped]);
        Ok(())
    }
}

fn open(play: On<Play>, mut commands: Commands) {
    take_note(commands.reborrow());
    commands.insert_resource(play.0.clone());
    commands.go(Screen::Play);
}

fn next_on_shelf(
    _: On<NextLevel>,
    mut commands: Commands,
    session: Res<Session>,
    campaign: Campaign,
) {
    if let Some(next) = session.neighbour(&campaign, true) {
        commands.trigger(Play(next));
    }
}

fn follow_file(mut commands: Commands, mut session: ResMut<Session>, library: Res<Library>) {
    let Some(place) = session.place().filter(|_| library.is_changed()) else { return };
    let Some((shelf, fresh)) = library.shelf(&place.file).zip(session.reloaded(&library)) else {
        return;
    };
    if fresh.level.board == session.level.board {
        let par = fresh.level.par.or(session.level.par);
        (session.level, session.origin) = (Level { par, ..fresh.level }, fresh.origin);
    } else {
        commands.trigger(Toast::info(format!(
            "{} changed, so the level starts afresh",
            shelf.file_name()
        )));
        commands.trigger(Play(fresh));
    }
}

fn ask_for_theme(mut theme: ResMut<PackTheme>, session: Res<Session>, library: Res<Library>) {
    // A test keeps the theme that the editor asked for.
    if session.origin != Origin::Trial {
        let pack =
            session.place().and_then(|place| library.shelf(&place.file)?.content.as_ref().ok());
        theme.set_if_neq(PackTheme(pack.and_then(|pack| pack.collection.theme.clone())));
    }
}
