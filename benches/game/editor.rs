use std::time::Instant;

use pushpop::{
    game::{Navigate, Screen, editor::edit_file},
    sokoban::{Collection, Level},
};

use crate::{Game, campaign_levels, hall, loose, measure, measure_wait, report_waits};

fn edit(game: &mut Game, pack: &Collection) {
    edit_file(game.world(), None, pack, 0);
    game.settle();
}

fn paint(game: &mut Game, from: usize, to: usize) {
    let (from, to) = (game.cell(from, to), game.cell(to, from));
    game.drag(from, to);
}

pub fn usual() {
    let game = &mut Game::on(Screen::Menu);
    measure(game, "opening it", |game| game.world().commands().go(Screen::Editor));
    measure(game, "a stroke", |game| paint(game, 2, 3));
    measure(game, "undoing, rotating and saving", |game| game.press("Z R Ctrl+S"));
    let levels = campaign_levels(game).into_iter().map(|it| Level::untitled(it.level.board));
    let pack = Collection::of(levels);
    edit(game, &pack);
    let mut waits = Vec::new();
    measure(game, "going through the campaign's boards", |game| {
        for _ in 1..pack.entries.len() {
            let began = Instant::now();
            game.tap("PageDown");
            game.frames(2);
            game.wait_for("proved to be the fewest");
            waits.push(began.elapsed());
        }
    });
    report_waits("the proved verdict on each", waits);
    measure(game, "the list of levels", |game| game.press("L"));
}

pub fn huge() {
    let game = &mut Game::on(Screen::Editor);
    let pack = Collection::of([loose(&hall(198, 198)).level]);
    measure_wait(game, "the verdict on a 200x200 level", |game| {
        edit(game, &pack);
        game.wait_for("Solvable");
    });
    measure(game, "a stroke on it", |game| paint(game, 20, 120));
    measure(game, "undoing, rotating and saving", |game| game.press("Z R Ctrl+S"));
    let pack = Collection::of((0..2000).map(|number| loose(&hall(8 + number % 12, 10)).level));
    edit(game, &pack);
    measure(game, "a stroke in a pack of 2,000 levels", |game| paint(game, 3, 5));
    measure(game, "saving that pack", |game| game.press("Ctrl+S"));
}
