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
    /// Each with the state before it.
    edits: VecDeque<(Revision, Edit)>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Edit {
    pub tiles: Rect,
    /// If it changed the ground's shape, the highest that a moved corner, or one north or south of it, was before or after.
    pub highest: Option<f32>,
}

impl Journal {
    pub(crate) fn new() -> Self {
        Self { current: Revision::unique(), edits: VecDeque::new() }
    }

    pub(crate) fn record(&mut self, tiles: Rect) {
        self.add(Edit { tiles, highest: None });
    }

    pub(crate) fn add(&mut self, edit: Edit) {
        if edit.tiles.is_empty() {
            return;
        }
        if self.edits.len() == KEPT_EDITS {
            self.edits.pop_front();
        }
        self.edits.push_back((self.current, edit));
        self.current = Revision::unique();
    }

    /// The present state.
    pub fn revision(&self) -> Revision {
        self.current
    }

    /// The tiles edited since `seen`, or `None` if that was long ago or belongs to something else.
    pub fn edits_since(&self, seen: Revision) -> Option<impl Iterator<Item = Rect>> {
        Some(self.since(seen)?.map(|edit| edit.tiles))
    }

    pub(crate) fn since(&self, seen: Revision) -> Option<impl Iterator<Item = Edit>> {
        let first = if seen == self.current {
            self.edits.len()
        } else {
            self.edits.iter().rposition(|&(before, _)| before == seen)?
        };
        Some(self.edits.range(first..).map(|&(_, edit)| edit))
    }
}
