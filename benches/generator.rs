//! Making one level of each difficulty, over a run of seeds.

use std::time::Instant;

use itertools::Itertools;
use pushpop::sokoban::generator::{Difficulty, Request, generate};

fn main() {
    for (difficulty, count) in Difficulty::ALL.into_iter().zip([50, 50, 10]) {
        let mut in_range = 0;
        let time = |seed| {
            let began = Instant::now();
            let rating = generate(Request::new(difficulty, seed)).unwrap().measures.rating();
            in_range += usize::from(difficulty.ratings().contains(&rating));
            began.elapsed()
        };
        let times = (1001..).take(count).map(time).sorted().collect_vec();
        println!(
            "{}: median {:.2?}, slowest {:.2?}; {in_range} of {count} within its ratings",
            difficulty.name(),
            times[count / 2],
            times[count - 1],
        );
    }
}
