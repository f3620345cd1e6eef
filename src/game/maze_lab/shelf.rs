//! Where mazes come from: the library, a file of the user's choosing, or the clipboard.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use bevy::{
    clipboard::Clipboard,
    prelude::*,
    tasks::{IoTaskPool, Task, futures::check_ready},
};

use super::{Lab, Lane, Subject, controls::pressing};
use crate::{
    game::{
        Navigate, Screen, board, clipboard, desktop,
        library::{Library, Shelf, Sources},
        motion::Motion,
        theme::Ink,
        ui::{self, Activate, AutoFocus, Face, Selected, Toast, observe},
    },
    maze::{Maze, formats},
};

/// In the list of mazes, with its gap.
const ROW: f32 = 82.0;

/// A file on its way into the lab.
#[derive(Resource)]
pub enum Incoming {
    Choosing(Task<Option<PathBuf>>),
    Loading(PathBuf),
}

/// Opens the lab. Given a maze, it shows that, and follows changes to the file that it came from.
pub fn open(world: &mut World, maze: Option<(Maze, Option<PathBuf>)>) {
    if let Some((maze, path)) = maze {
        let file = path.map(|path| world.resource_mut::<Sources>().open(&path, true));
        world.resource_mut::<Lab>().load(Arc::new(maze), file);
    }
    world.commands().go(Screen::MazeLab);
}

fn loaded<'a>(library: &'a Library, file: &Path) -> Option<&'a Shelf<Maze>> {
    library.mazes.iter().find(|shelf| shelf.file == file)
}

/// A drawing in progress wins over a change to its file.
pub fn follow_file(
    mut lab: ResMut<Lab>,
    mut known: Local<Option<Arc<Maze>>>,
    library: Res<Library>,
) {
    if library.is_changed()
        && let Some(Shelf { file, content: Ok(maze), .. }) =
            lab.file.as_ref().and_then(|it| loaded(&library, it))
        && known.replace(maze.clone()).is_none_or(|known| !Arc::ptr_eq(&known, maze))
        && !lab.is_edited
        && *maze != lab.maze
    {
        lab.load(maze.clone(), Some(file.clone()));
    }
}

/// Goes so many mazes on through the library.
pub fn turn(by: In<isize>, mut lab: ResMut<Lab>, library: Res<Library>) {
    let sound = library.mazes.iter().filter_map(|it| Some((&it.file, it.content.as_ref().ok()?)));
    let sound: Vec<_> = sound.collect();
    let present = sound.iter().position(|&(file, _)| Some(file) == lab.file.as_ref());
    let next = present.map_or(0, |place| (place as isize + *by).rem_euclid(sound.len() as isize));
    if let Some(&(file, maze)) = sound.get(next as usize) {
        lab.load(maze.clone(), Some(file.clone()));
    }
}

pub fn paste(mut commands: Commands, mut clipboard: ResMut<Clipboard>, mut lab: ResMut<Lab>) {
    let text = clipboard::text(&mut clipboard);
    match formats::read(text.as_bytes()) {
        Ok(maze) => lab.load(Arc::new(maze), None),
        Err(fault) => commands.trigger(Toast::error(format!("The clipboard: {fault}"))),
    }
}

fn choose_file(world: &mut World) {
    let choice = desktop::choose_files(world, rfd::AsyncFileDialog::new().set_title("Open a maze"));
    let task = IoTaskPool::get().spawn(async { choice.await.pop() });
    world.insert_resource(Incoming::Choosing(task));
}

