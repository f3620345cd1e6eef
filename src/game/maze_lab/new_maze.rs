//! The dialog that makes a new maze.

use bevy::prelude::*;

use super::{Lab, controls::snug};
use crate::{
    game::ui::{self, Activate, AutoFocus, Edited, Selected, ValueChange, live, observe},
    maze::{
        MAX_SIDE,
        generator::{Generator, Recipe},
    },
};

const SIDES: [usize; 8] = [11, 21, 41, 101, 251, 501, 2001, MAX_SIDE];
/// The film of a larger maze would take hundreds of megabytes, and show only noise.
const LARGEST_FILMED: usize = 501;

/// The recipe in the dialog, which is the lab's only once it is used.
#[derive(Resource)]
struct Draft {
    recipe: Recipe,
    has_seed: bool,
}

fn choice(
    label: String,
    choose: impl Fn(&mut Recipe) + Copy + Send + Sync + 'static,
) -> impl Bundle {
    let is_chosen = move |draft: Res<Draft>| {
        let mut chosen = draft.recipe;
        choose(&mut chosen);
        chosen == draft.recipe
    };
    let press = move |_: On<Activate>, mut draft: ResMut<Draft>| choose(&mut draft.recipe);
    (ui::button(label), snug(), live::selected(is_chosen), observe(press))
}

pub fn open(_: On<Activate>, mut commands: Commands, lab: Res<Lab>) {
    let recipe = Recipe { seed: rand::random_range(1..100_000), ..lab.recipe };
    commands.insert_resource(Draft { recipe, has_seed: true });

    let generators = Generator::ALL
        .into_iter()
        .map(|it| choice(it.name().into(), move |recipe| recipe.generator = it));
    let sizes = SIDES
        .into_iter()
        .map(|it| choice(it.to_string(), move |recipe| (recipe.width, recipe.height) = (it, it)));
    let about = |draft: Res<Draft>| {
        let value = clap::ValueEnum::to_possible_value(&draft.recipe.generator);
        value.and_then(|value| Some(format!("{}.", value.get_help()?))).unwrap_or_default()
    };
    let loops_caption = |draft: Res<Draft>| format!("LOOPS: {}% OF DEAD ENDS", draft.recipe.loops);
    let loops = (
        ui::slider(|draft: Res<Draft>| f32::from(draft.recipe.loops) / 100.0, ()),
        observe(|change: On<ValueChange<f32>>, mut draft: ResMut<Draft>| {
            draft.recipe.loops = (change.value * 20.0).round() as u8 * 5;
        }),
    );
    let seed_caption =
        |draft: Res<Draft>| if draft.has_seed { "SEED" } else { "SEED: A WHOLE NUMBER" }.to_owned();
    let seed = (
        ui::field(&recipe.seed.to_string(), "A whole number"),
        observe(|edit: On<Edited>, mut draft: ResMut<Draft>| {
            let seed = edit.text.trim().parse();
            (draft.has_seed, draft.recipe.seed) = (seed.is_ok(), seed.unwrap_or(0));
        }),
    );
    let make = |label: &'static str, filmed: bool| {
        let can = move |draft: Res<Draft>| {
            draft.has_seed && (!filmed || draft.recipe.width <= LARGEST_FILMED)
        };
        let press = move |_: On<Activate>, mut lab: ResMut<Lab>, draft: Res<Draft>| {
            lab.recipe = draft.recipe;
            lab.generate(filmed);
        };
        (
            ui::button(label),
            ui::grow(),
            live::enabled(can),
            observe(press),
            observe(ui::close_modal),
        )
    };
    let contents = children![
        ui::caption("Generator"),
        (ui::row(6.0), ui::children_from(generators)),
        (ui::quiet(""), live::text(about)),
        ui::caption("Tiles a side"),
        (ui::row(6.0), ui::children_from(sizes)),
        (
            Node { margin: px(6).vertical(), ..ui::row(20.0) },
            children![
                (
                    ui::column(6.0),
                    ui::grow(),
                    children![(ui::caption(""), live::text(loops_caption)), loops]
                ),
                (
                    ui::column(6.0),
                    ui::grow(),
                    children![(ui::caption(""), live::text(seed_caption)), seed]
                ),
            ]
        ),
        (
            ui::row(8.0),
            children![
                make("Make it at once", false),
                (make("Watch it grow", true), Selected, AutoFocus)
            ]
        ),
    ];
    commands.spawn(ui::dialog("New maze", 560.0, (ui::column(10.0), contents)));
}
