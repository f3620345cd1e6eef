//! Making one level of each difficulty, over a run of seeds.

use criterion::{Criterion, criterion_group, criterion_main};
use pushpop::sokoban::generator::{Difficulty, Request, generate};

fn levels(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("generate");
    group.sample_size(10);
    for difficulty in Difficulty::ALL {
        let mut requests = (1..).map(|seed| Request::new(difficulty, seed));
        group.bench_function(difficulty.name(), |bencher| {
            bencher.iter(|| requests.next().map(generate));
        });
    }
    group.finish();
}

criterion_group!(benches, levels);
criterion_main!(benches);
