//! Work on another thread, so that frames go on.

use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::time::Duration;

/// How often to ask after one that nothing waits for.
pub const POLL: Duration = Duration::from_millis(40);

pub struct Errand<T>(Receiver<T>);

impl<T: Send + 'static> Errand<T> {
    pub fn begin(work: impl FnOnce() -> T + Send + 'static) -> Self {
        let (sender, receiver) = channel();
        // Nobody may be waiting any more.
        std::thread::spawn(move || sender.send(work()).ok());
        Self(receiver)
    }

    /// The result, if it comes within `patience`. The errand is then cleared.
    pub fn finish(errand: &mut Option<Self>, patience: Duration) -> Option<T> {
        let result = match errand.as_ref()?.0.recv_timeout(patience) {
            Err(RecvTimeoutError::Timeout) => return None,
            result => result.expect("the other thread has panicked"),
        };
        *errand = None;
        Some(result)
    }
}
