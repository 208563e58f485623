//! The height that is drawn: ground or water, lowered where it would fold over itself on the screen.
//!
//! Ground that rises towards the viewer faster than the screen descends would hide what is behind it. Each corner
//! is therefore held to a fixed rise above its far neighbours. Screen and ground then map one to one, so picking is
//! exact and nothing needs a depth buffer. Light and water depth still come from the stored heights.

use bytemuck::Zeroable;
use glam::{DVec2, IVec2, UVec2, ivec2};

use super::{Basis, Grid, Rect};

/// The least share of its flat height that a tile keeps on the screen.
pub(crate) const LEAST_FORESHORTENING: f32 = 0.25;

const BLOCK_SIDE: i32 = 16;

/// The lowest and the highest of some heights, in tiles.
#[derive(Clone, Copy, Debug, Default, PartialEq, Zeroable)]
pub struct HeightRange {
    /// The lowest.
    pub low: f32,
    /// The highest.
    pub high: f32,
}

impl HeightRange {
    const NONE: Self = Self { low: f32::INFINITY, high: f32::NEG_INFINITY };

    fn union(self, other: Self) -> Self {
        Self { low: lower(self.low, other.low), high: if other.high > self.high { other.high } else { self.high } }
    }
}

/// Faster than `f32::min`, which must allow for NaN.
fn lower(one: f32, other: f32) -> f32 {
    if other < one { other } else { one }
}

/// The one definition of "the height here" that drawing, picking and feet share.
#[derive(Clone, Debug)]
pub struct Surface {
    corners: Grid<f32>,
    blocks: Grid<HeightRange>,
    range: HeightRange,
}

impl Surface {
    pub(super) fn level(corners: UVec2) -> Self {
        let blocks = Grid::zeroed(Rect::of_size(corners).coarsen(BLOCK_SIDE).size());
        Self { corners: Grid::zeroed(corners), blocks, range: HeightRange::default() }
    }

    pub(super) fn new(corners: UVec2, basis: Basis, wanted: impl Fn(IVec2) -> f32) -> Self {
        let mut surface = Self::level(corners);
        surface.update(Rect::of_size(corners), basis, wanted);
        surface.range = surface.range_over(surface.corners.bounds());
        surface
    }

    /// Follows a change of the `wanted` heights within `edited`, and returns the corners that moved.
    pub(super) fn update(&mut self, edited: Rect, basis: Basis, wanted: impl Fn(IVec2) -> f32) -> Rect {
        let sight = basis.line_of_sight().as_vec2();
        let rise = (1.0 - LEAST_FORESHORTENING) / sight.element_sum();
        let bounds = self.corners.bounds();
        let edited = edited.intersect(bounds);
        let (mut moved, width) = (Rect::EMPTY, bounds.max.x as usize);
        // A change spreads only south and east, so one sweep finds it all and stops where it dies out.
        for y in edited.min.y..bounds.max.y {
            if y >= edited.max.y && y > moved.max.y {
                break;
            }
            let (above, row) = self.corners.cells_mut().split_at_mut(y as usize * width);
            let above = (sight.y > 0.0 && y > 0).then(|| &above[above.len() - width..]);
            let (mut first, mut end) = (i32::MAX, 0);
            for x in edited.min.x..bounds.max.x {
                if x >= edited.max.x && x > moved.max.x.max(end) {
                    break;
                }
                let (mut height, column) = (wanted(ivec2(x, y)), x as usize);
                if let Some(above) = above {
                    height = lower(height, above[column] + rise);
                }
                if sight.x > 0.0 && x > 0 {
                    height = lower(height, row[column - 1] + rise);
                }
                if height != row[column] {
                    row[column] = height;
                    (first, end) = (first.min(x), x + 1);
                }
            }
            moved = if first < end { moved.union(Rect::new(ivec2(first, y), ivec2(end, y + 1))) } else { moved };
        }
        for block in moved.coarsen(BLOCK_SIDE).cells() {
            let Rect { min, max } = Rect::new(block * BLOCK_SIDE, (block + 1) * BLOCK_SIDE).intersect(bounds);
            let heights = (min.y..max.y).flat_map(|y| &self.corners.row(y)[min.x as usize..max.x as usize]);
            self.blocks[block] = heights
                .map(|&height| HeightRange { low: height, high: height })
                .fold(HeightRange::NONE, HeightRange::union);
            self.range = self.range.union(self.blocks[block]);
        }
        moved
    }

    /// The drawn height of a tile's top-left corner. The map's edges go on for ever.
    pub fn corner(&self, at: IVec2) -> f32 {
        self.corners.clamped(at)
    }

    /// The drawn height at a point. Each tile is two flat triangles that meet from top-right to bottom-left.
    pub fn height_at(&self, point: DVec2) -> f64 {
        if self.is_level() {
            return self.range.low.into();
        }
        let point = point.max(DVec2::ZERO).min(self.corners.size().as_dvec2());
        let tile = point.as_ivec2();
        let within = point - tile.as_dvec2();
        let corner = |x, y| f64::from(self.corner(tile + ivec2(x, y)));
        let (nearest, across, down, from_nearest) = if within.element_sum() <= 1.0 {
            (corner(0, 0), corner(1, 0), corner(0, 1), within)
        } else {
            (corner(1, 1), corner(0, 1), corner(1, 0), 1.0 - within)
        };
        nearest + (across - nearest) * from_nearest.x + (down - nearest) * from_nearest.y
    }

    /// Bounds on every height that the surface has had.
    pub fn range(&self) -> HeightRange {
        self.range
    }

    /// Whether the surface has only ever had one height.
    pub fn is_level(&self) -> bool {
        self.range.low == self.range.high
    }

    /// Bounds on the heights of some corners, which may reach past the map.
    pub fn range_over(&self, corners: Rect) -> HeightRange {
        let last = self.corners.bounds().max - 1;
        let inside = Rect::new(corners.min.clamp(IVec2::ZERO, last), corners.max.clamp(IVec2::ONE, last + 1));
        inside.coarsen(BLOCK_SIDE).cells().map(|block| self.blocks[block]).fold(HeightRange::NONE, HeightRange::union)
    }
}
