//! The switches for the solver's techniques, and this run beside the one before.

use bevy::prelude::*;
use itertools::Itertools;

use super::{
    Lab, Run, Setup,
    console::pressing,
    screen::{cell, count, duration, memory, sheet},
};
use crate::{
    game::{
        theme::Ink,
        ui::{self, Face, live},
    },
    sokoban::{
        counted,
        solver::{Options, Strategy},
        study::Ending,
    },
};

type Switch = fn(&mut Options) -> &mut bool;

const TECHNIQUES: [(&str, Switch, Ink); 3] = [
    ("Frozen boxes", |options| &mut options.frozen_boxes, Ink::Warning),
    ("Corrals", |options| &mut options.corrals, Ink::Plan),
    ("Goal macro", |options| &mut options.goal_macro, Ink::Keeper),
];

const ROWS: [&str; 7] = ["Strategy", "Off", "Result", "Positions", "Ruled out", "Time", "Memory"];

/// A run's column of the table.
pub struct Summary([String; ROWS.len()]);

impl Summary {
    /// Of a run that is over, whether or not it came to an end.
    pub fn of(run: &Run) -> Self {
        Self(std::array::from_fn(|row| entry(run, row, Ending::Stopped.name())))
    }
}

fn entry(run: &Run, row: usize, unfinished: &str) -> String {
    let (figures, mut options) = (&run.figures, run.options);
    match ROWS[row] {
        "Strategy" => options.strategy.name().into(),
        "Off" => match &TECHNIQUES.iter().filter(|it| !*it.1(&mut options)).collect_vec()[..] {
            [] => "Nothing".into(),
            [only] => only.0.into(),
            several => several.iter().filter_map(|it| it.0.split(' ').next()).join(", "),
        },
        "Result" => match &run.ending {
            Some(Ending::Solved(moves)) => counted(moves.pushes(), "push", "pushes"),
            ending => ending.as_ref().map_or(unfinished, |ending| ending.name()).into(),
        },
        "Positions" => count(figures.progress.positions),
        "Ruled out" => count(figures.ruled_out()),
        "Time" => duration(figures.elapsed),
        _ => memory(figures.progress.memory),
    }
}

pub fn panel() -> impl Bundle {
    let chip = |(name, switch, ink): (&'static str, Switch, Ink)| {
        let is_on = move |setup: Res<Setup>| *switch(&mut { setup.options });
        let applies = move |lab: Res<Lab>| {
            let can_split =
                lab.run.options.strategy == Strategy::Full && lab.break_point().is_some();
            name != TECHNIQUES[2].0 || can_split
        };
        let toggle = pressing(move |console| {
            *switch(&mut console.setup.options) ^= true;
            console.search_again();
        });
        (ui::chip(name, ink), live::selected(is_on), live::enabled(applies), toggle)
    };
    let row = |row: usize| {
        let before = move |lab: Res<Lab>| match &lab.previous {
            Some(summary) => summary.0[row].clone(),
            None => ["", "", "Switch one off to", "compare two runs"]
                .get(row)
                .map_or("", |it| it)
                .into(),
        };
        let now = move |lab: Res<Lab>| entry(&lab.run, row, "Searching…");
        let text = |words, ink| ui::text(words, Face::Regular, 12.0, ink);
        let parts = children![
            cell(64.0, false, text(ROWS[row], Ink::Quiet)),
            cell(136.0, true, (text("", Ink::Quiet), live::text(before))),
            cell(136.0, true, (text("", Ink::Text), live::text(now))),
        ];
        (
            Node {
                height: px(17),
                min_height: px(0),
                justify_content: JustifyContent::SpaceBetween,
                ..ui::row(0.0)
            },
            parts,
        )
    };
    let switches = (ui::row(4.0), ui::children_from(TECHNIQUES.map(chip)));
    (sheet(0.0), Children::spawn((Spawn(switches), SpawnIter((0..ROWS.len()).map(row)))))
}
