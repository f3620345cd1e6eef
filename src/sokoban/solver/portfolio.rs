//! Which lanes each strategy runs.

use std::sync::Arc;

use super::{Options, Side, Strategy, full, schedule::Entry, textbook::Textbook};
use crate::{
    search::{BestFirst, BreadthFirst, DepthFirst, Search},
    sokoban::bitboard::{Layout, Terrain, sized},
};

/// The full solver begins with A*, which settles a small level in the fewest pushes. It works
/// alone for the head start, and then beside the other lanes until its patience ends.
const HEAD_START: u64 = 4000;
const PATIENCE: u64 = 10_000;

pub fn lanes(layout: &Layout, options: Options) -> Vec<Entry> {
    sized!(layout, sized_lanes(layout, options))
}

fn sized_lanes<const N: usize>(layout: &Layout, options: Options) -> Vec<Entry> {
    let terrain = &Arc::new(Terrain::<N>::new(layout.clone()));
    match options.strategy {
        Strategy::DepthFirst => vec![textbook(terrain, options, DepthFirst::default(), u64::MAX)],
        Strategy::BreadthFirst => {
            vec![textbook(terrain, options, BreadthFirst::default(), u64::MAX)]
        }
        Strategy::FewestPushes | Strategy::FewestMoves => {
            vec![textbook(terrain, options, BestFirst::default(), u64::MAX)]
        }
        Strategy::Full if const { Terrain::<N>::HUGE } => {
            let greedy = textbook(terrain, options, BestFirst::greedy(), u64::MAX);
            vec![Entry { name: "Push nearer", ..greedy }]
        }
        Strategy::Full => {
            let fewest_pushes = Options { strategy: Strategy::FewestPushes, ..options };
            let mut lanes = vec![textbook(terrain, fewest_pushes, BestFirst::default(), PATIENCE)];
            lanes.extend(full::lanes(terrain, options, HEAD_START));
            lanes
        }
    }
}

fn textbook<const N: usize, S: Search + Send + 'static>(
    terrain: &Arc<Terrain<N>>,
    options: Options,
    search: S,
    patience: u64,
) -> Entry {
    let lane = Box::new(Textbook::new(terrain.clone(), options, search, patience));
    Entry { name: options.strategy.name(), side: Side::Forward, share: 1, delay: 0, lane }
}
