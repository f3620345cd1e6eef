use std::{
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    time::Duration,
};

/// How much a search may use, and the switch that stops it. Checked between slices of steps.
#[derive(Clone, Debug)]
pub struct Budget {
    pub time: Duration,
    /// In bytes.
    pub memory: usize,
    /// Set by another thread or a signal. Clones of a budget share it.
    pub cancel: Arc<AtomicBool>,
}

/// Why a search ended without an answer. None of these says that there is no answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limit {
    Time,
    Memory,
    Cancelled,
}

impl Budget {
    pub const DEFAULT_SECONDS: u64 = 60;
    pub const DEFAULT_MEBIBYTES: usize = 2048;

    pub fn of(time: Duration) -> Self {
        Self { time, memory: Self::DEFAULT_MEBIBYTES << 20, cancel: Arc::default() }
    }

    pub fn is_cancelled(&self) -> bool {
        self.cancel.load(Ordering::Relaxed)
    }

    pub fn exceeded(&self, elapsed: Duration, memory: usize) -> Option<Limit> {
        if self.is_cancelled() {
            Some(Limit::Cancelled)
        } else if memory > self.memory {
            Some(Limit::Memory)
        } else {
            (elapsed >= self.time).then_some(Limit::Time)
        }
    }
}

impl Default for Budget {
    fn default() -> Self {
        Self::of(Duration::from_secs(Self::DEFAULT_SECONDS))
    }
}
