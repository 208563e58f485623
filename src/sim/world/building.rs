//! Workers raise and repair buildings, and lay roads.

use super::World;
use super::acting::Intent;
use super::walking::Progress;
use crate::map::Overlay;
use crate::sim::entities::{BuildingId, Facade, Stage, UnitId};
use crate::sim::measure::Point;
use crate::sim::rules::Rules;
use crate::sim::state::Scenery;

/// Repairs are free, and this many times slower than building.
const REPAIR_SLOWNESS: i64 = 3;

impl World {
    pub(super) fn build(&mut self, rules: &Rules, id: UnitId, building: BuildingId) -> Option<Intent> {
        let facade = self.state.buildings.get(building)?.facade;
        let basics = &rules[facade.kind].basics;
        if facade.stage == Stage::Finished && facade.health >= basics.health {
            return None;
        }
        match self.walk_up_to(rules, id, facade.plot) {
            Progress::Arrived => {}
            progress => return progress.under_way(),
        }
        // The share of its health that the `nth` tick of work adds, so that whole numbers add up to all of it.
        let gain = |nth: u32, ticks: i64| {
            let by = |done: i64| i64::from(basics.health) * done / ticks;
            (by(i64::from(nth) + 1) - by(nth.into())) as i32
        };
        let (stage, gain) = match facade.stage {
            Stage::Planned if self.is_taken(&facade) => {
                self.give_up(rules, building);
                return None;
            }
            Stage::Planned => {
                self.break_ground(building);
                (Stage::Rising(0), 0)
            }
            Stage::Rising(done) => (Stage::Rising(done.saturating_add(1)), gain(done, basics.time.0.into())),
            Stage::Finished => (Stage::Finished, gain(self.state.tick.0, i64::from(basics.time.0) * REPAIR_SLOWNESS)),
        };
        self.state.buildings[building].facade =
            Facade { stage, health: (facade.health + gain).min(basics.health), ..facade };
        if matches!(stage, Stage::Rising(done) if done >= basics.time.0) {
            self.finish(rules, building, &facade);
        }
        Some(Intent::Work(Point::center_of(facade.plot)))
    }

    /// Takes a plan away, and pays it back.
    pub(super) fn give_up(&mut self, rules: &Rules, plan: BuildingId) {
        let facade = self.state.buildings[plan].facade;
        self.state.players[facade.owner.index()].stock.add(rules[facade.kind].basics.cost);
        self.remove_building(plan);
    }

    /// The plan was made from what its owner knew. This is the truth.
    fn is_taken(&self, plan: &Facade) -> bool {
        let side = self.state.side(plan.owner);
        plan.plot.cells().any(|tile| !self.land.walkable.is_open(tile))
            || self.crowd.within(plan.plot).any(|(_, resident)| resident.side != side)
    }

    fn finish(&mut self, rules: &Rules, id: BuildingId, facade: &Facade) {
        if !rules[facade.kind].paves {
            return self.complete_building(id);
        }
        self.remove_building(id);
        for tile in facade.plot.cells() {
            self.change_scenery(tile, Scenery { overlay: Overlay::Road, ..self.land.scenery(tile) });
        }
    }
}
