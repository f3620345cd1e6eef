//! `pushpop rate`: says how hard each level of a file is.

use std::path::PathBuf;

use itertools::Itertools;
use serde::Serialize;

use super::{
    io::{self, Outcome},
    parallel,
};
use crate::sokoban::{Entry, counted, generator::Measures};

/// Each may hold a few hundred MiB.
const MOST_THREADS: usize = 4;

#[derive(clap::Args)]
pub struct Arguments {
    /// A level file, or - for standard input
    file: PathBuf,
    /// Print one JSON object a level
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Report<'a> {
    level: usize,
    title: &'a str,
    rating: Option<u32>,
    #[serde(flatten)]
    measures: Option<Measures>,
}

pub fn run(Arguments { file, json }: Arguments) -> Outcome {
    let entries = io::read_collection(&file)?.entries;
    let mut ratings = Vec::new();
    let measure = |index: usize| Measures::of(&entries[index].as_ref().ok()?.board);
    let threads = parallel::cores().min(MOST_THREADS);
    parallel::in_order(entries.len(), threads, measure, |index, measures| {
        let (entry, level) = (&entries[index], index + 1);
        let title = entry.as_ref().map_or_else(|invalid| &invalid.title, |level| &level.title);
        let rating = measures.map(|measures| measures.rating());
        ratings.extend(rating);
        match json {
            true => io::print_json(&Report { level, title, rating, measures }),
            false => io::print(format_args!("{level:>4}  {}", describe(entry, measures))),
        }
    })?;
    if !json {
        io::print(summary(&ratings, entries.len()))?;
    }
    Ok(entries.iter().all(Entry::is_ok))
}

fn describe(entry: &Entry, measures: Option<Measures>) -> String {
    match (entry, measures) {
        (Err(invalid), _) => format!("invalid: {}", invalid.fault),
        (_, None) => "not rated: too large to search, unsolvable, or solved at the start".into(),
        (_, Some(all @ Measures { pushes, lines, detours, stints, positions })) => format!(
            "rating {:>3}  pushes {pushes:>3}  lines {lines:>3}  detours {detours:>3}  \
             stints {stints:>3}  positions {positions}",
            all.rating()
        ),
    }
}

fn summary(ratings: &[u32], total: usize) -> String {
    let mut text = format!("{} of {} rated", ratings.len(), counted(total, "level", "levels"));
    let sorted = ratings.iter().copied().sorted().collect_vec();
    if sorted.first() != sorted.last() {
        let (median, correlation) = (sorted[sorted.len() / 2], rank_correlation(ratings, &sorted));
        text += &format!(
            "; median {median}; rank correlation with the order of the file {correlation:.2}"
        );
    }
    text
}

/// Spearman's coefficient between the ratings and their places. Equal ratings share a rank.
fn rank_correlation(ratings: &[u32], sorted: &[u32]) -> f64 {
    let middle = (ratings.len() - 1) as f64 / 2.0;
    let (mut together, mut rank_spread, mut place_spread) = (0.0, 0.0, 0.0);
    for (place, rating) in ratings.iter().enumerate() {
        let first = sorted.partition_point(|other| other < rating);
        let last = sorted.partition_point(|other| other <= rating) - 1;
        let (rank, place) = ((first + last) as f64 / 2.0 - middle, place as f64 - middle);
        together += rank * place;
        rank_spread += rank * rank;
        place_spread += place * place;
    }
    together / (rank_spread * place_spread).sqrt()
}
