//! What the passes that cover the ground share: a mesh of it, and windows onto it that scroll.

mod cells;
mod cover;
mod mesh;
mod window;

pub(super) use cells::CellCache;
pub use cover::{GROUND_WGSL, GroundCover};
pub use mesh::CELL_WGSL;
pub(super) use mesh::{CELL_VERTICES, Cell, Detail, Mesh};
pub(super) use window::{TexelRequest, TexelWindow, Window, wrap};
