//! Dijkstra's search, a tile at a time. With only two costs of step it needs no heap: the tiles that were reached by
//! each kind of step are already in order.

use std::collections::VecDeque;

use glam::{IVec2, UVec2};

use crate::map::Grid;
use crate::path::Walkable;
use crate::path::heading::Heading;
use crate::path::length::{Cost, DIAGONAL, STRAIGHT};

/// How far a tile has come. It is never queued again by a step that could only be longer.
#[derive(Clone, Copy)]
enum Stage {
    QueuedByDiagonal = 1,
    QueuedByStraight = 2,
    Given = 3,
}

#[derive(Clone)]
pub struct Flood {
    by_straight: VecDeque<(Cost, IVec2)>,
    by_diagonal: VecDeque<(Cost, IVec2)>,
    /// A tile's stage plus `base`, which rises with each flood so that old marks need no clearing.
    marks: Grid<u16>,
    base: u16,
}

impl Default for Flood {
    fn default() -> Self {
        Self { by_straight: VecDeque::new(), by_diagonal: VecDeque::new(), marks: Grid::zeroed(UVec2::ZERO), base: 0 }
    }
}

impl Flood {
    pub fn start(&mut self, map: &Walkable, from: IVec2) {
        let size = map.bounds().size().max(self.marks.size());
        if size != self.marks.size() || self.base > u16::MAX - 2 * Stage::Given as u16 {
            (self.marks, self.base) = (Grid::zeroed(size), 0);
        }
        self.base += Stage::Given as u16;
        self.by_straight.clear();
        self.by_diagonal.clear();
        if map.is_open(from) {
            self.by_straight.push_back((0, from));
        }
    }

    pub fn next(&mut self, map: &Walkable) -> Option<IVec2> {
        loop {
            let first = |queue: &VecDeque<(Cost, IVec2)>| queue.front().map_or(Cost::MAX, |&(cost, _)| cost);
            let is_straight = first(&self.by_straight) <= first(&self.by_diagonal);
            let (cost, tile) = if is_straight { self.by_straight.pop_front() } else { self.by_diagonal.pop_front() }?;
            if self.advance(tile, Stage::Given) {
                self.queue_neighbours(map, tile, cost);
                return Some(tile);
            }
        }
    }

    fn queue_neighbours(&mut self, map: &Walkable, tile: IVec2, cost: Cost) {
        let is_open = Heading::ALL.map(|heading| map.is_open(tile + heading.step()));
        for heading in Heading::ALL.into_iter().filter(|&heading| is_open[heading as usize]) {
            let straight = tile + heading.step();
            if self.advance(straight, Stage::QueuedByStraight) {
                self.by_straight.push_back((cost + STRAIGHT, straight));
            }
            let diagonal = straight + heading.right().step();
            let is_allowed = is_open[heading.right() as usize] && map.is_open(diagonal);
            if is_allowed && self.advance(diagonal, Stage::QueuedByDiagonal) {
                self.by_diagonal.push_back((cost + DIAGONAL, diagonal));
            }
        }
    }

    /// Says whether `tile` had not yet come so far.
    #[inline]
    fn advance(&mut self, tile: IVec2, stage: Stage) -> bool {
        let (mark, new) = (&mut self.marks[tile], self.base + stage as u16);
        let is_new = *mark < new;
        *mark = new.max(*mark);
        is_new
    }
}
