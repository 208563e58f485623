//! How many of one side's eyes are on each tile, and which tiles have ever had one.

use bytemuck::Zeroable;
use glam::{IVec2, UVec2, ivec2};
use serde::{Deserialize, Serialize};

use super::viewshed::{MIDDLE, Viewshed};
use crate::map::Grid;

/// How well a player knows a tile.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Zeroable, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[repr(u8)]
pub enum Visibility {
    /// Never seen, and drawn black.
    #[default]
    Unseen = 0,
    /// Seen before, and drawn dimmed.
    Explored = 1,
    /// Seen now, and drawn clear.
    InSight = 2,
}

/// The tiles that a side has ever seen. All else about sight follows from where the viewers are, so a save needs only this.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Explored {
    bits: Vec<u8>,
}

const EXPLORED: u32 = 1;
const ONE_EYE: u32 = 2;

#[derive(Clone)]
pub(super) struct Coverage {
    tiles: Grid<u32>,
    pub explored_count: u32,
}

impl Coverage {
    pub fn new(size: UVec2) -> Self {
        Self { tiles: Grid::zeroed(size), explored_count: 0 }
    }

    pub fn visibility(&self, tile: IVec2) -> Visibility {
        match self.tiles.get(tile) {
            None | Some(0) => Visibility::Unseen,
            Some(EXPLORED) => Visibility::Explored,
            Some(_) => Visibility::InSight,
        }
    }

    pub fn explore(&mut self, tile: IVec2) {
        if self.tiles.get(tile) == Some(0) {
            self.tiles[tile] = EXPLORED;
            self.explored_count += 1;
        }
    }

    /// Touches only the tiles that are in one and not the other.
    pub fn replace(&mut self, old: &Viewshed, new: &Viewshed) {
        for_each_only_in(old, new, |tile| self.tiles[tile] -= ONE_EYE);
        for_each_only_in(new, old, |tile| {
            self.explore(tile);
            self.tiles[tile] += ONE_EYE;
        });
    }

    pub fn explored(&self) -> Explored {
        let pack = |tiles: &[u32]| tiles.iter().rev().fold(0, |bits, &tile| bits << 1 | u8::from(tile != 0));
        Explored {
            bits: if self.explored_count == 0 { Vec::new() } else { self.tiles.cells().chunks(8).map(pack).collect() },
        }
    }

    pub fn restore(&mut self, explored: &Explored) {
        let bits = explored.bits.iter().flat_map(|byte| (0..8).map(move |bit| byte >> bit & 1 == 1));
        self.tiles.bounds().cells().zip(bits).filter(|&(_, is_set)| is_set).for_each(|(tile, _)| self.explore(tile));
    }
}

fn for_each_only_in(these: &Viewshed, others: &Viewshed, mut visit: impl FnMut(IVec2)) {
    for (y, row) in (these.top()..).zip(&these.rows) {
        let mut bits = row & !others.row_about(these.center.x, y);
        while bits != 0 {
            visit(ivec2(these.center.x + bits.trailing_zeros() as i32 - MIDDLE, y));
            bits &= bits - 1;
        }
    }
}
