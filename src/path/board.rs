//! Which tiles are open, and the questions about straight lines that need nothing more.

use glam::{IVec2, UVec2, ivec2};

use super::bits::{Bits, WORD, mask, ones, word_starts};
use super::heading::Heading;
use super::lanes::Lanes;
use super::route::bend;
use crate::map::{Grid, MAX_SIDE, Rect};

const DIAGONALS: [IVec2; 4] = [ivec2(1, 1), ivec2(-1, 1), ivec2(-1, -1), ivec2(1, -1)];

#[derive(Clone)]
pub struct Board {
    pub bounds: Rect,
    pub open: Bits,
    lanes: [Lanes; 4],
}

impl Board {
    pub fn new(grid: &Grid<bool>) -> Self {
        let size = grid.size().min(UVec2::splat(MAX_SIDE)).as_ivec2();
        let (bounds, lanes) = (Rect::new(IVec2::ZERO, size), Heading::ALL.map(|heading| Lanes::new(size, heading)));
        let mut board = Self { bounds, open: Bits::new(size), lanes };
        for word in words_of(bounds) {
            let row = &grid.cells()[word.y as usize * grid.size().x as usize..];
            let tiles = &row[word.x as usize..size.x.min(word.x + WORD) as usize];
            board.open.set_word(word, tiles.iter().rfold(0, |bits, &open| bits << 1 | u64::from(open)));
        }
        board.copy_to_lanes(bounds);
        board
    }

    /// `area` must be on the map.
    pub fn set_open(&mut self, area: Rect, open: bool) {
        for word in words_of(area) {
            let (old, edited) = (self.open.window(word), mask_of(area, word));
            self.open.set_word(word, if open { old | edited } else { old & !edited });
        }
        self.copy_to_lanes(area);
    }

    fn copy_to_lanes(&mut self, area: Rect) {
        if !area.is_empty() {
            self.lanes.iter_mut().for_each(|lanes| lanes.copy(&self.open, area));
        }
    }

    #[inline]
    pub fn lanes(&self, heading: Heading) -> &Lanes {
        &self.lanes[heading as usize]
    }

    #[inline]
    pub fn is_open(&self, tile: IVec2) -> bool {
        self.open.get(tile)
    }

    /// The open tiles of `area` that a route may bend round an obstacle on, row by row.
    pub fn corners(&self, area: Rect) -> impl Iterator<Item = IVec2> {
        words_of(area).flat_map(move |word| {
            // Eastward, places are tiles.
            let rows = self.lanes(Heading::East);
            let corners = DIAGONALS.iter().fold(0, |all, &diagonal| all | rows.corners(word, diagonal));
            ones(corners & mask_of(area, word)).map(move |bit| word + IVec2::X * bit)
        })
    }

    /// Every corner, with each heading whose scans stop on it.
    pub fn jumps(&self) -> impl Iterator<Item = (IVec2, Heading)> {
        let all = self.corners(self.bounds).flat_map(|tile| Heading::ALL.map(|heading| (tile, heading)));
        all.filter(|&(tile, heading)| self.lanes(heading).stops.get(self.lanes(heading).place(tile)))
    }

    /// Whether a walker who comes to the open `tile` by `heading` has just passed the end of a wall on `side`.
    #[inline]
    pub fn opens_to(&self, tile: IVec2, heading: Heading, side: Heading) -> bool {
        let behind = tile - heading.step();
        !self.is_open(behind + side.step()) && self.is_open(tile + side.step()) && self.is_open(behind)
    }

    /// Whether `to` can be reached by diagonal steps and then straight ones, which nothing can better.
    pub fn is_direct(&self, from: IVec2, to: IVec2) -> bool {
        let bend = bend(from, to);
        self.is_clear(bend, to) && self.is_clear(from, bend)
    }

    /// Tests the run of tiles that the segment touches in each lane that it crosses.
    pub fn is_clear(&self, from: IVec2, to: IVec2) -> bool {
        if !self.is_open(from) || !self.is_open(to) {
            return false;
        }
        let lanes = self.lanes(Heading::nearest(to - from));
        let (mut run, end) = (lanes.place(from), lanes.place(to));
        let (length, crossings, sideways) = (end.x - run.x, (end.y - run.y).abs(), (end.y - run.y).signum());
        if crossings > 0 {
            // Where the segment leaves a lane, in whole tiles and parts of one, from the near edge of the first tile.
            let parts = 2 * crossings;
            let (whole_stride, part_stride) = (length / crossings, length % crossings * 2);
            let (mut whole, mut part) = (run.x + (length + crossings) / parts, (length + crossings) % parts);
            for _ in 0..crossings {
                if !lanes.open.all_set(run, whole - run.x + 1) {
                    return false;
                }
                // Through a corner exactly, it touches the tile before as well.
                run = ivec2(whole - i32::from(part == 0), run.y + sideways);
                let carry = i32::from(part + part_stride >= parts);
                whole += whole_stride + carry;
                part += part_stride - carry * parts;
            }
        }
        lanes.open.all_set(run, end.x - run.x + 1)
    }
}

/// The first tile of each word that holds some of `area`, row by row.
fn words_of(area: Rect) -> impl Iterator<Item = IVec2> {
    (area.min.y..area.max.y).flat_map(move |y| word_starts(area.min.x..area.max.x).map(move |x| ivec2(x, y)))
}

fn mask_of(area: Rect, word: IVec2) -> u64 {
    mask(area.min.x - word.x..area.max.x - word.x)
}
