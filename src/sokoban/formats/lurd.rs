//! Moves as text.

use super::run_length;
use crate::{
    files::Fault,
    grid::Direction,
    sokoban::{Board, Move, Moves, Position, Snapshot},
};

/// The most moves in one sequence.
pub const MAX_MOVES: usize = 10_000_000;

/// Reads LURD in either case, with run lengths, spaces and line breaks. Of a saved game it gives
/// the moves up to the `*`.
pub fn read_moves(text: &str) -> Result<Vec<Direction>, Fault> {
    let text = without_spaces(text);
    if text.starts_with('[') {
        return Err(Fault::new("these moves are a reverse-mode game, not a solution"));
    }
    if let Some(stray) = text.chars().find(|&symbol| !is_forward_symbol(symbol)) {
        return Err(Fault::new(format!("{stray:?} is not a move; moves are l, u, r and d")));
    }
    let plain = run_length::expand(&text, MAX_MOVES).map_err(Fault::new)?;
    Ok(plain.chars().map_while(Move::direction_of).collect())
}

fn without_spaces(text: &str) -> String {
    text.split_whitespace().collect()
}

fn is_forward_symbol(symbol: char) -> bool {
    Move::direction_of(symbol).is_some() || run_length::is_syntax(symbol) || symbol == '*'
}

/// Whether a line could be part of a sequence.
pub fn looks_like_moves(line: &str) -> bool {
    line.chars().all(|symbol| is_forward_symbol(symbol) || matches!(symbol, '[' | ']' | ' ' | '\t'))
        && line.contains(|symbol| Move::direction_of(symbol).is_some())
}

/// Plays the sequences that a file gives for one board.
pub struct Replayer<'a> {
    board: &'a Board,
    /// Wound back after each sequence, so that many short ones on a large board stay cheap.
    start: Option<Position>,
}

/// A sequence that was played, with the reason if that stopped short.
pub struct Replay {
    pub snapshot: Snapshot,
    pub problem: Option<String>,
    /// Its characters, and the moves that they unfold to.
    pub written: usize,
    pub length: usize,
}

impl<'a> Replayer<'a> {
    pub fn new(board: &'a Board) -> Self {
        Self { board, start: None }
    }

    pub fn play(&mut self, text: &str) -> Replay {
        let text = without_spaces(text);
        let (directions, mut problem) = match read_moves(&text) {
            Ok(directions) => (directions, None),
            Err(_) if text.starts_with('[') => (Vec::new(), None),
            Err(fault) => (Vec::new(), Some(fault.cause)),
        };
        let length = run_length::measure(&text).ok().filter(|&length| length <= MAX_MOVES);

        let board = self.board;
        let position = self.start.get_or_insert_with(|| Position::start(board));
        let moves: Moves = directions.iter().map_while(|&way| position.step(board, way)).collect();
        if let Some(blocked) = directions.get(moves.len()) {
            problem = Some(format!("move {} ({}) is blocked", moves.len() + 1, blocked.name()));
        }
        let solves = problem.is_none() && position.is_won(board);
        moves.iter().rev().for_each(|&last| position.undo(board, last));

        let written = text.len();
        let verbatim = (problem.is_some() || text.contains(['[', '*'])).then_some(text);
        let snapshot = Snapshot { moves, solves, verbatim, ..Snapshot::default() };
        Replay { snapshot, problem, written, length: length.unwrap_or(0) }
    }
}

/// The sequence as a file should hold it.
pub fn written(snapshot: &Snapshot) -> String {
    snapshot.verbatim.clone().unwrap_or_else(|| snapshot.moves.to_string())
}
