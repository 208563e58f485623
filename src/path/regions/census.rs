//! The size and extent of each region.

use std::ops::Index;

use glam::IVec2;

use crate::map::Rect;

/// A connected region's number. It depends on past edits, so nothing may be ordered by it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Region(u32);

impl Region {
    /// What a piece has until it is painted.
    pub const NONE: Self = Self(u32::MAX);
}

#[derive(Clone, Copy, Default)]
pub struct Extent {
    pub tiles: u32,
    /// Holds all its blocks. It does not shrink when they are lost.
    pub blocks: Rect,
}

#[derive(Clone, Default)]
pub struct Census {
    extents: Vec<Extent>,
    spare: Vec<Region>,
}

impl Census {
    pub fn new_region(&mut self) -> Region {
        self.spare.pop().unwrap_or_else(|| {
            self.extents.push(Extent::default());
            Region(self.extents.len() as u32 - 1)
        })
    }

    pub fn add(&mut self, region: Region, block: IVec2, tiles: u32) {
        let extent = &mut self.extents[region.0 as usize];
        *extent = Extent { tiles: extent.tiles + tiles, blocks: extent.blocks.union(Rect::cell(block)) };
    }

    pub fn subtract(&mut self, region: Region, tiles: u32) {
        let Some(extent) = self.extents.get_mut(region.0 as usize) else { return };
        extent.tiles -= tiles;
        if extent.tiles == 0 {
            *extent = Extent::default();
            self.spare.push(region);
        }
    }

    pub fn most_tiles(&self) -> Option<u32> {
        self.extents.iter().map(|extent| extent.tiles).max()
    }
}

impl Index<Region> for Census {
    type Output = Extent;

    fn index(&self, region: Region) -> &Extent {
        &self.extents[region.0 as usize]
    }
}
