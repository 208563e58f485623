//! Choosing whom to fight, closing in, and the blows and missiles that follow.

use glam::IVec2;

use super::World;
use super::acting::Intent;
use super::memory::sees_any;
use super::walking::Progress;
use crate::sight::{Side, Sides};
use crate::sim::entities::{Building, Missile, PlayerId, Target, Task, UnitId};
use crate::sim::measure::{Length, Point, Ticks};
use crate::sim::rules::{Attack, Kind, Rules};

/// A unit looks round once in this many ticks.
const GLANCE_PERIOD: u32 = 8;
const EARSHOT: Length = Length::tiles(12);

/// What a unit will attack unasked.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Quarry {
    Anything,
    NoBarriers,
}

/// Who strikes.
#[derive(Clone, Copy)]
pub(super) struct Striker {
    pub kind: Kind,
    pub owner: PlayerId,
    pub at: Point,
}

impl Attack {
    /// Whether something at `target` can be hit from `from`, if it is in sight.
    pub fn reaches(&self, from: Point, target: Point) -> bool {
        (self.least_range.squared()..=self.range.squared()).contains(&from.distance_squared(target))
    }
}

impl World {
    /// Fights what is within `leash`. `None` if there is nothing.
    pub(super) fn engage(&mut self, rules: &Rules, id: UnitId, leash: Length, quarry: Quarry) -> Option<Intent> {
        let unit = &self.state.units[id];
        let (attack, at) = (rules[unit.body.kind].basics.attack.as_ref()?, unit.body.at);
        let is_glancing = self.state.tick.is_turn(id.slot(), GLANCE_PERIOD);
        if unit.target.is_none() && !is_glancing {
            return None;
        }
        let (side, old) = (self.state.side(unit.body.owner), unit.target);
        let aim = old.and_then(|target| self.aim_at(side, at, target));
        let is_settled = matches!(old, Some(Target::Unit(_))) && aim.is_some_and(|aim| attack.reaches(at, aim));
        let target = if aim.is_none() || is_glancing && !is_settled {
            self.choose_target(rules, side, at, attack, leash.max(attack.range), quarry)
        } else {
            old
        };
        let unit = &mut self.state.units[id];
        unit.target = target;
        if target.is_none() && old.is_some() {
            unit.walk = None;
        }
        self.hunt(rules, id, target?)
    }

    /// `None` once the target is dead, lost from sight or beyond reach.
    pub(super) fn hunt(&mut self, rules: &Rules, id: UnitId, target: Target) -> Option<Intent> {
        let body = self.state.units[id].body;
        let (attack, side) = (rules[body.kind].basics.attack.as_ref()?, self.state.side(body.owner));
        let aim = self.aim_at(side, body.at, target);
        if let Some(aim) = aim.filter(|&aim| attack.reaches(body.at, aim)) {
            let unit = &mut self.state.units[id];
            unit.walk = None;
            if body.ready_at <= self.state.tick {
                unit.body.ready_at = self.state.tick + attack.reload;
                self.strike(
                    rules,
                    Striker { kind: Kind::Unit(body.kind), owner: body.owner, at: body.at },
                    target,
                    aim,
                );
            }
            return Some(Intent::Fight(aim));
        }
        if let Some(aim) = aim.filter(|&aim| body.at.is_within(attack.least_range, aim)) {
            self.state.units[id].walk = None;
            return Some(Intent::Charge(-body.at.step_towards(aim, rules[body.kind].stride)));
        }
        let progress = match target {
            Target::Unit(_) => self.walk_to(rules, id, aim?),
            Target::Building(building) => {
                self.walk_up_to(rules, id, self.state.memories[side.index()].buildings.get(&building)?.plot)
            }
        };
        match progress {
            Progress::Going(Intent::March(step))
                if aim.is_some_and(|aim| body.at.is_within(attack.range + Length::tiles(2), aim)) =>
            {
                Some(Intent::Charge(step))
            }
            progress => progress.under_way(),
        }
    }

    /// The point that range is measured to, if the target is alive and `side` sees it.
    fn aim_at(&self, side: Side, from: Point, target: Target) -> Option<Point> {
        match target {
            Target::Unit(id) => Some(self.state.units.get(id)?.body.at).filter(|at| self.sight.sees(side, at.tile())),
            Target::Building(id) => {
                let plot = self.state.buildings.get(id)?.facade.plot;
                sees_any(&self.sight, side, plot).then(|| from.nearest_in(plot))
            }
        }
    }

