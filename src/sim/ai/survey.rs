//! What the AI has to work with in one turn of thought.

use glam::IVec2;

use super::strength::Habits;
use crate::sim::entities::{Building, BuildingId, Stage, Task, Unit, UnitId};
use crate::sim::knowledge::Knowledge;
use crate::sim::measure::Point;
use crate::sim::order::{Action, When};
use crate::sim::rules::BuildingRules;
use crate::sim::stock::{Resource, Stock};

pub(super) struct Turn<'a> {
    pub known: Knowledge<'a>,
    pub habits: Habits,
    /// Those given a task in this turn are taken off the list.
    pub workers: Vec<(UnitId, &'a Unit)>,
    pub soldiers: Vec<(UnitId, &'a Unit)>,
    pub buildings: Vec<(BuildingId, &'a Building)>,
    /// The middle of its keep.
    pub home: Option<IVec2>,
    pub actions: Vec<Action>,
    /// What is neither spent nor being saved up.
    pub budget: Stock,
}

impl<'a> Turn<'a> {
    pub fn survey(known: &Knowledge<'a>, habits: Habits) -> Self {
        let rules = known.rules();
        let (workers, soldiers) = known.own_units().partition(|(_, unit)| rules[unit.body.kind].gathers.is_some());
        let buildings = Vec::from_iter(known.own_buildings());
        let keep = buildings.iter().find(|(_, building)| rules[building.facade.kind].vital);
        let home = keep.map(|(_, keep)| Point::center_of(keep.facade.plot).tile());
        Self { known: *known, habits, workers, soldiers, buildings, home, actions: Vec::new(), budget: known.stock() }
    }

    /// Whether it can be paid for now. If not, what there is towards it is kept from all that comes later in the turn.
    pub fn spend(&mut self, cost: Stock) -> bool {
        let is_enough = self.budget.less(cost).is_some();
        for resource in Resource::ALL {
            self.budget[resource] = self.budget[resource].saturating_sub(cost[resource]);
        }
        is_enough
    }

    pub fn assign(&mut self, units: Vec<UnitId>, task: Task) {
        if !units.is_empty() {
            self.actions.push(Action::Assign { units, task, when: When::Now });
        }
    }

    /// Its buildings of some sort, planned ones too.
    pub fn count(&self, is_sort: impl Fn(&BuildingRules) -> bool) -> usize {
        self.buildings.iter().filter(|(_, building)| is_sort(&self.known.rules()[building.facade.kind])).count()
    }

    pub fn unfinished(&self) -> impl Iterator<Item = (BuildingId, &'a Building)> {
        self.buildings.iter().copied().filter(|(_, building)| building.facade.stage != Stage::Finished)
    }

    /// Takes the worker nearest a tile that suits, from those that are not building.
    pub fn take_worker(&mut self, near: IVec2, suits: impl Fn(&Unit) -> bool) -> Option<UnitId> {
        let free = self
            .workers
            .iter()
            .enumerate()
            .filter(|(_, (_, unit))| !matches!(unit.task, Task::Build(_)) && suits(unit));
        let (place, _) = free.min_by_key(|(_, (_, unit))| unit.body.at.tile().distance_squared(near))?;
        Some(self.workers.remove(place).0)
    }
}
