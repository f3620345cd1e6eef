//! The win check, the save that goes with it, the celebration and the card.

use bevy::prelude::*;

use super::{NextLevel, Origin, PlayView, Playing, Session, controls::answering, hud::show_moves};
use crate::{
    game::{
        Navigate, Phase, Screen,
        audio::PlaySound,
        board::Warehouse,
        campaign::Campaign,
        input::{Stroke, Strokes},
        motion::Motion,
        saves::{Home, Solved},
        theme::{Ink, Sound, Theme, Timing},
        ui::{self, Activate, Face, Icon, Tint, Toast},
    },
    profile::{self, Action, Record},
    sokoban::{Aid, Moves},
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Victory>()
        .add_systems(OnEnter(Screen::Play), |mut victory: ResMut<Victory>| *victory = default())
        .add_systems(Update, check.after(show_moves).in_set(Playing(Phase::Judge)))
        .add_systems(Update, (celebrate, light_stars).in_set(Playing(Phase::Present)));
}

/// Triggered when the level in play is won and saved.
#[derive(Event)]
pub struct Won {
    pub for_the_first_time: bool,
}

#[derive(Resource, Default, Clone, Copy, PartialEq)]
enum Victory {
    #[default]
    NotYet,
    /// With the seconds since the last move was shown, and the best pushes before this win.
    Celebrating(f32, Option<usize>),
    Shown,
}

fn check(
    mut commands: Commands,
    mut victory: ResMut<Victory>,
    mut solved: ResMut<Solved>,
    mut strokes: ResMut<Strokes>,
    mut warehouse: Single<&mut Warehouse, With<PlayView>>,
    session: Res<Session>,
    home: Res<Home>,
) {
    let history = &session.history;
    if !history.is_won() {
        victory.set_if_neq(Victory::NotYet);
        return;
    }
    if *victory != Victory::NotYet {
        return;
    }
    let before = solved.get(session.id).map(|record| record.by_pushes.0.pushes());
    *victory = Victory::Celebrating(0.0, before);
    strokes.release_all();
    warehouse.cheer();
    if history.aid() == Aid::Solver || session.origin == Origin::Trial {
        return;
    }
    let moves = Moves(history.made().into());
    let record = Record::of_win(session.id, &session.title(), moves, history.aid() == Aid::Hint);
    if let Err(error) = solved.add(Record { par: session.level.par, ..record }) {
        let folder = home.solved();
        commands.trigger(Toast::error(format!(
            "Could not save to {}: {error}. The win is kept, and saving will be tried again.",
            folder.display()
        )));
    }
    commands.trigger(Won { for_the_first_time: before.is_none() });
}

fn celebrate(
    mut commands: Commands,
    mut victory: ResMut<Victory>,
    mut motion: ResMut<Motion>,
    mut strokes: MessageReader<Stroke>,
    warehouse: Single<&Warehouse, With<PlayView>>,
    session: Res<Session>,
    campaign: Campaign,
    theme: Res<Theme>,
) {
    let is_hurried = strokes.read().filter(|stroke| stroke.confirms()).count() > 0;
    let Victory::Celebrating(seconds, before) = &mut *victory else { return };
    *seconds += if warehouse.is_still() { motion.advance() } else { 0.0 };
    if *seconds < theme.seconds(Timing::Celebration) && !is_hurried {
        return;
    }
    let has_next = match session.origin {
        Origin::Loose { has_next, .. } => has_next,
        _ => session.neighbour(&campaign, true).is_some(),
    };
    commands.spawn(card(&session, *before, has_next));
    *victory = Victory::Shown;
}

