//! Gives a task to a group. Those sent to a place each get a tile of their own, and keep their places in the group.

use glam::IVec2;

use super::World;
use crate::sim::entities::{PlayerId, Target, Task, UnitId};
use crate::sim::measure::Point;
use crate::sim::order::{MOST_QUEUED_TASKS, When};
use crate::sim::rules::{Rules, UnitRules};
use crate::sim::stock::Resource;

struct Member {
    id: UnitId,
    at: IVec2,
}

impl World {
    /// `None` if the task makes no sense to the player, by what the player knows.
    pub(super) fn assign(
        &mut self,
        rules: &Rules,
        player: PlayerId,
        units: Vec<UnitId>,
        task: Task,
        when: When,
    ) -> Option<()> {
        let known = self.known_to(player)?;
        let is_able: &dyn Fn(&UnitRules) -> bool = match task {
            Task::Idle | Task::Hold => &|_| true,
            Task::Move(goal) | Task::AttackMove(goal) => {
                return self.land.map.bounds().contains(goal.tile()).then(|| self.send(units, goal, task, when));
            }
            Task::Attack(target) => {
                let owner = match target {
                    Target::Unit(id) => known.unit(id)?.owner,
                    Target::Building(id) => known.building(id)?.owner,
                };
                known.is_enemy(owner).then_some(&|kind: &UnitRules| kind.basics.attack.is_some())?
            }
            Task::Gather(resource, tile) => {
                let is_there = Resource::in_object(known.scenery(tile).object) == Some(resource);
                is_there.then_some(&|kind: &UnitRules| kind.gathers.is_some())?
            }
            Task::Build(id) => {
                let building = known.building(id).filter(|facade| !known.is_enemy(facade.owner))?.kind;
                &move |kind| kind.builds.contains(&building)
            }
            Task::Raid(_) => return None,
        };
        for id in units {
            if is_able(&rules[self.state.units[id].body.kind]) {
                self.give_task(id, task, None, when);
            }
        }
        Some(())
    }

    fn give_task(&mut self, id: UnitId, task: Task, spot: Option<Point>, when: When) {
        let unit = &mut self.state.units[id];
        if when == When::Now || matches!(unit.task, Task::Idle | Task::Hold) {
            unit.queue.clear();
            unit.begin(task, spot);
        } else if unit.queue.len() < MOST_QUEUED_TASKS && task != Task::Idle {
            unit.queue.push_back((task, spot));
        }
    }

    fn send(&mut self, units: Vec<UnitId>, goal: Point, task: Task, when: When) {
        let mut waiting = Vec::from_iter(units.into_iter().map(|id| Member { id, at: self.state.units[id].body.at.0 }));
        // Units that cannot reach one another gather in different places.
        while let Some(first) = waiting.first().map(|member| Point(member.at).tile()) {
            let ground = &self.land.walkable;
            let is_with_first = |member: &mut Member| {
                Point(member.at).tile() == first || ground.is_connected(first, Point(member.at).tile())
            };
            let mut group = Vec::from_iter(waiting.extract_if(.., is_with_first));
            let Some(middle) = ground.nearest_reachable(first, goal.tile()) else { continue };
            let tiles = Vec::from_iter(self.router.searcher.outward(ground, middle).take(group.len()));
            let mut tiles = Vec::from_iter(tiles.iter().copied().cycle().take(group.len()));
            pair_off(&mut group, &mut tiles, 0);
            for (member, tile) in group.iter().zip(tiles) {
                let place = if tile == goal.tile() { goal } else { Point::middle_of(tile) };
                self.give_task(member.id, task, Some(place), when);
            }
        }
    }
}

/// Orders both lists alike by halving each along one axis and then the other, so that neighbours stay neighbours.
fn pair_off(members: &mut [Member], tiles: &mut [IVec2], axis: usize) {
    let half = members.len() / 2;
    if half > 0 {
        members.select_nth_unstable_by_key(half, |member| (member.at[axis], member.id));
        tiles.select_nth_unstable_by_key(half, |tile| (tile[axis], tile[1 - axis]));
        pair_off(&mut members[..half], &mut tiles[..half], 1 - axis);
        pair_off(&mut members[half..], &mut tiles[half..], 1 - axis);
    }
}
