//! The jump-point graph.
//!
//! Among routes of equal length there is always one that takes its diagonal steps as early as it can. Such a route
//! turns freely only from a diagonal to a straight line. Any other turn is on a *corner*, a tile that it reached in a
//! straight line just past the end of a wall. A corner with the heading that reached it is a *jump*, and a jump's
//! *links* are the next jumps that such a route can come to.

mod pool;
mod sweep;
#[cfg(test)]
mod tests;
mod watchers;

use glam::{IVec2, U16Vec2};

use self::pool::{Pool, Span};
pub use self::sweep::Sweep;
use super::board::Board;
use super::heading::Heading;
use crate::map::{Grid, Rect};

/// Links are kept only for jumps that see no further than this, which bounds how far an edit is felt.
/// The rest are swept when a search comes to them.
const KEPT_REACH: i32 = 256;

/// A corner's number and a heading. The numbers depend on past edits, so nothing may be ordered by them.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Jump(u32);

impl Jump {
    fn new(corner: u32, heading: Heading) -> Self {
        Self(corner * 4 + heading as u32)
    }

    #[inline]
    pub fn corner(self) -> usize {
        self.0 as usize / 4
    }

    #[inline]
    pub fn heading(self) -> Heading {
        Heading::ALL[self.0 as usize % 4]
    }
}

/// The way to a jump. The tile is here too, so that a search need not look it up.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Link {
    pub jump: Jump,
    pub tile: U16Vec2,
}

/// What is kept of a jump's sweep.
#[derive(Clone, Copy, Default)]
struct Outlook {
    links: Span,
    reach: u16,
}

impl Outlook {
    const NOT_KEPT: Self = Self { links: Span::EMPTY, reach: u16::MAX };

    #[inline]
    fn is_kept(self) -> bool {
        self.reach != Self::NOT_KEPT.reach
    }
}

#[derive(Clone)]
pub struct JumpGraph {
    /// Meaningful only on corners.
    numbers: Grid<u32>,
    spare_numbers: Vec<u32>,
    /// By jump.
    outlooks: Vec<Outlook>,
    links: Pool<Link>,
}

impl JumpGraph {
    pub fn new(board: &Board) -> Self {
        let numbers = Grid::zeroed(board.bounds.size());
        let mut graph = Self { numbers, spare_numbers: Vec::new(), outlooks: Vec::new(), links: Pool::default() };
        board.corners(board.bounds).for_each(|tile| graph.add_corner(tile));
        let mut links = Vec::new();
        board.jumps().for_each(|(tile, heading)| graph.link(board, tile, heading, &mut links));
        graph
    }

    /// Changes `board`, and sweeps again from each jump that could see the change.
    pub fn edit(&mut self, board: &mut Board, area: Rect, open: bool) {
        // Whether a tile is a corner depends on its neighbours.
        let changed = area.pad(1).intersect(board.bounds);
        board.corners(changed).for_each(|tile| self.remove_corner(tile));
        board.set_open(area, open);
        board.corners(changed).for_each(|tile| self.add_corner(tile));
        let mut links = Vec::new();
        for (tile, heading) in watchers::of(board, changed) {
            self.link(board, tile, heading, &mut links);
        }
    }

    /// Every corner's number is below this.
    pub fn corner_limit(&self) -> usize {
        self.outlooks.len() / 4
    }

    /// No tile that the jump sweeps is further from it than this along either axis.
    #[inline]
    pub fn reach(&self, jump: Jump) -> i32 {
        self.outlooks[jump.0 as usize].reach.into()
    }

    /// In an order that depends only on the board. Links that are not kept are found now, and put in `scratch`.
    #[inline]
    pub fn links<'a>(&'a self, board: &Board, from: Link, scratch: &'a mut Vec<Link>) -> &'a [Link] {
        let outlook = self.outlooks[from.jump.0 as usize];
        if outlook.is_kept() {
            return self.links.get(outlook.links);
        }
        Sweep::new(board, self, from.tile.as_ivec2(), i32::MAX, scratch).onward(from.jump.heading());
        scratch
    }

    fn add_corner(&mut self, tile: IVec2) {
        self.numbers[tile] = self.spare_numbers.pop().unwrap_or_else(|| {
            self.outlooks.extend([Outlook::default(); 4]);
            self.corner_limit() as u32 - 1
        });
    }

    fn remove_corner(&mut self, tile: IVec2) {
        Heading::ALL.into_iter().for_each(|heading| self.unlink(self.jump(tile, heading)));
        self.spare_numbers.push(self.numbers[tile]);
    }

    #[inline]
    fn jump(&self, tile: IVec2, heading: Heading) -> Jump {
        Jump::new(self.numbers[tile], heading)
    }

    fn unlink(&mut self, jump: Jump) {
        self.links.remove(std::mem::take(&mut self.outlooks[jump.0 as usize]).links);
    }

    fn link(&mut self, board: &Board, tile: IVec2, heading: Heading, scratch: &mut Vec<Link>) {
        let jump = self.jump(tile, heading);
        self.unlink(jump);
        let reach = Sweep::new(board, self, tile, KEPT_REACH, scratch).onward(heading);
        self.outlooks[jump.0 as usize] = match reach {
            ..=KEPT_REACH => Outlook { links: self.links.insert(scratch), reach: reach as u16 },
            _ => Outlook::NOT_KEPT,
        };
    }
}
