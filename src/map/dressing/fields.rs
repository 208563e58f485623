//! Whole-grid operations for shaping land. Each takes time in proportion to the grid.

use std::f32::consts::SQRT_2;

use glam::{FloatExt, IVec2, UVec2, Vec2, vec2};

use crate::map::{Grid, Rect};

/// The distance reported when there is nothing to measure to.
const FAR: f32 = 1e4;

/// The steps to the four cells beside one.
pub const SIDES: [IVec2; 4] = [IVec2::NEG_Y, IVec2::Y, IVec2::NEG_X, IVec2::X];

/// Eases from 0 at `from` to 1 at `to`, which may be the lower of the two.
pub fn ease(from: f32, to: f32, value: f32) -> f32 {
    let part = ((value - from) / (to - from)).clamp(0.0, 1.0);
    part * part * (3.0 - 2.0 * part)
}

/// Follows `value` near zero and levels off towards plus or minus `limit`.
pub fn level_off(value: f32, limit: f32) -> f32 {
    value / (1.0 + (value / limit).powi(2)).sqrt()
}

/// The middle of a tile.
pub fn middle(tile: IVec2) -> Vec2 {
    tile.as_vec2() + 0.5
}

/// The heights at a tile's corners: top-left, top-right, bottom-left, bottom-right.
#[inline]
pub fn corners_of(heights: &Grid<f32>, tile: IVec2) -> [f32; 4] {
    [heights[tile], heights[tile + IVec2::X], heights[tile + IVec2::Y], heights[tile + 1]]
}

/// The rise over one tile in the steepest direction.
pub fn slope([top_left, top_right, bottom_left, bottom_right]: [f32; 4]) -> f32 {
    vec2(bottom_right - top_left, top_right - bottom_left).length() / SQRT_2
}

/// The four tiles that meet at a corner. Some may be off the map.
pub fn tiles_round(corner: IVec2) -> [IVec2; 4] {
    [corner - 1, corner - IVec2::Y, corner - IVec2::X, corner]
}

/// A function that changes too slowly to be worth working out for every tile.
pub struct Broad(Grid<f32>);

impl Broad {
    const STEP: u32 = 4;

    /// Covers a map of `size` tiles, to its far edges.
    pub fn new(size: UVec2, value: impl Fn(Vec2) -> f32 + Sync) -> Self {
        Self(Grid::from_fn_in_parallel(size / Self::STEP + 2, |sample| value(sample.as_vec2() * Self::STEP as f32)))
    }

    #[inline]
    pub fn at(&self, point: Vec2) -> f32 {
        let point = point / Self::STEP as f32;
        let cell = point.as_ivec2();
        let within = point - cell.as_vec2();
        let [top_left, top_right, bottom_left, bottom_right] = corners_of(&self.0, cell);
        top_left.lerp(top_right, within.x).lerp(bottom_left.lerp(bottom_right, within.x), within.y)
    }
}

/// How far each cell is from the nearest one that `is_source`, in straight and diagonal steps.
pub fn distance_to(size: UVec2, is_source: impl Fn(IVec2) -> bool) -> Grid<f32> {
    let mut distances = Grid::from_fn(size, |at| if is_source(at) { 0.0 } else { FAR });
    let cells = distances.cells_mut();
    // Reversing the cells turns the grid half round, so one sweep serves for both directions.
    for _ in 0..2 {
        sweep_down_and_right(cells, size.x as usize);
        cells.reverse();
    }
    distances
}

fn sweep_down_and_right(cells: &mut [f32], width: usize) {
    // Faster than `f32::min`, which must allow for NaN.
    let lower = |cell: &mut f32, offer: f32| *cell = if offer < *cell { offer } else { *cell };
    let mut above: &[f32] = &[];
    for row in cells.chunks_exact_mut(width) {
        row.iter_mut().zip(above).for_each(|(cell, above)| lower(cell, above + 1.0));
        row[1..].iter_mut().zip(above).for_each(|(cell, above)| lower(cell, above + SQRT_2));
        row.iter_mut().zip(above.iter().skip(1)).for_each(|(cell, above)| lower(cell, above + SQRT_2));
        let mut left = FAR;
        for cell in row.iter_mut() {
            lower(cell, left + 1.0);
            left = *cell;
        }
        above = row;
    }
}

/// Averages each cell with its neighbours, `passes` times. The reach grows as the square root of `passes`.
pub fn blur(mut grid: Grid<f32>, passes: u32) -> Grid<f32> {
    let width = grid.size().x as usize;
    let cells = grid.cells_mut();
    let mut sums = vec![0.0; width + 2];
    for _ in 0..passes {
        let mut above = cells[..width].to_vec();
        for start in (0..cells.len()).step_by(width) {
            let row = &cells[start..start + width];
            let below = cells.get(start + width..start + 2 * width).unwrap_or(row);
            for (sum, ((above, here), below)) in sums[1..].iter_mut().zip(above.iter().zip(row).zip(below)) {
                *sum = above + 2.0 * here + below;
            }
            (sums[0], sums[width + 1]) = (sums[1], sums[width]);
            above.copy_from_slice(row);
            for (cell, beside) in cells[start..start + width].iter_mut().zip(sums.windows(3)) {
                *cell = (beside[0] + 2.0 * beside[1] + beside[2]) / 16.0;
            }
        }
    }
    grid
}

/// Offers `claim` every cell that joins `start` side to side through claimed cells. It must refuse a cell that it
/// has already claimed.
pub fn flood_fill(bounds: Rect, start: IVec2, mut claim: impl FnMut(IVec2) -> bool) {
    let mut frontier = Vec::from_iter(claim(start).then_some(start));
    while let Some(at) = frontier.pop() {
        let beside = SIDES.map(|step| at + step);
        frontier.extend(beside.into_iter().filter(|&next| bounds.contains(next) && claim(next)));
    }
}
