//! Finding the jumps whose sweeps come to an area, by sweeping backwards from it along 64 diagonals at a time.

use glam::{IVec2, ivec2};

use super::KEPT_REACH;
use crate::map::Rect;
use crate::path::bits::{WORD, mask, ones};
use crate::path::board::Board;
use crate::path::heading::Heading;
use crate::path::lanes::Lanes;

/// Every jump in `area`, and every jump within [`KEPT_REACH`] that sweeps a tile of it, each once.
pub fn of(board: &Board, area: Rect) -> Vec<(IVec2, Heading)> {
    let mut found = Vec::new();
    for heading in Heading::ALL {
        let approach = Approach::new(board.lanes(heading), area);
        for side in heading.sides() {
            approach.trace_back(heading, side, &mut found);
        }
    }
    found.sort_unstable_by_key(|&(tile, heading)| (tile.y as u32) << 16 | (tile.x as u32) << 2 | heading as u32);
    found.dedup();
    found
}

/// The places from which a straight scan by one heading comes to the area.
struct Approach<'a> {
    lanes: &'a Lanes,
    area: Rect,
    /// For each lane of the area, the furthest back of those places.
    starts: Vec<i32>,
}

impl<'a> Approach<'a> {
    fn new(lanes: &'a Lanes, area: Rect) -> Self {
        let area = lanes.places(area);
        let start = |y| (area.min.x - 1 - lanes.stops.gap_before(area.min.with_y(y), KEPT_REACH)).max(0);
        Self { lanes, area, starts: (area.min.y..area.max.y).map(start).collect() }
    }

    /// Which of the 64 places from `at` are part of the approach.
    fn window(&self, at: IVec2) -> u64 {
        let start = self.starts.get((at.y - self.area.min.y) as usize);
        start.map_or(0, |start| mask(start - at.x..self.area.max.x - at.x))
    }

    /// Finds the jumps whose diagonal between `heading` and `side` meets the approach.
    fn trace_back(&self, heading: Heading, side: Heading, found: &mut Vec<(IVec2, Heading)>) {
        let back = ivec2(-1, -side.step().element_sum());
        let first_lane = if back.y > 0 { self.area.min.y } else { self.area.max.y - 1 };
        let lane_count = self.starts.len() as i32;
        let furthest = self.starts.iter().copied().min().unwrap_or(0);
        for x in (furthest..self.area.max.x + lane_count).step_by(WORD as usize) {
            let mut diagonals = 0;
            for steps in 0..lane_count + KEPT_REACH {
                let at = ivec2(x, first_lane) + back * steps;
                diagonals |= self.window(at);
                if (diagonals == 0 && steps >= lane_count) || at.x + WORD + KEPT_REACH < self.area.min.x {
                    break;
                }
                // A diagonal leaves a corner with the obstacle on its left or on its right.
                for (obstacle, arrival) in [(back.with_y(-back.y), heading), (back.with_x(1), side)] {
                    let corners = ones(diagonals & self.lanes.corners(at, obstacle));
                    found.extend(corners.map(|bit| (self.lanes.tile(at + IVec2::X * bit), arrival)));
                }
                diagonals &= self.lanes.steps(at, back);
            }
        }
    }
}
