//! What the passes that cover the ground share: a mesh of it, and windows onto it that scroll.

mod cells;
mod mesh;
mod window;

pub(super) use cells::CellCache;
pub(super) use mesh::{CELL_VERTICES, CELL_WGSL, Cell, Detail, Mesh};
pub(super) use window::{TexelRequest, TexelWindow, Window, wrap};
