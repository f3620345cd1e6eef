use std::fs;

use bevy::asset::Assets;
use pushpop::game::{
    Screen,
    editor::Workbench,
    saves::Options,
    theme::{Art, Ink, Picture, Sound, Theme, ThemeFile, Themes, Timing, blank},
};

use crate::{examples::examples, harness::Game};

const SVG: &str = r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1 1"><path d="M0 0h1v1H0z" fill="red"/></svg>"#;
const RED: [u8; 4] = [255, 0, 0, 255];

fn with_own_theme() -> Game {
    let mut game = Game::on(Screen::Menu);
    game.world().resource_mut::<Options>().theme = "mine".into();
    game
}

fn colour(game: &Game, ink: Ink) -> String {
    game.resource::<Theme>().colour(ink).to_srgba().to_hex().to_lowercase()
}

fn pixel(game: &Game, art: Art) -> [u8; 4] {
    game.resource::<Theme>().picture(art).unwrap().draw(1).take().try_into().unwrap()
}

#[test]
fn the_manual_leads_to_a_level_in_its_own_theme() {
    let mut game = Game::on(Screen::Levels);
    for (info, text) in examples(include_str!("../../../docs/modding.md")) {
        game.write(info.split_once(' ').unwrap().1, text);
    }
    game.wait_for("The Yard");
    game.world().resource_mut::<pushpop::game::browser::Browser>().file =
        game.home.path().join("levels/yard.ron");
    game.wait_for("1  Round the corner");
    game.click("1  Round the corner");
    game.until("the theme", |game| colour(game, Ink::Floor) == "#3f6b45");
    assert_eq!(game.resource::<Theme>().seconds(Timing::Step), 0.12);
    assert_eq!(colour(&game, Ink::Accent), "#ffc53d");
    game.walk("rDldRRR");
    assert!(game.session().history.is_won());
}

#[test]
fn a_theme_follows_its_files_and_goes_with_them() {
    let mut game = with_own_theme();
    let usual = pixel(&game, Art::Keeper);
    let art = game.write("themes/mine/art/hero", SVG);
    game.write("themes/mine/theme.ron", r#"(version: 1, art: {keeper: "art/hero"})"#);
    game.until("the SVG", |game| pixel(game, Art::Keeper) == RED);
    assert_eq!(pixel(&game, Art::KeeperSide), RED);

    let png = Picture::read(SVG.replace("red", "blue").as_bytes()).unwrap().draw(8).encode_png();
    fs::write(art, png.unwrap()).unwrap();
    game.until("the PNG", |game| pixel(game, Art::Keeper) == [0, 0, 255, 255]);

    fs::remove_dir_all(game.home.path().join("themes/mine")).unwrap();
    game.until("the default", |game| pixel(game, Art::Keeper) == usual);
}

#[test]
fn a_broken_theme_says_where_and_keeps_what_works() {
    let mut game = with_own_theme();
    let usual_step = game.resource::<Theme>().sound(Sound::Step).cloned();
    game.write("themes/mine/step.wav", "not a sound");
    game.write(
        "themes/mine/theme.ron",
        "(colours: {wall: \"#112233\",\nfloor: \"greenish\"},\nsounds: {step: \"step.wav\"},\n\
         art: {box: \"absent.svg\"},\ntimings: {fade: 60000})",
    );
    game.wait_for("themes/mine/theme.ron: line 2: \"greenish\": a colour is written like \"#ffc53d\" (and 3 more)");
    game.until("the good colour", |game| colour(game, Ink::Wall) == "#112233");
    assert_eq!(game.resource::<Theme>().sound(Sound::Step).cloned(), usual_step);

    game.write("themes/mine/theme.ron", "(\ncolours: {wal: \"#112233\"})");
    game.wait_for("line 2: Unexpected variant named `wal`");
    game.until("the default colour", |game| colour(game, Ink::Wall) == "#6b7aa8");
}

#[test]
fn a_theme_reads_nothing_outside_its_folder() {
    let mut game = with_own_theme();
    let outside = game.write("outside.svg", SVG);
    game.write(
        "themes/mine/linking.svg",
        &SVG.replace(
            "<path",
            &format!("<image width='1' height='1' href='{}'/><g", outside.display()),
        ),
    );
    let mut names = vec!["../../outside.svg", outside.to_str().unwrap()];
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink(&outside, game.home.path().join("themes/mine/link.svg"))
            .unwrap();
        names.push("link.svg");
    }
    for name in names {
        game.write("themes/mine/theme.ron", &format!("(art: {{box: {name:?}}})"));
        game.wait_for(&format!("{name:?}: a theme can only use files in its own folder"));
        assert_ne!(pixel(&game, Art::Box), RED);
    }
    game.write("themes/mine/theme.ron", "(art: {box: \"linking.svg\"})");
    game.until("the empty picture", |game| pixel(game, Art::Box) == [0; 4]);
}

#[test]
fn art_past_the_limits_is_refused() {
    let refusal = |bytes: &[u8]| Picture::read(bytes).err().unwrap().cause;
    assert!(refusal(&blank(2049, 1).encode_png().unwrap()).contains("at most 2048"));
    assert!(refusal(&[b' '; (1 << 20) + 1]).contains("at most 1 MiB"));
    let deep =
        SVG.replace("<path", &format!("{}{}<path", "<g>".repeat(50_000), "</g>".repeat(50_000)));
    assert!(refusal(deep.as_bytes()).contains("limit"));
}

#[test]
fn the_editor_and_its_test_play_show_the_packs_theme() {
    let mut game = Game::on(Screen::Menu);
    let usual = colour(&game, Ink::Floor);
    game.click("Editor");
    let mut bench = game.world().resource_mut::<Workbench>();
    bench.document.type_in_pack("theme", |pack| pack.theme = Some("day".into()));
    game.until("the theme", |game| colour(game, Ink::Floor) != usual);
    game.press("T");
    assert!(game.screen() == Screen::Play && colour(&game, Ink::Floor) != usual);
    game.press("Esc Esc");
    assert_eq!((game.screen(), colour(&game, Ink::Floor)), (Screen::Menu, usual));
}

#[test]
fn an_old_fault_in_a_theme_is_reported_once_the_theme_is_used() {
    let game = Game::on(Screen::Menu);
    game.write("themes/mine/theme.ron", r#"(version: 1, colours: {wall: "brown"})"#);
    let mut game = game.restart_on(Screen::Menu);
    game.until("the theme", |game| {
        let handle = game.resource::<Themes>().get("mine");
        handle.is_some_and(|it| game.resource::<Assets<ThemeFile>>().contains(it))
    });
    game.frames(3);
    assert!(!game.shows("brown"));
    game.world().resource_mut::<Options>().theme = "mine".into();
    game.wait_for("brown");
}