fn card(session: &Session, best_before: Option<usize>, has_next: bool) -> impl Bundle + use<> {
    let (history, par) = (&session.history, session.level.par);
    let pushes = history.position().pushes();
    let earned = match (history.aid(), par) {
        (Aid::Solver, _) | (_, None) => 0,
        (aid, Some(par)) => profile::stars(pushes as u32, par, aid == Aid::Hint),
    };
    let remark: String = match (history.aid(), par, best_before) {
        (Aid::Solver, ..) => "Played for you, so no stars. Restart to make it yours.".into(),
        (_, Some(par), _) if pushes < par as usize => "Better than par!".into(),
        _ if earned == 3 => "Not a push wasted.".into(),
        (Aid::Hint, Some(par), _) if pushes == par as usize => {
            "At par. Do it without hints for the third star.".into()
        }
        (_, _, Some(best)) if pushes < best => format!("A new best: it was {best} pushes."),
        (_, Some(par), _) if earned == 1 => {
            format!("{} pushes or fewer earn a second star.", u64::from(par) * 5 / 4)
        }
        (_, Some(par), _) => format!("{par} pushes without hints earn the third star."),
        _ => "Every box is home.".into(),
    };
    let star = move |index: u8| {
        let size = if index == 1 { 64.0 } else { 50.0 };
        (
            Icon::Solid("star").at(size),
            Tint(Ink::Line.into()),
            Star { index, is_earned: index < earned, age: 0.0 },
        )
    };
    let awards = (
        ui::centred(ui::row(10.0)),
        ui::tweak(move |node| {
            node.display = if par.is_some() { Display::Flex } else { Display::None }
        }),
        children![star(0), star(1), star(2)],
    );
    let figures = children![
        ui::result("Moves", ui::grouped(history.made().len())),
        ui::result("Pushes", ui::grouped(pushes)),
        ui::result("Par", par.map_or("–".into(), |par| ui::grouped(par as usize))),
    ];
    let onward = move |_: On<Activate>, mut commands: Commands| {
        if has_next { commands.trigger(NextLevel) } else { commands.back() }
    };
    let leave = |_: On<Activate>, mut commands: Commands| commands.back();
    let buttons = children![
        (ui::icon_button("chevron-left"), ui::shortcut(&["Esc"]), ui::observe(leave)),
        answering("Undo", Action::Undo),
        answering("Retry", Action::Restart),
        (
            ui::button(if has_next { "Next" } else { "Done" }),
            ui::KeyHint(vec!["Enter".into(), "Pad A".into()]),
            ui::Selected,
            ui::AutoFocus,
            ui::grow(),
            ui::observe(onward)
        ),
    ];
    let words = children![
        ui::caption(ui::shorten(&session.title(), 36)),
        ui::text(
            if history.aid() == Aid::Solver { "That is how" } else { "Solved!" },
            Face::Bold,
            32.0,
            Ink::Text
        ),
    ];
    let remark =
        (ui::text(remark, Face::Regular, 14.0, Ink::Quiet), TextLayout::justify(Justify::Center));
    ui::modal(
        460.0,
        children![
            awards,
            (ui::centred(ui::column(2.0)), words),
            (ui::row(8.0), figures),
            remark,
            (ui::row(8.0), buttons)
        ],
    )
}

#[derive(Component)]
struct Star {
    index: u8,
    is_earned: bool,
    age: f32,
}

fn light_stars(
    mut stars: Query<(&mut Star, &mut Tint, &mut UiTransform)>,
    mut sounds: MessageWriter<PlaySound>,
    mut motion: ResMut<Motion>,
) {
    for (mut star, mut tint, mut transform) in
        stars.iter_mut().filter(|(star, ..)| star.is_earned && star.age < 1.0)
    {
        star.age += motion.advance();
        let progress = (star.age - 0.1 - 0.15 * f32::from(star.index)) / 0.3;
        if progress > 0.0 && tint.set_if_neq(Tint(Ink::Accent.into())) {
            sounds.write(PlaySound::note(Sound::Star, star.index.into()));
        }
        let swell = if motion.is_reduced() {
            0.0
        } else {
            (progress.clamp(0.0, 1.0) * std::f32::consts::PI).sin()
        };
        transform.scale = Vec2::splat(1.0 + 0.35 * swell);
    }
}
