//! The grid, with everything that is derived from it.

use glam::IVec2;

use super::board::Board;
use super::jumps::JumpGraph;
use super::regions::Regions;
use crate::map::{Access, Grid, Map, Rect};

/// Where units may walk. Tiles off the map are blocked.
#[derive(Clone)]
pub struct Walkable {
    pub(super) board: Board,
    pub(super) graph: JumpGraph,
    regions: Regions,
}

impl Walkable {
    /// Open where `open` is true. Anything past [`MAX_SIDE`](crate::map::MAX_SIDE) is off the map.
    pub fn new(open: &Grid<bool>) -> Self {
        let board = Board::new(open);
        Self { graph: JumpGraph::new(&board), regions: Regions::new(&board), board }
    }

    /// Open wherever the map's access is not [`Access::Blocked`].
    pub fn of_map(map: &Map) -> Self {
        Self::new(&Grid::from_fn(map.size(), |tile| map.tiles()[tile].access != Access::Blocked))
    }

    /// All the tiles.
    pub fn bounds(&self) -> Rect {
        self.board.bounds
    }

    /// Whether a unit may stand on `tile`.
    #[inline]
    pub fn is_open(&self, tile: IVec2) -> bool {
        self.board.is_open(tile)
    }

    /// Opens or blocks the part of `area` that is on the map.
    ///
    /// The work depends on what is near, not on the map's size, unless the edit joins or parts regions or closes a
    /// way that has only a long one round it.
    pub fn set_open(&mut self, area: Rect, open: bool) {
        let area = area.intersect(self.bounds());
        if area.is_empty() || area.cells().all(|tile| self.is_open(tile) == open) {
            return;
        }
        self.graph.edit(&mut self.board, area, open);
        self.regions.update(&self.board, area);
    }

    /// Whether there is any route between two tiles, in constant time. False if either is blocked.
    pub fn is_connected(&self, a: IVec2, b: IVec2) -> bool {
        self.regions.at(a).is_some_and(|region| self.regions.at(b) == Some(region))
    }

    /// Whether every tile that the segment between two tiles' middles touches is open, even if only by a corner.
    #[inline]
    pub fn is_clear(&self, from: IVec2, to: IVec2) -> bool {
        self.board.is_clear(from, to)
    }

    /// The tile connected to `from` that is nearest to `goal` as the crow flies; among equals, the first row by row.
    ///
    /// `goal` may be blocked or off the map. `None` only if `from` is blocked.
    pub fn nearest_reachable(&self, from: IVec2, goal: IVec2) -> Option<IVec2> {
        if self.is_connected(from, goal) { Some(goal) } else { self.regions.nearest(from, goal) }
    }

    /// The first tile, row by row, of the connected region with the most tiles; among equals, of the first such.
    pub fn largest_region(&self) -> Option<IVec2> {
        self.regions.largest()
    }
}
