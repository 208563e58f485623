//! Shares work that only reads the world between two threads. The answers do not depend on it.

use std::ops::Range;
use std::thread;

/// Below this, starting a thread costs about as much as it saves.
const SLOTS_WORTH_A_THREAD: u32 = 8000;

pub(super) fn in_halves<T: Send>(slots: u32, work: impl Fn(Range<u32>) -> T + Sync) -> [T; 2] {
    let (first, second) = (|| work(0..slots / 2), || work(slots / 2..slots));
    if slots < SLOTS_WORTH_A_THREAD {
        return [first(), second()];
    }
    thread::scope(|scope| {
        let helper = scope.spawn(second);
        [first(), helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))]
    })
}
