//! The buildings and units that a map has standing ready.

use glam::IVec2;

use super::SetupError;
use crate::map::{Map, Placed, Rect};
use crate::sim::entities::{PlayerId, Task};
use crate::sim::measure::Point;
use crate::sim::rules::{BuildingKind, Kind, Rules};
use crate::sim::stock::Resource;
use crate::sim::world::World;

impl Rules {
    /// What a name in a map means.
    pub fn kind_named(&self, name: &str) -> Option<Kind> {
        self.unit_named(name).map(Kind::Unit).or(self.building_named(name).map(Kind::Building))
    }

    /// The tiles that something covers. What the rules do not know covers one.
    pub fn plot_of(&self, placed: &Placed) -> Rect {
        self.building_named(&placed.kind).map_or(Rect::cell(placed.tile), |kind| self[kind].plot(placed.tile))
    }

    /// How much a deposit of a map holds at first.
    pub fn amount_at(&self, map: &Map, tile: IVec2, resource: Resource) -> u32 {
        map.landmarks.amounts.get(tile).unwrap_or(self.deposits[resource])
    }

    /// Where the first building of a town stands.
    pub fn plot_at_start(&self, start: IVec2) -> Rect {
        let keep = &self[self.start.building];
        keep.plot(start.saturating_sub(IVec2::splat((keep.size / 2).into())))
    }
}

impl World {
    pub(super) fn stand(&mut self, kind: BuildingKind, owner: PlayerId, plot: Rect) {
        let id = self.plan_building(kind, owner, plot);
        self.break_ground(id);
        self.state.buildings[id].facade.health = self.rules[kind].basics.health;
        self.complete_building(id);
    }

    /// Those of seats that nobody has, and those whose ground is taken, are left out.
    pub(super) fn stand_placed(&mut self, rules: &Rules, towns: usize) -> Result<(), SetupError> {
        let map = self.map().clone();
        for placed in map.landmarks.placed.iter().filter(|placed| usize::from(placed.seat) < towns) {
            let (owner, plot) = (PlayerId(placed.seat), rules.plot_of(placed));
            match rules.kind_named(&placed.kind).ok_or_else(|| SetupError::UnknownKind(placed.kind.clone()))? {
                _ if plot.is_empty() || !plot.cells().all(|tile| self.land.walkable.is_open(tile)) => {}
                Kind::Unit(kind) => _ = self.spawn_unit(kind, owner, Point::middle_of(placed.tile), Task::Idle),
                Kind::Building(kind) if rules[kind].paves => {}
                Kind::Building(kind) => self.stand(kind, owner, plot),
            }
        }
        Ok(())
    }
}
