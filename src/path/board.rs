//! Which tiles are open, and the questions about straight lines that need nothing more.

use glam::{IVec2, ivec2};

use super::bits::{mask, ones, word_starts};
use super::heading::Heading;
use super::lanes::Lanes;
use super::route::bend;
use crate::map::Rect;

const DIAGONALS: [IVec2; 4] = [ivec2(1, 1), ivec2(-1, 1), ivec2(-1, -1), ivec2(1, -1)];

#[derive(Clone)]
pub struct Board {
    pub bounds: Rect,
    lanes: [Lanes; 4],
}

impl Board {
    pub fn new(size: IVec2, is_open: impl Fn(IVec2) -> bool) -> Self {
        let bounds = Rect::new(IVec2::ZERO, size);
        let mut board = Self { bounds, lanes: Heading::ALL.map(|heading| Lanes::new(size, heading)) };
        board.write(bounds, is_open);
        board
    }

    pub fn write(&mut self, area: Rect, is_open: impl Fn(IVec2) -> bool) {
        if !area.is_empty() {
            self.lanes.iter_mut().for_each(|lanes| lanes.write(area, &is_open));
        }
    }

    #[inline]
    pub fn lanes(&self, heading: Heading) -> &Lanes {
        &self.lanes[heading as usize]
    }

    /// The lanes whose places are tiles.
    #[inline]
    pub fn rows(&self) -> &Lanes {
        self.lanes(Heading::East)
    }

    #[inline]
    pub fn is_open(&self, tile: IVec2) -> bool {
        self.rows().open.get(tile)
    }

    /// The open tiles of `area` that a route may bend round an obstacle on, row by row.
    pub fn corners(&self, area: Rect) -> impl Iterator<Item = IVec2> {
        let words =
            (area.min.y..area.max.y).flat_map(move |y| word_starts(area.min.x..area.max.x).map(move |x| ivec2(x, y)));
        words.flat_map(move |word| {
            let corners = DIAGONALS.iter().fold(0, |all, &diagonal| all | self.rows().corners(word, diagonal));
            ones(corners & mask(area.min.x - word.x..area.max.x - word.x)).map(move |bit| word + IVec2::X * bit)
        })
    }

    /// Whether a straight scan by `heading` stops on the open `tile`.
    #[inline]
    pub fn is_jump(&self, tile: IVec2, heading: Heading) -> bool {
        self.lanes(heading).stops.get(self.lanes(heading).place(tile))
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
