//! Training units, and sharing the workers among wood, gold and iron.

use glam::IVec2;

use super::Ai;
use super::survey::Turn;
use crate::map::{Access, Rect};
use crate::sight::Visibility;
use crate::sim::entities::{BuildingId, Stage, Task};
use crate::sim::knowledge::Knowledge;
use crate::sim::order::Action;
use crate::sim::rules::{UnitKind, UnitRules};
use crate::sim::stock::Resource;

/// How far from home it looks for deposits, in tiles.
const FARTHEST_DEPOSIT: i32 = 60;

impl Ai {
    pub(super) fn train_workers(&self, turn: &mut Turn) {
        if turn.workers.len() < turn.habits.workers
            && let Some((building, kinds)) = idle_trainers(turn, |kind| kind.gathers.is_some()).first()
        {
            train(turn, *building, kinds[0]);
        }
    }

    pub(super) fn train_soldiers(&mut self, turn: &mut Turn) {
        let rules = turn.known.rules();
        for (building, kinds) in idle_trainers(turn, is_soldier) {
            // The rules' own mix, and once in each round of it a kind that the mix leaves out.
            let extras = kinds.iter().filter(|kind| !rules.army.contains(kind));
            let mix = Vec::from_iter(rules.army.iter().filter(|kind| kinds.contains(kind)).chain(extras));
            let mut in_turn = mix.iter().cycle().skip(self.recruits as usize % mix.len()).take(mix.len());
            let is_affordable = |kind: &&&UnitKind| turn.budget.less(rules[***kind].basics.cost).is_some();
            if let Some(&&kind) = in_turn.find(is_affordable) {
                train(turn, building, kind);
                self.recruits = self.recruits.wrapping_add(1);
            }
        }
    }

    pub(super) fn employ_workers(&mut self, turn: &mut Turn) {
        let Some(home) = turn.home else { return };
        let gathers = |task: Task, resource| matches!(task, Task::Gather(gathered, _) if gathered == resource);
        let mut crews = Resource::ALL
            .map(|resource| turn.workers.iter().filter(|(_, unit)| gathers(unit.task, resource)).count() as u32);
        let (stock, known) = (turn.known.stock(), turn.known);
        // The less there is of something, and the fewer gather it, the more another pair of hands is worth.
        let plenty = |resource: Resource, crew: u32| {
            let share = if resource == Resource::Iron { 1 } else { 3 };
            (u64::from(crew) * 60 + u64::from(stock[resource]) + 30) / share
        };
        let mut idle =
            Vec::from_iter(turn.workers.iter().filter(|(_, unit)| unit.task == Task::Idle).map(|&(id, _)| id));

        let by_plenty = |crews: &[u32; 3]| {
            let mut order =
                Resource::ALL.map(|resource| (plenty(resource, crews[resource as usize]), resource as usize));
            order.sort_unstable();
            order
        };
        let [(least, _), _, (most, richest)] = by_plenty(&crews);
        if idle.is_empty() && most > least + 150 && known.tick().0 % 200 < turn.habits.think_every.0 {
            let is_spare =
                |unit: &crate::sim::Unit| gathers(unit.task, Resource::ALL[richest]) && unit.body.load.is_none();
            idle.extend(turn.take_worker(home, is_spare));
        }
        for worker in idle {
            let choices = by_plenty(&crews).map(|(_, place)| Resource::ALL[place]);
            let skip = self.dice.roll(0..=3) as usize;
            let found =
                choices.into_iter().find_map(|resource| Some((resource, deposit_near(&known, home, resource, skip)?)));
            let Some((resource, tile)) = found else { return };
            crews[resource as usize] += 1;
            turn.assign(vec![worker], Task::Gather(resource, tile));
        }
    }
}

pub(super) fn is_soldier(kind: &UnitRules) -> bool {
    kind.gathers.is_none() && kind.basics.attack.is_some()
}

/// Its buildings that have nothing to train, each with the kinds that it could and that are `wanted`.
fn idle_trainers(turn: &Turn, wanted: fn(&UnitRules) -> bool) -> Vec<(BuildingId, Vec<UnitKind>)> {
    let rules = turn.known.rules();
    let idle = turn.buildings.iter().filter(|(_, one)| one.facade.stage == Stage::Finished && one.training.is_empty());
    let able = idle.map(|&(id, one)| {
        (id, Vec::from_iter(rules[one.facade.kind].trains.iter().copied().filter(|&kind| wanted(&rules[kind]))))
    });
    able.filter(|(_, kinds)| !kinds.is_empty()).collect()
}

fn train(turn: &mut Turn, building: BuildingId, kind: UnitKind) {
    if turn.spend(turn.known.rules()[kind].basics.cost) {
        turn.actions.push(Action::Train { building, kind });
    }
}

/// One of the nearest known deposits that has open ground beside it: the nearest but `skip`, if there are so many.
fn deposit_near(known: &Knowledge, home: IVec2, resource: Resource, skip: usize) -> Option<IVec2> {
    let is_open = |tile| {
        known
            .map()
            .tiles()
            .get(tile)
            .is_some_and(|ground| ground.access != Access::Blocked || ground.object != known.scenery(tile).object)
    };
    let holds_it = |&tile: &IVec2| {
        known.visibility(tile) != Visibility::Unseen
            && Resource::in_object(known.scenery(tile).object) == Some(resource)
            && Rect::cell(tile).pad(1).cells().any(is_open)
    };
    let ring = |radius| Rect::cell(home).pad(radius).without(Rect::cell(home).pad(radius - 1)).flat_map(Rect::cells);
    let mut found = (1..=FARTHEST_DEPOSIT).flat_map(ring).filter(holds_it);
    let nearest = found.next()?;
    found
        .take(skip)
        .take_while(|tile| tile.chebyshev_distance(home) <= nearest.chebyshev_distance(home) + 2)
        .last()
        .or(Some(nearest))
}
