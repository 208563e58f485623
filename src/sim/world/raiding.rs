//! Tower defence: waves come in at the start of the map's route and follow it to the keep.

use super::World;
use super::acting::Intent;
use super::fighting::Quarry;
use super::walking::Progress;
use crate::map::Rect;
use crate::sim::entities::{Task, UnitId};
use crate::sim::measure::{Length, Point, Ticks};
use crate::sim::rules::Rules;

const BETWEEN_RAIDERS: Ticks = Ticks(12);
/// Raiders leave the road only for what is this near, or in range.
const LEASH: Length = Length::tiles(2);
const ROUTE_STEPS_AHEAD: u32 = 3;

impl World {
    pub(super) fn send_raiders(&mut self, rules: &Rules) {
        let (raid, now) = (self.state.raid, self.state.tick);
        let Some(owner) = self.state.raiders().filter(|_| raid.next_at <= now) else { return };
        let Some(wave) = rules.defence.waves.get(raid.waves_sent as usize) else { return };
        let gate = self.land.map.landmarks.route.first().copied().unwrap_or_default();
        let gate = Some(gate)
            .filter(|&gate| self.land.walkable.is_open(gate))
            .or_else(|| self.land.way_out(Rect::cell(gate), Point::middle_of(gate)));
        if let Some((&kind, gate)) = wave.get(raid.raiders_sent as usize).zip(gate) {
            self.spawn_unit(kind, owner, Point::middle_of(gate), Task::Raid(0));
        }
        let raid = &mut self.state.raid;
        raid.raiders_sent = raid.raiders_sent.saturating_add(1);
        raid.next_at = now + BETWEEN_RAIDERS;
        if raid.raiders_sent as usize >= wave.len() {
            (raid.waves_sent, raid.raiders_sent, raid.next_at) =
                (raid.waves_sent + 1, 0, now + rules.defence.between_waves);
        }
    }

    pub(super) fn raid(&mut self, rules: &Rules, id: UnitId, step: u32) -> Intent {
        if let Some(intent) = self.engage(rules, id, LEASH, Quarry::Anything) {
            return intent;
        }
        let at = self.state.units[id].body.at;
        let Some(&tile) = self.land.map.landmarks.route.get(step as usize) else {
            let plots = self.state.buildings.iter().map(|(_, building)| building.facade);
            let keeps = plots.filter(|facade| facade.is_vital(rules)).map(|facade| facade.plot);
            let keep = keeps.min_by_key(|&plot| at.distance_squared(at.nearest_in(plot)));
            return keep.and_then(|plot| self.walk_up_to(rules, id, plot).under_way()).unwrap_or(Intent::Stand);
        };
        let progress = self.walk_to(rules, id, Point::middle_of(tile));
        if !matches!(progress, Progress::Going(_)) || at.is_within(Length::tiles(2), Point::middle_of(tile)) {
            self.state.units[id].task = Task::Raid(step + ROUTE_STEPS_AHEAD);
        }
        progress.under_way().unwrap_or(Intent::Stand)
    }
}
