//! Finds the examples in a page of the manual.

/// Each fenced block, with the words after its opening fence.
pub fn examples(page: &str) -> impl Iterator<Item = (&str, &str)> {
    let blocks = page.split("```").skip(1).step_by(2);
    blocks.filter_map(|block| block.split_once('\n')).map(|(info, text)| (info.trim(), text))
}
