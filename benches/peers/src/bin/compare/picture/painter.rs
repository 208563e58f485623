//! The common scenes drawn on the CPU, so that tests can vary the drawing and plant faults in it.

use image::{Rgb, RgbImage};
use ringfort_peers::common::{CommonScene, IMAGE_SIDE, SPRITE_IMAGES, sprite_pixel, tile_at, tile_pixel};

/// The middle of the full picture, which keeps the tests quick.
pub const SIZE_PX: [u32; 2] = [960, 540];
const FULL_SIZE_PX: [u32; 2] = [1920, 1080];

/// One frame, in tiles.
#[derive(Clone)]
pub struct Painting {
    pub top_left: [f32; 2],
    pub px_per_tile: f32,
    /// Each sprite's image and foot, far to near.
    pub sprites: Vec<(u32, [f32; 2])>,
}

impl Painting {
    pub fn of(scene: &CommonScene, frame: u32) -> Self {
        let (center, px_per_tile) = (scene.center(frame), scene.zoom.at(frame));
        let mut sprites: Vec<_> = (0..SPRITE_IMAGES).cycle().zip(scene.feet(frame, FULL_SIZE_PX)).collect();
        sprites.sort_by(|(_, one), (_, other)| one[1].total_cmp(&other[1]));
        let top_left = [0, 1].map(|axis| center[axis] - SIZE_PX[axis] as f32 / 2.0 / px_per_tile);
        Self { top_left, px_per_tile, sprites }
    }

    /// With the camera and every foot on a whole pixel.
    pub fn snapped(mut self) -> Self {
        let snap = |point: [f32; 2]| point.map(|tiles| (tiles * self.px_per_tile).round() / self.px_per_tile);
        self.top_left = snap(self.top_left);
        self.sprites.iter_mut().for_each(|(_, foot)| *foot = snap(*foot));
        self
    }

    /// Takes the nearest texel for each pixel, with `scale` times as many pixels along each side.
    pub fn paint(&self, scale: f32) -> RgbImage {
        let [width, height] = SIZE_PX.map(|px| (px as f32 * scale) as u32);
        let px_per_tile = self.px_per_tile * scale;
        let tiles_from_px = |px: u32, axis: usize| self.top_left[axis] + (px as f32 + 0.5) / px_per_tile;
        let texel = |tiles: f32| (tiles * IMAGE_SIDE as f32) as u32;

        let mut picture = RgbImage::from_fn(width, height, |x, y| {
            let (x, y) = (tiles_from_px(x, 0), tiles_from_px(y, 1));
            let [rgb @ .., _] = tile_pixel(tile_at(x as u32, y as u32), texel(x.fract()), texel(y.fract()));
            Rgb(rgb)
        });
        for &(image, foot) in &self.sprites {
            let corner = [foot[0] - 0.5, foot[1] - 1.0];
            let covered = |axis: usize, end: u32| {
                let start = (corner[axis] - self.top_left[axis]) * px_per_tile;
                let pixels = start.round() as u32..end.min((start + px_per_tile).round() as u32);
                pixels.map(move |px| (px, texel(tiles_from_px(px, axis) - corner[axis])))
            };
            for (y, texel_y) in covered(1, height) {
                for (x, texel_x) in covered(0, width) {
                    if let [rgb @ .., u8::MAX] = sprite_pixel(image, texel_x, texel_y) {
                        picture[(x, y)] = Rgb(rgb);
                    }
                }
            }
        }
        picture
    }
}
