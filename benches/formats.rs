//! Reading and writing 100,000 levels in each format.

use criterion::{Criterion, criterion_group, criterion_main};
use pushpop::sokoban::{
    Collection, Level,
    formats::{self, Format},
};

const BOARD: &str = "
##########
#   ##   #
# $    $ #
#  #  #  #
## #..# ##
#  #..#  #
# $    $ #
#   ##   #
#@  ##   #
##########";

fn formats(criterion: &mut Criterion) {
    let level = Level::untitled(BOARD.parse().unwrap());
    let titled = |number| Level { title: format!("Étage {number}"), ..level.clone() };
    let collection = Collection::of((1..=100_000).map(titled));
    let mut group = criterion.benchmark_group("100,000 levels");
    group.sample_size(10);
    for format in [Format::Xsb, Format::Slc, Format::Ron, Format::Letters] {
        let text = formats::write(&collection, format);
        group.bench_function(format!("read {format:?}"), |bencher| {
            bencher.iter(|| formats::read(text.as_bytes()));
        });
        group.bench_function(format!("write {format:?}"), |bencher| {
            bencher.iter(|| formats::write(&collection, format));
        });
    }
}

criterion_group!(benches, formats);
criterion_main!(benches);
