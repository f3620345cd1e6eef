//! Which pack the editor has open. Leaving one never asks: its unsaved work is kept for later.

use std::path::{Path, PathBuf};

use bevy::prelude::*;

use super::{
    Workbench, edit_on, levels,
    saving::{self, Backup},
};
use crate::{
    files::{self, Fault},
    game::{
        browser::Browser,
        library::Library,
        play::Session,
        saves::Home,
        theme::Ink,
        ui::{self, Activate, Toast, live, observe},
    },
    sokoban::{
        Collection, Level,
        editor::{Document, Tools, Unsaved},
    },
};

const USUAL_TITLE: &str = "My levels";

/// More would stall the frame that builds the list. Any pack can be opened from the level browser.
const MOST_LISTED: usize = 40;

pub fn name_of(document: &Document) -> String {
    match &document.details().title {
        title if title.trim().is_empty() => {
            document.path().file_stem().unwrap_or_default().to_string_lossy().into()
        }
        title => title.clone(),
    }
}

pub fn is_taken(path: &Path, home: &Home) -> bool {
    path.exists() || Unsaved::of(path, &home.unsaved()).is_some()
}

fn path_for(title: &str, home: &Home) -> PathBuf {
    home.levels()
        .join(files::name_from(title).unwrap_or("levels".into()))
        .with_added_extension("ron")
}

fn free_path_for(title: &str, home: &Home) -> PathBuf {
    files::first_free(&path_for(title, home), |path| is_taken(path, home))
}

/// Keeps the open pack's unsaved work before another takes its place. False if that failed.
fn put_away(world: &mut World) -> bool {
    let kept = world.resource_scope(|world, mut backup: Mut<Backup>| {
        let bench = world.get_resource::<Workbench>()?;
        backup.finish(&bench.document, world.resource()).err()
    });
    kept.map(|error| world.trigger(saving::backup_failed(&error))).is_none()
}

fn take_up(world: &mut World, document: Document) {
    let refills = world.get_resource::<Workbench>().map_or(0, |bench| bench.refills + 1);
    world.insert_resource(Workbench { document, tools: Tools::default(), refills });
}

/// Opens the pack at `path` with any unsaved work on it. False if it cannot be edited in place.
fn open_in_place(world: &mut World, path: &Path) -> Result<bool, Fault> {
    if world.get_resource::<Workbench>().is_some_and(|bench| bench.document.path() == path)
        || !put_away(world)
    {
        return Ok(true);
    }
    let document = match Unsaved::of(path, &world.resource::<Home>().unsaved()) {
        Some(unsaved) => {
            let document = unsaved?.resume()?;
            world.trigger(Toast::info("Your unsaved work is back."));
            Some(document)
        }
        None if path.exists() => Document::open(path)?,
        None if path == path_for(USUAL_TITLE, world.resource()) => {
            Some(Document::blank(path.into(), USUAL_TITLE))
        }
        None => Some(Document::blank(path.into(), "")),
    };
    Ok(document.map(|document| take_up(world, document)).is_some())
}

fn start_new(world: &mut World, title: &str) {
    if put_away(world) {
        let document = Document::blank(free_path_for(title, world.resource()), title);
        take_up(world, document);
    }
}

/// Makes sure that a pack is open: the latest unsaved one, or else the usual one.
pub fn resume(world: &mut World) {
    if !world.contains_resource::<Workbench>() {
        let home = world.resource::<Home>();
        let latest = Unsaved::all(&home.unsaved()).first().map(|unsaved| unsaved.path().to_owned());
        let path = latest.unwrap_or_else(|| path_for(USUAL_TITLE, home));
        if !open_in_place(world, &path).is_ok_and(|opened| opened) {
            start_new(world, USUAL_TITLE);
        }
    }
}

/// Opens the editor on the level with `index`. What cannot be saved back to `path`, or has no path,
/// is edited as a copy of `collection` in the levels folder.
pub fn edit_file(world: &mut World, path: Option<&Path>, collection: &Collection, index: usize) {
    match path.map(|path| open_in_place(world, path)) {
        Some(Ok(true)) => {
            world.resource_mut::<Workbench>().change(|document| document.choose(index))
        }
        _ if put_away(world) => {
            let stem = path.and_then(Path::file_stem).map(|stem| stem.to_string_lossy());
            let copy =
                free_path_for(stem.as_deref().unwrap_or(&collection.title), world.resource());
            world.trigger(Toast::info(format!("This is a copy. It saves as {}", copy.display())));
            take_up(world, Document::copy_of(collection, index, copy));
        }
        _ => {}
    }
    edit_on(world);
}

