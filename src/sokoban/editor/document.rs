//! A pack being edited, with every earlier state of it.

use std::sync::Arc;

use super::{Report, Verdict, area::Shift, storage::Place};
use crate::sokoban::{Collection, Draft, Snapshot, formats};

const MOST_UNDO_STEPS: usize = 1000;

/// States share the levels that did not change between them.
#[derive(Clone, Debug)]
pub(super) struct State {
    /// No two different states of a document have the same.
    pub id: u64,
    /// The pack's title, author and so on. It has no entries.
    pub details: Arc<Collection>,
    pub levels: Vec<Arc<Draft>>,
    pub current: usize,
}

impl State {
    pub fn to_ron(&self) -> String {
        formats::write_drafts(&self.details, self.levels.iter().map(|draft| Draft::clone(draft)))
    }
}

#[derive(Debug)]
pub struct Document {
    pub(super) state: State,
    pub(super) place: Place,
    /// The state that the file holds, or that is not worth keeping.
    pub(super) saved: Option<u64>,
    undo: Vec<State>,
    redo: Vec<State>,
    last_id: u64,
    /// The field being typed in, whose changes make one step of undo.
    typing: Option<&'static str>,
}

impl Document {
    /// Every state of a larger pack would cost too much to keep.
    pub const MOST_LEVELS: usize = 2000;

    pub(super) fn new(details: Collection, drafts: Vec<Draft>, place: Place) -> Self {
        let drafts = if drafts.is_empty() { vec![Draft::starter()] } else { drafts };
        let levels = drafts.into_iter().map(with_margin).collect();
        let state = State { id: 0, details: Arc::new(details), levels, current: 0 };
        let (undo, redo) = (Vec::new(), Vec::new());
        Self { state, place, saved: Some(0), undo, redo, last_id: 0, typing: None }
    }

    pub fn details(&self) -> &Collection {
        &self.state.details
    }

    pub fn levels(&self) -> &[Arc<Draft>] {
        &self.state.levels
    }

    /// Which of [`Self::levels`] is being edited.
    pub fn current(&self) -> usize {
        self.state.current
    }

    pub fn draft(&self) -> &Arc<Draft> {
        &self.state.levels[self.state.current]
    }

    /// Differs after every change, and comes back with undo.
    pub fn revision(&self) -> u64 {
        self.state.id
    }

    pub fn is_saved(&self) -> bool {
        self.saved == Some(self.state.id)
    }

    pub fn choose(&mut self, index: usize) {
        self.state.current = index.min(self.state.levels.len() - 1);
        self.typing = None;
    }

    /// One step of undo. Returns how far the drawing moved to keep room around it.
    pub fn edit(&mut self, change: impl FnOnce(&mut Draft)) -> Shift {
        let mut draft = Draft::clone(self.draft());
        change(&mut draft);
        if draft == **self.draft() {
            return (0, 0);
        }
        if !draft.has_same_board(self.draft()) {
            (draft.par, draft.snapshots) = (None, Vec::new());
        }
        let shift = draft.keep_margin();
        let state = self.step(None);
        state.levels[state.current] = Arc::new(draft);
        shift
    }

    /// Changes the level's text. A run of changes to one `field` is undone together.
    pub fn type_in_level(&mut self, field: &'static str, change: impl FnOnce(&mut Draft)) {
        let state = self.step(Some(field));
        change(Arc::make_mut(&mut state.levels[state.current]));
    }

    /// The same for the pack's own text. Levels by the pack's author follow a change of name.
    pub fn type_in_pack(&mut self, field: &'static str, change: impl FnOnce(&mut Collection)) {
        let state = self.step(Some(field));
        let author = state.details.author.clone();
        change(Arc::make_mut(&mut state.details));
        if author != state.details.author {
            for level in state.levels.iter_mut().filter(|level| level.author == author) {
                Arc::make_mut(level).author.clone_from(&state.details.author);
            }
        }
    }

    /// Adds levels after the current one and goes to the first. False if they do not fit.
    pub fn insert(&mut self, drafts: Vec<Draft>) -> bool {
        let fits = !drafts.is_empty() && self.levels().len() + drafts.len() <= Self::MOST_LEVELS;
        if fits {
            let state = self.step(None);
            state.current += 1;
            state.levels.splice(state.current..state.current, drafts.into_iter().map(with_margin));
        }
        fits
    }

    /// Like [`Self::insert`], but in a new pack they replace the room that it starts with.
    pub fn receive(&mut self, drafts: Vec<Draft>) -> bool {
        let untouched = self.is_blank();
        let fits = self.insert(drafts);
        if fits && untouched {
            self.state.levels.remove(0);
            self.state.current = 0;
        }
        fits
    }

    fn is_blank(&self) -> bool {
        self.last_id == 0
            && self.levels().len() == 1
            && !self.place.exists()
            && self.draft().has_same_board(&with_margin(Draft::starter()))
    }

    /// The last level stays.
    pub fn remove_level(&mut self) {
        if self.levels().len() > 1 {
            let state = self.step(None);
            state.levels.remove(state.current);
            state.current = state.current.min(state.levels.len() - 1);
        }
    }

    /// Moves the current level `places` later in the pack, or earlier.
    pub fn move_level(&mut self, places: isize) {
        let target = self.current().checked_add_signed(places);
        if let Some(target) = target.filter(|&target| target < self.levels().len()) {
            let state = self.step(None);
            let level = state.levels.remove(state.current);
            state.levels.insert(target, level);
            state.current = target;
        }
    }

    /// Keeps what the solver found for the current level, to be saved with it. This is no edit.
    pub fn adopt(&mut self, report: &Report) {
        let Verdict::Solved { moves, effort } = &report.verdict else { return };
        let draft = Arc::make_mut(&mut self.state.levels[self.state.current]);
        let as_good = |known: &Snapshot| known.solves && known.moves.pushes() <= moves.pushes();
        if !draft.snapshots.iter().any(as_good) {
            draft.snapshots.retain(|known| *known != Snapshot::solution(known.moves.clone()));
            draft.snapshots.insert(0, Snapshot::solution(moves.clone()));
        }
        if effort.is_proved() {
            draft.par.get_or_insert(moves.pushes() as u32);
        }
    }

    pub fn can_undo(&self) -> bool {
        !self.undo.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.redo.is_empty()
    }

    pub fn undo(&mut self) {
        self.typing = None;
        self.redo.extend(self.undo.pop().map(|past| std::mem::replace(&mut self.state, past)));
    }

    pub fn redo(&mut self) {
        self.typing = None;
        self.undo.extend(self.redo.pop().map(|next| std::mem::replace(&mut self.state, next)));
    }

    /// Takes over the contents of `other` as one step of undo.
    pub(super) fn replace_with(&mut self, other: Self) {
        let State { details, levels, .. } = other.state;
        let state = self.step(None);
        (state.current, state.details) = (state.current.min(levels.len() - 1), details);
        state.levels = levels;
        self.place = other.place;
    }

    /// Opens a new state to change.
    fn step(&mut self, typing: Option<&'static str>) -> &mut State {
        if typing.is_none() || typing != self.typing {
            self.undo.drain(..self.undo.len().saturating_sub(MOST_UNDO_STEPS - 1));
            self.undo.push(self.state.clone());
        }
        self.redo.clear();
        self.last_id += 1;
        (self.typing, self.state.id) = (typing, self.last_id);
        &mut self.state
    }
}

fn with_margin(mut draft: Draft) -> Arc<Draft> {
    draft.keep_margin();
    Arc::new(draft)
}
