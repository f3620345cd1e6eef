//! Run lengths, as in `4#2(-$)` and `3r2(dR)`.

use std::borrow::Cow;

const MAX_NESTING: usize = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RunLengthError {
    #[error("a count has nothing to repeat")]
    LooseCount,
    #[error("the brackets do not match")]
    Brackets,
    #[error("brackets are nested past the limit of {MAX_NESTING}")]
    TooDeep,
    #[error("written out, it is past the limit of {0} characters")]
    TooLong(usize),
}

pub fn is_syntax(symbol: char) -> bool {
    matches!(symbol, '0'..='9' | '(' | ')')
}

fn is_plain(text: &str) -> bool {
    !text.bytes().any(|byte| is_syntax(byte.into()))
}

/// How long `text` is once written out, found without writing it.
pub fn measure(text: &str) -> Result<usize, RunLengthError> {
    if is_plain(text) {
        return Ok(text.len());
    }
    let mut length = 0_usize;
    let mut groups = Vec::new();
    for token in tokens(text) {
        match token? {
            (count, '(') if groups.len() < MAX_NESTING => {
                groups.push((count, std::mem::take(&mut length)));
            }
            (_, '(') => return Err(RunLengthError::TooDeep),
            (_, ')') => {
                let (count, before) = groups.pop().ok_or(RunLengthError::Brackets)?;
                length = length.saturating_mul(count).saturating_add(before);
            }
            (count, _) => length = length.saturating_add(count),
        }
    }
    if groups.is_empty() { Ok(length) } else { Err(RunLengthError::Brackets) }
}

/// `text` with every run written out, unless that takes more than `limit` characters.
pub fn expand(text: &str, limit: usize) -> Result<Cow<'_, str>, RunLengthError> {
    if text.len() <= limit && is_plain(text) {
        return Ok(Cow::Borrowed(text));
    }
    if measure(text)? > limit {
        return Err(RunLengthError::TooLong(limit));
    }
    let mut plain = String::new();
    let mut groups = Vec::new();
    for token in tokens(text) {
        match token? {
            (count, '(') => groups.push((count, plain.len())),
            (_, ')') => {
                let (count, start) = groups.pop().ok_or(RunLengthError::Brackets)?;
                let repeats = plain[start..].repeat(count - 1);
                plain.push_str(&repeats);
            }
            (count, symbol) => plain.extend(std::iter::repeat_n(symbol, count)),
        }
    }
    Ok(Cow::Owned(plain))
}

/// Each character with the count before it, which is at least 1.
fn tokens(text: &str) -> impl Iterator<Item = Result<(usize, char), RunLengthError>> {
    let mut symbols = text.chars().peekable();
    std::iter::from_fn(move || {
        let mut count = None;
        while let Some(digit) = symbols.peek().and_then(|symbol| symbol.to_digit(10)) {
            count =
                Some(count.unwrap_or(0_usize).saturating_mul(10).saturating_add(digit as usize));
            symbols.next();
        }
        match (count, symbols.next()) {
            (None, None) => None,
            (Some(0), _) | (Some(_), None | Some(')')) => Some(Err(RunLengthError::LooseCount)),
            (count, Some(symbol)) => Some(Ok((count.unwrap_or(1), symbol))),
        }
    })
}
