//! Which sides have anything in each small block of tiles, so that looking for enemies skips the rest.

use glam::{IVec2, UVec2};

use crate::map::{Grid, Rect};
use crate::sight::{Side, Sides};
use crate::sim::measure::{Length, Point};

const BLOCK_BITS: i32 = 2;
const BLOCK: i32 = 1 << BLOCK_BITS;

#[derive(Clone)]
pub struct Presence {
    sides: Grid<Sides>,
    counts: Grid<[u32; Side::ALL.len()]>,
    tiles: Rect,
}

impl Presence {
    pub fn new(size: UVec2) -> Self {
        let blocks = Rect::of_size(size).coarsen(BLOCK).size();
        Self { sides: Grid::zeroed(blocks), counts: Grid::zeroed(blocks), tiles: Rect::of_size(size) }
    }

    pub fn count(&mut self, tile: IVec2, side: Side, change: i32) {
        let count = &mut self.counts[tile >> BLOCK_BITS][side.index()];
        *count = count.wrapping_add_signed(change);
        self.sides[tile >> BLOCK_BITS].set(side, *count > 0);
    }

    /// Finds the candidate nearest `from`, within `range`; ties go to the lesser. `look` is shown each tile that may
    /// hold a nearer one of `sides`, and offers what is there.
    pub fn nearest<T: Ord + Copy>(
        &self,
        from: Point,
        range: Length,
        sides: Sides,
        mut look: impl FnMut(IVec2, &mut Nearest<T>),
    ) -> Option<T> {
        let area = from.tiles_within(range).intersect(self.tiles);
        let mut nearest = Nearest { from, distance_squared: range.squared(), found: None };
        for block in area.coarsen(BLOCK).cells().filter(|&block| self.sides[block].overlaps(sides)) {
            let tiles = Rect::new(block * BLOCK, (block + 1) * BLOCK).intersect(area);
            if from.distance_squared(from.nearest_in(tiles)) <= nearest.distance_squared {
                tiles.cells().for_each(|tile| look(tile, &mut nearest));
            }
        }
        nearest.found
    }
}

pub struct Nearest<T> {
    from: Point,
    distance_squared: i64,
    found: Option<T>,
}

impl<T: Ord + Copy> Nearest<T> {
    /// `suits` may be slow: it is asked only of a candidate that would be the best so far.
    pub fn offer(&mut self, candidate: T, at: Point, suits: impl FnOnce() -> bool) {
        let distance_squared = self.from.distance_squared(at);
        let wins_tie = || distance_squared == self.distance_squared && self.found.is_none_or(|found| candidate < found);
        if (distance_squared < self.distance_squared || wins_tie()) && suits() {
            (self.distance_squared, self.found) = (distance_squared, Some(candidate));
        }
    }
}
