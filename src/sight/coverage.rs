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
    /// A bit for each tile that is not zero, so that a save need not read them all.
    explored: Vec<u8>,
    pub explored_count: u32,
}

impl Coverage {
    pub fn new(size: UVec2) -> Self {
        let tiles = Grid::zeroed(size);
        Self { explored: vec![0; tiles.cells().len().div_ceil(8)], tiles, explored_count: 0 }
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
            let number = tile.y as usize * self.tiles.size().x as usize + tile.x as usize;
            self.tiles[tile] = EXPLORED;
            self.explored[number / 8] |= 1 << (number % 8);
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
        Explored { bits: if self.explored_count == 0 { Vec::new() } else { self.explored.clone() } }
    }

    pub fn restore(&mut self, explored: &Explored) {
        let width = self.tiles.size().x as i32;
        for (first, &byte) in (0..).step_by(8).zip(explored.bits.iter().take(self.explored.len())) {
            if byte != 0 {
                let numbers = (0..8).filter(|bit| byte >> bit & 1 == 1).map(|bit| first + bit);
                numbers.for_each(|number: i32| self.explore(ivec2(number % width, number / width)));
            }
        }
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
