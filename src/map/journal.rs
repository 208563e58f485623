//! Remembers where recent edits fell, so that a cache redraws only those places and nobody has to tell it.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicU64, Ordering};

use super::Rect;

const KEPT_EDITS: usize = 256;

/// Names one state of one map, fog or set of art. No two different states share one, even across clones.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Revision(u64);

impl Revision {
    pub(crate) fn unique() -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        Self(NEXT.fetch_add(1, Ordering::Relaxed))
    }
}

/// The last few edits of a grid.
#[derive(Clone, Debug)]
pub struct Journal {
    current: Revision,
    edits: VecDeque<Edit>,
}

#[derive(Clone, Copy, Debug)]
struct Edit {
    before: Revision,
    tiles: Rect,
}

impl Journal {
    pub(crate) fn new() -> Self {
        Self { current: Revision::unique(), edits: VecDeque::new() }
    }

    pub(crate) fn record(&mut self, tiles: Rect) {
        if tiles.is_empty() {
            return;
        }
        if self.edits.len() == KEPT_EDITS {
            self.edits.pop_front();
        }
        self.edits.push_back(Edit { before: self.current, tiles });
        self.current = Revision::unique();
    }

    /// The present state.
    pub fn revision(&self) -> Revision {
        self.current
    }

    /// The tiles edited since `seen`, or `None` if that was long ago or belongs to something else.
    pub fn edits_since(&self, seen: Revision) -> Option<impl Iterator<Item = Rect>> {
        let first = if seen == self.current {
            self.edits.len()
        } else {
            self.edits.iter().rposition(|edit| edit.before == seen)?
        };
        Some(self.edits.range(first..).map(|edit| edit.tiles))
    }
}
