//! Work on several cores whose results are printed in order, each as soon as it is ready.

use std::{sync::mpsc, thread};

use super::io::Failure;

/// How many results a thread may be ahead, so that one slow item does not idle the others.
const LEAD: usize = 64;

pub fn cores() -> usize {
    thread::available_parallelism().map_or(1, usize::from)
}

/// Does `work` for each index under `count`, and gives the results to `take` in order.
/// Each thread has its own clone of `work`.
pub fn in_order<T: Send>(
    count: usize,
    threads: usize,
    work: impl FnMut(usize) -> T + Clone + Send,
    mut take: impl FnMut(usize, T) -> Result<(), Failure>,
) -> Result<(), Failure> {
    thread::scope(|scope| {
        // The threads take the items in turn, and their results are read in the same turn.
        let start = |first| {
            let ((results, receiver), mut work) = (mpsc::sync_channel(LEAD), work.clone());
            let mut own = (first..count).step_by(threads);
            scope.spawn(move || own.try_for_each(|index| results.send(work(index))));
            receiver
        };
        let workers: Vec<_> = (0..threads.min(count)).map(start).collect();
        let results = workers.iter().cycle().map_while(|worker| worker.recv().ok());
        results.enumerate().try_for_each(|(index, result)| take(index, result))
    })
}
