//! XSB and SOK: boards among free text, with solutions and saved games after them.

mod gap;
mod lines;
mod scan;
mod write;

pub use write::write;

use super::{lurd::Replayer, reading::Reading, rows::Row};
use crate::{
    files::Fault,
    sokoban::{Draft, Snapshot},
};
use gap::{Heading, Notes};
use lines::{Key, Kind, Line};
use scan::Scanner;

/// Moves shorter than this are taken for a word, unless they win or are titled as moves.
const LONGEST_WORD: usize = 12;

pub fn read(text: &str, reading: &mut Reading) -> Result<(), Fault> {
    let mut scanner = Scanner::new(text);
    let (mut gap, mut rows, mut next_rows) = (Vec::new(), Vec::new(), Vec::new());
    scanner.next_board(&mut gap, &mut rows)?;
    gap.iter_mut().filter(|line| line.kind == Kind::Moves).for_each(|line| line.kind = Kind::Text);
    let mut heading = Heading::take_from_header(&mut gap);
    read_header(&gap, reading);

    while !rows.is_empty() {
        scanner.next_board(&mut gap, &mut next_rows)?;
        heading = read_level(heading, &rows, &mut gap, !next_rows.is_empty(), reading)?;
        std::mem::swap(&mut rows, &mut next_rows);
    }
    Ok(())
}

fn read_header(lines: &[Line], reading: &mut Reading) {
    let collection = &mut reading.collection;
    let mut notes = Notes::default();
    for line in lines {
        match (line.kind, line.value()) {
            (Kind::Key(Key::Title | Key::Collection), title) if collection.title.is_empty() => {
                collection.title = title.into();
            }
            (Kind::Key(Key::Author), author) if collection.author.is_empty() => {
                collection.author = author.into();
            }
            (Kind::Key(Key::Theme), theme) => collection.theme = Some(theme.into()),
            (Kind::Key(Key::Order), order) if order.parse::<i32>().is_ok() => {
                collection.order = order.parse().ok();
            }
            _ => notes.push(line),
        }
    }
    collection.description = notes.finish();
}

/// Reads a board and the text after it, and returns what of that text heads the next board.
fn read_level<'a>(
    heading: Heading<'a>,
    rows: &[Row],
    gap: &mut Vec<Line<'a>>,
    more_boards: bool,
    reading: &mut Reading,
) -> Result<Heading<'a>, Fault> {
    let mut board = reading.board(rows, rows[0].line)?.board;
    let finishes = gap.iter().filter(|line| line.kind == Kind::Key(Key::Finish));
    if let Some((line, cell)) = finishes.filter_map(|l| Some((l, l.value().parse().ok()?))).next() {
        let at_line = |error| Fault::at(line.number, error);
        board = board.and_then(|board| board.with_finish(Some(cell)).map_err(at_line));
    }

    let mut snapshots = replay_sequences(gap, board.as_ref().ok().map(Replayer::new), reading)?;
    let mut details = Draft { title: heading.title, ..Draft::default() };
    if details.title.is_empty() {
        details.title = gap::take_title_under_board(gap);
    }
    let next = if more_boards { Heading::take(gap) } else { Heading::default() };

    let mut titled = false;
    let mut notes = Notes::default();
    let own_lines = gap.iter().take_while(|line| line.kind != Kind::Moves);
    for line in heading.lines.iter().chain(own_lines) {
        match (line.kind, line.value()) {
            (Kind::Key(Key::Title | Key::Author), "") => {}
            (Kind::Key(Key::Title), title) if !titled => {
                (details.title, titled) = (title.into(), true)
            }
            (Kind::Key(Key::Author), author) if details.author.is_empty() => {
                details.author = author.into();
            }
            (Kind::Key(Key::Text), text) => details.text.extend([text, "\n"]),
            (Kind::Key(Key::Par), par) if par.parse::<u32>().is_ok() => {
                details.par = par.parse().ok()
            }
            (Kind::Key(Key::Finish), cell) if cell.parse::<crate::grid::Cell>().is_ok() => {}
            _ => notes.push(line),
        }
    }
    details.text.pop();
    details.notes = notes.finish();
    for (snapshot, lines) in snapshots.iter_mut().zip(gap.split(|l| l.kind == Kind::Moves).skip(1))
    {
        let mut notes = Notes::default();
        lines.iter().for_each(|line| notes.push(line));
        snapshot.notes = notes.finish();
    }
    if details.title.is_empty() && !more_boards && reading.next_number() == 1 {
        details.title.clone_from(&reading.collection.title);
    }
    reading.add(board, rows, Draft { snapshots, ..details })?;
    Ok(next)
}

/// Plays each run of move lines. What is left of it in `gap` is one line of kind `Moves`, or plain
/// text if it was only a word such as "Dull".
fn replay_sequences(
    gap: &mut [Line],
    mut replayer: Option<Replayer>,
    reading: &mut Reading,
) -> Result<Vec<Snapshot>, Fault> {
    let mut snapshots = Vec::new();
    let (mut start, mut after_last) = (0, 0);
    while start < gap.len() {
        let length = gap[start..].iter().take_while(|line| line.kind == Kind::Moves).count();
        let run = start..start + length;
        start += length.max(1);
        if run.is_empty() {
            continue;
        }
        let text: String = gap[run.clone()].iter().map(Line::value).collect();
        let replay = replayer.as_mut().map(|replayer| replayer.play(&text));
        let title_at = gap::title_of_moves(&gap[after_last..run.start]).map(|at| at + after_last);
        let title = title_at.map_or("", |at| gap[at].text);
        let is_solution = title.to_lowercase().contains("solution");
        let adjoins_title = title_at.is_some_and(|at| at + 1 == run.start);
        let titled_as_moves = adjoins_title && names_moves(title);
        let wins = replay.as_ref().is_some_and(|replay| replay.snapshot.solves);
        let inline = gap[run.start].text.contains(':');
        if !(titled_as_moves || wins || inline || text.len() >= LONGEST_WORD) {
            reading.charge(replay.map_or(0, |replay| replay.length), gap[run.start].number)?;
            gap[run].iter_mut().for_each(|line| line.kind = Kind::Text);
            after_last = start - 1;
            continue;
        }
        if let Some(replay) = replay {
            let played = reading.snapshot(replay, is_solution || inline, gap[run.start].number)?;
            let title = if inline { "" } else { write::unlabelled(title) };
            snapshots.push(Snapshot { title: title.into(), ..played });
        }
        let used = title_at.filter(|_| !inline).into_iter().chain(run.start + 1..run.end);
        used.for_each(|at| gap[at].kind = Kind::Taken);
        after_last = start;
    }
    Ok(snapshots)
}

fn names_moves(title: &str) -> bool {
    let title = title.to_lowercase();
    ["solution", "save", "snapshot"].iter().any(|word| title.contains(word))
}
