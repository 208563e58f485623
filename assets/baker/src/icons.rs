//! Bold team-coloured shapes that stand for units and buildings when the camera is far out.

use crate::picture::{Picture, Pixel};
use crate::sprite::Sprite;
use glam::{IVec2, Vec2, Vec3};

const RIM_PIXELS: f32 = 2.0;

/// A polygon within -10..=10 on both axes, y down.
pub type Outline = &'static [[i8; 2]];

pub const OCTAGON: Outline = &[[-3, -7], [3, -7], [7, -3], [7, 3], [3, 7], [-3, 7], [-7, 3], [-7, -3]];
pub const SHIELD: Outline = &[[-8, -9], [8, -9], [8, 2], [0, 10], [-8, 2]];
pub const ARROWHEAD: Outline = &[[0, -10], [10, 9], [-10, 9]];
pub const DIAMOND: Outline = &[[0, -10], [10, 0], [0, 10], [-10, 0]];
pub const SQUARE: Outline = &[[-8, -8], [8, -8], [8, 8], [-8, 8]];
pub const COTTAGE: Outline = &[[0, -10], [10, 0], [8, 0], [8, 9], [-8, 9], [-8, 0], [-10, 0]];
pub const HALL: Outline = &[[-6, -8], [6, -8], [10, -1], [10, 8], [-10, 8], [-10, -1]];
pub const MOUND: Outline = &[[-4, -8], [4, -8], [10, 8], [3, 8], [3, 1], [-3, 1], [-3, 8], [-10, 8]];
pub const TURRET: Outline = &[[0, -10], [7, -2], [5, -2], [5, 10], [-5, 10], [-5, -2], [-7, -2]];
#[rustfmt::skip]
pub const CASTLE: Outline = &[
    [-10, -9], [-6, -9], [-6, -4], [-2, -4], [-2, -9], [2, -9], [2, -4], [6, -4], [6, -9], [10, -9], [10, 9], [-10, 9],
];

pub fn name(kind: &str) -> String {
    format!("icon/{kind}")
}

/// An icon `width` pixels across, rim included.
pub fn sprite(kind: &str, outline: Outline, width: i32) -> Sprite {
    Sprite::painted(name(kind), move || {
        let radius = width as f32 / 2.0 - RIM_PIXELS;
        let corners: Vec<_> = outline.iter().map(|&point| Vec2::from(point.map(f32::from)) * radius / 10.0).collect();
        Picture::paint(IVec2::splat(-width / 2), IVec2::splat(width / 2), |pixel| {
            let centre = pixel.as_vec2() + 0.5;
            let coverage = |grown: f32| (0.5 + grown - signed_distance(&corners, centre)).clamp(0.0, 1.0);
            let shade = Vec3::splat(0.92 - 0.08 * centre.y / radius);
            Pixel::new(shade, 1.0, coverage(0.0)).over(Pixel::ink(coverage(RIM_PIXELS)))
        })
    })
}

/// Negative inside the polygon.
fn signed_distance(corners: &[Vec2], point: Vec2) -> f32 {
    let (mut distance, mut inside) = (f32::MAX, false);
    for (&from, &to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
        let (edge, offset) = (to - from, point - from);
        distance = distance.min(offset.distance(edge * (offset.dot(edge) / edge.length_squared()).clamp(0.0, 1.0)));
        inside ^= (from.y > point.y) != (to.y > point.y) && offset.x < edge.x * offset.y / edge.y;
    }
    if inside { -distance } else { distance }
}
