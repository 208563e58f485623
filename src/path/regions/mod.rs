//! Which tiles are connected.
//!
//! The open tiles of each block fall into connected *pieces*, and each piece is painted with its region. An edit
//! cuts its own blocks up again. Where that joins or parts regions, only the smaller side is painted anew.

mod census;
mod nearest;
mod patch;
mod split;

use glam::IVec2;

use self::census::{Census, Region};
use self::patch::{BLOCK, Patch};
use super::board::Board;
use super::heading::Heading;
use crate::map::Rect;

#[derive(Clone, Copy)]
struct Piece {
    patch: Patch,
    region: Region,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct PieceId {
    block: IVec2,
    number: usize,
}

#[derive(Clone)]
pub struct Regions {
    blocks: Rect,
    /// By block, row by row.
    pieces: Vec<Vec<Piece>>,
    census: Census,
}

impl Regions {
    pub fn new(board: &Board) -> Self {
        let blocks = board.bounds.coarsen(BLOCK);
        let pieces = blocks.cells().map(|block| cut(board, block)).collect();
        let mut regions = Self { blocks, pieces, census: Census::default() };
        blocks.cells().for_each(|block| regions.paint_new_pieces(block));
        regions
    }

    /// Catches up with `board`, on which tiles of `area` were all opened or all blocked.
    pub fn update(&mut self, board: &Board, area: Rect) {
        for block in area.coarsen(BLOCK).cells() {
            let touched: Vec<_> = self.ids_in(block).flat_map(|id| self.neighbours(id)).collect();
            let slot = self.slot(block);
            for old in std::mem::replace(&mut self.pieces[slot], cut(board, block)) {
                self.census.subtract(old.region, old.patch.count());
            }
            self.paint_new_pieces(block);
            if !board.is_open(area.min) {
                self.part_if_cut_off(&touched);
            }
        }
    }

    #[inline]
    pub fn at(&self, tile: IVec2) -> Option<Region> {
        let pieces = self.pieces_in(tile.div_euclid(IVec2::splat(BLOCK)));
        pieces.iter().find(|piece| piece.patch.overlaps(Patch::of_tile(tile))).map(|piece| piece.region)
    }

    pub fn largest(&self) -> Option<IVec2> {
        let most = self.census.most_tiles()?;
        let ids = self.blocks.cells().flat_map(|block| self.ids_in(block));
        ids.filter(|&id| self.census[self.piece(id).region].tiles == most)
            .filter_map(|id| self.piece(id).patch.tiles(id.block).next())
            .min_by_key(|tile| (tile.y, tile.x))
    }

    #[inline]
    fn slot(&self, block: IVec2) -> usize {
        (block.y * self.blocks.max.x + block.x) as usize
    }

    #[inline]
    fn pieces_in(&self, block: IVec2) -> &[Piece] {
        if self.blocks.contains(block) { &self.pieces[self.slot(block)] } else { &[] }
    }

    fn ids_in(&self, block: IVec2) -> impl Iterator<Item = PieceId> + use<> {
        (0..self.pieces_in(block).len()).map(move |number| PieceId { block, number })
    }

    fn piece(&self, id: PieceId) -> Piece {
        self.pieces[self.slot(id.block)][id.number]
    }

    fn neighbours(&self, id: PieceId) -> impl Iterator<Item = PieceId> {
        let patch = self.piece(id).patch;
        Heading::ALL.into_iter().flat_map(move |heading| {
            let edge = patch.across_edge(heading);
            self.ids_in(id.block + heading.step()).filter(move |&other| self.piece(other).patch.overlaps(edge))
        })
    }

    /// Each joins the largest region that it touches, and brings the others with it.
    fn paint_new_pieces(&mut self, block: IVec2) {
        for id in self.ids_in(block) {
            if self.piece(id).region == Region::NONE {
                let touched = self.neighbours(id).map(|other| self.piece(other).region);
                let largest = touched.filter(|&other| other != Region::NONE).max_by_key(|&it| self.census[it].tiles);
                let region = largest.unwrap_or_else(|| self.census.new_region());
                self.paint(id, region);
            }
        }
    }

    /// Floods from `start` over every piece that is not yet of `region`.
    fn paint(&mut self, start: PieceId, region: Region) {
        let mut waiting = vec![start];
        while let Some(id) = waiting.pop() {
            let (slot, old) = (self.slot(id.block), self.piece(id));
            if old.region != region {
                self.pieces[slot][id.number].region = region;
                self.census.subtract(old.region, old.patch.count());
                self.census.add(region, id.block, old.patch.count());
                self.neighbours(id)
                    .filter(|&next| self.piece(next).region != region)
                    .for_each(|next| waiting.push(next));
            }
        }
    }
}

fn cut(board: &Board, block: IVec2) -> Vec<Piece> {
    let mut pieces = Vec::with_capacity(1);
    pieces.extend(Patch::open_in(board, block).parts().map(|patch| Piece { patch, region: Region::NONE }));
    pieces
}
