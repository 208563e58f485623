//! Checks a state from outside for all that the rules take for granted.

use glam::IVec2;

use crate::map::{Grid, Map, Rect};
use crate::sight::Side;
use crate::sim::entities::{Building, Facade, PlayerId, Stage, Task, Unit};
use crate::sim::measure::Length;
use crate::sim::rules::{Kind, Rules};
use crate::sim::state::State;
use crate::sim::stored::{StoredProblem, require};

type Checked = Result<(), StoredProblem>;

fn each<T>(list: &str, items: impl IntoIterator<Item = T>, mut check: impl FnMut(T) -> Checked) -> Checked {
    items.into_iter().enumerate().try_for_each(|(index, item)| {
        check(item).map_err(|problem| match problem {
            StoredProblem::Damaged { field, cause } => {
                StoredProblem::damaged(&format!("{list}[{index}].{field}"), cause)
            }
            other => other,
        })
    })
}

impl State {
    pub(super) fn check(&self, map: &Map, rules: &Rules) -> Checked {
        let checker = Checker { bounds: map.bounds(), rules, players: self.players.len() };
        require((2..=Side::ALL.len()).contains(&self.players.len()), "players", "there must be 2 to 8")?;
        require(self.units.is_sound(), "units", "the list of free slots is wrong")?;
        require(self.buildings.is_sound(), "buildings", "the list of free slots is wrong")?;
        each("route", &map.landmarks.route, |&tile| checker.tile("tile", tile))?;
        each("scenery", self.scenery.keys(), |key| checker.tile("tile", key.tile()))?;
        each("units", self.units.iter(), |(_, unit)| checker.unit(unit))?;
        let mut is_built_on = Grid::<bool>::zeroed(map.size());
        each("buildings", self.buildings.iter(), |(_, building)| {
            checker.building(building)?;
            let Facade { kind, plot, stage, .. } = building.facade;
            let stands = stage != Stage::Planned && !rules[kind].paves;
            let overlaps = stands && plot.cells().any(|tile| std::mem::replace(&mut is_built_on[tile], true));
            require(!overlaps, "plot", "it overlaps another building's")
        })?;
        each("memories", &self.memories, |memory| {
            each("buildings", memory.buildings.values(), |known| checker.facade(known))
        })?;
        each("missiles", &self.missiles, |missile| {
            checker.owned(missile.thrower, missile.owner)?;
            checker.tile("from", missile.from.tile())?;
            // It may be aimed at the far edge of a building on the last tile.
            require(checker.bounds.pad(1).contains(missile.to.tile()), "to", "it is off the map")
        })
    }
}

struct Checker<'a> {
    bounds: Rect,
    rules: &'a Rules,
    players: usize,
}

impl Checker<'_> {
    fn unit(&self, unit: &Unit) -> Checked {
        self.owned(Kind::Unit(unit.body.kind), unit.body.owner)?;
        self.tile("at", unit.body.at.tile())?;
        let steps = Rect::cell(IVec2::ZERO).pad(Length::TILE.0);
        require(steps.contains(unit.body.step), "step", "it is longer than a tile")?;
        let modest = Rect::cell(IVec2::ZERO).pad(Length::tiles(64).0);
        require(modest.contains(unit.body.facing), "facing", "it is too long")?;
        require(modest.contains(unit.push), "push", "it is too long")?;
        require(unit.effort < u32::MAX, "effort", "it is too great")?;
        let spots = unit.queue.iter().map(|&(_, spot)| spot).chain([unit.spot, unit.alarm]);
        spots.flatten().try_for_each(|spot| self.tile("spot", spot.tile()))?;
        each("tasks", [unit.task].into_iter().chain(unit.queued()), |task| match task {
            Task::Move(goal) | Task::AttackMove(goal) => self.tile("goal", goal.tile()),
            Task::Gather(_, tile) => self.tile("tile", tile),
            _ => Ok(()),
        })?;
        let Some(walk) = &unit.walk else { return Ok(()) };
        walk.later().iter().chain(&[walk.goal, walk.corner()]).try_for_each(|&corner| self.tile("walk.corners", corner))
    }

    fn building(&self, building: &Building) -> Checked {
        self.facade(&building.facade)?;
        building.training.iter().try_for_each(|&kind| self.kind("training", Kind::Unit(kind)))?;
        building.rally.map_or(Ok(()), |rally| self.tile("rally", rally.tile()))
    }

    fn facade(&self, facade: &Facade) -> Checked {
        self.owned(Kind::Building(facade.kind), facade.owner)?;
        let kind = &self.rules[facade.kind];
        require(facade.plot == kind.plot(facade.plot.min), "plot", "it is not the size that the rules give")?;
        require(
            (1..=kind.basics.health).contains(&facade.health),
            "health",
            "it is none, or more than the rules give",
        )?;
        self.tile("plot", facade.plot.min)?;
        self.tile("plot", facade.plot.max - 1)
    }

    fn owned(&self, kind: Kind, owner: PlayerId) -> Checked {
        self.kind("kind", kind)?;
        require(owner.index() < self.players, "owner", "there is no such player")
    }

    fn kind(&self, field: &str, kind: Kind) -> Checked {
        require(self.rules.has(kind), field, "the rules have no such kind")
    }

    fn tile(&self, field: &str, tile: IVec2) -> Checked {
        require(self.bounds.contains(tile), field, "it is off the map")
    }
}
