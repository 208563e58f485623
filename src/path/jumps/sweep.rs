//! Finding the jumps that a tile leads to: along each diagonal, with two straight scans from every step of it.

use glam::IVec2;

use super::{JumpGraph, Link};
use crate::path::board::Board;
use crate::path::heading::Heading;
use crate::path::lanes::Lanes;

/// After this many diagonal steps, a sweep ends at a jump that would sweep the same way. Otherwise every tile of a
/// long diagonal wall would sweep all the rest of it.
const STEPS_BEFORE_HANDING_OVER: i32 = 16;

/// A tile as a bit of one heading's lanes. Moving that along a diagonal is quicker than finding it from each tile.
#[derive(Clone, Copy)]
struct Cursor<'a> {
    heading: Heading,
    lanes: &'a Lanes,
    bit: usize,
}

pub struct Sweep<'a> {
    board: &'a Board,
    graph: &'a JumpGraph,
    origin: IVec2,
    /// The sweep is left unfinished once its reach is beyond this.
    limit: i32,
    reach: i32,
    found: &'a mut Vec<Link>,
}

impl<'a> Sweep<'a> {
    pub fn new(board: &'a Board, graph: &'a JumpGraph, origin: IVec2, limit: i32, found: &'a mut Vec<Link>) -> Self {
        found.clear();
        Self { board, graph, origin, limit, reach: 0, found }
    }

    /// From the start of a route.
    pub fn all_round(mut self) {
        let is_free = Heading::ALL.map(|heading| self.straight(heading));
        for heading in Heading::ALL {
            if is_free[heading as usize] && is_free[heading.right() as usize] {
                self.diagonal(heading, heading.right());
            }
        }
    }

    /// From a corner that was reached by `heading`. Gives the reach.
    pub fn onward(mut self, heading: Heading) -> i32 {
        let is_free_ahead = self.straight(heading);
        for side in heading.sides() {
            if self.board.opens_to(self.origin, heading, side) && self.straight(side) && is_free_ahead {
                self.diagonal(heading, side);
            }
        }
        self.reach
    }

    fn cursor(&self, heading: Heading) -> Cursor<'a> {
        let lanes = self.board.lanes(heading);
        Cursor { heading, lanes, bit: lanes.open.number(lanes.place(self.origin)) }
    }

    fn straight(&mut self, heading: Heading) -> bool {
        self.scan(self.cursor(heading), self.origin, 0)
    }

    /// The tiles beside the first step must be open.
    fn diagonal(&mut self, one: Heading, other: Heading) {
        let step = one.step() + other.step();
        let (mut first, mut second) = (self.cursor(one), self.cursor(other));
        let strides = (first.lanes.stride(step), second.lanes.stride(step));
        for steps in 1.. {
            let tile = self.origin + step * steps;
            first.bit = first.bit.wrapping_add_signed(strides.0);
            second.bit = second.bit.wrapping_add_signed(strides.1);
            if !first.lanes.open.is_set(first.bit) || self.reach > self.limit {
                return;
            }
            if steps >= STEPS_BEFORE_HANDING_OVER {
                for (cursor, side) in [(first, other), (second, one)] {
                    if cursor.lanes.stops.is_set(cursor.bit) && self.board.opens_to(tile, cursor.heading, side) {
                        self.reach = self.reach.max(steps);
                        return self.note(tile, cursor.heading);
                    }
                }
            }
            if !(self.scan(first, tile, steps) & self.scan(second, tile, steps)) {
                return;
            }
        }
    }

    /// Goes straight from `tile`, which is `steps` from the origin. Says whether the first step was possible.
    #[inline(always)]
    fn scan(&mut self, Cursor { heading, lanes, bit }: Cursor, tile: IVec2, steps: i32) -> bool {
        let gap = lanes.stops.gap_from(bit + 1);
        let is_jump = lanes.open.is_set(bit + 1 + gap as usize);
        let walked = gap + i32::from(is_jump);
        if is_jump {
            self.note(tile + heading.step() * walked, heading);
        }
        self.reach = self.reach.max(steps + walked);
        walked > 0
    }

    #[inline]
    fn note(&mut self, tile: IVec2, heading: Heading) {
        self.found.push(Link { jump: self.graph.jump(tile, heading), tile: tile.as_u16vec2() });
    }
}
