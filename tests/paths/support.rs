//! Seeded grids of many kinds.

use glam::{IVec2, UVec2, ivec2, uvec2};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use ringfort::map::{Grid, Rect};

/// Each with its seed, and a generator to go on with.
pub fn grids(count: u64) -> impl Iterator<Item = (u64, Grid<bool>, Pcg32)> {
    (0..count).map(|seed| {
        let mut rng = Pcg32::seed_from_u64(seed);
        (seed, grid(seed, &mut rng), rng)
    })
}

fn grid(seed: u64, rng: &mut Pcg32) -> Grid<bool> {
    let size = match seed % 7 {
        0 => uvec2(rng.random_range(1..12), rng.random_range(1..12)),
        // Longer than the reach of the links that are kept.
        1 => uvec2(rng.random_range(300..700), rng.random_range(3..16)),
        2 => uvec2(rng.random_range(3..16), rng.random_range(300..700)),
        3 => uvec2(64, 128),
        _ => uvec2(rng.random_range(20..90), rng.random_range(20..90)),
    };
    let speckle = [0.0, 0.002, 0.03, 0.15, 0.38][seed as usize % 5];
    let mut grid = Grid::from_fn(size, |_| !rng.random_bool(speckle));
    for _ in 0..rng.random_range(0..12) {
        match seed % 3 {
            0 => {}
            1 => fill(&mut grid, area_near(size, rng), false),
            _ => {
                let (start, slope) = (tile_near(size, rng), ivec2(1, if rng.random() { 1 } else { -1 }));
                (0..rng.random_range(0..60)).for_each(|step| fill(&mut grid, Rect::cell(start + slope * step), false));
            }
        }
    }
    grid
}

pub fn open_field(width: u32, height: u32) -> Grid<bool> {
    Grid::from_fn(uvec2(width, height), |_| true)
}

pub fn fill(grid: &mut Grid<bool>, area: Rect, open: bool) {
    area.intersect(grid.bounds()).cells().for_each(|tile| grid[tile] = open);
}

/// On a map of `size`, or now and then just off it.
pub fn tile_near(size: UVec2, rng: &mut Pcg32) -> IVec2 {
    let margin = if rng.random_bool(0.1) { 2 } else { 0 };
    size.as_ivec2().map(|side| rng.random_range(-margin..side + margin))
}

/// A tree, a building or a wall.
pub fn area_near(size: UVec2, rng: &mut Pcg32) -> Rect {
    let most = [ivec2(1, 1), ivec2(5, 5), ivec2(40, 2), ivec2(2, 40)][rng.random_range(0..4)];
    let extent = most.map(|most| rng.random_range(1..=most));
    Rect::new(IVec2::ZERO, extent).shift(tile_near(size, rng) - extent / 2)
}
