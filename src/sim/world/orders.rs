//! Checks each order against what its player owns and knows, and carries it out.

use glam::IVec2;

use super::World;
use crate::sim::entities::{Building, BuildingId, PlayerId, Stage, Task, UnitId};
use crate::sim::order::{Action, MOST_IN_TRAINING, Order};
use crate::sim::rules::{BuildingKind, Kind, Rules, UnitKind};
use crate::sim::stock::Stock;

impl World {
    /// `None` if the order was dropped, which leaves the world as it was.
    pub(super) fn carry_out(&mut self, rules: &Rules, order: &Order) -> Option<()> {
        let player = order.player;
        self.state.players.get(player.index()).filter(|seat| !seat.is_out && self.state.raiders() != Some(player))?;
        match order.action {
            Action::Assign { ref units, task, when } => {
                let units = self.own_units(player, units)?;
                self.assign(rules, player, units, task, when)?;
            }
            Action::Place { kind, corner, ref builders, when } => {
                let builders = self.own_units(player, builders)?;
                let plan = self.place(rules, player, kind, corner, &builders)?;
                self.assign(rules, player, builders, Task::Build(plan), when)?;
            }
            Action::Train { building, kind } => self.begin_training(rules, player, building, kind)?,
            Action::Untrain { building } => {
                let building = self.own_building(player, building)?;
                let kind = building.training.pop_back()?;
                if building.training.is_empty() {
                    building.trained = 0;
                }
                self.state.players[player.index()].stock.add(rules[kind].basics.cost);
            }
            Action::Rally { building, to } => {
                let to = self.land.map.bounds().contains(to.tile()).then_some(to)?;
                self.own_building(player, building)?.rally = Some(to);
            }
            Action::Demolish { building } => self.demolish(rules, player, building)?,
            Action::Resign => self.defeat(player),
        }
        Some(())
    }

    fn place(
        &mut self,
        rules: &Rules,
        player: PlayerId,
        kind: BuildingKind,
        corner: IVec2,
        builders: &[UnitId],
    ) -> Option<BuildingId> {
        builders.iter().find(|&&id| rules[self.state.units[id].body.kind].builds.contains(&kind))?;
        let is_clear =
            self.land.map.bounds().contains(corner) && self.known_to(player)?.obstacles(kind, corner).next().is_none();
        if !is_clear {
            return None;
        }
        self.pay(player, rules[kind].basics.cost)?;
        Some(self.plan_building(kind, player, rules[kind].plot(corner)))
    }

    fn begin_training(&mut self, rules: &Rules, player: PlayerId, id: BuildingId, kind: UnitKind) -> Option<()> {
        let Building { facade, training, .. } = self.own_building(player, id)?;
        let is_able = facade.stage == Stage::Finished && rules[facade.kind].trains.contains(&kind);
        if !is_able || training.len() >= MOST_IN_TRAINING {
            return None;
        }
        self.pay(player, rules[Kind::Unit(kind)].cost)?;
        self.state.buildings[id].training.push_back(kind);
        Some(())
    }

    fn demolish(&mut self, rules: &Rules, player: PlayerId, id: BuildingId) -> Option<()> {
        let facade = &mut self.own_building(player, id).filter(|building| building.facade.health > 0)?.facade;
        let (stage, basics) = (facade.stage, &rules[facade.kind].basics);
        // So far below zero that no builder saves it in this tick.
        facade.health = i32::MIN;
        match stage {
            Stage::Planned => self.give_up(rules, id),
            Stage::Rising(done) => {
                let unspent = basics.cost.share(basics.time.0.saturating_sub(done), basics.time.0);
                self.state.players[player.index()].stock.add(unspent);
            }
            Stage::Finished => {}
        }
        Some(())
    }

    fn pay(&mut self, player: PlayerId, cost: Stock) -> Option<()> {
        let stock = &mut self.state.players[player.index()].stock;
        stock.less(cost).map(|left| *stock = left)
    }

    /// Those still alive, each once, unless one is another player's.
    fn own_units(&self, player: PlayerId, units: &[UnitId]) -> Option<Vec<UnitId>> {
        let mut alive = Vec::from_iter(units.iter().copied().filter(|&id| self.state.units.get(id).is_some()));
        alive.sort_unstable();
        alive.dedup();
        alive.iter().all(|&id| self.state.units[id].body.owner == player).then_some(alive)
    }

    fn own_building(&mut self, player: PlayerId, id: BuildingId) -> Option<&mut Building> {
        self.state.buildings.get_mut(id).filter(|building| building.facade.owner == player)
    }
}
