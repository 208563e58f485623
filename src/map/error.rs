//! Why a map cannot be built or edited.

use glam::{IVec2, UVec2};

use super::{MAX_HEIGHT, MAX_LAYERS, MAX_SIDE, MAX_TILE_IMAGE_SIDE};

/// Data that no map can hold.
#[derive(Debug, thiserror::Error)]
#[expect(missing_docs, reason = "the messages say it all")]
pub enum MapError {
    #[error("the map is {width}x{height} tiles, and each side must be from 1 to {MAX_SIDE}")]
    Size { width: u64, height: u64 },
    #[error("the {grid} grid is {}x{}, and this map needs {}x{}", found.x, found.y, needed.x, needed.y)]
    GridSize { grid: &'static str, found: UVec2, needed: UVec2 },
    #[error("the height at {},{} is {height}, and must be a number from -{MAX_HEIGHT} to {MAX_HEIGHT}", corner.x, corner.y)]
    Height { corner: IVec2, height: f32 },
    #[error("there are {0} tile layers, and the most is {MAX_LAYERS}")]
    LayerCount(usize),
    #[error("there is no tile {},{} in layer {layer}", at.x, at.y)]
    NoSuchCell { layer: usize, at: IVec2 },
    #[error("a tile uses image {index}, and there are only {count} tile images")]
    NoSuchImage { index: usize, count: usize },
    #[error("tile image {index} is {width}x{height} pixels, and each side must be from 1 to {MAX_TILE_IMAGE_SIDE}")]
    ImageSize { index: usize, width: u32, height: u32 },
    #[error("the basis must point x right or down-right and y down or down-left, and make a tile about 1 wide")]
    Basis,
    #[error("the art has {0} pixels to a tile, and needs from 1 to 1024 and an extent that is not empty")]
    ArtScale(f32),
    #[error("{owner} has a place or size of {length}, which must be a number from -{most} to {most}")]
    Length { owner: String, length: f32, most: f32 },
}

impl MapError {
    pub(super) fn check_grid(grid: &'static str, found: UVec2, needed: UVec2) -> Result<(), Self> {
        if found == needed { Ok(()) } else { Err(Self::GridSize { grid, found, needed }) }
    }
}
