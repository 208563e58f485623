//! The grid as it is met when walking one way, so that one piece of code scans in all four.

use glam::{IVec2, ivec2};

use super::bits::{Bits, WORD, mask, word_starts};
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

    pub fn write(&mut self, area: Rect, is_open: impl Fn(IVec2) -> bool) {
        let places = self.places(area);
        for y in places.min.y..places.max.y {
            for x in word_starts(places.min.x..places.max.x) {
                let (word, bits) = (ivec2(x, y), (places.min.x - x).max(0)..(places.max.x - x).min(WORD));
                let kept = self.open.window(word) & !mask(bits.clone());
                let first = self.tile(word);
                let written = bits.fold(0, |all, bit| all | u64::from(is_open(first + self.forward * bit)) << bit);
                self.open.set_word(word, kept | written);
            }
        }
        self.find_stops(self.places(area.pad(1)));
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
        self.beside(at, diagonal) & !self.open.window(at + diagonal)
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
