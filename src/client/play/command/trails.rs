//! Lines to where the selection is going, and to where its new units will.

use glam::Vec2;
use ringfort::sim::{Knowledge, Point, Target, Task};

use super::Desk;
use super::selection::{Selection, Sighting};

/// More would be a tangle.
const MOST_TRAILS: usize = 12;
const MOST_UNITS_ASKED: usize = 200;

#[derive(Clone, Debug, PartialEq)]
pub struct Trail {
    pub from: Target,
    pub stops: Vec<Vec2>,
    pub is_rally: bool,
}

/// One for each different list of places.
pub fn trails(selection: &Selection, desk: &Desk) -> Vec<Trail> {
    let known = &desk.known;
    let rallies = selection.buildings(known).filter_map(|(id, _)| {
        Some(Trail { from: Target::Building(id), stops: vec![desk.rally(id)?.in_tiles()], is_rally: true })
    });
    let mut trails = Vec::from_iter(rallies.take(MOST_TRAILS));
    for (id, unit) in selection.units(known).take(MOST_UNITS_ASKED) {
        let (tasks, is_pending) = desk.tasks(id, unit);
        if tasks.len() < 2 && !is_pending {
            continue;
        }
        let stops = Vec::from_iter(tasks.into_iter().filter_map(|task| place(known, task)));
        if trails.len() < MOST_TRAILS && trails.iter().all(|trail| trail.stops.last() != stops.last()) {
            trails.push(Trail { from: Target::Unit(id), stops, is_rally: false });
        }
    }
    trails
}

fn place(known: &Knowledge, task: Task) -> Option<Vec2> {
    match task {
        Task::Move(goal) | Task::AttackMove(goal) => Some(goal.in_tiles()),
        Task::Gather(_, tile) => Some(Point::middle_of(tile).in_tiles()),
        Task::Attack(target) => Some(Sighting::of(known, target)?.at),
        Task::Build(id) => Some(Sighting::of(known, Target::Building(id))?.at),
        Task::Idle | Task::Hold | Task::Raid(_) => None,
    }
}
