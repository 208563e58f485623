//! A rectangle of an atlas, placed anyhow on the screen, and the ways of drawing it.

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec4, vec2};

use crate::gpu::{Blend, Pipeline, Shader, Vertices, Wgsl, wgsl};
use crate::map::Rect;
use crate::passes::atlas::{Atlas, PictureKey, Slot};
use crate::passes::spans::SPAN_WGSL;
use crate::passes::{FOG_WGSL, PRELUDE};

pub const QUAD_WGSL: Wgsl = wgsl!("common/quad.wgsl");
pub const SHADER: Shader =
    Shader { label: "sprites", parts: &[PRELUDE, QUAD_WGSL, SPAN_WGSL, FOG_WGSL, wgsl!("sprites.wgsl")] };

/// For any quad.
pub const SMOOTH: Pipeline = Pipeline::new(
    "sprites.smooth",
    &SHADER,
    ["place_smooth", "smooth_sprite"],
    Vertices::Quads(
        &wgpu::vertex_attr_array![0 => Float32x2, 1 => Float32x4, 2 => Uint16x4, 3 => Unorm8x4, 4 => Float32x4],
    ),
    Blend::Over,
);
/// Without the filter: for texels that fall exactly on pixels, and for enlarged pixel art.
pub const CRISP: Pipeline =
    Pipeline { label: "sprites.crisp", vertex: "place_crisp", fragment: "crisp_sprite", ..SMOOTH };

/// For a map's own pictures.
pub const SMOOTH_PIECE: Pipeline =
    Pipeline { label: "sprites.smooth_piece", vertex: "place_piece", fragment: "smooth_piece", ..SMOOTH };
pub const CRISP_PIECE: Pipeline = Pipeline { label: "sprites.crisp_piece", fragment: "crisp_piece", ..SMOOTH_PIECE };

/// How a quad is drawn: as a stamp, or by one of those four.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Paint {
    Stamp,
    Crisp,
    Smooth,
    CrispPiece,
    SmoothPiece,
}

impl Paint {
    pub fn of_sprite(quad: &Quad, is_enlarged_pixel_art: bool) -> Self {
        match (quad.is_exact(), is_enlarged_pixel_art) {
            (true, _) => Self::Stamp,
            (false, true) => Self::Crisp,
            (false, false) => Self::Smooth,
        }
    }

    pub fn of_piece(quad: &Quad, is_enlarged_pixel_art: bool, is_fogged: bool) -> Self {
        match Self::of_sprite(quad, is_enlarged_pixel_art) {
            Self::Stamp if !is_fogged => Self::Stamp,
            Self::Smooth => Self::SmoothPiece,
            _ => Self::CrispPiece,
        }
    }
}

pub type SpriteAtlas = Atlas<PictureKey>;

/// `Quad` in `quad.wgsl`.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Quad {
    /// Where the top-left corner of the first texel lands.
    pub corner_px: Vec2,
    /// A step of one texel to the right, and of one down, on the screen.
    pub axes_px: [Vec2; 2],
    /// The first texel in the atlas, and how many there are each way.
    pub area: [u16; 4],
    pub tint: [u8; 4],
    /// For a map's own pictures, how far the ground lifts each corner, in reading order. `corner_px` has the first in it.
    pub lifts_px: [f32; 4],
}

impl Quad {
    pub fn new(slot: Slot, anchor_px: Vec2, axes_px: [Vec2; 2], tint: [u8; 4]) -> Self {
        let first = slot.bounds.min.as_vec2();
        Self {
            corner_px: anchor_px + axes_px[0] * first.x + axes_px[1] * first.y,
            axes_px,
            area: slot.area(),
            tint,
            lifts_px: [0.0; 4],
        }
    }

    /// Whether its texels fall exactly on pixels.
    pub fn is_exact(&self) -> bool {
        self.axes_px == Vec2::AXES && self.bends_px() == Vec4::ZERO
    }

    /// How far each corner lies below where the axes put it.
    fn bends_px(&self) -> Vec4 {
        self.lifts_px[0] - Vec4::from(self.lifts_px)
    }

    pub fn shows(&self) -> bool {
        self.area[2] != 0 && self.area[3] != 0
    }

    /// The pixels that it can touch.
    pub fn pixels(&self) -> Rect {
        let size = vec2(self.area[2].into(), self.area[3].into());
        if self.is_exact() {
            return Rect::new(self.corner_px.as_ivec2(), (self.corner_px + size).as_ivec2());
        }
        let [right, down] = self.axes_px;
        let middle = self.corner_px + (right * size.x + down * size.y) / 2.0;
        let reach = (right.abs() * (size.x + 1.0) + down.abs() * (size.y + 1.0)) / 2.0;
        let (up, down) = (Vec2::Y * self.bends_px().min_element(), Vec2::Y * self.bends_px().max_element());
        Rect::new((middle - reach + up).floor().as_ivec2(), (middle + reach + down).ceil().as_ivec2())
    }
}
