//! The level editor without its screen: a pack being edited, the tools, and the solver's review.

mod area;
mod canvas;
mod document;
mod review;
mod storage;
mod tools;

pub use area::Area;
pub use canvas::{Axis, Brush};
pub use document::Document;
pub use review::{Effort, Report, Review, Verdict};
pub use storage::{SaveError, Unsaved};
pub use tools::{Tool, Tools};
