//! Sets of tiles within a block of eight by eight.

use std::iter;

use glam::{IVec2, ivec2};

use crate::path::bits::ones;
use crate::path::board::Board;
use crate::path::heading::Heading;

/// The tiles along a side of a block.
pub const BLOCK: i32 = 8;

const WEST_EDGE: u64 = 0x0101_0101_0101_0101;
const EAST_EDGE: u64 = WEST_EDGE << 7;

/// A bit for each tile of a block, row by row.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Patch(u64);

impl Patch {
    pub fn open_in(board: &Board, block: IVec2) -> Self {
        let row = |y| board.open.window(block * BLOCK + ivec2(0, y as i32)) as u8;
        Self(u64::from_le_bytes(std::array::from_fn(row)))
    }

    #[inline]
    pub fn of_tile(tile: IVec2) -> Self {
        let within = tile & (BLOCK - 1);
        Self(1 << (within.y * BLOCK + within.x))
    }

    #[inline]
    pub fn overlaps(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    pub fn count(self) -> u32 {
        self.0.count_ones()
    }

    /// Row by row.
    pub fn tiles(self, block: IVec2) -> impl Iterator<Item = IVec2> {
        ones(self.0).map(move |bit| block * BLOCK + ivec2(bit % BLOCK, bit / BLOCK))
    }

    /// The tiles of the next block that are one step from these.
    pub fn across_edge(self, heading: Heading) -> Self {
        Self(match heading {
            Heading::East => (self.0 & EAST_EDGE) >> 7,
            Heading::South => self.0 >> 56,
            Heading::West => (self.0 & WEST_EDGE) << 7,
            Heading::North => self.0 << 56,
        })
    }

    /// Its connected parts. A diagonal step needs open sides, so it connects nothing that straight steps do not.
    pub fn parts(self) -> impl Iterator<Item = Self> {
        let mut left = self.0;
        iter::from_fn(move || {
            let (mut part, mut grown) = (0, left.isolate_lowest_one());
            while grown != part {
                part = grown;
                grown = left & (part | (part & !EAST_EDGE) << 1 | (part & !WEST_EDGE) >> 1 | part << 8 | part >> 8);
            }
            left &= !part;
            (part != 0).then_some(Self(part))
        })
    }
}
