//! `pushpop generate`: makes new levels.

use std::num::NonZeroUsize;

use super::{
    io::{self, Failure, Outcome},
    parallel,
};
use crate::sokoban::{
    Collection,
    formats::{self, Format},
    generator::{self, Difficulty, Request},
};

#[derive(clap::Args)]
pub struct Arguments {
    /// The width and height that each level must fit in, walls included
    #[arg(long, value_name = "WxH", value_parser = io::size)]
    size: Option<(usize, usize)>,
    /// Exactly this many boxes, from 1 to 8 [default: as many as the difficulty needs]
    #[arg(long, value_name = "N")]
    boxes: Option<usize>,
    #[arg(long, default_value = "medium", ignore_case = true)]
    difficulty: Difficulty,
    /// How many levels to make; each takes the next seed
    #[arg(long, value_name = "N", default_value = "1")]
    count: NonZeroUsize,
    /// The same seed and options give the same level [default: random]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Write each level's solution under it
    #[arg(long)]
    solutions: bool,
}

pub fn run(arguments: Arguments) -> Outcome {
    let Arguments { size, boxes, difficulty, count, seed, solutions } = arguments;
    let first = seed.unwrap_or_else(|| rand::random::<u32>().into());
    let seed_of = |index: usize| first.wrapping_add(index as u64);
    let format = if solutions { Format::Sok } else { Format::Xsb };
    let make =
        |index| generator::generate(Request { difficulty, seed: seed_of(index), size, boxes });
    parallel::in_order(count.get(), parallel::cores(), make, |index, generated| {
        let generated = generated.map_err(Failure::new)?;
        let title = format!("{} {}", difficulty.name(), seed_of(index));
        let rating = generated.measures.rating();
        if !difficulty.ratings().contains(&rating) {
            let (least, most) = difficulty.ratings().into_inner();
            io::warn(format_args!(
                "warning: {title} is rated {rating}, not {least} to {most}: \
                 the nearest found for this size and number of boxes"
            ));
        }
        let mut level = generated.into_level(title);
        level.notes = format!("Rating: {rating}");
        io::print(formats::write(&Collection::of([level]), format))
    })?;
    Ok(true)
}
