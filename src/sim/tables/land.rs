//! The ground as it now is: its scenery, the buildings on it, and so where units can walk.

use std::sync::Arc;

use glam::IVec2;

use super::presence::Presence;
use crate::map::{Access, Grid, Map, Object, Overlay, Rect};
use crate::path::Walkable;
use crate::sight::{Elevation, Side, Sides};
use crate::sim::entities::BuildingId;
use crate::sim::measure::{Length, Point};
use crate::sim::rules::{BuildingRules, Rules};
use crate::sim::state::Scenery;

/// The most that the corners of a tile may differ for it to be walked on once its tree is felled.
const STEEPEST_CLEARING: Elevation = Elevation::tiles(1);

/// Why a building cannot cover a tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[expect(missing_docs, reason = "the messages say it all")]
pub enum Obstacle {
    #[error("off the map")]
    OffMap,
    #[error("not explored")]
    Unexplored,
    #[error("under water")]
    Water,
    #[error("too steep")]
    Slope,
    #[error("something is in the way")]
    Scenery,
    #[error("nothing may be built here")]
    Forbidden,
    #[error("on a road, which must stay open")]
    Road,
    #[error("already built on")]
    Building,
    #[error("an enemy is in the way")]
    Enemy,
}

impl Obstacle {
    /// What a tile of a map has against a building, before any game has changed it.
    pub fn on_map(map: &Map, rules: &Rules, building: &BuildingRules, tile: IVec2) -> Option<Self> {
        Self::of_ground(map, rules, building, tile, Scenery::of(map.tiles().clamped(tile)))
    }

    /// What the ground itself, with `scenery` on it, has against a building.
    pub(in crate::sim) fn of_ground(
        map: &Map,
        rules: &Rules,
        building: &BuildingRules,
        tile: IVec2,
        scenery: Scenery,
    ) -> Option<Self> {
        let Some(ground) = map.tiles().get(tile) else { return Some(Self::OffMap) };
        let is_slight = matches!(scenery.object, Object::None | Object::Bush | Object::Reeds | Object::Flowers);
        if is_wet(map, tile) {
            Some(Self::Water)
        } else if !is_slight {
            Some(Self::Scenery)
        } else if steepness(map, tile) > rules.steepest_plot {
            Some(Self::Slope)
        } else if building.paves && scenery.overlay == Overlay::Road {
            Some(Self::Building)
        } else {
            let reason = if ground.overlay == Overlay::Road { Self::Road } else { Self::Forbidden };
            (ground.access != Access::Open).then_some(reason)
        }
    }
}

#[derive(Clone)]
pub struct Land {
    /// As the game began.
    pub map: Arc<Map>,
    pub walkable: Walkable,
    scenery: Grid<Scenery>,
    /// A building's slot plus one.
    buildings: Grid<u32>,
    presence: Presence,
}

impl Land {
    /// `walkable` is the map's own.
    pub fn new(map: Arc<Map>, walkable: Walkable) -> Self {
        Self {
            walkable,
            scenery: Grid::from_fn(map.size(), |tile| Scenery::of(map.tiles()[tile])),
            buildings: Grid::zeroed(map.size()),
            presence: Presence::new(map.size()),
            map,
        }
    }

    /// Makes it as new, given every area where it is not.
    pub fn reset(&mut self, changed: &[Rect]) {
        for tile in changed.iter().flat_map(|area| area.cells()) {
            let first = self.map.tiles()[tile];
            (self.scenery[tile], self.buildings[tile]) = (Scenery::of(first), 0);
            self.walkable.set_open(Rect::cell(tile), first.access != Access::Blocked);
        }
        self.presence = Presence::new(self.map.size());
    }

    pub fn scenery(&self, tile: IVec2) -> Scenery {
        self.scenery.get(tile).unwrap_or_default()
    }

    pub fn set_scenery(&mut self, tile: IVec2, scenery: Scenery) {
        let was_tree = std::mem::replace(&mut self.scenery[tile], scenery).object.is_tree();
        if was_tree
            && !scenery.object.is_tree()
            && !is_wet(&self.map, tile)
            && steepness(&self.map, tile) <= STEEPEST_CLEARING
        {
            self.walkable.set_open(Rect::cell(tile), true);
        }
    }

    /// How high the scenery on a tile stands in the way of sight.
    pub fn scenery_height(&self, tile: IVec2) -> Elevation {
        Elevation::of_scenery(&self.map, tile, |at| self.scenery(at).object)
    }

    pub fn building_slot(&self, tile: IVec2) -> Option<u32> {
        self.buildings.get(tile)?.checked_sub(1)
    }

    /// Puts a building on a plot, or with `None` takes it off. Buildings stand only where units could walk.
    pub fn set_building(&mut self, plot: Rect, side: Side, building: Option<BuildingId>) {
        for tile in plot.cells() {
            self.buildings[tile] = building.map_or(0, |id| id.slot() + 1);
            self.presence.count(tile, side, if building.is_some() { 1 } else { -1 });
        }
        self.walkable.set_open(plot, building.is_none());
    }

    /// The slot of the nearest building within `range` that `suits`. Some that are not of `sides` may be offered too.
    pub fn nearest_building(
        &self,
        from: Point,
        range: Length,
        sides: Sides,
        suits: impl Fn(u32) -> bool,
    ) -> Option<u32> {
        self.presence.nearest(from, range, sides, |tile, nearest| {
            if let Some(slot) = self.building_slot(tile) {
                nearest.offer(slot, from.nearest_in(Rect::cell(tile)), || suits(slot));
            }
        })
    }

    /// The open tile that touches `area`, `suits`, and is nearest `from`.
    pub fn tile_beside(&self, area: Rect, from: Point, suits: impl Fn(IVec2) -> bool) -> Option<IVec2> {
        let around = area.pad(1).without(area).flat_map(Rect::cells);
        let open = around.filter(|&tile| self.walkable.is_open(tile) && suits(tile));
        open.min_by_key(|&tile| from.distance_squared(Point::middle_of(tile)))
    }

    /// An open tile as close round `area` as there is one, towards `from`.
    pub fn way_out(&self, area: Rect, from: Point) -> Option<IVec2> {
        (0..self.map.size().max_element() as i32).find_map(|margin| self.tile_beside(area.pad(margin), from, |_| true))
    }
}

fn is_wet(map: &Map, tile: IVec2) -> bool {
    let level = map.tiles()[tile].water.level().map(Elevation::nearest);
    level.is_some_and(|level| Elevation::corners(map, tile).iter().any(|&corner| corner < level))
}

fn steepness(map: &Map, tile: IVec2) -> Elevation {
    let mut corners = Elevation::corners(map, tile);
    corners.sort_unstable();
    Elevation(corners[3].0.saturating_sub(corners[0].0))
}
