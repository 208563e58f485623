//! Things appear, move and go only through these, which keep the state and the tables in step.

use std::collections::VecDeque;
use std::sync::Arc;

use glam::{IVec2, ivec2};

use super::World;
use crate::map::{Object, Rect};
use crate::sight::{Elevation, Eye, ViewerId};
use crate::sim::entities::{Activity, Body, Building, BuildingId, Facade, PlayerId, Stage, Task, Unit, UnitId};
use crate::sim::measure::{Point, Tick};
use crate::sim::rules::{BuildingKind, UnitKind};
use crate::sim::state::{Scenery, TileKey};

const UNIT_EYE_HEIGHT: Elevation = Elevation::tiles(1);

impl World {
    pub(super) fn fill_tables(&mut self) {
        for (key, scenery) in self.state.scenery.clone() {
            self.enter_scenery(key.tile(), scenery);
        }
        // A building that looked before all walls stood would explore what it never saw.
        let standing = self.state.buildings.iter().filter(|(_, building)| building.facade.stage != Stage::Planned);
        let standing = Vec::from_iter(standing.map(|(id, _)| id));
        standing.iter().for_each(|&id| self.set_standing(id, true));
        for id in standing {
            if self.state.buildings[id].facade.stage == Stage::Finished {
                self.set_watching(id, true);
            }
        }
        for id in Vec::from_iter(self.state.units.iter().map(|(id, _)| id)) {
            self.enter_unit(id);
        }
    }

    pub(in crate::sim) fn spawn_unit(&mut self, kind: UnitKind, owner: PlayerId, at: Point, task: Task) -> UnitId {
        let body = Body {
            kind,
            owner,
            at,
            step: IVec2::ZERO,
            facing: ivec2(1, 1),
            health: self.rules[kind].basics.health,
            activity: Activity::Standing,
            ready_at: Tick(0),
            load: None,
        };
        let id = self.state.units.insert(Unit {
            body,
            task,
            spot: None,
            alarm: None,
            queue: VecDeque::new(),
            target: None,
            walk: None,
            push: IVec2::ZERO,
            effort: 0,
        });
        self.enter_unit(id);
        self.wake_towers(&body);
        id
    }

    pub(super) fn move_unit(&mut self, id: UnitId, to: Point) {
        let body = &mut self.state.units[id].body;
        let from = std::mem::replace(&mut body.at, to);
        self.crowd.shift(id.slot(), to);
        if from.tile() != to.tile() {
            let body = *body;
            self.place_eye(id, &body);
            self.wake_towers(&body);
        }
    }

    pub(super) fn remove_unit(&mut self, id: UnitId) {
        self.population[self.state.units.remove(id).body.owner.index()] -= 1;
        self.crowd.remove(id.slot());
        self.sight.remove(unit_viewer(id));
    }

    pub(in crate::sim) fn plan_building(&mut self, kind: BuildingKind, owner: PlayerId, plot: Rect) -> BuildingId {
        self.state.buildings.insert(Building {
            facade: Facade { kind, owner, plot, stage: Stage::Planned, health: 1 },
            training: VecDeque::new(),
            trained: 0,
            rally: None,
            is_awake: false,
            ready_at: Tick(0),
        })
    }

    /// Turns a plan into a site: its plot is cleared and closed, and whoever stands there steps off.
    pub(in crate::sim) fn break_ground(&mut self, id: BuildingId) {
        let facade = &mut self.state.buildings[id].facade;
        facade.stage = Stage::Rising(0);
        let Facade { kind, plot, .. } = *facade;
        for tile in plot.cells() {
            self.change_scenery(tile, Scenery { object: Object::None, ..self.land.scenery(tile) });
        }
        if self.rules[kind].paves {
            return;
        }
        self.set_standing(id, true);
        for (slot, at) in Vec::from_iter(self.crowd.within(plot).map(|(slot, resident)| (slot, resident.at))) {
            if let Some((unit, tile)) = self.state.units.id_at(slot).zip(self.land.way_out(plot, at)) {
                self.move_unit(unit, Point::middle_of(tile));
            }
        }
        for unit in self.state.units.values_mut() {
            let Some(walk) = &mut unit.walk else { continue };
            let leg = Rect::cell(unit.body.at.tile()).union(Rect::cell(walk.corner()));
            walk.is_doubtful |= !leg.intersect(plot.pad(1)).is_empty();
        }
    }

