//! The examples in the manual are real files.

use pushpop::sokoban::formats;

use crate::examples::examples;

#[test]
fn every_example_of_a_format_loads_without_a_warning() {
    let pages =
        [include_str!("../../../docs/formats.md"), include_str!("../../../docs/modding.md")];
    let is_level_file = |info: &str| info != "sh" && !info.contains("themes/");
    let found: Vec<_> =
        pages.into_iter().flat_map(examples).filter(|(info, _)| is_level_file(info)).collect();
    assert_eq!(found.len(), 6);
    for (_, text) in found {
        let collection = formats::read(text.as_bytes()).unwrap();
        assert!(
            collection.entries.iter().all(Result::is_ok) && collection.warnings.is_empty(),
            "{text}"
        );
    }
}