/// Brings a chosen or dropped file in through the library, which reports any fault in it.
pub fn receive(
    mut commands: Commands,
    mut incoming: Option<ResMut<Incoming>>,
    mut drops: MessageReader<FileDragAndDrop>,
    mut sources: ResMut<Sources>,
    mut lab: ResMut<Lab>,
    mut motion: ResMut<Motion>,
    library: Res<Library>,
) {
    let mut chosen = desktop::dropped_files(&mut drops).pop();
    match incoming.as_deref_mut() {
        Some(Incoming::Choosing(task)) => {
            let Some(path) = check_ready(task) else { return };
            chosen = path;
            commands.remove_resource::<Incoming>();
        }
        Some(Incoming::Loading(file)) if let Some(shelf) = loaded(&library, file) => {
            match &shelf.content {
                Ok(maze) => lab.load(maze.clone(), Some(file.clone())),
                Err(fault) => {
                    commands.trigger(Toast::error(format!("{}: {fault}", shelf.file_name())))
                }
            }
            commands.remove_resource::<Incoming>();
        }
        _ => {}
    }
    if let Some(path) = chosen {
        commands.insert_resource(Incoming::Loading(sources.open(&path, true)));
        motion.wake();
    }
}

pub fn browse(_: On<Activate>, mut commands: Commands, library: Res<Library>, lab: Res<Lab>) {
    let rows = |library: Res<Library>| (library.version, vec![ROW; library.mazes.len()]);
    let present = library.mazes.iter().position(|shelf| Some(&shelf.file) == lab.file.as_ref());
    let scroll = ScrollPosition(Vec2::Y * present.unwrap_or(0).saturating_sub(3) as f32 * ROW);
    let list = (ui::long_list(rows, fill), scroll);
    let others = children![
        (ui::button("Open a file…"), ui::grow(), ui::runs(choose_file), observe(ui::close_modal)),
        (
            ui::button("Paste a maze"),
            ui::grow(),
            ui::shortcut(&["Ctrl+V"]),
            ui::runs(paste),
            observe(ui::close_modal)
        ),
    ];
    let node = Node { min_height: px(0), ..ui::column(12.0) };
    commands.spawn(ui::dialog("Mazes", 720.0, (node, children![list, (ui::row(8.0), others)])));
}

fn fill(
    In((row, place)): In<(Entity, usize)>,
    mut commands: Commands,
    mut has_focused: Local<bool>,
    library: Res<Library>,
    lab: Res<Lab>,
) {
    let mut entry = commands.spawn(ChildOf(row));
    let shelf = &library.mazes[place];
    match &shelf.content {
        Ok(maze) => {
            let title = if maze.title.is_empty() { shelf.file_name() } else { maze.title.clone() };
            entry.insert(card(&title, maze, shelf.file.clone()))
        }
        Err(fault) => {
            let words = ui::shorten(&format!("{}: {fault}", shelf.file_name()), 300);
            entry.insert(ui::text(words, Face::Regular, 13.0, Ink::Dead))
        }
    };
    if lab.file.as_ref() == Some(&shelf.file) {
        // A row that scrolls back into sight must not take the focus again.
        entry.insert(Selected).insert_if(AutoFocus, || !std::mem::replace(&mut *has_focused, true));
    }
}

fn card(title: &str, maze: &Arc<Maze>, file: PathBuf) -> impl Bundle + use<> {
    let thumbnail = (board::view(), Lane::new(maze.clone(), Subject::Nothing), Pickable::IGNORE);
    let frame = Node { width: px(64), height: px(64), flex_shrink: 0.0, ..default() };
    let words = children![
        (ui::text(ui::shorten(title, 50), Face::Strong, 15.0, Ink::Text), ui::one_line()),
        ui::quiet(ui::shorten(&maze.note, 150)),
    ];
    let size = ui::quiet(format!("{}×{}", maze.walls.width(), maze.walls.height()));
    let maze = maze.clone();
    (
        ui::card_button(Node {
            padding: UiRect::axes(px(12), px(4)),
            flex_shrink: 0.0,
            ..ui::row(14.0)
        }),
        (pressing(move |lab| lab.load(maze.clone(), Some(file.clone()))), observe(ui::close_modal)),
        children![
            (frame, Pickable::IGNORE, children![thumbnail]),
            (ui::column(3.0), ui::grow(), Pickable::IGNORE, words),
            size,
        ],
    )
}
