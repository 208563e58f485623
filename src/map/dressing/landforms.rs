//! The shapes of shores, hills and crags, shared by every map whose heights are made up. Water is at height zero.

use glam::{FloatExt, Vec2};

use super::fields::{ease, level_off};
use crate::map::noise::{Noise, Seed};

/// The depth of water that is meant to be waded.
const FORD_DEPTH: f32 = 0.125;
const SHORE_SLOPE: f32 = 0.24;
const BANK_HEIGHT: f32 = 0.8;
const LAKE_DEPTH: f32 = 1.7;

/// Heights to add together. `inland` is always the distance from the shore, negative in the water.
pub struct Landforms {
    sand_hills: Noise,
    hills: Noise,
    downs: Noise,
    crags: Noise,
}

impl Landforms {
    pub fn new(seed: Seed) -> Self {
        Self {
            sand_hills: seed.named("sand hills").noise(5.5),
            hills: seed.named("hills").noise(19.0),
            downs: seed.named("downs").noise(75.0),
            crags: seed.named("crags").noise(9.0),
        }
    }

    /// A bank and a bed that meet at one slope. The bed is a ford where `shallowness` is 1.
    pub fn shore(&self, point: Vec2, inland: f32, shallowness: f32) -> f32 {
        let ramp = inland * SHORE_SLOPE;
        if inland >= 0.0 {
            return level_off(ramp, BANK_HEIGHT);
        }
        // Seen from afar, sand hills all over a sea would look like spots.
        let offshore = ease(-5.0, -14.0, inland);
        let sand_hills = 1.0
            + 0.55
                * self.sand_hills.at(point).lerp(0.3 + self.downs.at(point) * 0.6, offshore)
                * ease(0.0, -4.0, inland);
        (level_off(ramp, LAKE_DEPTH) * sand_hills).lerp(level_off(ramp, FORD_DEPTH), shallowness)
    }

    /// Rolling ground that sinks to nothing at the shore and is never negative.
    pub fn hills(&self, point: Vec2, inland: f32) -> f32 {
        // Hills gather on broad downs and leave plains between, or a large map would look quilted.
        let upland = ease(-0.5, 0.55, self.downs.at(point));
        (3.2 * upland + (0.5 + 2.1 * upland) * self.hills.fractal(point, 2) + 0.6).max(0.0) * ease(0.0, 22.0, inland)
    }

    /// Breaks a smooth mound of `height` into spurs and gullies.
    pub fn crags(&self, point: Vec2, height: f32) -> f32 {
        if height <= 0.0 {
            return 0.0;
        }
        height + level_off(height * 0.6, 2.0) * (0.35 - self.crags.fractal(point, 2).abs())
    }
}
