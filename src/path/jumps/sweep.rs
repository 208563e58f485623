//! Finding the jumps that a tile leads to: along each diagonal, with two straight scans from every step of it.

use glam::IVec2;

use super::{JumpGraph, Link};
use crate::path::board::Board;
use crate::path::heading::Heading;

/// After this many diagonal steps, a sweep ends at a jump that would sweep the same way. Otherwise every tile of a
/// long diagonal wall would sweep all the rest of it.
const STEPS_BEFORE_HANDING_OVER: i32 = 16;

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
        let is_free = Heading::ALL.map(|heading| self.scan(self.origin, 0, heading));
        for heading in Heading::ALL {
            if is_free[heading as usize] && is_free[heading.right() as usize] {
                self.diagonal(heading, heading.right());
            }
        }
    }

    /// From a corner that was reached by `heading`. Gives the reach.
    pub fn onward(mut self, heading: Heading) -> i32 {
        let is_free_ahead = self.scan(self.origin, 0, heading);
        for side in heading.sides() {
            if self.board.opens_to(self.origin, heading, side) && self.scan(self.origin, 0, side) && is_free_ahead {
                self.diagonal(heading, side);
            }
        }
        self.reach
    }

    /// The tiles beside the first step must be open.
    fn diagonal(&mut self, first: Heading, second: Heading) {
        let step = first.step() + second.step();
        for steps in 1.. {
            let tile = self.origin + step * steps;
            if !self.board.is_open(tile) || self.reach > self.limit {
                return;
            }
            if steps >= STEPS_BEFORE_HANDING_OVER {
                for (heading, side) in [(first, second), (second, first)] {
                    if self.board.opens_to(tile, heading, side) {
                        self.reach = self.reach.max(steps);
                        return self.note(tile, heading);
                    }
                }
            }
            if !(self.scan(tile, steps, first) & self.scan(tile, steps, second)) {
                return;
            }
        }
    }

    /// Goes straight from `tile`, which is `steps` from the origin. Says whether the first step was possible.
    #[inline(always)]
    fn scan(&mut self, tile: IVec2, steps: i32, heading: Heading) -> bool {
        let lanes = self.board.lanes(heading);
        let next = lanes.place(tile) + IVec2::X;
        let gap = lanes.stops.gap_from(next);
        let is_jump = lanes.open.get(next + IVec2::X * gap);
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
