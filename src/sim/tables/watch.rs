//! The towers whose range touches each tile.

use glam::{IVec2, UVec2};

use crate::map::{Grid, Rect};
use crate::sim::entities::BuildingId;
use crate::sim::measure::{Length, Point};

#[derive(Clone)]
pub struct Watch {
    /// A place in `lists`. The first list stays empty, for the tiles that no tower has ever covered.
    list_of: Grid<u32>,
    lists: Vec<Vec<BuildingId>>,
}

impl Watch {
    pub fn new(size: UVec2) -> Self {
        Self { list_of: Grid::zeroed(size), lists: vec![Vec::new()] }
    }

    pub fn add(&mut self, tower: BuildingId, center: Point, range: Length) {
        for tile in covered(self.list_of.bounds(), center, range) {
            if self.list_of[tile] == 0 {
                self.list_of[tile] = self.lists.len() as u32;
                self.lists.push(Vec::new());
            }
            self.lists[self.list_of[tile] as usize].push(tower);
        }
    }

    pub fn remove(&mut self, tower: BuildingId, center: Point, range: Length) {
        for tile in covered(self.list_of.bounds(), center, range) {
            self.lists[self.list_of[tile] as usize].retain(|&other| other != tower);
        }
    }

    pub fn over(&self, tile: IVec2) -> &[BuildingId] {
        &self.lists[self.list_of[tile] as usize]
    }
}

fn covered(map: Rect, center: Point, range: Length) -> impl Iterator<Item = IVec2> {
    let is_touched = move |&tile: &IVec2| center.is_within(range, center.nearest_in(Rect::cell(tile)));
    center.tiles_within(range).pad(1).intersect(map).cells().filter(is_touched)
}
