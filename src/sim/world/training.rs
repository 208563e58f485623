//! Buildings turn out the units that have been paid for.

use glam::IVec2;

use super::World;
use crate::sight::Side;
use crate::sim::entities::{PlayerId, Stage, Task};
use crate::sim::measure::{Length, Point};
use crate::sim::rules::{Rules, UnitKind};
use crate::sim::stock::Resource;

impl World {
    /// How many units each player's buildings have room for.
    pub(in crate::sim) fn room(&self) -> [u32; Side::ALL.len()] {
        let mut room = [0; Side::ALL.len()];
        for (_, building) in
            self.state.buildings.iter().filter(|(_, building)| building.facade.stage == Stage::Finished)
        {
            let room = &mut room[building.facade.owner.index()];
            *room = self.rules.most_units.min(*room + self.rules[building.facade.kind].houses);
        }
        room
    }

    pub(super) fn train(&mut self, rules: &Rules) {
        let room = self.room();
        for slot in 0..self.state.buildings.slot_count() {
            let Some(id) = self.state.buildings.id_at(slot) else { continue };
            let building = &mut self.state.buildings[id];
            let Some(&kind) = building.training.front() else { continue };
            let (owner, plot, rally, time) =
                (building.facade.owner, building.facade.plot, building.rally, rules[kind].basics.time);
            building.trained = time.0.min(building.trained.saturating_add(1));
            if building.trained < time.0 || self.population[owner.index()] >= room[owner.index()] {
                continue;
            }
            let door = Point(Point::center_of(plot).0 + IVec2::Y * Length::tiles(plot.size().y as i32).0);
            let Some(tile) = self.land.way_out(plot, rally.unwrap_or(door)) else { continue };
            building.training.pop_front();
            building.trained = 0;
            let task = rally.map_or(Task::Idle, |rally| self.first_task(rules, kind, owner, rally));
            self.spawn_unit(kind, owner, Point::middle_of(tile), task);
        }
    }

    fn first_task(&self, rules: &Rules, kind: UnitKind, owner: PlayerId, rally: Point) -> Task {
        let there = self.known_to(owner).and_then(|known| Resource::in_object(known.scenery(rally.tile()).object));
        // If it has been used up, the worker goes on to the nearest like it.
        let there = there.or(Resource::in_object(self.land.map.tiles().clamped(rally.tile()).object));
        match (rules[kind].gathers, there) {
            (Some(_), Some(resource)) => Task::Gather(resource, rally.tile()),
            (Some(_), None) => Task::Move(rally),
            (None, _) => Task::AttackMove(rally),
        }
    }
}
