//! Maps: tiles, heights and water, and the files that they come from. This module knows nothing about drawing.
//!
//! Positions are in tiles from the top-left corner of the top-left tile, x right and y down.

mod basis;
mod bundled;
mod dressing;
mod error;
mod formats;
mod generate;
mod grid;
mod journal;
mod landmarks;
mod layers;
mod noise;
mod rect;
mod surface;
mod terrain;
mod tile;

pub use basis::Basis;
pub use bundled::{DEFAULT_MAP, bundled_names};
pub(crate) use dressing::{CLIFF_SLOPE, STEEPEST_BUILDING_SLOPE, WADING_DEPTH};
pub use error::MapError;
pub use formats::{
    Caveat, FileError, FileProblem, Format, ImportOptions, LeftOut, Opened, Saved, TiledGrid, TiledObject,
    TiledProblem, apply_mask, open, save,
};
pub(crate) use formats::{from_rfmap, to_rfmap};
pub use generate::{GenerateError, GenerateOptions, Layout, generate};
pub use grid::Grid;
pub(crate) use journal::Edit;
pub use journal::{Journal, Revision};
pub use landmarks::{Amounts, Landmarks, Placed};
pub use layers::{CellOrder, Decal, Layer, Level, Picture, Place, TileFrame, TileImage, TileLayers};
pub(crate) use layers::{LayerFacts, frame_at};
pub(crate) use noise::Seed;
pub use rect::{Rect, staircase};
pub(crate) use surface::LEAST_FORESHORTENING;
pub use surface::{HeightRange, Surface};
pub(crate) use terrain::Contents;
pub use terrain::Map;
pub use tile::{Access, Material, Object, Overlay, Tile, Water};

/// The most tiles along a side of a map.
pub const MAX_SIDE: u32 = 8192;
/// The furthest that ground or water may be from height zero, in tiles.
pub const MAX_HEIGHT: f32 = 500.0;
/// The most tile layers in a map.
pub const MAX_LAYERS: usize = 256;
/// The most cells in all the layers of a map file together.
pub const MAX_LAYER_CELLS: u64 = 1 << 29;
/// The most pixels along a side of one of a map's pictures.
pub const MAX_TILE_IMAGE_SIDE: u32 = 16000;
