//! A tower sleeps until an enemy steps on a tile that its range touches.

use super::World;
use super::fighting::Striker;
use crate::sight::Sides;
use crate::sim::entities::{Body, Target};
use crate::sim::measure::{Length, Point};
use crate::sim::rules::{Kind, Rules};

/// More than a tile's diagonal: an enemy this far beyond the range is on no tile that it touches.
const FRINGE: Length = Length(Length::TILE.0 * 3 / 2);

impl World {
    pub(super) fn wake_towers(&mut self, intruder: &Body) {
        let side = self.state.side(intruder.owner);
        for &id in self.watch.over(intruder.at.tile()) {
            let is_enemy = self.state.side(self.state.buildings[id].facade.owner) != side;
            self.state.buildings[id].is_awake |= is_enemy;
        }
    }

    pub(super) fn let_towers_shoot(&mut self, rules: &Rules) {
        for slot in 0..self.state.buildings.slot_count() {
            let Some(id) = self.state.buildings.id_at(slot) else { continue };
            let tower = &self.state.buildings[id];
            let is_ready = tower.is_awake && tower.ready_at <= self.state.tick;
            let Some(attack) = rules[tower.facade.kind].basics.attack.as_ref().filter(|_| is_ready) else { continue };
            let (owner, at) = (tower.facade.owner, Point::center_of(tower.facade.plot));
            let striker = Striker { kind: Kind::Building(tower.facade.kind), owner, at };
            let side = self.state.side(owner);

            let can_hit = |aim: Point| attack.reaches(at, aim) && self.sight.sees(side, aim.tile());
            let nearest = self.crowd.nearest(at, attack.range, Sides::all_but(side), can_hit);
            if let Some(target) = nearest.and_then(|slot| self.state.units.id_at(slot)) {
                self.state.buildings[id].ready_at = self.state.tick + attack.reload;
                self.strike(rules, striker, Target::Unit(target), self.state.units[target].body.at);
            } else {
                let prowler = self.crowd.nearest(at, attack.range + FRINGE, Sides::all_but(side), |_| true);
                self.state.buildings[id].is_awake = prowler.is_some();
            }
        }
    }
}
