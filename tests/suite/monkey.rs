//! Seeded random input on every screen, with the window and the files changing underneath.
//!
//! `MONKEY_INPUTS=100000 scripts/test monkey -- --nocapture` makes the long run, which also follows
//! jobs, threads and memory. Those belong to the process, so that run must have it to itself.

use std::{alloc::System, collections::HashSet};

use bevy::{input::ButtonState, prelude::*};
use cap::Cap;
use itertools::Itertools;
use pushpop::game::{
    Navigate, Screen, job,
    saves::Options,
    ui::{Control, Modal},
};
use rand::{RngExt, SeedableRng, seq::IndexedRandom};
use rand_pcg::Pcg32;

use crate::harness::Game;

#[global_allocator]
static HEAP: Cap<System> = Cap::new(System, usize::MAX);

const RESIDENT: &str = "resident MiB";
const SHORT_RUN: usize = 1680;
const INPUTS_A_VISIT: usize = 120;
const SCREENS: [Screen; 6] =
    [Screen::Menu, Screen::Levels, Screen::MazeLab, Screen::Editor, Screen::Endless, Screen::Title];
const KEYS: &str = "Up Down Left Right Up Down Left Right Enter Enter Space Esc Tab Shift+Tab Home End \
    PageUp PageDown Backspace Delete F1 Ctrl+Z Ctrl+Y Ctrl+S Ctrl+A + - 0 1 2 3 4 5 , . / \
    A B C D E F G H I J K L M N O P Q R S T U V W X Y Z";
const FILES: [&str; 4] =
    ["levels/a.xsb", "levels/deep/b.ron", "levels/mazes/c.txt", "themes/d/theme.ron"];
const CONTENTS: [&str; 7] = [
    "",
    "######\n#@$ .#\n######\n\n#####\n#@$$#\n#####",
    "#######\n#  @  #\n# $$  #\n# ..  #\n#######\nTitle: 推箱子",
    "(version: 1, levels: [(board: [\"#####\", \"#@$.#\", \"#####\"], finish: (1, 1))])",
    "#####\n#S  #\n### #\n#E  #\n#####",
    "(version: 1, colours: {wall: \"#804020\"})",
    "(version: 1, levels: [(",
];

fn random_input(game: &mut Game, rng: &mut Pcg32, size: &mut Vec2) {
    let anywhere = Vec2::new(rng.random(), rng.random()) * *size;
    let state = if rng.random_bool(0.5) { ButtonState::Pressed } else { ButtonState::Released };
    match rng.random_range(0..100) {
        0..55 => {
            let keys: Vec<&str> = KEYS.split_whitespace().collect();
            game.tap(keys.choose(rng).unwrap());
            game.frames(1);
        }
        55..70 => {
            let mut buttons = game.world().query_filtered::<&UiGlobalTransform, With<Control>>();
            let places: Vec<Vec2> =
                buttons.iter(game.app.world()).map(|at| at.translation).collect();
            game.click_at(places.choose(rng).copied().unwrap_or(anywhere));
        }
        70..76 => game.click_at(anywhere),
        76..84 => game.point_at(anywhere),
        84..90 => game.button(
            *[MouseButton::Left, MouseButton::Right, MouseButton::Middle].choose(rng).unwrap(),
            state,
        ),
        90..92 => game.scroll(rng.random_range(-5.0..5.0)),
        92..98 => game.pad_button(*GamepadButton::all().choose(rng).unwrap(), state),
        98 => {
            *size = Vec2::new(rng.random_range(1..1600) as f32, rng.random_range(1..1000) as f32);
            game.resize(size.x, size.y);
        }
        _ => {
            let file = game.write(FILES.choose(rng).unwrap(), CONTENTS.choose(rng).unwrap());
            if rng.random_bool(0.2) {
                std::fs::remove_file(file).unwrap();
            }
        }
    }
}

