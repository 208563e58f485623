//! What one player can see.

use bytemuck::Zeroable;
use glam::{IVec2, Vec2, Vec4, ivec2, vec4};
use serde::Deserialize;

use crate::map::{Grid, Journal, Map, Rect};

/// How well a player knows a tile.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Zeroable, Deserialize)]
#[serde(rename_all = "snake_case")]
#[repr(u8)]
pub enum Visibility {
    /// Black.
    #[default]
    Unseen = 0,
    /// Dimmed.
    Explored = 1,
    /// Clear.
    InSight = 2,
}

/// The visibility of each tile. A renderer notices edits by itself and uploads only those.
#[derive(Clone, Debug)]
pub struct Fog {
    tiles: Grid<Visibility>,
    journal: Journal,
}

const EXPLORED_LIGHT: Vec4 = vec4(0.46, 0.49, 0.58, 1.0);

impl Fog {
    /// Every tile of `map` in one state.
    pub fn new(map: &Map, everywhere: Visibility) -> Self {
        let mut tiles = Grid::zeroed(map.size());
        if everywhere != Visibility::Unseen {
            tiles.cells_mut().fill(everywhere);
        }
        Self { tiles, journal: Journal::new() }
    }

    /// The state of each tile.
    pub fn tiles(&self) -> &Grid<Visibility> {
        &self.tiles
    }

    /// Where recent edits fell.
    pub fn journal(&self) -> &Journal {
        &self.journal
    }

    /// Sets each tile of `area` that is on the map to `state(tile, old_state)`.
    pub fn edit(&mut self, area: Rect, mut state: impl FnMut(IVec2, Visibility) -> Visibility) {
        let mut changed = Rect::EMPTY;
        for at in area.intersect(self.tiles.bounds()).cells() {
            let new = state(at, self.tiles[at]);
            if std::mem::replace(&mut self.tiles[at], new) != new {
                changed = changed.union(Rect::cell(at));
            }
        }
        self.journal.record(changed);
    }

    /// Raises to at least `state` every tile whose middle is within `radius` tiles of `center`.
    pub fn reveal(&mut self, center: Vec2, radius: f32, state: Visibility) {
        let area = Rect::new((center - radius).floor().as_ivec2(), (center + radius).ceil().as_ivec2());
        self.edit(area, |at, old| if (at.as_vec2() + 0.5).distance(center) <= radius { old.max(state) } else { old });
    }

    /// What colours are multiplied by at the middle of a tile; alpha is how far the tile is known at all.
    ///
    /// Neighbours are averaged in, which rounds the steps of the grid. The ramps start above what a straight edge
    /// gives the tile beyond it, so unseen ground stays black.
    pub(crate) fn light(&self, tile: IVec2) -> Vec4 {
        let (mut known, mut in_sight) = (0, 0);
        for y in -1..=1 {
            for x in -1..=1 {
                let state = self.tiles.clamped(tile + ivec2(x, y));
                let weight = 4 >> (x.abs() + y.abs());
                known += if state != Visibility::Unseen { weight } else { 0 };
                in_sight += if state == Visibility::InSight { weight } else { 0 };
            }
        }
        let own = self.tiles.clamped(tile);
        let ramp =
            |sum: i32, from: f32, holds: bool| ((sum as f32 - from) / (16.0 - from)).max(if holds { 0.4 } else { 0.0 });
        let shade = EXPLORED_LIGHT.lerp(Vec4::ONE, ramp(in_sight, 0.0, own == Visibility::InSight));
        shade * ramp(known, 4.0, own != Visibility::Unseen)
    }

    /// [`light`](Self::light) between the middles of tiles, as the GPU's filter gives it.
    pub(crate) fn light_at(&self, point: Vec2) -> Vec4 {
        let tile = (point - 0.5).floor().as_ivec2();
        if self.is_all(Rect::new(tile - 1, tile + 3), Visibility::InSight) {
            return Vec4::ONE;
        }
        let within = point - 0.5 - tile.as_vec2();
        let row = |left: IVec2| self.light(left).lerp(self.light(left + IVec2::X), within.x);
        row(tile).lerp(row(tile + IVec2::Y), within.y)
    }

    pub(crate) fn is_all(&self, tiles: Rect, state: Visibility) -> bool {
        tiles.cells().all(|at| self.tiles.clamped(at) == state)
    }
}
