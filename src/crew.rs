//! Threads that share a very large frame's work. They start when first needed, and never change the picture.

use std::sync::LazyLock;

use rayon::iter::{ParallelBridge, ParallelIterator};
use rayon::{ThreadPool, ThreadPoolBuilder};

/// Past this, memory is the limit.
pub const MOST_HANDS: usize = 16;
/// With fewer, waking a thread costs about as much as it saves.
const SPRITES_WORTH_A_HAND: usize = 16_000;

/// Not rayon's global pool, where a frame would wait behind the game's own long jobs.
static POOL: LazyLock<Option<ThreadPool>> = LazyLock::new(|| {
    let threads = std::thread::available_parallelism().ok()?.get().min(MOST_HANDS);
    ThreadPoolBuilder::new().num_threads(threads).thread_name(|number| format!("ringfort {number}")).build().ok()
});

/// How many jobs to make of so many sprites.
pub fn hands_for(sprites: usize) -> usize {
    match sprites / SPRITES_WORTH_A_HAND {
        0 | 1 => 1,
        wanted => POOL.as_ref().map_or(1, ThreadPool::current_num_threads).min(wanted),
    }
}

/// Does every job, in any order. A lone one stays on this thread.
pub fn share<Job: Send>(jobs: impl ExactSizeIterator<Item = Job> + Send, work: impl Fn(Job) + Send + Sync) {
    match (jobs.len() > 1).then(|| POOL.as_ref()).flatten() {
        Some(pool) => pool.install(|| jobs.par_bridge().for_each(work)),
        None => jobs.for_each(work),
    }
}

/// One of several equal parts of a job.
#[derive(Clone, Copy, Debug)]
pub struct Portion {
    pub number: usize,
    pub of: usize,
}

impl Portion {
    /// Its part of `0..count`.
    pub fn within(self, count: usize) -> std::ops::Range<usize> {
        count * self.number / self.of..count * (self.number + 1) / self.of
    }
}
