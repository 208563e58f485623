//! Reduced copies of pictures, made when first drawn at a size.
//!
//! Each copy is a picture of its own with a border of its own, so neighbours in an atlas cannot bleed into it as they
//! do with mipmaps, and team colour costs nothing when drawing.

use glam::{IVec2, UVec2, Vec4};
use image::RgbaImage;

use super::{Color, SpriteImage, Team};
use crate::map::Rect;

/// Premultiplied pixels, with a border one pixel wide for filtering to read.
#[derive(Clone, Debug)]
pub(crate) struct Bitmap {
    /// What the pixels inside the border cover, measured from the picture's anchor.
    pub bounds: Rect,
    pub pixels: Vec<[u8; 4]>,
}

/// How many times to halve a picture that has `texels_per_px` texels to each screen pixel.
pub(crate) fn level_for(texels_per_px: f32) -> u8 {
    // Halving a little early keeps a bilinear filter from skipping texels.
    ((texels_per_px * 1.19) as u32).clamp(1, 1 << 12).ilog2() as u8
}

impl Bitmap {
    /// Calls `pixel` for `bounds` and its border.
    pub fn from_fn(bounds: Rect, pixel: impl FnMut(IVec2) -> [u8; 4]) -> Self {
        Self { bounds, pixels: bounds.pad(1).cells().map(pixel).collect() }
    }

    /// A sprite halved `level` times about its pivot, with a clear border.
    pub fn of_sprite(sprite: &SpriteImage, level: u8, team: Option<Team>) -> Self {
        let step = 1 << level;
        let dye = sprite.page.team_mask.as_ref().zip(team.map(|team| team.color().premultiplied()));
        Self::from_fn(sprite.bounds().coarsen(step), |texel| {
            let block = Rect::new(texel * step, (texel + 1) * step).shift(sprite.pivot).intersect(sprite.area);
            let sum = block.cells().fold(Vec4::ZERO, |sum, at| {
                let worn = dye.map_or(Vec4::ONE, |(mask, color)| {
                    Vec4::ONE.lerp(color, f32::from(mask[(at.x as u32, at.y as u32)][0]) / 255.0)
                });
                sum + premultiplied(&sprite.page.color, at) * worn
            });
            Color::pack(sum / (step * step) as f32)
        })
    }

    /// A tile image halved `level` times, with its edges repeated into the border so that tiles meet without a line.
    pub fn of_tile(image: &RgbaImage, level: u8) -> Self {
        let full = UVec2::from(image.dimensions()).as_ivec2();
        let size = (full >> i32::from(level)).max(IVec2::ONE);
        Self::from_fn(Rect::new(IVec2::ZERO, size), |texel| {
            let texel = texel.clamp(IVec2::ZERO, size - 1);
            let block = Rect::new(texel * full / size, (texel + 1) * full / size);
            let sum: Vec4 = block.cells().map(|at| premultiplied(image, at)).sum();
            Color::pack(sum / block.size().element_product() as f32)
        })
    }
}

fn premultiplied(image: &RgbaImage, at: IVec2) -> Vec4 {
    Color::from_array(image[(at.x as u32, at.y as u32)].0).premultiplied()
}