/// Opens the editor on the collection that the browser shows.
pub fn edit_shelf(mut commands: Commands, browser: Res<Browser>, library: Res<Library>) {
    let Some(shelf) = library.shelf(&browser.file).or(library.shelves.first()) else { return };
    let path = Some(shelf.file.clone()).filter(|_| !shelf.is_shipped());
    match shelf.content.clone() {
        Ok(pack) => commands
            .queue(move |world: &mut World| edit_file(world, path.as_deref(), &pack.collection, 0)),
        Err(fault) => commands.trigger(Toast::error(format!("{}: {fault}", shelf.file_name()))),
    }
}

/// Adds the position in play to the open pack as a level, so that a hard one can be cut into parts.
pub fn edit_position(world: &mut World) {
    let session = world.resource::<Session>();
    let board = session.level.board.starting_from(session.history.position());
    let title = match session.history.made().len() {
        0 => session.title(),
        moves => format!("{}, from move {moves}", session.title()),
    };
    let level = Level { title, author: session.level.author.clone(), ..Level::untitled(board) };
    resume(world);
    levels::add(world, vec![level.into()]);
    edit_on(world);
}

pub fn open(
    _: On<Activate>,
    mut commands: Commands,
    bench: Res<Workbench>,
    library: Res<Library>,
    home: Res<Home>,
) {
    let open = bench.document.path();
    let unsaved: Vec<PathBuf> =
        Unsaved::all(&home.unsaved()).iter().map(|work| work.path().into()).collect();
    let own = library.shelves.iter().filter(|shelf| !shelf.is_shipped() && shelf.content.is_ok());
    let own = own
        .map(|shelf| &shelf.file)
        .filter(|file| file.extension().is_some_and(|ending| ending == "ron"));
    let others = unsaved
        .iter()
        .chain(own.filter(|file| !unsaved.contains(file)))
        .filter(|path| *path != open);
    let rows: Vec<_> = others
        .take(MOST_LISTED)
        .map(|path| {
            row(
                path.clone(),
                library.shelf(path).map(|shelf| shelf.title()),
                unsaved.contains(path),
            )
        })
        .collect();

    let new = |_: On<Activate>, mut commands: Commands| {
        commands.queue(|world: &mut World| start_new(world, "New pack"))
    };
    let is_unsaved = live::enabled(|bench: Res<Workbench>| !bench.document.is_saved());
    let actions = children![
        (
            ui::button("New pack"),
            ui::Selected,
            ui::AutoFocus,
            observe(new),
            observe(ui::close_modal)
        ),
        (
            ui::button("Discard changes"),
            is_unsaved,
            observe(saving::revert),
            observe(ui::close_modal)
        ),
    ];
    let anywhere = TextLayout::linebreak(LineBreak::WordOrCharacter);
    let contents = children![
        (ui::quiet(format!("The open pack saves as {}", open.display())), anywhere),
        (ui::scrolling(8.0), Children::spawn(SpawnIter(rows.into_iter()))),
        (Node { flex_shrink: 0.0, ..ui::row(8.0) }, actions),
    ];
    commands.spawn(ui::dialog(
        "Your packs",
        560.0,
        (Node { min_height: px(0), ..ui::column(ui::GAP) }, contents),
    ));
}

fn row(path: PathBuf, title: Option<String>, is_unsaved: bool) -> impl Bundle {
    let file = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
    let title = ui::body(ui::shorten(title.as_ref().unwrap_or(&file), 32));
    let note = match is_unsaved {
        true => ui::text("Unsaved work", ui::Face::Regular, 13.0, Ink::Warning),
        false => ui::quiet(ui::shorten(&file, 28)),
    };
    let switch = move |_: On<Activate>, mut commands: Commands| {
        let path = path.clone();
        commands.queue(move |world: &mut World| {
            let cause = match open_in_place(world, &path) {
                Ok(true) => return,
                Ok(false) => {
                    "the editor cannot hold all of it; edit a copy from the level list".into()
                }
                Err(fault) => fault.to_string(),
            };
            world.trigger(Toast::error(format!("{}: {cause}", path.display())));
        });
    };
    let node =
        Node { height: px(44), flex_shrink: 0.0, padding: px(14).horizontal(), ..ui::row(8.0) };
    (
        ui::card_button(node),
        observe(switch),
        observe(ui::close_modal),
        children![title, ui::spacer(), note],
    )
}
