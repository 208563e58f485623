//! One picture that can stand on the map.

use std::sync::Arc;

use glam::{IVec2, UVec2, Vec2};
use image::{GrayImage, RgbaImage};
use serde::{Deserialize, Serialize};

use super::{Bitmap, Team};
use crate::map::Rect;

/// Names a picture in an [`Art`](super::Art).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SpriteId(pub(super) u32);

impl SpriteId {
    pub(crate) fn index(self) -> usize {
        self.0 as usize
    }
}

/// A sprite's part in silhouettes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Role {
    /// None.
    #[default]
    Plain,
    /// Shows in its team's colour through any cover in front of it.
    Unit,
    /// Lets units behind it show through.
    Cover,
}

/// What a sprite does on a slope.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Stance {
    /// Nothing.
    #[default]
    Upright,
    /// It tilts, as a cart does.
    Leans,
    /// It shears and stretches, so as to meet the pieces on the tiles beside it.
    Joins,
}

/// The pixels of a sheet.
#[derive(Debug)]
pub(super) struct Page {
    pub color: RgbaImage,
    pub team_mask: Option<GrayImage>,
}

/// A picture, where it stands, and the pictures that go with it.
#[derive(Clone, Debug)]
pub struct SpriteImage {
    pub(super) page: Arc<Page>,
    /// Where the picture lies in the page, without empty borders.
    pub(super) area: Rect,
    /// The point that stands on the ground, in the page's pixels.
    pub(super) pivot: IVec2,
    /// How many of its pixels make the width of a tile.
    pub px_per_tile: f32,
    /// Drawn on the ground by the `shadow_fog` pass. Only its alpha counts.
    pub shadow: Option<SpriteId>,
    /// Drawn in its place when the camera is far out.
    pub icon: Option<SpriteId>,
    /// Its part in silhouettes.
    pub role: Role,
    /// What it does on a slope.
    pub stance: Stance,
    /// Whether its pixels stay square when it is enlarged.
    pub pixel_art: bool,
}

impl SpriteImage {
    /// A whole picture at 32 of its pixels to a tile, standing on the middle of its bottom edge.
    pub fn new(picture: RgbaImage) -> Self {
        let size = UVec2::from(picture.dimensions());
        let page = Arc::new(Page { color: picture, team_mask: None });
        Self::in_page(page, Rect::of_size(size), size.as_vec2() * Vec2::new(0.5, 1.0))
    }

    /// Stands the picture on another point, in pixels from its top-left corner.
    pub fn with_pivot(self, pivot_px: IVec2) -> Self {
        Self { pivot: pivot_px, ..self }
    }

    pub(super) fn in_page(page: Arc<Page>, frame: Rect, pivot: Vec2) -> Self {
        let visible = frame.cells().filter(|at| page.color[(at.x as u32, at.y as u32)][3] != 0);
        let area = visible.map(Rect::cell).fold(Rect::EMPTY, Rect::union);
        let pivot = pivot.round().as_ivec2();
        Self {
            page,
            area,
            pivot,
            px_per_tile: 32.0,
            shadow: None,
            icon: None,
            role: Role::Plain,
            stance: Stance::Upright,
            pixel_art: false,
        }
    }

    /// What the picture covers, in its own pixels from the pivot.
    pub fn bounds(&self) -> Rect {
        if self.area.is_empty() { Rect::EMPTY } else { self.area.shift(-self.pivot) }
    }

    /// Whether it is more solid than not at one of its pixels, counted from the pivot.
    pub fn covers(&self, pixel: IVec2) -> bool {
        let at = pixel.saturating_add(self.pivot);
        self.area.contains(at) && self.page.color[(at.x as u32, at.y as u32)][3] >= 128
    }

    /// Its pixels in a team's colour, premultiplied and with a clear border: for buttons and portraits.
    pub fn premultiplied(&self, team: Option<Team>) -> RgbaImage {
        let Bitmap { bounds, pixels } = Bitmap::of_sprite(self, 0, team);
        let size = bounds.pad(1).size();
        RgbaImage::from_raw(size.x, size.y, pixels.into_flattened()).expect("a bitmap fills its bounds")
    }

    /// How far it reaches from its pivot along either axis, in tile widths.
    pub(crate) fn reach(&self) -> f32 {
        self.bounds().min.abs().max(self.bounds().max.abs()).max_element() as f32 / self.px_per_tile
    }
}
