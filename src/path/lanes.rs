//! The grid as it is met when walking one way, so that one piece of code scans in all four.

use std::array;

use glam::{IVec2, ivec2};

use super::bits::{Bits, WORD, transpose, word_starts};
use super::heading::Heading;
use crate::map::Rect;

/// The map turned so that its heading is +x. A position on it is called a place, to tell it from a tile.
#[derive(Clone)]
pub struct Lanes {
    forward: IVec2,
    across: IVec2,
    /// The tile at place zero.
    origin: IVec2,
    bounds: Rect,
    pub open: Bits,
    /// Where a straight scan ends: on what is blocked, and on the tile just past the end of a wall to either side.
    pub stops: Bits,
}

impl Lanes {
    /// All blocked.
    pub fn new(size: IVec2, heading: Heading) -> Self {
        let (forward, across) = (heading.step(), heading.right().step().abs());
        let origin = (size - 1) * (-forward).max(IVec2::ZERO);
        let size = ivec2(size.dot(forward.abs()), size.dot(across));
        let bounds = Rect::new(IVec2::ZERO, size);
        Self { forward, across, origin, bounds, open: Bits::new(size), stops: Bits::new(size) }
    }

    #[inline]
    pub fn place(&self, tile: IVec2) -> IVec2 {
        ivec2((tile - self.origin).dot(self.forward), tile.dot(self.across))
    }

    #[inline]
    pub fn tile(&self, place: IVec2) -> IVec2 {
        self.origin + self.forward * place.x + self.across * place.y
    }

    /// The places of those tiles of `area` that are on the map. It must not be empty.
    pub fn places(&self, area: Rect) -> Rect {
        Rect::cell(self.place(area.min)).union(Rect::cell(self.place(area.max - 1))).intersect(self.bounds)
    }

    /// How a step between tiles changes the number of a bit.
    #[inline]
    pub fn stride(&self, step: IVec2) -> isize {
        self.open.stride(ivec2(step.dot(self.forward), step.dot(self.across)))
    }

    /// Catches up with `area` of the open tiles in `rows`.
    pub fn copy(&mut self, rows: &Bits, area: Rect) {
        let places = self.places(area);
        for top in (places.min.y..places.max.y).step_by(WORD as usize) {
            for x in word_starts(places.min.x..places.max.x) {
                for (y, word) in (top..places.max.y).zip(self.square_of(rows, ivec2(x, top))) {
                    self.open.set_word(ivec2(x, y), word);
                }
            }
        }
        self.find_stops(self.places(area.pad(1)));
    }

    /// A word from each of 64 lanes, beginning at the place `first`.
    fn square_of(&self, rows: &Bits, first: IVec2) -> [u64; WORD as usize] {
        let top_left = self.tile(first).min(self.tile(first + WORD - 1));
        let mut square = array::from_fn(|row| rows.window(top_left + IVec2::Y * row as i32));
        if self.forward.x == 0 {
            transpose(&mut square);
        }
        if self.forward.element_sum() < 0 { square.map(u64::reverse_bits) } else { square }
    }

    fn find_stops(&mut self, places: Rect) {
        for y in places.min.y..places.max.y {
            // One further, because the first place off the map is what ends a scan at the edge.
            for x in word_starts(places.min.x..places.max.x + 1) {
                let word = ivec2(x, y);
                let passed = self.corners(word, ivec2(-1, -1)) | self.corners(word, ivec2(-1, 1));
                self.stops.set_word(word, !self.open.window(word) | passed);
            }
        }
    }

    /// Which of the 64 places from `at` are open and touch a blocked one only by the corner in the direction `diagonal`.
    #[inline]
    pub fn corners(&self, at: IVec2, diagonal: IVec2) -> u64 {
        let blocked = !self.open.window(at + diagonal);
        if blocked == 0 { 0 } else { self.beside(at, diagonal) & blocked }
    }

    /// Which of the 64 places from `at` allow the step `diagonal`.
    #[inline]
    pub fn steps(&self, at: IVec2, diagonal: IVec2) -> u64 {
        self.beside(at, diagonal) & self.open.window(at + diagonal)
    }

    #[inline]
    fn beside(&self, at: IVec2, diagonal: IVec2) -> u64 {
        self.open.window(at) & self.open.window(at + diagonal.with_y(0)) & self.open.window(at + diagonal.with_x(0))
    }
}
