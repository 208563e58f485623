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
        // The same as `round`, which is a library call on baseline x86-64.
        Self((tiles * 64.0 + 0.5_f32.next_down().copysign(tiles)) as i16)
    }

    /// The ground at the four corners of a tile.
    #[inline]
    pub fn corners(map: &Map, tile: IVec2) -> [Self; 4] {
        let corner = |x, y| Self::nearest(map.heights().clamped(tile.saturating_add(ivec2(x, y))));
        [corner(0, 0), corner(1, 0), corner(0, 1), corner(1, 1)]
    }

    /// How high what a map puts on `tile` stands, given the `object` now on each tile. A lone tree hides nothing.
    pub fn of_scenery(map: &Map, tile: IVec2, object: impl Fn(IVec2) -> Object) -> Self {
        let near = || Rect::cell(tile).pad(1).intersect(map.bounds()).cells();
        if map.tiles().clamped(tile).blocks_sight {
            Self::ENDLESS
        } else if object(tile).is_tree() && near().filter(|&at| object(at).is_tree()).count() >= 3 {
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

#[derive(Clone, Copy, Debug, PartialEq, Eq, Zeroable)]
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
        Self { columns: Grid::from_fn(area.size(), |within| Column::bare(map, area.min + within)) }
    }

    /// A map's ground or water, with its forests and the tiles that it says block sight.
    pub fn of_map(map: &Map) -> Self {
        let scenery = |tile| Elevation::of_scenery(map, tile, |at| map.tiles()[at].object);
        Self { columns: Grid::from_fn_in_parallel(map.size(), |tile| Column::bare(map, tile).under(scenery(tile))) }
    }

    /// Sets how high what is on `tile` stands above its ground. Returns whether that changed anything.
    pub fn set_obstacle(&mut self, tile: IVec2, height: Elevation) -> bool {
        let Some(old) = self.columns.get(tile) else { return false };
        self.columns[tile] = old.under(height);
        self.columns[tile] != old
    }
}

impl Column {
    #[inline]
    fn bare(map: &Map, tile: IVec2) -> Self {
        let sum: i32 = Elevation::corners(map, tile).iter().map(|corner| i32::from(corner.0)).sum();
        let land = Elevation(sum.div_euclid(4) as i16);
        let ground =
            map.tiles().clamped(tile).water.level().map_or(land, |level| land.max(Elevation::nearest(level))).0;
        Self { ground, top: ground }
    }

    fn under(self, obstacle: Elevation) -> Self {
        let top = if obstacle == Elevation::ENDLESS { i16::MAX } else { self.ground.saturating_add(obstacle.0.max(0)) };
        Self { top, ..self }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn heights_round_to_the_nearest_with_halves_away_from_zero() {
        for half_steps in -70_000..=70_000 {
            let height = half_steps as f32 / 128.0;
            for height in [height.next_down(), height, height.next_up()] {
                assert_eq!(Elevation::nearest(height).0, (height * 64.0).round() as i16, "{height}");
            }
        }
    }
}
