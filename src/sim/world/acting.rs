//! Each unit's turn: its task says what it wants, and the crowd round it says where it ends up.

use glam::IVec2;

use super::World;
use super::walking::Progress;
use crate::sim::entities::{Activity, Task, UnitId};
use crate::sim::measure::Point;
use crate::sim::rules::Rules;

/// What a unit does with one tick.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Intent {
    Stand,
    /// A step that others can slow but never stop, so that no bridge jams.
    March(IVec2),
    /// A step towards an enemy, which the ranks in front can stop.
    Charge(IVec2),
    Fight(Point),
    Work(Point),
}

impl World {
    pub(super) fn let_units_act(&mut self, rules: &Rules) {
        for slot in 0..self.state.units.slot_count() {
            let Some(id) = self.state.units.id_at(slot) else { continue };
            let intent = self.pursue_task(rules, id).unwrap_or_else(|| {
                self.state.units[id].finish_task();
                Intent::Stand
            });
            let step = self.step_in_crowd(rules, id, intent);
            let body = &mut self.state.units[id].body;
            let (activity, facing) = match intent {
                Intent::Stand => (Activity::Standing, IVec2::ZERO),
                Intent::March(wish) | Intent::Charge(wish) => (Activity::Walking, wish),
                Intent::Fight(at) => (Activity::Fighting, at.0 - body.at.0),
                Intent::Work(at) => (Activity::Working, at.0 - body.at.0),
            };
            (body.activity, body.step) = (activity, step);
            if facing != IVec2::ZERO {
                body.facing = facing;
            }
            if step != IVec2::ZERO {
                let to = Point(body.at.0 + step);
                self.move_unit(id, to);
            }
        }
    }

    /// `None` once the task is done, or cannot be.
    fn pursue_task(&mut self, rules: &Rules, id: UnitId) -> Option<Intent> {
        let unit = &self.state.units[id];
        let kind = &rules[unit.body.kind];
        match unit.task {
            Task::Idle if kind.gathers.is_some() => Some(Intent::Stand),
            Task::Idle => Some(self.guard(rules, id)),
            Task::Hold => Some(self.hold(rules, id)),
            Task::Move(goal) => self.walk_to(rules, id, unit.spot.unwrap_or(goal)).under_way(),
            Task::AttackMove(goal) => self.advance(rules, id, goal),
            Task::Attack(target) => self.hunt(rules, id, target).or_else(|| self.besiege(rules, id, target)),
            Task::Gather(resource, tile) => self.gather(rules, id, resource, tile),
            Task::Build(building) => self.build(rules, id, building),
            Task::Raid(step) => Some(self.raid(rules, id, step)),
        }
    }
}

impl Progress {
    pub(super) fn under_way(self) -> Option<Intent> {
        match self {
            Self::Going(intent) => Some(intent),
            Self::Arrived | Self::FellShort => None,
        }
    }
}
