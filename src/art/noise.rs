//! Tiling noise textures, for the ground's broad variation and the water's ripples.

use std::f32::consts::TAU;

use glam::{IVec2, UVec2, Vec2, Vec4, vec4};

use super::Color;
use crate::map::{Grid, Rect, Seed};

pub(crate) const NOISE_SIDE: u32 = 256;

/// Four unrelated clouds.
pub(crate) fn cloud_noise() -> Vec<[u8; 4]> {
    let clouds = [0, 1, 2, 3].map(|seed| fractal(seed, &[(8, 0.62), (16, 0.36), (32, 0.2), (64, 0.1)]));
    texels(|at| Vec4::from_array(clouds.each_ref().map(|cloud| cloud[at])))
}

/// The slope of small waves along x and y, their height, and a broad swell.
pub(crate) fn ripple_noise() -> Vec<[u8; 4]> {
    let waves = fractal(4, &[(12, 0.7), (28, 0.26)]);
    let swell = fractal(5, &[(4, 0.7), (9, 0.35)]);
    texels(|at| {
        let slope = |axis: IVec2| 3.0 * (wrapped(&waves, at + axis) - wrapped(&waves, at - axis));
        vec4(slope(IVec2::X), slope(IVec2::Y), waves[at], swell[at])
    })
}

fn texels(about_zero: impl Fn(IVec2) -> Vec4) -> Vec<[u8; 4]> {
    Rect::of_size(UVec2::splat(NOISE_SIDE)).cells().map(|at| Color::pack(about_zero(at) * 0.8 + 0.5)).collect()
}

/// A sum of gradient noises, each given by its cells along a side and its weight.
fn fractal(seed: u64, octaves: &[(u32, f32)]) -> Grid<f32> {
    let mut sum = Grid::zeroed(UVec2::splat(NOISE_SIDE));
    for &(cells, weight) in octaves {
        let angle = |at| Seed::new(seed).nth(cells.into()).at(at).fraction() * TAU;
        let gradients = Grid::from_fn(UVec2::splat(cells + 1), |at| Vec2::from_angle(angle(at % cells as i32)));
        for at in sum.bounds().cells() {
            let point = at.as_vec2() * (cells as f32 / NOISE_SIDE as f32);
            let cell = point.as_ivec2();
            let within = point - cell.as_vec2();
            let ease = within * within * within * (within * (within * 6.0 - 15.0) + 10.0);
            let ramp = |corner: IVec2| gradients[cell + corner].dot(within - corner.as_vec2());
            let row = |left: IVec2| ramp(left) * (1.0 - ease.x) + ramp(left + IVec2::X) * ease.x;
            sum[at] += weight * (row(IVec2::ZERO) * (1.0 - ease.y) + row(IVec2::Y) * ease.y);
        }
    }
    sum
}

fn wrapped(grid: &Grid<f32>, at: IVec2) -> f32 {
    grid[at.rem_euclid(grid.size().as_ivec2())]
}
