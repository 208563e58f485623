//! Noticing that blocked tiles have cut a region in two.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use super::{PieceId, Regions};

impl Regions {
    /// Gives new regions to those of `pieces` that share one and are no longer connected.
    pub(super) fn part_if_cut_off(&mut self, pieces: &[PieceId]) {
        for (count, &piece) in pieces.iter().enumerate() {
            // The earlier pieces of one region are known to be connected, so any of them stands for all.
            let region = self.piece(piece).region;
            let fellow = pieces[..count].iter().rfind(|&&other| self.piece(other).region == region);
            if let Some(cut_off) = fellow.and_then(|&fellow| self.smaller_if_apart([fellow, piece])) {
                let region = self.census.new_region();
                self.paint(cut_off, region);
            }
        }
    }

    /// Floods from both in turn, until the floods meet or one has nowhere left to go.
    fn smaller_if_apart(&self, ends: [PieceId; 2]) -> Option<PieceId> {
        if ends[0] == ends[1] {
            return None;
        }
        let mut side_of = FxHashMap::with_capacity_and_hasher(32, Default::default());
        side_of.extend([(ends[0], 0), (ends[1], 1)]);
        let mut fronts = ends.map(|end| VecDeque::from([end]));
        let mut side = 0;
        while let Some(piece) = fronts[side].pop_front() {
            for next in self.neighbours(piece) {
                match side_of.insert(next, side) {
                    None => fronts[side].push_back(next),
                    Some(earlier) if earlier != side => return None,
                    Some(_) => {}
                }
            }
            side = 1 - side;
        }
        Some(ends[side])
    }
}
