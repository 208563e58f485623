//! A map drawn with a game's own pictures.
//!
//! Lengths that end in `_px` are pixels of that art, of which [`TileLayers::px_per_tile`] make the width of a tile.

// `.rfmap` stores these types field by field, so a change to them needs a new version of it.

mod survey;

use bytemuck::{Pod, Zeroable};
use glam::{UVec2, Vec2};
use image::RgbaImage;
use serde::{Deserialize, Serialize};

pub(crate) use self::survey::LayerFacts;
use super::{Grid, Rect};

/// A cell of a layer: empty, or one of the map's pictures.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Pod, Zeroable, Serialize, Deserialize)]
#[repr(transparent)]
pub struct TileImage(u16);

impl TileImage {
    /// Nothing: the layers below show.
    pub const EMPTY: Self = Self(0);

    /// The picture at `index` in [`TileLayers::pictures`].
    pub fn new(index: u16) -> Self {
        Self(index.saturating_add(1))
    }

    /// The index in [`TileLayers::pictures`], unless the cell is empty.
    pub fn index(self) -> Option<usize> {
        usize::from(self.0).checked_sub(1)
    }
}

/// Pictures and where they lie. A map with at least one layer shows these in place of its materials.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TileLayers {
    /// What cells and decals refer to.
    pub pictures: Vec<Picture>,
    /// Bottom layer first.
    pub layers: Vec<Layer>,
    /// The zoom at which the art is drawn pixel for pixel.
    pub px_per_tile: f32,
    /// Whether its pixels stay square when it is enlarged.
    pub pixel_art: bool,
    /// Which of two overlapping cells is on top. Isometric maps always draw far to near.
    pub order: CellOrder,
    /// What a picture of the whole map shows, measured from the map's corner, if not just its tiles.
    pub extent_px: Option<Rect>,
}

/// The direction in which cells are drawn, row by row. The default is downwards and rightwards.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct CellOrder {
    /// Each row begins at its right end.
    pub leftwards: bool,
    /// The bottom row comes first.
    pub upwards: bool,
}

/// One picture of a map.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Picture {
    /// For finding it. It may be empty.
    pub name: String,
    /// Alpha is not premultiplied.
    #[serde(skip)]
    pub pixels: RgbaImage,
    /// Where it lies in a cell. `None` stretches it over the box round the tile, and cuts the tile out of that.
    pub place: Option<Place>,
    /// Pictures that show in its place, in turn and for ever.
    pub frames: Vec<TileFrame>,
}

/// Where a picture lies that is not the shape of its tile.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Place {
    /// From the top-left corner of the box round the tile to the picture's.
    pub offset_px: Vec2,
    /// How large it is drawn.
    pub size_px: Vec2,
    /// Whether it hides all of its tile. The soft edges of such pictures are backed, or lines would show between them.
    pub hides_tile: bool,
}

/// One step of a picture's animation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TileFrame {
    /// What shows. Its own frames play no part.
    pub image: TileImage,
    /// For how long.
    pub milliseconds: u32,
}

/// Pictures that are drawn together.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Layer {
    /// For finding it.
    pub name: String,
    /// A picture for each tile of the map.
    #[serde(skip)]
    pub cells: Option<Grid<TileImage>>,
    /// Pictures that ignore the grid, drawn after the cells and in this order.
    pub decals: Vec<Decal>,
    /// Multiplies red, green, blue and alpha.
    pub tint: [u8; 4],
    /// Moves all of it on the screen.
    pub offset_px: Vec2,
    /// When in a frame it is drawn.
    pub level: Level,
    /// Whether a plain scene shows it. There, every layer lies on the ground.
    pub in_plain: bool,
}

/// When in a frame a layer is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Level {
    /// With the terrain, following its slopes.
    Ground,
    /// Standing among the sprites, each picture by its foot.
    Sorted,
    /// After all sprites: roofs and tree tops.
    Over,
    /// Never, as befits a collision layer.
    Hidden,
}

/// A picture at any place, size and angle.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Decal {
    /// Which picture.
    pub image: TileImage,
    /// Where it stands, in tiles.
    pub foot: Vec2,
    /// From there to its top-left corner, on the screen.
    pub corner_px: Vec2,
    /// Its top edge and its left edge, on the screen.
    pub edges_px: [Vec2; 2],
    /// From 0, unseen, to 255.
    pub opacity: u8,
}

impl Default for TileLayers {
    fn default() -> Self {
        Self::new([], [])
    }
}

impl TileLayers {
    /// Ground layers, bottom first, of images that each fill one tile.
    pub fn new(images: impl IntoIterator<Item = RgbaImage>, layers: impl IntoIterator<Item = Grid<TileImage>>) -> Self {
        let pictures: Vec<Picture> =
            images.into_iter().map(|pixels| Picture { pixels, ..Picture::default() }).collect();
        Self {
            px_per_tile: pictures.first().map_or(32, |picture| picture.pixels.width()) as f32,
            pictures,
            layers: layers.into_iter().map(|cells| Layer { cells: Some(cells), ..Layer::default() }).collect(),
            pixel_art: false,
            order: CellOrder::default(),
            extent_px: None,
        }
    }

    /// The number of the first layer with this name.
    pub fn find(&self, name: &str) -> Option<usize> {
        self.layers.iter().position(|layer| layer.name == name)
    }

    /// The first picture with this name: for a Tiled map, the class of its tile.
    pub fn image(&self, name: &str) -> Option<TileImage> {
        self.pictures.iter().position(|picture| picture.name == name).map(|index| TileImage::new(index as u16))
    }

    /// Which picture shows in place of the one at `index`, after `seconds`.
    #[inline]
    pub(crate) fn shown_at(&self, index: usize, seconds: f64) -> usize {
        let frames = &self.pictures[index].frames;
        let frame = frame_at(frames.iter().map(|frame| frame.milliseconds), seconds);
        frame.and_then(|frame| frames[frame].image.index()).unwrap_or(index)
    }
}

/// Which of some looping frames, each given by its length, shows after `seconds`.
#[inline]
pub(crate) fn frame_at(mut milliseconds: impl Iterator<Item = u32> + Clone, seconds: f64) -> Option<usize> {
    let length: i64 = milliseconds.clone().map(i64::from).sum();
    let mut left = ((seconds * 1e3) as i64).checked_rem_euclid(length)?;
    milliseconds.position(|frame| {
        left -= i64::from(frame);
        left < 0
    })
}

impl Decal {
    /// Bounds on how far it reaches from its foot.
    pub(crate) fn reach_px(&self) -> Vec2 {
        self.corner_px.abs() + self.edges_px[0].abs() + self.edges_px[1].abs()
    }
}

impl Picture {
    /// Its width and height in its own pixels.
    pub fn size(&self) -> UVec2 {
        self.pixels.dimensions().into()
    }
}

impl Default for Layer {
    fn default() -> Self {
        let (name, cells, decals, offset_px) = Default::default();
        Self { name, cells, decals, tint: [255; 4], offset_px, level: Level::Ground, in_plain: true }
    }
}
