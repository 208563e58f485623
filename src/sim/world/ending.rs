//! Deaths, defeat and victory.
//!
//! The dead are removed only when everyone has had their turn, so that acting first in a tick is no advantage.

use super::World;
use super::memory::sees_any;
use crate::map::Rect;
use crate::sight::{Side, Sides};
use crate::sim::entities::{Activity, Event, Facade, PlayerId, Stage};
use crate::sim::rules::Rules;
use crate::sim::state::{Mode, Outcome};

impl Facade {
    /// Whether it keeps its owner in the game.
    pub fn is_vital(&self, rules: &Rules) -> bool {
        self.stage == Stage::Finished && rules[self.kind].vital
    }
}

impl World {
    pub(super) fn remove_the_dead(&mut self, rules: &Rules) {
        let dead = Vec::from_iter(
            self.state.units.iter().filter(|(_, unit)| unit.body.health <= 0).map(|(id, unit)| (id, unit.body)),
        );
        for (id, body) in dead {
            self.announce(Event::Died(body), body.owner, Rect::cell(body.at.tile()));
            self.remove_unit(id);
            if self.state.raiders() == Some(body.owner) {
                self.state.players.iter_mut().for_each(|player| player.stock.add(rules.defence.bounty));
            }
        }
        let facades = self.state.buildings.iter().map(|(id, building)| (id, building.facade));
        for (id, facade) in Vec::from_iter(facades.filter(|(_, facade)| facade.health <= 0)) {
            if facade.stage != Stage::Planned {
                self.announce(Event::Fell(facade), facade.owner, facade.plot);
            }
            let stock = &mut self.state.players[facade.owner.index()].stock;
            self.state.buildings[id].training.iter().for_each(|&kind| stock.add(rules[kind].basics.cost));
            self.remove_building(id);
        }
    }

    pub(super) fn judge(&mut self, rules: &Rules) {
        let mut has_keep = [false; Side::ALL.len()];
        for (_, building) in self.state.buildings.iter() {
            has_keep[building.facade.owner.index()] |= building.facade.is_vital(rules);
        }
        for player in self.state.player_ids() {
            let has_units = self.population[player.index()] > 0;
            let holds_on = if self.state.raiders() == Some(player) {
                has_units || (self.state.raid.waves_sent as usize) < rules.defence.waves.len()
            } else if matches!(self.state.mode, Mode::Battle { .. }) {
                has_units
            } else {
                has_keep[player.index()]
            };
            if !holds_on && !self.state.players[player.index()].is_out {
                self.defeat(player);
                self.remove_the_dead(rules);
            }
        }
        let mut left = self.state.players.iter().filter(|player| !player.is_out).map(|player| player.side);
        self.state.outcome = match left.next() {
            None => Some(Outcome::Drawn),
            Some(side) => left.all(|other| other == side).then_some(Outcome::Won(side)),
        };
        if self.state.outcome.is_some() {
            self.state.missiles.clear();
            self.state.units.values_mut().for_each(|unit| unit.body.activity = Activity::Standing);
        }
    }

    /// All that the player has is doomed.
    pub(super) fn defeat(&mut self, player: PlayerId) {
        if !std::mem::replace(&mut self.state.players[player.index()].is_out, true) {
            self.state
                .units
                .values_mut()
                .filter(|unit| unit.body.owner == player)
                .for_each(|unit| unit.body.health = 0);
            let buildings = self.state.buildings.values_mut().filter(|building| building.facade.owner == player);
            buildings.for_each(|building| building.facade.health = 0);
        }
    }

    fn announce(&mut self, event: Event, owner: PlayerId, place: Rect) {
        let is_witness = |&side: &Side| side == self.state.side(owner) || sees_any(&self.sight, side, place);
        let witnesses = Sides::from_iter(self.state.sides().filter(is_witness));
        self.events.push((event, witnesses));
    }
}
