//! Any bytes are read or refused, and every board that is read survives each writer.
//! `FORMAT=slc` (or `sok`, `ron`, `letters`) spends the run on that reader alone.

#![no_main]

use std::sync::LazyLock;

use libfuzzer_sys::{Corpus, fuzz_target};
use pushpop::sokoban::{
    Collection,
    formats::{self, Format},
};

static WANTED: LazyLock<Option<String>> = LazyLock::new(|| std::env::var("FORMAT").ok());

fuzz_target!(|bytes: &[u8]| -> Corpus {
    let text = String::from_utf8_lossy(bytes);
    let format = format!("{:?}", Format::of(&text));
    if WANTED.as_ref().is_some_and(|wanted| !wanted.eq_ignore_ascii_case(&format)) {
        return Corpus::Reject;
    }
    let Ok(collection) = formats::read(bytes) else { return Corpus::Keep };
    let boards = |of: &Collection| -> Vec<_> {
        of.levels().map(|level| level.board.squares().clone()).collect()
    };
    if collection.levels().next().is_some() {
        for format in [Format::Xsb, Format::Sok, Format::Slc, Format::Ron] {
            let again = formats::read(formats::write(&collection, format).as_bytes()).unwrap();
            assert_eq!(boards(&again), boards(&collection), "{format:?}");
        }
    }
    Corpus::Keep
});
