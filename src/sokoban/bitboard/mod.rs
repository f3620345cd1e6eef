//! A level in the form that searches want: cells as numbers, and sets of cells as bits.
//!
//! The solver, the deadlock rules and the optimizer stand on this. Code that handles [`Bits`] is
//! generic in their word count `N`, and [`sized!`] picks the smallest that holds a level.

mod barriers;
mod bits;
mod layout;
mod matching;
mod prices;
mod states;
mod terrain;
mod travel;
mod walker;
mod ways;

pub use bits::Bits;
pub use layout::{Layout, Push, Side, Spot};
pub use matching::Distances;
pub use prices::Prices;
pub use states::{Shards, State, States};
pub use terrain::Terrain;
pub use travel::{Stop, Traveller};
pub use walker::Walker;
pub use ways::{FAR, Ways};

/// Calls `function::<N>(arguments)` with the word count that suits a [`Layout`].
macro_rules! sized {
    ($layout:expr, $function:ident($($argument:expr),*)) => {
        match $layout.words() {
            0..=2 => $function::<2>($($argument),*),
            3..=4 => $function::<4>($($argument),*),
            5..=6 => $function::<6>($($argument),*),
            7..=8 => $function::<8>($($argument),*),
            9..=16 => $function::<16>($($argument),*),
            17..=40 => $function::<40>($($argument),*),
            _ => $function::<1024>($($argument),*),
        }
    };
}
pub(crate) use sized;
