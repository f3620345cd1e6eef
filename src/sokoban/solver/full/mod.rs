//! The full solver's lanes: feature-space searches from both ends of a level, which meet.
//!
//! The method grows out of FESS (Shoham and Schaeffer, 2020).

mod atlas;
mod break_point;
mod children;
mod commons;
mod explorer;
mod features;
mod focus;
mod frontier;
mod gauge;
mod guide;
mod hotspots;
mod lane;
mod lineup;
mod novelty;
mod packing;
mod plan;
mod recipe;
mod recipes;
mod series;
mod trail;
mod tunnel;
mod unpacking;

pub use break_point::BreakPoint;
pub use lineup::lanes;
pub use packing::Packing;
