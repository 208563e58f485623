//! Edits of a [`Map`] that can be undone. They need no window and no GPU.
//!
//! Every edit belongs to a stroke, which lasts until [`Editor::end_stroke`] and is undone as one. Edits keep each tile's
//! [`Access`](crate::map::Access) in step with what stands on it, how steep it is and how deep.
//!
//! ```
//! use ringfort::editor::{Brush, Editor, Effect, Symmetry};
//! use ringfort::glam::{ivec2, uvec2, vec2};
//!
//! let mut editor = Editor::new(ringfort::Map::new(uvec2(64, 64))?);
//! editor.symmetry = Symmetry::LeftRight;
//! editor.dab(Effect::Raise, Brush::default(), vec2(20.0, 20.0), 1.0);
//! editor.end_stroke();
//! assert!(editor.map().heights()[ivec2(44, 20)] > 0.0);
//!
//! editor.undo();
//! assert_eq!(editor.map().heights()[ivec2(44, 20)], 0.0);
//! # Ok::<(), ringfort::map::MapError>(())
//! ```

mod access;
mod brush;
mod history;
mod landmarks;
mod laying;
mod patches;
mod regions;
mod stroke;
mod symmetry;

use std::sync::Arc;

pub use brush::{Brush, Effect};
pub use history::HISTORY_BYTES;
pub use laying::Laid;
pub use regions::Clipping;
pub use symmetry::Symmetry;

use crate::map::{Map, Revision};
use history::History;
use stroke::Stroke;

/// A map, and the strokes that made it.
pub struct Editor {
    /// Repeats brushes, lines and landmarks. Copying, pasting and clearing ignore it.
    pub symmetry: Symmetry,
    map: Arc<Map>,
    stroke: Stroke,
    history: History,
    /// Makes each stroke scatter differently.
    strokes: u64,
}

impl Editor {
    /// With nothing to undo.
    pub fn new(map: Map) -> Self {
        Self {
            symmetry: Symmetry::None,
            map: Arc::new(map),
            stroke: Stroke::default(),
            history: History::new(HISTORY_BYTES),
            strokes: 0,
        }
    }

    /// Keeps at most this much history, in place of [`HISTORY_BYTES`]. The last stroke is kept whatever its size.
    pub fn with_history_bytes(self, bytes: usize) -> Self {
        Self { history: History::new(bytes), ..self }
    }

    /// The map now. Clone the `Arc` to save or check it on another thread: it is copied only if it is edited meanwhile.
    pub fn map(&self) -> &Arc<Map> {
        &self.map
    }

    /// Names the state after the last whole stroke. Undoing brings an earlier one back, so comparing it with the one that
    /// was saved says whether there is anything to save.
    pub fn state(&self) -> Revision {
        self.history.state()
    }

    /// Closes the stroke. One that changed nothing leaves nothing to undo.
    pub fn end_stroke(&mut self) {
        if let Some(change) = std::mem::take(&mut self.stroke).finish(&self.map) {
            self.history.add(change);
            self.strokes += 1;
        }
    }

    /// Ends the stroke, and takes the last one back. Returns whether there was one.
    pub fn undo(&mut self) -> bool {
        self.end_stroke();
        self.history.undo(&mut self.map)
    }

    /// Returns whether there was an undone stroke to do again.
    pub fn redo(&mut self) -> bool {
        self.end_stroke();
        self.history.redo(&mut self.map)
    }

    /// How many strokes can be undone, and how many redone.
    pub fn depth(&self) -> (usize, usize) {
        self.history.depth()
    }

    /// What the history holds now.
    pub fn history_bytes(&self) -> usize {
        self.history.bytes()
    }
}
