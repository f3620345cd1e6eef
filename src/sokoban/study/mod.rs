//! A search as the solver lab sees it: run in slices, recorded within bounds, and laid out as a tree.
//!
//! An [`Experiment`] runs the solver and hands out [`Batch`]es of its events. A [`Recording`] takes
//! them in, and can then say how things stood at any step.

mod diagram;
mod experiment;
mod recording;
mod survey;
mod walkthrough;

pub use diagram::{Diagram, Dot};
pub use experiment::{Batch, Ending, Experiment, Figures};
pub use recording::{Act, Fate, Haul, Recording, Step, TreeNode};
pub use survey::{Finding, Survey, to_csv};
pub use walkthrough::{Stride, Walkthrough};
