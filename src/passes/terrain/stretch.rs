//! Draws a rectangle of a wrap-around cache at any size.

use bytemuck::{Pod, Zeroable};
use glam::{DVec2, UVec2, Vec2};

use crate::gpu::{Blend, Filter, Pipeline, Vertices};
use crate::map::Rect;
use crate::passes::blit::SHADER;

/// Reads the pass's first texture.
pub const EXACT: Pipeline = Pipeline::new(
    "blit.pieces",
    &SHADER,
    ["place_piece", "copy"],
    Vertices::Quads(&wgpu::vertex_attr_array![0 => Float32x4, 1 => Float32x4]),
    Blend::Replace,
);
pub const STRETCHED: Pipeline = Pipeline { label: "blit.stretched", filter: Filter::Smooth, ..EXACT };

const SEAM_PX: f64 = 8.0;

/// Two opposite corners in the target and in the source, each from 0 to 1.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Stretch {
    target: [Vec2; 2],
    source: [Vec2; 2],
}

/// Draws some `world` pixels, which a cache holds at `scale` times the size, `at` a texel of a target.
/// Only the thin pieces read across the cache's edges, which is slower.
pub fn pieces(world: Rect, scale: f64, cache_size: UVec2, at: UVec2, target_size: UVec2) -> [Stretch; 9] {
    let (uv_per_px, size) = (scale / cache_size.as_dvec2(), world.size().as_dvec2());
    let first_uv = (world.min.as_dvec2() * uv_per_px).fract_gl();
    let seam = ((1.0 - first_uv) / uv_per_px).round();
    let cuts = [DVec2::ZERO, seam - SEAM_PX, seam + SEAM_PX, size].map(|cut| cut.clamp(DVec2::ZERO, size));
    std::array::from_fn(|piece| {
        let corners = [0, 1].map(|end| DVec2::new(cuts[piece % 3 + end].x, cuts[piece / 3 + end].y));
        let uvs = corners.map(|corner| first_uv + corner * uv_per_px);
        Stretch {
            target: corners.map(|corner| ((at.as_dvec2() + corner) / target_size.as_dvec2()).as_vec2()),
            source: uvs.map(|uv| (uv - uvs[0].floor()).as_vec2()),
        }
    })
}
