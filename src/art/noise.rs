//! Tiling noise textures, for the ground's broad variation, its crags and the water's ripples.

use std::f32::consts::TAU;

use glam::{IVec2, UVec2, Vec2, Vec4, ivec2, vec2, vec4};

use super::Color;
use crate::map::{Grid, Rect, Seed};

pub(crate) const NOISE_SIDE: u32 = 256;
pub(crate) const CRAG_SIDE: u32 = 512;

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

/// Broken rock: the slope of its facets along x and y, how open a point is, away from cracks, and its height.
pub(crate) fn crag_noise() -> Vec<[u8; 4]> {
    let bend = [6, 7].map(|seed| fractal(seed, &[(12, 11.0), (40, 3.0)]));
    let [blocks, chips] = [(8, ivec2(11, 13)), (9, ivec2(29, 37))].map(|(seed, cells)| Facets::new(seed, cells));
    let texel = |at: IVec2| {
        let bent = (at.as_vec2() + Vec2::from(bend.each_ref().map(|bend| bend[at / 2]))) / CRAG_SIDE as f32;
        Color::pack(blocks.at(bent) * 0.34 + chips.at(bent) * 0.2 + 0.5)
    };
    Rect::of_size(UVec2::splat(CRAG_SIDE)).cells().map(texel).collect()
}

/// Overlapping low pyramids, of which the highest shows.
struct Facets {
    cells: IVec2,
    /// Each one's apex, the way that it is turned, and its height.
    pyramids: Grid<(Vec2, Vec2, f32)>,
}

impl Facets {
    fn new(seed: u64, cells: IVec2) -> Self {
        // Two more cells all round, repeating the far side.
        let pyramids = Grid::from_fn(cells.as_uvec2() + 4, |at| {
            let dice = Seed::new(seed).at(at % cells);
            let apex = at.as_vec2() + vec2(dice.nth(0).fraction(), dice.nth(1).fraction());
            (apex, Vec2::from_angle(dice.nth(2).between(0.3, 1.3)), dice.nth(3).between(0.0, 0.3))
        });
        Self { cells, pyramids }
    }

    /// Slope, openness and height at a point of the unit square, each from about -1 to 1.
    fn at(&self, point: Vec2) -> Vec4 {
        let point = point * self.cells.as_vec2() + 2.0;
        let (mut highest, mut second, mut slope) = (f32::MIN, f32::MIN, Vec2::ZERO);
        for cell in Rect::cell(point.as_ivec2()).pad(1).cells() {
            let (apex, turn, top) = self.pyramids.clamped(cell);
            let (along, across) = ((point - apex).dot(turn), (point - apex).perp_dot(turn));
            let height = top - along.abs().max(across.abs());
            second = second.max(height.min(highest));
            if height > highest {
                let downhill =
                    if along.abs() > across.abs() { turn * along.signum() } else { turn.perp() * -across.signum() };
                (highest, slope) = (height, -downhill);
            }
        }
        vec4(slope.x, slope.y, ((highest - second) * 9.0).min(1.0) * 2.0 - 1.6, highest * 2.5 + 0.6)
    }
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
