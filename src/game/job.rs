//! The one bridge between steppable work, such as a search, and the game.

use std::sync::{Arc, LazyLock, Mutex};

use bevy::tasks::{
    AsyncComputeTaskPool, Task, TaskPoolBuilder, futures::check_ready, futures_lite::future,
};

use crate::search::lock;

/// Must run before Bevy makes the pool with its usual stacks, which the bit boards of the largest
/// levels would overflow.
pub(super) fn prepare_pool() {
    AsyncComputeTaskPool::get_or_init(|| {
        let threads = (bevy::tasks::available_parallelism() / 2).clamp(1, 4);
        TaskPoolBuilder::new()
            .num_threads(threads)
            .stack_size(64 << 20)
            .thread_name("Jobs".into())
            .build()
    });
}

/// Every job's task holds a clone.
static TICKET: LazyLock<Arc<()>> = LazyLock::new(Arc::default);

/// How many jobs are on the pool, counting those that are cancelled and not yet gone.
pub fn running() -> usize {
    Arc::strong_count(&TICKET) - 1
}

/// What one slice of work came to.
pub enum Slice<T, P> {
    Working(P),
    Done(T),
}

/// Work on the async compute pool, with a result `T` and progress `P`. No frame waits for it.
///
/// Dropping a job cancels it, and its result can only be had through it, so an old result cannot
/// show after the job is replaced.
pub struct Job<T, P = ()> {
    task: Option<Task<T>>,
    /// The latest, and whether it is news.
    progress: Arc<Mutex<Option<(P, bool)>>>,
}

impl<T: Send + 'static, P: Clone + Send + 'static> Job<T, P> {
    /// Calls `slice` until it is done. Keep a slice to a few milliseconds: other jobs and Bevy's
    /// shader compiler share the pool, which may have one thread.
    pub fn spawn(mut slice: impl FnMut() -> Slice<T, P> + Send + 'static) -> Self {
        let progress = Arc::new(Mutex::new(None));
        let shared = Arc::clone(&progress);
        let ticket = Arc::clone(&TICKET);
        let task = AsyncComputeTaskPool::get().spawn(async move {
            let _ticket = ticket;
            loop {
                match slice() {
                    Slice::Done(result) => return result,
                    Slice::Working(now) => {
                        *lock(&shared) = Some((now, true));
                    }
                }
                future::yield_now().await;
            }
        });
        Self { task: Some(task), progress }
    }

    /// The latest progress, if there is any since the last call.
    pub fn progress(&self) -> Option<P> {
        // A copy, since freeing the worker's own would wait for whatever the worker is allocating.
        let mut shared = lock(&self.progress);
        let (progress, is_news) = shared.as_mut()?;
        std::mem::take(is_news).then(|| progress.clone())
    }

    /// The result, once.
    pub fn result(&mut self) -> Option<T> {
        let result = check_ready(self.task.as_mut()?)?;
        self.task = None;
        Some(result)
    }
}

impl<T: Send + 'static> Job<T> {
    /// For work that is one slice.
    pub fn once(mut work: impl FnMut() -> T + Send + 'static) -> Self {
        Self::spawn(move || Slice::Done(work()))
    }
}
