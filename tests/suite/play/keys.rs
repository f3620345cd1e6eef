use bevy::{
    input::{
        ButtonState::{Pressed, Released},
        keyboard::{Key, KeyboardFocusLost},
    },
    prelude::{GamepadButton::*, *},
    window::WindowMode,
};
use pushpop::{
    game::{
        Screen,
        board::{Crate, FixedTile, Keeper, Warehouse, centre_of},
        motion::Motion,
    },
    grid::Cell,
};

use super::{CORRIDOR, ROOM, hall, viewport};
use crate::harness::Game;

#[test]
fn presses_within_one_frame_all_count_in_order() {
    let mut game = Game::playing(ROOM);
    game.press(&"Up Right Down Left W D S A ".repeat(4));
    assert_eq!(game.moves(), "urdl".repeat(8));
}

#[test]
fn a_chord_begun_as_the_focus_returns_keeps_its_ctrl() {
    let mut game = Game::playing(ROOM);
    game.world().write_message(KeyboardFocusLost);
    game.key("Ctrl", Pressed);
    game.frames(1);
    game.press("V");
    assert_eq!(game.screen(), Screen::Play, "V alone opens the solver lab");
}

#[test]
fn the_entities_catch_up_even_when_undo_comes_in_mid_animation() {
    let mut game = Game::playing(ROOM);
    game.walk("rrr");
    game.press("Z R Z");
    game.until("the animation over", |game| {
        game.world().query::<&Warehouse>().iter(game.app.world()).all(Warehouse::is_still)
    });
    let world = game.world();
    let mut boxes: Vec<Cell> = world.query::<&Crate>().iter(world).map(|it| it.cell).collect();
    boxes.sort();
    assert_eq!(boxes, [Cell::new(2, 4), Cell::new(3, 2)]);
    assert_eq!(world.query::<&Keeper>().single(world).unwrap().at, centre_of(Cell::new(2, 3)));
    assert_eq!(world.query::<&FixedTile>().iter(world).count(), 8 * 7);
}

#[test]
fn undo_redo_and_restart_by_move_and_by_push() {
    let mut game = Game::playing(ROOM);
    game.walk("rrrul");
    for (keys, moves) in [
        ("Z", "rRRu"),
        ("Ctrl+Z Backspace", "rR"),
        ("Y", "rRR"),
        ("End", "rRRul"),
        ("U", "rR"),
        ("Home", ""),
        ("I", "rR"),
        ("R", ""),
        ("Z", "rR"),
        ("Y Down", "d"),
        ("Z Z", "rR"),
    ] {
        game.press(keys);
        assert_eq!(game.moves(), moves, "after {keys}");
    }
}

#[test]
fn on_azerty_movement_wins_and_control_z_still_undoes() {
    let mut game = Game::playing(ROOM);
    let tap = |game: &mut Game, place, printed: &str| {
        game.send_key(place, Key::Character(printed.into()), Pressed);
        game.send_key(place, Key::Character(printed.into()), Released);
        game.settle();
    };
    tap(&mut game, KeyCode::KeyD, "d");
    tap(&mut game, KeyCode::KeyW, "z");
    tap(&mut game, KeyCode::KeyA, "q");
    assert_eq!(game.moves(), "rul");
    game.key("Ctrl", Pressed);
    tap(&mut game, KeyCode::KeyW, "z");
    game.key("Ctrl", Released);
    assert_eq!(game.moves(), "ru");
    // QWERTZ has its Z where Y usually is, and a Russian layout has no Z of its own.
    tap(&mut game, KeyCode::KeyY, "z");
    tap(&mut game, KeyCode::KeyZ, "я");
    assert_eq!(game.moves(), "");
}

#[test]
fn held_undo_speeds_up_on_key_button_and_pad_alike() {
    let holds: [fn(&mut Game, _); 3] = [
        |game, state| game.key("Z", state),
        |game, state| game.button(MouseButton::Left, state),
        |game, state| game.pad_button(East, state),
    ];
    let mut game = Game::playing(ROOM);
    game.walk(&"ud".repeat(150));
    let undo = game.place_of("Undo");
    game.point_at(undo);
    for hold in holds {
        let mut left = vec![game.moves().len()];
        hold(&mut game, Pressed);
        for _ in 0..2 {
            game.frames(50);
            left.push(game.moves().len());
        }
        hold(&mut game, Released);
        game.frames(2);
        let stopped = game.moves().len();
        game.frames(20);
        assert!(left[0] - left[1] > 5 && left[1] - left[2] > 2 * (left[0] - left[1]), "{left:?}");
        assert_eq!(game.moves().len(), stopped);
    }
}

