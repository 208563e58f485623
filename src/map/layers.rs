//! Ground made of a game's own tile images.

use bytemuck::{Pod, Zeroable};
use image::RgbaImage;

use super::Grid;

/// A cell of a tile layer: empty, or one of the map's tile images.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Pod, Zeroable)]
#[repr(transparent)]
pub struct TileImage(u16);

impl TileImage {
    /// Nothing: the layers below show.
    pub const EMPTY: Self = Self(0);

    /// The image at `index` in [`TileLayers::images`].
    pub fn new(index: u16) -> Self {
        Self(index.saturating_add(1))
    }

    /// The index in [`TileLayers::images`], unless the cell is empty.
    pub fn index(self) -> Option<usize> {
        usize::from(self.0).checked_sub(1)
    }
}

/// Tile images and where they lie. A map with at least one layer shows these in place of its materials.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct TileLayers {
    /// Each is stretched over one tile. Alpha is not premultiplied.
    pub images: Vec<RgbaImage>,
    /// Bottom layer first, each the size of the map.
    pub layers: Vec<Grid<TileImage>>,
}
