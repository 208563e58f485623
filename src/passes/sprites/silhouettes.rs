//! Units show through what covers them.
//!
//! For each unit and each nearer cover that overlaps it, the unit's shape times the cover's is painted in its team's
//! colour, after that cover and before anything nearer. A second cover paints over the first's silhouette and brings
//! its own, so nothing is blended twice.

use bytemuck::{Pod, Zeroable};
use glam::{U16Vec2, UVec2};

use super::looks::{Look, Shown};
use super::quad::{Quad, SMOOTH};
use super::stamps::Stamp;
use crate::art::{Color, Role};
use crate::gpu::{Pipeline, Vertices};
use crate::map::Rect;

pub const SMOOTH_SILHOUETTE: Pipeline = Pipeline {
    label: "sprites.smooth_silhouette",
    vertex: "place_smooth_silhouette",
    fragment: "smooth_silhouette",
    vertices: Vertices::Quads(&wgpu::vertex_attr_array![
        0 => Float32x2, 1 => Float32x4, 2 => Uint16x4, 3 => Unorm8x4, 4 => Float32x4,
        5 => Float32x2, 6 => Float32x4, 7 => Uint16x4, 8 => Unorm8x4, 9 => Float32x4, 10 => Uint16x4,
    ]),
    ..SMOOTH
};
pub const CRISP_SILHOUETTE: Pipeline = Pipeline {
    label: "sprites.crisp_silhouette",
    vertex: "place_crisp_silhouette",
    fragment: "crisp_silhouette",
    ..SMOOTH_SILHOUETTE
};

const OPACITY: f32 = 0.8;
const BIN_PX: i32 = 64;
/// In a crowd this deep behind one cover, further silhouettes would add nothing but cost.
const UNITS_PER_BIN: usize = 48;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Silhouette {
    unit: Quad,
    cover: Quad,
    corners_px: [U16Vec2; 2],
}

impl Silhouette {
    pub fn pixels(&self) -> Rect {
        Rect::new(self.corners_px[0].as_ivec2(), self.corners_px[1].as_ivec2())
    }

    pub fn is_exact(&self) -> bool {
        self.unit.is_exact() && self.cover.is_exact()
    }
}

#[derive(Default)]
pub struct Silhouettes {
    picture: Rect,
    /// The units so far that touch each square of the picture.
    bins: Vec<Vec<(Rect, Quad)>>,
}

impl Silhouettes {
    pub fn begin(&mut self, size: UVec2) {
        self.picture = Rect::of_size(size);
        self.bins.resize_with(self.picture.coarsen(BIN_PX).size().element_product() as usize, Vec::new);
        self.bins.iter_mut().for_each(Vec::clear);
    }

    /// Takes the next sprite, far to near, with the `parts` of it that are left, if it was cut, and hands on what shows
    /// through it.
    pub fn pass(&mut self, look: &Look, sprite: &Shown, parts: Option<&[Stamp]>, mut found: impl FnMut(Silhouette)) {
        if look.role == Role::Plain {
            return;
        }
        let pixels = look.pixels(sprite).intersect(self.picture);
        let bins_wide = self.picture.coarsen(BIN_PX).max.x;
        for at in pixels.coarsen(BIN_PX).cells() {
            let bin = &mut self.bins[(at.y * bins_wide + at.x) as usize];
            if look.role == Role::Unit {
                bin.extend(
                    (bin.len() < UNITS_PER_BIN)
                        .then(|| (pixels, Quad { tint: tint(look, sprite), ..look.quad(sprite) })),
                );
                continue;
            }
            for &(unit_pixels, unit) in bin.iter() {
                let overlap = unit_pixels.intersect(pixels);
                // A pair that shares several bins counts in one of them.
                if overlap.is_empty() || overlap.min / BIN_PX != at {
                    continue;
                }
                let shown = parts.map_or(overlap, |parts| {
                    parts.iter().map(|part| part.pixels().intersect(overlap)).fold(Rect::EMPTY, Rect::union)
                });
                if !shown.is_empty() {
                    found(Silhouette {
                        unit,
                        cover: look.quad(sprite),
                        corners_px: [shown.min, shown.max].map(|px| px.as_u16vec2()),
                    });
                }
            }
        }
    }
}

/// The team's colour, as dim as the fog makes the unit.
fn tint(look: &Look, unit: &Shown) -> [u8; 4] {
    let color = look.source.and_then(|source| source.team).map_or(Color::WHITE, |team| team.color()).premultiplied();
    Color::pack(color.lerp(glam::Vec4::ONE, 0.12) * Color::unpack(unit.tint) * OPACITY)
}
