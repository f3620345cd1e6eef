//! Solves the levels of a collection one after another, and writes the results as a table.

use std::{fmt::Write, time::Duration};

use super::{Ending, Experiment};
use crate::{
    search::Budget,
    sokoban::{Collection, Entry, Position, solver::Options},
};

/// What became of one level.
#[derive(Clone, Debug, PartialEq)]
pub struct Finding {
    /// None for an invalid level.
    pub ending: Option<Ending>,
    pub positions: u64,
    pub elapsed: Duration,
}

impl Finding {
    pub fn name(&self) -> &'static str {
        self.ending.as_ref().map_or("Invalid", Ending::name)
    }
}

pub struct Survey {
    options: Options,
    /// For each level.
    budget: Budget,
    under_way: Option<Experiment>,
}

impl Survey {
    pub fn new(options: Options, budget: Budget) -> Self {
        Self { options, budget, under_way: None }
    }

    /// Works on `entry` for about a millisecond. After a finding, it is ready for another entry.
    pub fn advance(&mut self, entry: &Entry) -> Option<Finding> {
        let Ok(level) = entry else {
            return Some(Finding { ending: None, positions: 0, elapsed: Duration::ZERO });
        };
        let experiment = self.under_way.get_or_insert_with(|| {
            Experiment::with_room(&level.board, &Position::start(&level.board), self.options, 0)
        });
        let ending = Some(experiment.advance(&self.budget)?);
        let figures = self.under_way.take()?.figures();
        Some(Finding { ending, positions: figures.progress.positions, elapsed: figures.elapsed })
    }
}

/// `findings` are those of the collection's first levels.
pub fn to_csv(collection: &Collection, findings: &[Finding]) -> String {
    let mut table = String::from("level,title,result,pushes,moves,seconds,positions,solution\n");
    for ((entry, finding), number) in collection.entries.iter().zip(findings).zip(1..) {
        let title = entry.as_ref().map_or_else(|invalid| &invalid.title, |level| &level.title);
        let [pushes, moves, solution] = match finding.ending.as_ref().and_then(Ending::moves) {
            Some(moves) => [moves.pushes().to_string(), moves.len().to_string(), moves.to_string()],
            None => Default::default(),
        };
        let (title, result) = (as_text(title), finding.name());
        let (seconds, positions) = (finding.elapsed.as_secs_f64(), finding.positions);
        let _ = writeln!(
            table,
            "{number},{title},{result},{pushes},{moves},{seconds:.4},{positions},{solution}"
        );
    }
    table
}

/// Quoted, and with an apostrophe before whatever a spreadsheet would take for a formula.
fn as_text(words: &str) -> String {
    let guard = if words.trim_start().starts_with(['=', '+', '-', '@']) { "'" } else { "" };
    format!("\"{guard}{}\"", words.replace('"', "\"\""))
}