    pub(in crate::sim) fn complete_building(&mut self, id: BuildingId) {
        let building = &mut self.state.buildings[id];
        building.facade.stage = Stage::Finished;
        building.is_awake = self.rules[building.facade.kind].basics.attack.is_some();
        self.set_watching(id, true);
    }

    pub(super) fn remove_building(&mut self, id: BuildingId) {
        let stage = self.state.buildings[id].facade.stage;
        if stage == Stage::Finished {
            self.set_watching(id, false);
        }
        if stage != Stage::Planned {
            self.set_standing(id, false);
        }
        self.state.buildings.remove(id);
    }

    pub(super) fn change_scenery(&mut self, tile: IVec2, scenery: Scenery) {
        let old = self.land.scenery(tile);
        if old != scenery {
            self.outdate(tile, old);
            self.state.scenery.insert(TileKey::of(tile), scenery);
            self.enter_scenery(tile, scenery);
        }
    }

    fn enter_scenery(&mut self, tile: IVec2, scenery: Scenery) {
        self.land.set_scenery(tile, scenery);
        // The trees round it may no longer be a forest.
        self.refresh_obstacles(Rect::cell(tile).pad(1));
    }

    fn enter_unit(&mut self, id: UnitId) {
        let body = self.state.units[id].body;
        self.population[body.owner.index()] += 1;
        self.crowd.add(id.slot(), self.state.side(body.owner), body.at);
        self.place_eye(id, &body);
    }

    fn place_eye(&mut self, id: UnitId, body: &Body) {
        let eye = Eye { tile: body.at.tile(), range: self.rules[body.kind].basics.sight, height: UNIT_EYE_HEIGHT };
        self.sight.place(unit_viewer(id), self.state.side(body.owner), eye);
    }

    fn set_standing(&mut self, id: BuildingId, stands: bool) {
        let Facade { kind, owner, plot, .. } = self.state.buildings[id].facade;
        if !self.rules[kind].paves {
            self.land.set_building(plot, self.state.side(owner), stands.then_some(id));
            self.refresh_obstacles(plot);
        }
    }

    fn set_watching(&mut self, id: BuildingId, watches: bool) {
        let Facade { kind, owner, plot, .. } = self.state.buildings[id].facade;
        let (rules, center, viewer) = (Arc::clone(&self.rules), Point::center_of(plot), ViewerId(id.slot() * 2 + 1));
        let building = &rules[kind];
        let range = building.basics.attack.as_ref().map(|attack| attack.range);
        if watches {
            self.sight.place(viewer, self.state.side(owner), building.eye(plot));
            if let Some(range) = range {
                self.watch.add(id, center, range);
            }
        } else {
            self.sight.remove(viewer);
            if let Some(range) = range {
                self.watch.remove(id, center, range);
            }
        }
    }

    pub(super) fn refresh_obstacles(&mut self, area: Rect) {
        let Self { land, state, rules, sight, .. } = self;
        sight.set_obstacles(area.intersect(land.map.bounds()).cells().map(|tile| {
            let building = land.building_slot(tile).and_then(|slot| state.buildings.id_at(slot));
            let wall = building.map(|id| &rules[state.buildings[id].facade.kind]).filter(|kind| kind.blocks_sight);
            (tile, land.scenery_height(tile).max(wall.map_or(Elevation(0), |wall| wall.height)))
        }));
    }
}

fn unit_viewer(id: UnitId) -> ViewerId {
    ViewerId(id.slot() * 2)
}
