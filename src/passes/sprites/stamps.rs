//! Quads whose texels fall exactly on pixels. They take 16 bytes each, which the vertex stage reads from a texture.

use bytemuck::{Pod, Zeroable};
use glam::{I16Vec2, IVec2, U16Vec2, UVec2, uvec2};

use super::quad::SMOOTH;
use crate::gpu::{Pipeline, Vertices};
use crate::graph::{GraphError, Lifetime, Prepare, TextureId, TextureSpec};
use crate::map::Rect;

pub const STAMP: Pipeline = Pipeline {
    label: "sprites.stamp",
    vertex: "place_stamp",
    fragment: "stamp",
    vertices: Vertices::Numbered,
    ..SMOOTH
};
pub const TINTED_STAMP: Pipeline =
    Pipeline { label: "sprites.tinted_stamp", vertex: "place_tinted_stamp", fragment: "crisp_sprite", ..STAMP };

pub const UNTINTED: [u8; 4] = [255; 4];
/// `STAMPS_IN_ROW` in `sprites.wgsl`.
const IN_ROW: usize = 2048;

/// A texel of `stamps` in `sprites.wgsl`.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Stamp {
    /// A stamp touches the picture, and neither is over 16384 pixels wide.
    pub corner_px: I16Vec2,
    pub first_texel: U16Vec2,
    pub size: U16Vec2,
    pub tint: [u8; 4],
}

impl Stamp {
    pub fn pixels(&self) -> Rect {
        Rect::of_size(self.size.into()).shift(self.corner_px.into())
    }

    /// Only some `texels` of it.
    pub fn cropped(self, texels: Rect) -> Self {
        Self {
            corner_px: (IVec2::from(self.corner_px) + texels.min).as_i16vec2(),
            first_texel: self.first_texel + texels.min.as_u16vec2(),
            size: texels.size().as_u16vec2(),
            ..self
        }
    }
}

pub const fn stamp_texture(id: TextureId) -> TextureSpec {
    TextureSpec::new(id, Lifetime::Persistent, wgpu::TextureFormat::Rgba32Uint)
}

pub fn upload_stamps(gpu: &mut Prepare, texture: TextureId, stamps: &[Stamp]) -> Result<(), GraphError> {
    let rows = (stamps.len().div_ceil(IN_ROW) as u32).next_power_of_two();
    gpu.allocate(texture, uvec2(IN_ROW as u32, rows).max(gpu.size_of(texture)))?;
    let (whole_rows, rest) = stamps.as_chunks::<IN_ROW>();
    let count = whole_rows.len() as u32;
    gpu.upload_texels(texture, UVec2::ZERO, uvec2(IN_ROW as u32, count), whole_rows.as_flattened())?;
    gpu.upload_texels(texture, uvec2(0, count), uvec2(rest.len() as u32, 1), rest)
}
