//! Reading and writing 100,000 levels in each format, and editing the largest level.

use criterion::{Criterion, criterion_group, criterion_main};
use pushpop::grid::Cell;
use pushpop::sokoban::{
    Collection, Level,
    editor::{Document, Review, Tools},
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

/// What the frame that ends a stroke does: the edit, its undo step and the check for validity.
fn editing(criterion: &mut Criterion) {
    let largest = formats::read(b"256#|#@$.251-#|253(#254-#|)256#").unwrap();
    let mut document = Document::copy_of(&largest, 0, "unused.ron".into());
    let mut tools = Tools::default();
    criterion.bench_function("a stroke on 256x256", |bencher| {
        bencher.iter(|| {
            tools.press(&document, Cell::new(10, 10), false);
            tools.drag(&document, Cell::new(200, 100));
            tools.release(&mut document);
            let review = Review::new(document.draft());
            document.undo();
            review
        });
    });
}

criterion_group!(benches, formats, editing);
criterion_main!(benches);
