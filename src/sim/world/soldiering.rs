//! How far each of a soldier's tasks lets it go after an enemy, and what it does about walls.

use super::World;
use super::acting::Intent;
use super::fighting::Quarry;
use crate::sim::entities::{Target, Task, UnitId};
use crate::sim::measure::{Length, Point, Ticks};
use crate::sim::order::MOST_QUEUED_TASKS;
use crate::sim::rules::Rules;

/// How far an idle soldier can be drawn from its post.
const TETHER: Length = Length::tiles(12);
/// Beyond that it finishes a fight, unless it goes this long without a blow.
const LULL: Ticks = Ticks::seconds(2);
/// A wall this near is what a soldier has been stopped by.
const WALL_IN_THE_WAY: Length = Length::tiles(3);

impl World {
    pub(super) fn guard(&mut self, rules: &Rules, id: UnitId) -> Intent {
        let unit = &mut self.state.units[id];
        let (at, post) = (unit.body.at, unit.spot.unwrap_or(unit.body.at));
        if !at.is_within(TETHER, post) && unit.body.ready_at + LULL < self.state.tick {
            unit.begin(Task::Move(post), None);
            return Intent::Stand;
        }
        let fight = self.fight_in_sight(rules, id);
        let unit = &mut self.state.units[id];
        unit.alarm.take_if(|_| fight.is_some());
        let goal = unit.alarm.or(unit.spot);
        let intent = fight.or_else(|| self.walk_to(rules, id, goal?).under_way());
        let unit = &mut self.state.units[id];
        // With nothing more to do where the shot came from, it has still to walk back.
        let is_away = intent.is_some() || unit.alarm.take().is_some();
        unit.spot = is_away.then_some(post);
        intent.unwrap_or(Intent::Stand)
    }

    pub(super) fn hold(&mut self, rules: &Rules, id: UnitId) -> Intent {
        let intent = self.engage(rules, id, Length(0), Quarry::NoBarriers);
        intent.filter(|intent| matches!(intent, Intent::Fight(_))).unwrap_or(Intent::Stand)
    }

    pub(super) fn advance(&mut self, rules: &Rules, id: UnitId, goal: Point) -> Option<Intent> {
        let spot = self.state.units[id].spot.unwrap_or(goal);
        let intent = self.fight_in_sight(rules, id).or_else(|| self.walk_to(rules, id, spot).under_way());
        intent.or_else(|| {
            let is_shut_out = !self.land.walkable.is_connected(self.state.units[id].body.at.tile(), goal.tile());
            is_shut_out.then(|| self.break_through(rules, id))?
        })
    }

    /// For a soldier that cannot get at its target.
    pub(super) fn besiege(&mut self, rules: &Rules, id: UnitId, target: Target) -> Option<Intent> {
        let known = self.known_to(self.state.units[id].body.owner)?;
        let is_there = match target {
            Target::Unit(unit) => known.unit(unit).is_some(),
            Target::Building(building) => {
                known.building(building).is_some() && self.state.buildings.get(building).is_some()
            }
        };
        is_there.then(|| self.break_through(rules, id))?
    }

    fn fight_in_sight(&mut self, rules: &Rules, id: UnitId) -> Option<Intent> {
        let sight = rules[self.state.units[id].body.kind].basics.sight;
        self.engage(rules, id, Length::tiles(sight.into()), Quarry::NoBarriers)
    }

    /// Attacks the nearest wall, and then takes its task up again.
    fn break_through(&mut self, rules: &Rules, id: UnitId) -> Option<Intent> {
        let body = self.state.units[id].body;
        let (attack, side) = (rules[body.kind].basics.attack.as_ref()?, self.state.side(body.owner));
        let wall =
            self.choose_target(rules, side, body.at, attack, WALL_IN_THE_WAY.max(attack.range), Quarry::Anything)?;
        let unit = &mut self.state.units[id];
        (unit.task != Task::Attack(wall) && unit.queue.len() < MOST_QUEUED_TASKS).then(|| {
            unit.queue.push_front((unit.task, None));
            unit.begin(Task::Attack(wall), None);
            Intent::Stand
        })
    }
}
