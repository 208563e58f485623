//! Pictures to draw with: sprites, team colours and ground materials. Nothing here touches a GPU.

mod animation;
mod color;
mod error;
mod ground;
mod library;
mod noise;
mod reduce;
mod scenery;
mod sheet;
mod sprite;
mod tile_colors;

pub use animation::Animation;
pub use color::{Color, Team};
pub use error::{ArtError, ArtFileError};
pub use ground::GroundTexture;
pub(crate) use ground::{GROUND_LAYERS, GROUND_SIDE_PX, GROUND_SIDE_TILES};
pub use library::Art;
pub(crate) use noise::{CRAG_SIDE, NOISE_SIDE, cloud_noise, crag_noise, ripple_noise};
pub(crate) use reduce::{Bitmap, level_for};
pub use sheet::SheetOptions;
pub(crate) use sheet::export::Export;
pub(crate) use sheet::limits::SheetTally;
pub use sprite::{Role, SpriteId, SpriteImage, Stance};
pub(crate) use tile_colors::TileColors;

/// The most pixels along a side of a sprite sheet.
pub const MAX_SHEET_SIDE: u32 = 16384;
