use bevy::{
    input::{
        ButtonState::{Pressed, Released},
        touch::TouchPhase,
    },
    prelude::*,
    ui_widgets::Slider,
};
use pushpop::{
    game::{board::Tiles, play::PlayView, theme::Ink},
    grid::Cell,
};

use super::{ROOM, hall, viewport};
use crate::harness::Game;

fn is_lit(game: &mut Game, row: usize, col: usize) -> bool {
    let mut views = game.world().query_filtered::<&Tiles, With<PlayView>>();
    views.single(game.app.world()).unwrap()[Cell::new(row, col)].overlay.ink == Ink::Accent
}

#[test]
fn a_click_walks_round_boxes_and_a_wall_is_no_destination() {
    let mut game = Game::playing(ROOM);
    game.click_cell(0, 3);
    assert_eq!(game.moves(), "");
    game.click_cell(2, 4);
    assert_eq!(game.moves(), "urrrd");
}

#[test]
fn a_clicked_box_shows_its_destinations_and_previews_the_route() {
    let mut game = Game::playing(ROOM);
    game.click_cell(2, 3);
    assert!(is_lit(&mut game, 5, 5) && !is_lit(&mut game, 3, 2));
    let goal = game.cell(5, 5);
    game.point_at(goal);
    assert!(game.shows("5 pushes"));
    assert_eq!(game.moves(), "");
    game.click_at(goal);
    assert_eq!(game.moves(), "rRRurDDD");
    assert!(!is_lit(&mut game, 4, 4));
}

#[test]
fn a_second_click_on_the_box_lets_it_go() {
    let mut game = Game::playing(ROOM);
    game.click_cell(2, 3);
    game.click_cell(2, 3);
    game.click_cell(1, 1);
    assert_eq!(game.moves(), "u");
}

#[test]
fn a_box_can_be_dragged() {
    let mut game = Game::playing(ROOM);
    let (from, to) = (game.cell(2, 3), game.cell(2, 5));
    game.drag(from, to);
    assert_eq!(game.moves(), "rRR");
}

#[test]
fn the_right_button_holds_a_destination_for_a_clicked_box() {
    let mut game = Game::playing(ROOM);
    let goal = game.cell(2, 5);
    game.point_at(goal);
    game.button(MouseButton::Right, Pressed);
    game.click_cell(2, 3);
    game.button(MouseButton::Right, Released);
    assert_eq!(game.moves(), "rRR");
}

#[test]
fn a_finger_taps_drags_and_presses_buttons() {
    let mut game = Game::playing(ROOM);
    let swipe = |game: &mut Game, from: Vec2, to: Vec2| {
        game.touch(1, TouchPhase::Started, from);
        game.touch(1, TouchPhase::Moved, to);
        game.touch(1, TouchPhase::Ended, to);
        game.settle();
    };
    let (floor, from, to, undo) =
        (game.cell(2, 2), game.cell(2, 3), game.cell(2, 5), game.place_of("Undo"));
    swipe(&mut game, floor, floor);
    swipe(&mut game, from, to);
    assert_eq!(game.moves(), "rRR");
    swipe(&mut game, undo, undo);
    assert_eq!(game.moves(), "rR");
}

#[test]
fn the_wheel_and_two_fingers_zoom_and_dragging_the_floor_pans() {
    let mut game = Game::playing(&hall(30));
    let middle = game.cell(15, 15);
    game.point_at(middle);
    game.scroll(6.0);
    assert!(game.cell(15, 15).distance(middle) < 3.0, "the zoom is round the pointer");
    game.drag(middle, middle + Vec2::new(0.0, 120.0));
    assert!(game.cell(15, 15).y > middle.y + 50.0);

    let cell = viewport(&mut game).cell();
    game.touch(1, TouchPhase::Started, middle - 20.0);
    game.touch(2, TouchPhase::Started, middle + 20.0);
    game.touch(2, TouchPhase::Moved, middle + 60.0);
    game.touch(1, TouchPhase::Ended, middle - 20.0);
    game.touch(2, TouchPhase::Ended, middle + 60.0);
    assert!(viewport(&mut game).cell() > cell * 1.5);
    assert_eq!(game.moves(), "");
}

#[test]
fn the_timeline_scrubs() {
    let mut game = Game::playing(ROOM);
    game.walk("udududrrrl");
    let mut sliders = game.world().query_filtered::<&UiGlobalTransform, With<Slider>>();
    let middle = sliders.single(game.app.world()).unwrap().translation;
    game.click_at(middle);
    assert_eq!(game.moves(), "ududu");
    game.drag(middle, middle + Vec2::X * 400.0);
    assert_eq!(game.moves(), "udududrRRl");
}

#[test]
fn clicks_that_arrive_within_one_frame_all_count() {
    let mut game = Game::playing(ROOM);
    let places =
        [game.cell(2, 3), game.cell(2, 5), game.place_of("Undo"), game.place_of("Restart")];
    game.click_in_a_burst(&places[..3]);
    assert_eq!(game.moves(), "rR");
    game.click_in_a_burst(&places[3..]);
    assert_eq!(game.moves(), "");
}

#[test]
fn a_routes_label_is_on_the_side_that_the_route_does_not_come_from() {
    let mut game = Game::playing(ROOM);
    game.click_cell(2, 3);
    for (row, label, is_below) in [(4, "2 pushes", true), (1, "1 push", false)] {
        let end = game.cell(row, 3);
        game.point_at(end);
        assert_eq!(game.place_of(label).y > end.y, is_below, "{label}");
    }
}
