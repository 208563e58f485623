//! A wrap-around relief that is painted on and then lit from the sun.

use crate::palette;
use crate::picture::positions;
use crate::png::quantize;
use crate::random::{Dice, smoothstep, tiling_noise};
use crate::render::camera::TO_SUN;
use glam::{IVec2, Vec2, Vec3, vec2, vec3};
use image::{Rgba, RgbaImage};

/// The texture's side. Positions, sizes and heights on the canvas are all in these pixels.
pub const SIDE: f32 = 512.0;
const OVERSAMPLING: i32 = 2;
const TEXELS: i32 = SIDE as i32 * OVERSAMPLING;
const COLORS: usize = 18;
const RELIEF_STEP: f32 = 255.0 / 6.0;
const SHADE: Vec3 = vec3(0.62, 0.68, 0.76);

#[derive(Clone, Copy)]
pub struct Texel {
    pub color: Vec3,
    pub height: f32,
}

/// An oval lump: a pebble, a clod, a leaf or a blade.
pub struct Dab {
    pub from: Vec2,
    pub to: Vec2,
    pub half_width: f32,
    /// The colour and height at `from` and at `to`.
    pub ends: [Texel; 2],
    /// How far the middle rises above the rim.
    pub bulge: f32,
}

pub struct Canvas {
    texels: Vec<Texel>,
    pub dice: Dice,
}

/// Noise in -1..1 that tiles with the canvas, with features about `size` pixels across.
pub fn mottle(at: Vec2, size: f32, seed: i32) -> f32 {
    tiling_noise(at / SIDE, (SIDE / size).round() as i32, seed)
}

fn index(texel: IVec2) -> usize {
    (texel.y.rem_euclid(TEXELS) * TEXELS + texel.x.rem_euclid(TEXELS)) as usize
}

fn centre_of(texel: IVec2) -> Vec2 {
    (texel.as_vec2() + 0.5) / OVERSAMPLING as f32
}

impl Canvas {
    pub fn new(seed: u32, base: impl Fn(Vec2) -> Texel) -> Self {
        Self {
            texels: positions(IVec2::ZERO, IVec2::splat(TEXELS)).map(centre_of).map(base).collect(),
            dice: Dice::new(seed),
        }
    }

    /// Calls `paint` about once every `spacing` pixels. Pure chance would leave clumps that give the repeat away.
    pub fn scatter(&mut self, spacing: f32, mut paint: impl FnMut(&mut Self, Vec2)) {
        let cells = (SIDE / spacing).round();
        for cell in positions(IVec2::ZERO, IVec2::splat(cells as i32)) {
            let at = (cell.as_vec2() + self.dice.in_disc(0.75)) * SIDE / cells;
            paint(self, at);
        }
    }

    pub fn height_at(&self, at: Vec2) -> f32 {
        self.texels[index((at * OVERSAMPLING as f32).as_ivec2())].height
    }

    /// Paints `dab` wherever it stands above what is there.
    pub fn dab(&mut self, dab: &Dab) {
        let (middle, half) = (dab.from.midpoint(dab.to), (dab.to - dab.from) / 2.0);
        let (along, across) = (half / half.length_squared(), half.normalize().perp() / dab.half_width);
        let corner =
            |side: f32| ((middle + (half.abs() + dab.half_width + 1.0) * side) * OVERSAMPLING as f32).as_ivec2();
        for texel in positions(corner(-1.0), corner(1.0)) {
            let offset = centre_of(texel) - middle;
            let within = vec2(offset.dot(along), offset.dot(across));
            let depth = 1.0 - within.length_squared();
            let ([start, end], progress) = (dab.ends, 0.5 + 0.5 * within.x);
            let height = start.height + (end.height - start.height) * progress + dab.bulge * depth.max(0.0).sqrt();
            if depth > 0.0 && height > self.texels[index(texel)].height {
                self.texels[index(texel)] = Texel { color: start.color.lerp(end.color, progress), height };
            }
        }
    }

    fn height(&self, texel: IVec2) -> f32 {
        self.texels[index(texel)].height
    }

    /// The texel's colour under the sun; flat open ground keeps its own.
    fn lit(&self, texel: IVec2, contrast: f32) -> Vec3 {
        let Texel { color, height } = self.texels[index(texel)];
        let slope = |axis: IVec2| (self.height(texel + axis) - self.height(texel - axis)) * OVERSAMPLING as f32 / 2.0;
        let facing = vec3(-slope(IVec2::X), -slope(IVec2::Y), 1.0).normalize().dot(TO_SUN.into()) / TO_SUN.z;
        let overhang = (1..8).map(|step| {
            let towards_sun = TO_SUN * step as f32 * 1.5;
            let blocker = self.height(texel + towards_sun.truncate().round().as_ivec2());
            blocker - height - towards_sun.z / OVERSAMPLING as f32
        });
        let sun = facing.max(0.0) * smoothstep(0.7, 0.0, overhang.fold(0.0, f32::max));
        color * Vec3::ONE.lerp(SHADE.lerp(Vec3::ONE, sun), contrast)
    }

    /// Colour lit with the given `contrast`, and in alpha the relief, spread around the middle of its range.
    pub fn develop(&self, contrast: f32) -> RgbaImage {
        let pixels = || positions(IVec2::ZERO, IVec2::splat(SIDE as i32)).map(|pixel| pixel * OVERSAMPLING);
        let smoothed = |corner: IVec2| positions(corner - 3, corner + 5).map(|texel| self.height(texel)).sum::<f32>();
        let heights: Vec<f32> = pixels().map(smoothed).collect();
        let mean = heights.iter().map(|height| height / (SIDE * SIDE)).sum::<f32>();
        let deviation = heights.iter().map(|height| (height - mean).powi(2) / (SIDE * SIDE)).sum::<f32>().sqrt();

        let mut image = RgbaImage::new(SIDE as u32, SIDE as u32);
        for ((pixel, corner), height) in image.pixels_mut().zip(pixels()).zip(heights) {
            let sum: Vec3 = positions(corner, corner + OVERSAMPLING).map(|texel| self.lit(texel, contrast)).sum();
            let [r, g, b] = (sum / OVERSAMPLING.pow(2) as f32).to_array().map(|channel| quantize(channel, 1.0));
            *pixel = Rgba([r, g, b, quantize(0.5 + 0.22 * (height - mean) / deviation, RELIEF_STEP)]);
        }
        palette::reduce(&mut image, COLORS);
        image
    }
}
