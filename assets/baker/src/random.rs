//! Repeatable randomness and noise: the same source always bakes the same pixels.

use glam::{IVec3, Vec2, Vec3, vec2, vec3};
use std::f32::consts::{PI, TAU};

fn scramble(mut bits: u32) -> u32 {
    bits = (bits ^ (bits >> 16)).wrapping_mul(0x7feb_352d);
    bits = (bits ^ (bits >> 15)).wrapping_mul(0x846c_a68b);
    bits ^ (bits >> 16)
}

fn to_unit(bits: u32) -> f32 {
    (bits >> 8) as f32 / (1 << 24) as f32
}

/// A stream of random numbers.
#[derive(Clone, Default)]
pub struct Dice(u32);

impl Dice {
    pub fn new(seed: u32) -> Self {
        Self(scramble(seed))
    }

    pub fn unit(&mut self) -> f32 {
        self.0 = self.0.wrapping_add(0x9e37_79b9);
        to_unit(scramble(self.0))
    }

    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * self.unit()
    }

    /// A number no further than `reach` from zero.
    pub fn spread(&mut self, reach: f32) -> f32 {
        self.between(-reach, reach)
    }

    pub fn chance(&mut self, probability: f32) -> bool {
        self.unit() < probability
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[(self.unit() * choices.len() as f32) as usize]
    }

    pub fn angle(&mut self) -> f32 {
        self.between(0.0, TAU)
    }

    pub fn in_disc(&mut self, radius: f32) -> Vec2 {
        Vec2::from_angle(self.angle()) * self.unit().sqrt() * radius
    }

    pub fn in_cube(&mut self, reach: f32) -> Vec3 {
        vec3(self.spread(reach), self.spread(reach), self.spread(reach))
    }
}

/// The `index`th of `count` points spread evenly over the unit disc.
pub fn even_in_disc(index: usize, count: usize) -> Vec2 {
    golden_turn(index) * ((index as f32 + 0.5) / count as f32).sqrt()
}

/// The `index`th of `count` points spread evenly over the unit sphere, from the top down.
pub fn even_on_sphere(index: usize, count: usize) -> Vec3 {
    let z = 1.0 - 2.0 * (index as f32 + 0.5) / count as f32;
    (golden_turn(index) * (1.0 - z * z).sqrt()).extend(z)
}

fn golden_turn(index: usize) -> Vec2 {
    Vec2::from_angle(index as f32 * PI * (3.0 - 5f32.sqrt()))
}

/// A number in 0..1 that depends on `cell` alone.
pub fn cell_value(cell: IVec3) -> f32 {
    let [x, y, z] = cell.as_uvec3().to_array();
    to_unit(scramble(x.wrapping_mul(0x8da6_b343) ^ y.wrapping_mul(0xd816_3841) ^ z.wrapping_mul(0xcb1a_b31f)))
}

/// Smooth noise in -1..1 with features one unit across.
pub fn noise(at: Vec3) -> f32 {
    interpolate(at, cell_value)
}

/// Noise over the unit square, `cells` features across, that repeats beyond it.
pub fn tiling_noise(at: Vec2, cells: i32, seed: i32) -> f32 {
    // The diagonal offset keeps the lattices of different seeds from lining up.
    let at = at * cells as f32 + vec2(0.37, 0.61) * seed as f32;
    interpolate(at.extend(0.0), |cell| cell_value(cell.rem_euclid(IVec3::splat(cells)).with_z(seed)))
}

fn interpolate(at: Vec3, value: impl Fn(IVec3) -> f32) -> f32 {
    let (cell, within) = (at.floor().as_ivec3(), at - at.floor());
    let weight = within * within * (3.0 - 2.0 * within);
    let mix = |a: f32, b: f32, t: f32| a + (b - a) * t;
    let row = |y, z| mix(value(cell + IVec3::new(0, y, z)), value(cell + IVec3::new(1, y, z)), weight.x);
    let layer = |z| mix(row(0, z), row(1, z), weight.y);
    2.0 * if weight.z == 0.0 { layer(0) } else { mix(layer(0), layer(1), weight.z) } - 1.0
}

/// Eases from 0 at `low` to 1 at `high`.
pub fn smoothstep(low: f32, high: f32, value: f32) -> f32 {
    let t = ((value - low) / (high - low)).clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tiling_noise_repeats() {
        let at = vec2(0.02, 0.97);
        assert!((tiling_noise(at, 12, 3) - tiling_noise(at + vec2(1.0, -1.0), 12, 3)).abs() < 1e-4);
    }
}