#[test]
fn a_key_held_through_a_win_does_nothing_in_the_next_level() {
    let mut game = Game::on(Screen::Levels);
    game.press("Enter");
    let (first, solution) =
        (game.session().id, game.session().level.solutions().next().unwrap().to_string());
    let (before, last) = solution.split_at(solution.len() - 1);
    game.walk(before);
    game.key(["Left", "Up", "Right", "Down"]["LURD".find(last).unwrap()], Pressed);
    game.wait_for("Solved!");
    game.frames(40);
    game.key("Space", Pressed);
    game.frames(40);
    assert_ne!(game.session().id, first);
    assert_eq!(game.moves(), "");
}

#[test]
fn presses_after_the_winning_one_cannot_spoil_it() {
    let mut game = Game::playing(CORRIDOR);
    game.walk("rrrr");
    game.wait_for("Solved!");
    assert_eq!(game.moves(), "rRR");
    game.press("Z");
    assert!(!game.shows("Solved!"));
    assert_eq!(game.moves(), "rR");
}

#[test]
fn arrows_follow_the_view_when_it_is_turned_or_mirrored() {
    let mut game = Game::playing(ROOM);
    game.press("T Down");
    assert_eq!(game.moves(), "r");
    game.press("M Left");
    assert_eq!(game.moves(), "ru");
    game.click_cell(1, 4);
    assert_eq!(game.moves(), "rurr");
}

#[test]
fn a_large_level_starts_zoomed_and_the_camera_follows() {
    let mut game = Game::playing(&hall(120));
    assert!(viewport(&mut game).is_zoomed());
    game.walk(&"d".repeat(100));
    game.frames(100);
    let seen = viewport(&mut game).visible();
    assert!(seen.contains(UVec2::new(1, 102)) && seen.min.y > 50, "{seen:?}");
    let cell = viewport(&mut game).cell();
    game.press("+");
    assert!(viewport(&mut game).cell() > cell);
    game.press("- -");
    assert!(viewport(&mut game).cell() < cell);
    game.press("0");
    assert_eq!(viewport(&mut game).visible().size(), UVec2::splat(122));
}

#[test]
fn f11_goes_full_screen_and_back() {
    let mut game = Game::playing(ROOM);
    let window = game.window();
    for windowed in [false, true] {
        game.press("F11");
        assert_eq!(
            game.world().get::<Window>(window).unwrap().mode == WindowMode::Windowed,
            windowed
        );
    }
}

#[test]
fn a_bookmark_is_found_again_from_another_line_of_play() {
    let mut game = Game::playing(ROOM);
    game.press("Right Right B Z Z Down G");
    assert_eq!(game.moves(), "rR");
    game.press("Z Z Z");
    assert_eq!(game.moves(), "d", "the line that was left is one undo before the start");
}

#[test]
fn the_pad_plays_and_works_the_menus() {
    let mut game = Game::on(Screen::Title);
    game.pad_press(&[South, South, DPadRight, East, South, South]);
    assert_eq!(game.screen(), Screen::Play);

    let mut game = Game::playing(ROOM);
    game.pad_press(&[DPadRight, DPadRight, DPadUp, East, East, West]);
    assert_eq!(game.moves(), "rR");
    game.pad_axis(GamepadAxis::LeftStickY, 1.0);
    game.pad_axis(GamepadAxis::LeftStickY, 0.0);
    assert_eq!(game.moves(), "rRu");
    game.pad_press(&[LeftTrigger]);
    assert_eq!(game.moves(), "r");
    game.pad_press(&[Start, DPadDown, South]);
    assert_eq!(game.moves(), "", "Restart is under Resume");
    game.pad_press(&[Start, East, DPadUp, North]);
    assert_eq!(game.moves(), "u");
    game.wait_for("Push the marked box");
}

#[test]
fn the_game_stops_asking_for_frames_when_nothing_moves() {
    let mut game = Game::playing(ROOM);
    game.press("Up");
    assert!(!game.resource::<Motion>().is_idle());
    game.until("the game idle", |game| game.resource::<Motion>().is_idle());
}
