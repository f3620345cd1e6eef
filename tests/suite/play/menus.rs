use bevy::{prelude::*, ui::CalculatedClip};
use pushpop::game::{
    Navigate, Screen,
    assets::Embedded,
    motion::Motion,
    saves::Options,
    theme::{Ink, Theme},
};

use super::ROOM;
use crate::harness::Game;

fn win(game: &mut Game) {
    let solution = game.session().level.solutions().next().unwrap().to_string();
    game.walk(&solution);
    game.wait_for("Solved!");
}

#[test]
fn the_keyboard_goes_from_the_title_to_the_second_level_and_back() {
    let mut game = Game::on(Screen::Title);
    game.press("Y Enter Enter");
    win(&mut game);
    assert!(game.shows("Not a push wasted"));
    game.press("Enter");
    assert!(game.shows("2 OF 12"));
    game.press("PageUp");
    assert!(game.shows("1 OF 12"));
    game.press("Esc Down Down Down Down Down Down Down Down Enter");
    assert!(game.shows("1/12"));
    game.press("Esc Esc");
    assert_eq!(game.screen(), Screen::Title);
}

#[test]
fn the_mouse_goes_from_the_title_to_the_second_level() {
    let mut game = Game::on(Screen::Title);
    game.click("Go in");
    game.click("Play");
    let first = game.texts().into_iter().find(|text| text.starts_with("1  ")).unwrap();
    game.click(&first);
    win(&mut game);
    game.frames(20);
    game.click("Next");
    assert!(game.shows("2 OF 12"));
}

#[test]
fn an_asset_that_fails_to_load_is_named_on_screen() {
    let mut game =
        Game::unstarted(tempfile::tempdir().unwrap(), |world| world.commands().go(Screen::Title));
    game.resource::<Embedded>().0.remove_asset("fonts/Inter-Bold.otf".as_ref());
    game.until("the error screen", |game| game.screen() == Screen::LoadFailed);
    let mut texts = game.world().query::<&Text>();
    assert!(texts.iter(game.app.world()).any(|text| text.contains("Inter-Bold.otf")));
}

#[test]
fn settings_take_effect_and_are_kept() {
    let mut game = Game::on(Screen::Menu);
    let night = game.resource::<Theme>().colour(Ink::Panel);
    game.click("Settings");
    let theme = game.place_of("Night");
    game.click_at(theme - Vec2::X * 90.0);
    let scale = game.place_of("Interface scale");
    game.click_at(Vec2::new(theme.x - 90.0, scale.y));
    game.until("another theme", |game| game.resource::<Theme>().colour(Ink::Panel) != night);
    assert_eq!(game.resource::<UiScale>().0, 0.9);
    let chosen = game.resource::<Options>().0.clone();
    assert_eq!(game.restart_on(Screen::Menu).resource::<Options>().0, chosen);
}

#[test]
fn a_key_can_be_rebound_and_is_taken_from_its_old_action() {
    let mut game = Game::playing(ROOM);
    game.press("F1");
    game.frames(20);
    game.click("Undo");
    game.press("R");
    game.click("Right");
    game.press("L Esc");
    game.press("L D Right Right R Z");
    assert_eq!(game.moves(), "rR");
}

/// Every piece of text is inside the window, and none lies on another.
#[track_caller]
fn assert_tidy(game: &mut Game, size: Vec2, place: &str) {
    game.frames(25);
    let world = game.world();
    let modal = world.query_filtered::<Entity, With<pushpop::game::ui::Modal>>().iter(world).last();
    let mut texts =
        world
            .query::<(Entity, &Text, &ComputedNode, &UiGlobalTransform, Option<&CalculatedClip>)>();
    let root_of = |entity| {
        std::iter::successors(Some(entity), |&it| world.get::<ChildOf>(it).map(ChildOf::parent))
            .last()
    };
    let boxes: Vec<(&str, Rect)> = texts
        .iter(world)
        .filter(|(entity, text, ..)| {
            !text.is_empty() && modal.is_none_or(|modal| root_of(*entity) == Some(modal))
        })
        .map(|(_, text, node, at, clip)| {
            let whole = Rect::from_center_size(at.translation, node.size());
            (text.as_str(), clip.map_or(whole, |clip| whole.intersect(clip.clip)).inflate(-1.0))
        })
        .filter(|(_, area)| !area.is_empty())
        .collect();
    for (index, (text, area)) in boxes.iter().enumerate() {
        assert!(
            area.min.cmpge(Vec2::ZERO).all() && area.max.cmple(size).all(),
            "{place} at {size}: {text:?} is at {area:?}"
        );
        for (other, its) in &boxes[..index] {
            assert!(
                area.intersect(*its).is_empty(),
                "{place} at {size}: {text:?} lies on {other:?}"
            );
        }
    }
}

#[test]
fn no_text_is_off_screen_or_on_other_text_at_any_size() {
    let mut game = Game::on(Screen::Title);
    for size in [Vec2::new(800.0, 600.0), Vec2::new(1024.0, 600.0), Vec2::new(3840.0, 2160.0)] {
        game.resize(size.x, size.y);
        for (keys, place) in [
            ("", "title"),
            ("Enter", "menu"),
            ("Enter", "browser"),
            ("Enter", "play"),
            ("Esc", "pause"),
            ("Esc F1", "controls"),
            ("Esc Esc Down Down Down Down Enter", "settings"),
        ] {
            game.press(keys);
            assert_tidy(&mut game, size, place);
        }
        game.world().commands().go(Screen::Title);
        game.settle();
    }
}

#[test]
fn resizing_the_window_does_not_pile_up_glyphs() {
    let mut game = Game::on(Screen::MazeLab);
    let mut ever_made = std::collections::HashSet::new();
    for width in (500..2000).step_by(100) {
        game.resize(width as f32, width as f32);
        let atlases = game.resource::<bevy::text::FontAtlasSet>();
        ever_made.extend(atlases.keys().copied());
        assert!(atlases.len() <= 40, "{} atlases", atlases.len());
    }
    assert!(ever_made.len() > 100);
}

#[test]
fn a_game_left_alone_falls_asleep_and_a_key_wakes_it() {
    let mut game = Game::playing(super::CORRIDOR);
    game.until("sleep", |game| game.resource::<Motion>().is_asleep());
    game.press("Right");
    assert!(!game.resource::<Motion>().is_asleep());
}
