//! The full solver's lanes: feature-space searches from both ends of a level, which meet.
//!
//! The method grows out of FESS (Shoham and Schaeffer, 2020).

mod atlas;
mod break_point;
mod children;
mod commons;
mod explorer;
mod features;
mod frontier;
mod gauge;
mod guide;
mod hotspots;
mod lane;
mod novelty;
mod packing;
mod plan;
mod recipe;
mod recipes;
mod trail;
mod unpacking;

pub use break_point::BreakPoint;
pub use lane::lanes;
pub use packing::Packing;