    /// The nearest enemy unit, or else building, that can be hit from here or walked straight at.
    pub(super) fn choose_target(
        &self,
        rules: &Rules,
        side: Side,
        at: Point,
        attack: &Attack,
        leash: Length,
        quarry: Quarry,
    ) -> Option<Target> {
        let (enemies, ground) = (Sides::all_but(side), &self.land.walkable);
        let is_worth = |aim: Point, approach: &dyn Fn() -> Option<IVec2>| {
            attack.reaches(at, aim)
                || !at.is_within(attack.least_range, aim)
                    && approach().is_some_and(|tile| ground.is_clear(at.tile(), tile))
        };
        let suits = |aim: Point| self.sight.sees(side, aim.tile()) && is_worth(aim, &|| Some(aim.tile()));
        if let Some(slot) = self.crowd.nearest(at, leash, enemies, suits) {
            return self.state.units.id_at(slot).map(Target::Unit);
        }
        let suits = |slot| {
            let Some(id) = self.state.buildings.id_at(slot) else { return false };
            let facade = &self.state.buildings[id].facade;
            let approach = || self.land.tile_beside(facade.plot, at, |tile| ground.is_clear(at.tile(), tile));
            enemies.contains(self.state.side(facade.owner))
                && (quarry == Quarry::Anything || !rules[facade.kind].barrier)
                && self.aim_at(side, at, Target::Building(id)).is_some_and(|aim| is_worth(aim, &approach))
        };
        self.state.buildings.id_at(self.land.nearest_building(at, leash, enemies, suits)?).map(Target::Building)
    }

    pub(super) fn strike(&mut self, rules: &Rules, striker: Striker, target: Target, aim: Point) {
        let Some(attack) = &rules[striker.kind].attack else { return };
        let Some(missile) = &attack.missile else { return self.hurt(rules, attack, striker.at, target) };
        let (Striker { kind: thrower, owner, at: from }, thrown_at) = (striker, self.state.tick);
        let lands_at = thrown_at + Ticks((from.distance(aim).0 / missile.stride.0).max(1) as u32);
        self.state.missiles.push(Missile { thrower, owner, from, to: aim, thrown_at, lands_at, target });
    }

    pub(super) fn land_missiles(&mut self, rules: &Rules) {
        let mut missiles = std::mem::take(&mut self.state.missiles);
        missiles.retain_mut(|missile| {
            let Some(attack) = &rules[missile.thrower].attack else { return false };
            let splash = attack.missile.as_ref().map_or(Length(0), |missile| missile.splash);
            if let (Target::Unit(id), Length(0)) = (missile.target, splash) {
                missile.to = self.state.units.get(id).map_or(missile.to, |unit| unit.body.at);
            }
            if missile.lands_at > self.state.tick {
                return true;
            }
            if splash == Length(0) || matches!(missile.target, Target::Building(_)) {
                self.hurt(rules, attack, missile.from, missile.target);
            }
            if splash > Length(0) {
                let (side, near) = (self.state.side(missile.owner), self.crowd.within(missile.to.tiles_within(splash)));
                let hit =
                    near.filter(|(_, resident)| resident.side != side && missile.to.is_within(splash, resident.at));
                let hit = Vec::from_iter(hit.filter_map(|(slot, _)| self.state.units.id_at(slot)));
                hit.into_iter().for_each(|id| self.hurt(rules, attack, missile.from, Target::Unit(id)));
            }
            false
        });
        self.state.missiles = missiles;
    }

    /// Idle soldiers come to the aid of their own buildings and workers, and then go back. Other soldiers can look after themselves.
    fn call_for_help(&mut self, rules: &Rules, from: Point, target: Target) -> Option<()> {
        let (owner, at) = match target {
            Target::Unit(id) => self
                .state
                .units
                .get(id)
                .map(|unit| &unit.body)
                .filter(|body| rules[body.kind].gathers.is_some())
                .map(|body| (body.owner, body.at))?,
            Target::Building(id) => {
                self.state.buildings.get(id).map(|one| (one.facade.owner, Point::center_of(one.facade.plot)))?
            }
        };
        for (slot, _) in self.crowd.within(at.tiles_within(EARSHOT)).filter(|(_, near)| near.at.is_within(EARSHOT, at))
        {
            let id = self.state.units.id_at(slot)?;
            let unit = &mut self.state.units[id];
            if unit.body.owner == owner && unit.is_idle() && rules[unit.body.kind].gathers.is_none() {
                unit.queue.push_front((Task::AttackMove(unit.spot.unwrap_or(unit.body.at)), None));
                unit.begin(Task::AttackMove(from), None);
            }
        }
        Some(())
    }

    fn hurt(&mut self, rules: &Rules, attack: &Attack, from: Point, target: Target) {
        self.call_for_help(rules, from, target);
        let victim = match target {
            Target::Unit(id) => self.state.units.get_mut(id).map(|unit| {
                unit.alarm = unit.is_idle().then_some(from);
                self.blows.push((unit.body.owner, unit.body.at));
                (Kind::Unit(unit.body.kind), &mut unit.body.health)
            }),
            Target::Building(id) => self.state.buildings.get_mut(id).map(|Building { facade, .. }| {
                self.blows.push((facade.owner, Point::center_of(facade.plot)));
                (Kind::Building(facade.kind), &mut facade.health)
            }),
        };
        let Some((kind, health)) = victim else { return };
        let share = attack.percent_against.iter().find(|(other, _)| *other == kind).map_or(100, |&(_, share)| share);
        let luck = 100 + self.state.dice.roll(-rules.damage_spread_percent..=rules.damage_spread_percent);
        let damage = (i64::from(attack.damage) * i64::from(share * luck) + 5_000) / 10_000;
        *health = health.saturating_sub((damage as i32 - rules[kind].armour).max(1));
    }
}
