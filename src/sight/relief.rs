//! The heights that a line of sight must clear.

use bytemuck::Zeroable;
use glam::{IVec2, ivec2};

use crate::map::{Grid, Map, Object, Rect};

/// A height, in 64ths of a tile.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Zeroable)]
pub struct Elevation(pub i16);

impl Elevation {
    /// Nothing sees over this.
    pub const ENDLESS: Self = Self(i16::MAX);
    /// How high a forest stands.
    pub const FOREST: Self = Self(160);

    /// A whole number of tiles.
    pub const fn tiles(tiles: i16) -> Self {
        Self(tiles.saturating_mul(64))
    }

    /// The nearest to a height in tiles. Scaling by a power of two and rounding give one answer on every machine.
    #[expect(clippy::float_arithmetic, reason = "this is where floats are left behind")]
    pub fn nearest(tiles: f32) -> Self {
        Self((tiles * 64.0).round() as i16)
    }

    /// The ground at the four corners of a tile.
    pub fn corners(map: &Map, tile: IVec2) -> [Self; 4] {
        [ivec2(0, 0), ivec2(1, 0), ivec2(0, 1), ivec2(1, 1)]
            .map(|step| Self::nearest(map.heights().clamped(tile + step)))
    }

    /// How high what a map puts on `tile` stands, given the `object` now on each tile. A lone tree hides nothing.
    pub fn of_scenery(map: &Map, tile: IVec2, object: impl Fn(IVec2) -> Object) -> Self {
        let near = Rect::cell(tile).pad(1).intersect(map.bounds());
        if map.tiles().clamped(tile).blocks_sight {
            Self::ENDLESS
        } else if object(tile).is_tree() && near.cells().filter(|&at| object(at).is_tree()).count() >= 3 {
            Self::FOREST
        } else {
            Self(0)
        }
    }
}

/// The height of the ground on each tile, and of what stands there.
#[derive(Clone, Debug)]
pub struct Relief {
    pub(super) columns: Grid<Column>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Column {
    pub ground: i16,
    pub top: i16,
}

impl Relief {
    /// Bare ground of these heights.
    pub fn new(ground: &Grid<Elevation>) -> Self {
        Self { columns: Grid::from_fn(ground.size(), |tile| Column { ground: ground[tile].0, top: ground[tile].0 }) }
    }

    /// The bare ground or water of some tiles of a map, counted from their top-left one.
    pub fn of_ground(map: &Map, area: Rect) -> Self {
        Self::new(&Grid::from_fn(area.size(), |within| {
            let tile = area.min + within;
            let sum: i32 = Elevation::corners(map, tile).iter().map(|corner| i32::from(corner.0)).sum();
            let ground = Elevation(sum.div_euclid(4) as i16);
            map.tiles().clamped(tile).water.level().map_or(ground, |level| ground.max(Elevation::nearest(level)))
        }))
    }

    /// A map's ground or water, with its forests and the tiles that it says block sight.
    pub fn of_map(map: &Map) -> Self {
        let mut relief = Self::of_ground(map, map.bounds());
        for tile in map.bounds().cells() {
            relief.set_obstacle(tile, Elevation::of_scenery(map, tile, |at| map.tiles()[at].object));
        }
        relief
    }

    /// Sets how high what is on `tile` stands above its ground. Returns whether that changed anything.
    pub fn set_obstacle(&mut self, tile: IVec2, height: Elevation) -> bool {
        let Some(old) = self.columns.get(tile) else { return false };
        let top = if height == Elevation::ENDLESS { i16::MAX } else { old.ground.saturating_add(height.0.max(0)) };
        self.columns[tile].top = top;
        top != old.top
    }
}
