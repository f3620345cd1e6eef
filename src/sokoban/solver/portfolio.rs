//! Which lanes each strategy runs.

use std::sync::Arc;

use super::{
    Options, Side, Strategy,
    schedule::{Entry, Lane},
    textbook::Textbook,
};
use crate::{
    search::{BestFirst, BreadthFirst, DepthFirst},
    sokoban::bitboard::{Layout, Terrain, sized},
};

pub fn lanes(layout: &Layout, options: Options) -> Vec<Entry> {
    sized!(layout, sized_lanes(layout, options))
}

fn sized_lanes<const N: usize>(layout: &Layout, options: Options) -> Vec<Entry> {
    let terrain = Arc::new(Terrain::<N>::new(layout.clone()));
    let lane: Box<dyn Lane> = match options.strategy {
        Strategy::DepthFirst => {
            Box::new(Textbook::<N, DepthFirst>::new(terrain, options, u64::MAX))
        }
        Strategy::BreadthFirst => {
            Box::new(Textbook::<N, BreadthFirst>::new(terrain, options, u64::MAX))
        }
        _ => Box::new(Textbook::<N, BestFirst>::new(terrain, options, u64::MAX)),
    };
    vec![Entry { name: options.strategy.name(), side: Side::Forward, share: 1, delay: 0, lane }]
}
