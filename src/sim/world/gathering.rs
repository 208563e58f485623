//! A worker's round: to the deposit, work, to the nearest store, and back.

use glam::IVec2;

use super::World;
use super::acting::Intent;
use super::walking::Progress;
use crate::map::{Object, Rect};
use crate::sight::Visibility;
use crate::sim::entities::{Body, Stage, Task, UnitId};
use crate::sim::measure::Point;
use crate::sim::rules::Rules;
use crate::sim::state::{Scenery, TileKey};
use crate::sim::stock::Resource;

/// How many tiles a worker looks over for another deposit: about 25 in each direction.
const TILES_SEARCHED: usize = 2000;

impl World {
    pub(super) fn gather(&mut self, rules: &Rules, id: UnitId, resource: Resource, tile: IVec2) -> Option<Intent> {
        let body = self.state.units[id].body;
        let gathering = rules[body.kind].gathers?;
        if let Some((carried, _)) = body.load {
            let intent = self.deliver(rules, id, &body)?;
            // With other tasks waiting, one load is enough.
            let unit = &self.state.units[id];
            return (unit.body.load.is_some() || carried != resource || unit.queue.is_empty()).then_some(intent);
        }
        match self.walk_up_to(rules, id, Rect::cell(tile)) {
            Progress::Going(intent) => return Some(intent),
            Progress::Arrived if Resource::in_object(self.land.scenery(tile).object) == Some(resource) => {}
            Progress::Arrived | Progress::FellShort => {
                let next = self.nearest_deposit(&body, resource)?;
                self.state.units[id].begin(Task::Gather(resource, next), None);
                return Some(Intent::Stand);
            }
        }
        let unit = &mut self.state.units[id];
        unit.effort += 1;
        if unit.effort >= gathering.time.0 {
            let taken = self.state.taken.entry(TileKey::of(tile)).or_default();
            let whole = rules.amount_at(&self.land.map, tile, resource);
            let amount = whole.saturating_sub(*taken).min(gathering.load.into());
            *taken += amount;
            (unit.effort, unit.body.load) = (0, Some((resource, amount as u16)));
            if *taken >= whole {
                self.state.taken.remove(&TileKey::of(tile));
                self.change_scenery(tile, Scenery { object: Object::None, ..self.land.scenery(tile) });
            }
        }
        Some(Intent::Work(Point::middle_of(tile)))
    }

    fn deliver(&mut self, rules: &Rules, id: UnitId, body: &Body) -> Option<Intent> {
        let facades = self.state.buildings.iter().map(|(_, building)| &building.facade);
        let stores =
            facades.filter(|one| one.owner == body.owner && one.stage == Stage::Finished && rules[one.kind].stores);
        // It keeps to the store that it set out for, though a detour may take it nearer another.
        let bound_for = self.state.units[id].walk.as_ref().map(|walk| walk.goal);
        let store = stores.map(|store| store.plot).min_by_key(|&plot| {
            let is_cut_off = || {
                self.land
                    .tile_beside(plot, body.at, |tile| self.land.walkable.is_connected(body.at.tile(), tile))
                    .is_none()
            };
            let rank = bound_for.map_or_else(is_cut_off, |goal| !plot.pad(1).contains(goal));
            (rank, body.at.distance_squared(body.at.nearest_in(plot)))
        })?;
        match self.walk_up_to(rules, id, store) {
            Progress::Arrived => {
                let unit = &mut self.state.units[id];
                let (resource, amount) = unit.body.load.take()?;
                let stock = &mut self.state.players[body.owner.index()].stock[resource];
                *stock = stock.saturating_add(amount.into());
                Some(Intent::Stand)
            }
            progress => progress.under_way(),
        }
    }

    fn nearest_deposit(&mut self, worker: &Body, resource: Resource) -> Option<IVec2> {
        let side = self.state.side(worker.owner);
        let holds_it = |&tile: &IVec2| {
            self.sight.visibility(side, tile) != Visibility::Unseen
                && Resource::in_object(
                    self.state.scenery_known_to(side, tile).unwrap_or(self.land.scenery(tile)).object,
                ) == Some(resource)
        };
        let places = self.router.searcher.outward(&self.land.walkable, worker.at.tile()).take(TILES_SEARCHED);
        places
            .flat_map(|tile| [tile, tile + IVec2::X, tile + IVec2::Y, tile - IVec2::X, tile - IVec2::Y])
            .find(holds_it)
    }
}
