//! The tile of a region that is nearest to a goal outside it.

use glam::IVec2;

use super::Regions;
use super::patch::BLOCK;
use crate::map::Rect;

impl Regions {
    /// Looks through ever larger rings of blocks, until none can hold anything nearer.
    pub fn nearest(&self, from: IVec2, goal: IVec2) -> Option<IVec2> {
        let region = self.at(from)?;
        let extent = self.census[region].blocks;
        let rank = |tile: IVec2| (distance_squared(tile, goal), tile.y, tile.x);
        let nearest_in = |blocks: Rect| goal.clamp(blocks.min * BLOCK, blocks.max * BLOCK - 1);

        let mut best = rank(from);
        let (mut seen, mut square) = (Rect::EMPTY, Rect::cell(nearest_in(extent) / BLOCK));
        loop {
            let mut is_promising = false;
            for strip in square.without(seen) {
                if rank(nearest_in(strip)).0 > best.0 {
                    continue;
                }
                is_promising = true;
                strip.cells().for_each(|block| {
                    for piece in &self.pieces[self.slot(block)] {
                        if piece.region == region && rank(nearest_in(Rect::cell(block))) < best {
                            best = piece.patch.tiles(block).map(rank).fold(best, Ord::min);
                        }
                    }
                });
            }
            if !is_promising {
                return Some(IVec2::new(best.2, best.1));
            }
            (seen, square) = (square, square.pad(1).intersect(extent));
        }
    }
}

/// Cannot overflow while one of the two is on a map.
fn distance_squared(a: IVec2, b: IVec2) -> u64 {
    u64::from(a.x.abs_diff(b.x)).pow(2) + u64::from(a.y.abs_diff(b.y)).pow(2)
}
