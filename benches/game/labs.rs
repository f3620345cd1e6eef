use std::time::Duration;

use pushpop::{
    game::{
        Navigate, Screen,
        lab::Playback,
        maze_lab,
        solver_lab::{Lab, Study},
    },
    maze::generator::{Generator, Recipe, generate},
};

use crate::{Game, campaign_levels, hall, loose, measure};

fn play_on(game: &mut Game, keys: &str) {
    game.press(keys);
    game.until("the run", |game| !game.resource::<Playback>().growing);
    game.frames(60);
}

pub fn mazes() {
    let game = &mut Game::on(Screen::Menu);
    measure(game, "opening it", |game| game.world().commands().go(Screen::MazeLab));
    measure(game, "watching, with numbers", |game| play_on(game, "G"));
    measure(game, "a race", |game| play_on(game, "G R"));
    measure(game, "the list of mazes", |game| game.press("L Esc"));
    game.press("E");
    for side in [501, 4097] {
        let generator = Generator::Division;
        let maze = generate(Recipe { generator, width: side, height: side, loops: 0, seed: 1 });
        maze_lab::open(game.world(), Some((maze.unwrap(), None)));
        measure(game, &format!("drawing a wall at {side}x{side}"), |game| {
            game.press("Right Space")
        });
        measure(game, "clearing it", |game| game.click("Clear"));
        measure(game, "undoing that", |game| game.press("Z"));
    }
}

pub fn solver() {
    let game = &mut Game::on(Screen::Levels);
    game.press("Enter");
    let last = campaign_levels(game).pop().unwrap();
    measure(game, "opening it on the last campaign level", |game| {
        game.world().trigger(Study(last))
    });
    measure(game, "each strategy", |game| {
        ["1", "2", "3", "4"].into_iter().for_each(|key| {
            game.press(key);
            game.frames(60);
        })
    });
    measure(game, "the table of levels", |game| game.press("L Esc"));
    let huge = loose(&hall(198, 198));
    measure(game, "opening it on a 200x200 level", |game| game.world().trigger(Study(huge)));
    game.world().trigger(Study(loose(include_str!("../../tests/files/crowded.xsb"))));
    game.press("3 F");
    measure(game, "thirty seconds of A* on 56 boxes", |game| {
        game.until("the time", |game| {
            let run = &game.resource::<Lab>().run;
            run.ending.is_some() || run.figures.elapsed > Duration::from_secs(30)
        });
    });
    measure(game, "stopping it", |game| game.press("X"));
    measure(game, "leaving", |game| game.press("Esc"));
}