/// As a player would: by Esc, and by the back button where Esc only pauses.
fn find_the_way_out(game: &mut Game) {
    for button in [MouseButton::Left, MouseButton::Right, MouseButton::Middle] {
        game.button(button, ButtonState::Released);
    }
    game.world().resource_mut::<Options>().0 = default();
    game.resize(1280.0, 720.0);
    for _ in 0..30 {
        let has_modal = game.world().query::<&Modal>().iter(game.app.world()).next().is_some();
        match game.screen() {
            Screen::Title if !has_modal => return,
            Screen::Play if !has_modal => game.click_at(Vec2::splat(44.0)),
            _ => game.press("Esc"),
        }
    }
    panic!("stuck on {:?}, showing {:?}", game.screen(), game.texts());
}

/// What the game holds once it is back on the title screen.
fn census(game: &mut Game) -> [(&'static str, usize); 7] {
    // Linux only; elsewhere these two are 0.
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let of_process = |name: &str| {
        let value = status.split(name).nth(1).and_then(|rest| rest.split_whitespace().next());
        value.map_or(0, |value| value.parse().unwrap())
    };
    [
        ("nodes", game.world().query::<&Node>().iter(game.app.world()).count()),
        ("entities", game.world().entities().count_spawned() as usize),
        ("images", game.resource::<Assets<Image>>().len()),
        ("jobs", job::running()),
        ("threads", of_process("Threads:")),
        ("heap MiB", HEAP.allocated() >> 20),
        (RESIDENT, of_process("VmRSS:") / 1024),
    ]
}

/// The first quarter of the run fills the caches, so the last is held against the second.
fn assert_no_trend(censuses: &[[(&str, usize); 7]]) {
    let quarters: Vec<_> = censuses.chunks(censuses.len().div_ceil(4)).collect();
    for (column, (name, _)) in censuses[0].iter().enumerate() {
        let median = |quarter: &&[[(&str, usize); 7]]| {
            let counts = quarter.iter().map(|census| census[column].1);
            counts.sorted().nth(quarter.len() / 2).unwrap()
        };
        let medians: Vec<usize> = quarters.iter().map(median).collect();
        println!("{name}, the median of each quarter: {medians:?}");
        // The allocator keeps much of what is freed, so one large maze can raise the resident size.
        let percent = if *name == RESIDENT { 25 } else { 10 };
        assert!(medians[3] <= medians[1] + medians[1] * percent / 100 + 2, "{name} grew");
    }
}

#[test]
fn random_input_causes_no_panic_no_stuck_screen_and_no_growth() {
    let setting = |name: &str, usual: usize| {
        std::env::var(name).map_or(usual, |value| value.parse().unwrap())
    };
    let mut rng = Pcg32::seed_from_u64(setting("MONKEY_SEED", 1) as u64);
    let mut game = Game::on(Screen::Title);
    let [(_, first_nodes), (_, first_entities), ..] = census(&mut game);
    let (mut seen, mut censuses) = (HashSet::new(), Vec::new());
    let inputs = setting("MONKEY_INPUTS", SHORT_RUN);
    for visit in 0..inputs.div_ceil(INPUTS_A_VISIT) {
        // Menus are a long way in for a monkey, so each visit starts on another screen.
        match (SCREENS.get(visit % 8), visit % 8) {
            (Some(&screen), _) => game.world().commands().go(screen),
            (None, turn) => {
                game.world().commands().go(Screen::Levels);
                game.settle();
                game.press(if turn == 6 { "Enter" } else { "Enter V" });
            }
        }
        game.settle();
        let mut size = Vec2::new(1280.0, 720.0);
        for _ in 0..INPUTS_A_VISIT {
            random_input(&mut game, &mut rng, &mut size);
            seen.insert(game.screen());
        }
        find_the_way_out(&mut game);
        let now @ [(_, nodes), (_, entities), (_, images), ..] = census(&mut game);
        println!("visit {visit}: {now:?}");
        // The slack is for notices, confetti, sounds still playing and systems cached on first use.
        assert!(nodes < first_nodes + 100, "nodes grew in visit {visit}");
        assert!(entities < first_entities + 500, "entities grew in visit {visit}");
        assert!(images < 400, "images grew in visit {visit}");
        censuses.push(now);
    }
    assert!(seen.len() >= 7, "only {seen:?}");
    if inputs > SHORT_RUN {
        assert_no_trend(&censuses);
    }
}
