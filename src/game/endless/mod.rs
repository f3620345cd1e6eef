//! Endless levels by difficulty, and the daily puzzle.

mod screen;
mod workshop;

use bevy::prelude::*;
use jiff::civil::Date;

use super::{
    Navigate, Phase, Screen,
    menus::MenuEntry,
    motion::Motion,
    play::{Continue, NextLevel, Origin, Play, Session},
    saves::{Home, Solved},
    theme::Ink,
    ui::Toast,
};
use crate::{
    profile::EndlessPlace,
    sokoban::generator::{Difficulty, Request},
};
use workshop::Workshop;

pub(super) fn plugin(app: &mut App) {
    app.world_mut().spawn(MenuEntry {
        order: 15,
        title: "Endless",
        about: "A daily puzzle, and new levels without end",
        icon: "infinity",
        ink: Ink::Warning,
        open: |commands| commands.go(Screen::Endless),
    });
    let (place, problems) = app.world().resource::<Home>().endless().load();
    problems.into_iter().for_each(|problem| app.world_mut().trigger(Toast::error(problem)));
    let place = place.unwrap_or_default();
    app.insert_resource(Endless { place, today: today(), awaited: None, last_played: None })
        .init_resource::<Workshop>()
        .add_plugins(screen::plugin)
        .add_observer(next_level)
        .add_systems(OnEnter(Screen::Endless), |mut endless: ResMut<Endless>| {
            endless.today = today();
        })
        .add_systems(OnExit(Screen::Endless), |mut endless: ResMut<Endless>| endless.awaited = None)
        .add_systems(Update, (pass_solved, prepare, open_awaited).chain().in_set(Phase::Judge));
}

/// A level that can be made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Order {
    Daily(Date),
    /// The number is the seed, so `pushpop generate` makes the same level.
    Numbered(Difficulty, u32),
}

impl Order {
    fn request(self) -> Request {
        match self {
            Self::Daily(date) => {
                let [year, month, day] = [date.year(), date.month().into(), date.day().into()]
                    .map(|part| u64::from(part.unsigned_abs()));
                Request::new(Difficulty::Medium, year * 10_000 + month * 100 + day)
            }
            Self::Numbered(difficulty, number) => Request::new(difficulty, number.into()),
        }
    }

    fn title(self) -> String {
        match self {
            Self::Daily(date) => date.strftime("%-d %B %Y").to_string(),
            Self::Numbered(difficulty, number) => format!("{} {number}", difficulty.name()),
        }
    }

    /// The numbered level in play, whether it was chosen here or came back through Continue.
    fn in_play(session: &Session) -> Option<Self> {
        let (name, number) = session.level.title.split_once(' ')?;
        let difficulty = Difficulty::ALL.into_iter().find(|it| it.name() == name)?;
        let order = Self::Numbered(difficulty, number.parse().ok()?);
        (session.origin == order.origin()).then_some(order)
    }

    fn origin(self) -> Origin {
        let caption = if matches!(self, Self::Daily(_)) { "Daily puzzle" } else { "Endless" };
        Origin::Loose { caption: caption.into(), has_next: self.following().is_some() }
    }

    fn following(self) -> Option<Self> {
        let Self::Numbered(difficulty, number) = self else { return None };
        Some(Self::Numbered(difficulty, number.wrapping_add(1)))
    }
}

#[derive(Resource)]
struct Endless {
    place: EndlessPlace,
    today: Date,
    /// What the player has asked for. It opens as soon as it is made.
    awaited: Option<Order>,
    last_played: Option<Difficulty>,
}

impl Endless {
    /// The level on offer: the daily puzzle for no difficulty.
    fn offer(&self, difficulty: Option<Difficulty>) -> Order {
        difficulty.map_or(Order::Daily(self.today), |difficulty| {
            Order::Numbered(difficulty, self.place.number(difficulty))
        })
    }

    fn offers(&self) -> [Order; 4] {
        OFFERS.map(|difficulty| self.offer(difficulty))
    }

    /// Offers the level after `order` from now on.
    fn pass(&mut self, order: Order, commands: &mut Commands, home: &Home) {
        let Some(Order::Numbered(difficulty, number)) = order.following() else { return };
        if self.offer(Some(difficulty)) == order {
            self.place.set_number(difficulty, number);
            if let Err(error) = home.endless().save(&self.place) {
                let message = format!("Your place in endless mode could not be saved: {error}");
                commands.trigger(Toast::error(message));
            }
        }
    }
}

const OFFERS: [Option<Difficulty>; 4] =
    [None, Some(Difficulty::Easy), Some(Difficulty::Medium), Some(Difficulty::Hard)];

fn today() -> Date {
    jiff::ZonedDateTime::now().date()
}

/// Moves on after a win, and also when a seed happens to repeat a level already solved.
fn pass_solved(
    mut commands: Commands,
    mut endless: ResMut<Endless>,
    workshop: Res<Workshop>,
    solved: Res<Solved>,
    home: Res<Home>,
) {
    for order in endless.offers() {
        if workshop.get(order).is_some_and(|made| solved.get(made.id).is_some()) {
            endless.pass(order, &mut commands, &home);
        }
    }
}

/// Works ahead of the player, starting in the main menu.
fn prepare(
    mut workshop: ResMut<Workshop>,
    mut motion: ResMut<Motion>,
    endless: Res<Endless>,
    session: Option<Res<Session>>,
    screen: Res<State<Screen>>,
) {
    let after_this = session.and_then(|session| Order::in_play(&session)?.following());
    let soon = endless.awaited.into_iter().chain(after_this);
    let all: Vec<Order> = soon.clone().chain(endless.offers()).collect();
    let now: Vec<Order> = match screen.get() {
        Screen::Menu | Screen::Endless => all.clone(),
        _ => soon.collect(),
    };
    workshop.work(&now, &all);
    if workshop.is_busy() && *screen == Screen::Endless {
        motion.stay_up();
    }
}

fn open_awaited(
    mut commands: Commands,
    mut endless: ResMut<Endless>,
    workshop: Res<Workshop>,
    saved: Res<Continue>,
) {
    let Some(order) = endless.awaited else { return };
    let Some(made) = workshop.get(order) else { return };
    endless.awaited = None;
    endless.last_played =
        if let Order::Numbered(difficulty, _) = order { Some(difficulty) } else { None };
    commands.trigger(Play(saved.taken_up(Session::new(made.level.clone(), order.origin()))));
}

fn next_level(
    _: On<NextLevel>,
    mut commands: Commands,
    mut endless: ResMut<Endless>,
    workshop: Res<Workshop>,
    session: Res<Session>,
    home: Res<Home>,
) {
    let Some(order @ Order::Numbered(difficulty, _)) = Order::in_play(&session) else { return };
    // A level that the solver played is not solved, but the player is done with it.
    endless.pass(order, &mut commands, &home);
    let next = endless.offer(Some(difficulty));
    endless.awaited = Some(next);
    if workshop.get(next).is_none() {
        commands.go(Screen::Endless);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_daily_seed_is_the_date() {
        let daily = Order::Daily(Date::new(2027, 3, 5).unwrap());
        assert_eq!(daily.request(), Request::new(Difficulty::Medium, 20_270_305));
        assert_eq!(daily.title(), "5 March 2027");
    }
}
