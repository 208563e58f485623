//! From a placed sprite to a quad of the atlas.

use bytemuck::{Pod, Zeroable};
use glam::{IVec2, UVec2, Vec2, vec2};

use super::gather::Placed;
use crate::art::{Art, Bitmap, Role, Team};
use crate::gpu::{Blend, Pipeline, Shader, Stencil, Vertices, Wgsl, wgsl};
use crate::map::Rect;
use crate::passes::atlas::{Atlas, Full, PictureKey, Slot};
use crate::passes::spans::SPAN_WGSL;
use crate::passes::{FOG_WGSL, PRELUDE};

pub const QUAD_WGSL: Wgsl = wgsl!("common/quad.wgsl");
pub const SHADER: Shader =
    Shader { label: "sprites", parts: &[PRELUDE, QUAD_WGSL, SPAN_WGSL, FOG_WGSL, wgsl!("sprites.wgsl")] };

/// For any quad.
pub const SMOOTH: Pipeline = Pipeline {
    label: "sprites.smooth",
    shader: &SHADER,
    vertex: "place_smooth",
    fragment: "smooth_sprite",
    vertices: Vertices::Quads(
        &wgpu::vertex_attr_array![0 => Float32x2, 1 => Float32x4, 2 => Uint16x4, 3 => Unorm8x4, 4 => Float32],
    ),
    blend: Blend::Over,
    stencil: Stencil::Ignore,
};
/// Without the filter: for texels that fall exactly on pixels, and for enlarged pixel art.
pub const CRISP: Pipeline =
    Pipeline { label: "sprites.crisp", vertex: "place_crisp", fragment: "crisp_sprite", ..SMOOTH };

pub const CRISP_FOGGED: Pipeline =
    Pipeline { label: "sprites.crisp_fogged", vertex: "place_crisp_fogged", fragment: "crisp_fogged", ..SMOOTH };
pub const SMOOTH_FOGGED: Pipeline =
    Pipeline { label: "sprites.smooth_fogged", vertex: "place_smooth_fogged", fragment: "smooth_fogged", ..SMOOTH };

/// Which of those four a quad needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Paint {
    pub crisp: bool,
    pub fogged: bool,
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
    /// How far the ground lifts it. Only fog that is taken pixel by pixel needs this.
    pub lift_px: f32,
}

impl Quad {
    pub fn new(slot: Slot, anchor_px: Vec2, axes_px: [Vec2; 2], tint: [u8; 4]) -> Self {
        let first = slot.bounds.min.as_vec2();
        Self {
            corner_px: anchor_px + axes_px[0] * first.x + axes_px[1] * first.y,
            axes_px,
            area: slot.area(),
            tint,
            lift_px: 0.0,
        }
    }

    /// Whether its texels fall exactly on pixels.
    pub fn is_exact(&self) -> bool {
        self.axes_px == Vec2::AXES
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
        Rect::new((middle - reach).floor().as_ivec2(), (middle + reach).ceil().as_ivec2())
    }
}

/// A sprite ready to draw.
#[derive(Clone, Copy, Debug)]
pub struct Pictured {
    pub quad: Quad,
    pub first_row: u32,
    pub role: Role,
    pub team: Option<Team>,
    pub paint: Paint,
}

/// `None` if the sprite misses a picture of `size` pixels.
#[inline(always)]
pub fn picture(atlas: &mut SpriteAtlas, art: &Art, size: UVec2, sprite: &Placed) -> Result<Option<Pictured>, Full> {
    let Some(image) = art.get(sprite.image) else { return Ok(None) };
    let px_per_source_px = sprite.zoom / image.px_per_tile;
    let level = atlas.level_for(image.px_per_tile / sprite.zoom);
    let slot = atlas.slot(PictureKey::of_sprite(sprite.image, level, sprite.team), || {
        Bitmap::of_sprite(image, level, sprite.team)
    })?;
    let foot = (IVec2::from(sprite.foot_px) - IVec2::Y * sprite.altitude_px).as_vec2();
    let quad = Quad::new(slot, foot, sprite.pose.axes(px_per_source_px * (1 << level) as f32), sprite.tint);
    let shows = quad.shows() && !quad.pixels().intersect(Rect::of_size(size)).is_empty();
    let crisp = quad.is_exact() || image.pixel_art && px_per_source_px > 1.0;
    Ok(shows.then_some(Pictured {
        quad,
        first_row: slot.first_row,
        role: image.role,
        team: sprite.team,
        paint: Paint { crisp, fogged: false },
    }))
}
