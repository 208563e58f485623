//! What is selected: some of the player's units, some of their buildings, or one thing of another's.

use std::collections::BTreeSet;

use glam::Vec2;
use ringfort::sim::{Building, BuildingId, Kind, Knowledge, PlayerId, Point, Target, Unit, UnitId};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Selection(BTreeSet<Target>);

/// What is known of any target.
pub struct Sighting {
    pub kind: Kind,
    pub owner: PlayerId,
    pub at: Vec2,
    pub health: i32,
}

impl Sighting {
    pub fn of(known: &Knowledge, target: Target) -> Option<Self> {
        match target {
            Target::Unit(id) => known.unit(id).map(|body| Self {
                kind: Kind::Unit(body.kind),
                owner: body.owner,
                at: body.at.in_tiles(),
                health: body.health,
            }),
            Target::Building(id) => known.building(id).map(|facade| Self {
                kind: Kind::Building(facade.kind),
                owner: facade.owner,
                at: Point::center_of(facade.plot).in_tiles(),
                health: facade.health,
            }),
        }
    }
}

impl Selection {
    /// Of a mixture, the player's own units come first, and then their buildings.
    pub fn of(known: &Knowledge, targets: impl IntoIterator<Item = Target>) -> Self {
        let ranked = targets.into_iter().filter_map(|target| {
            let is_foreign =
                known.player().is_some_and(|player| Sighting::of(known, target).is_some_and(|one| one.owner != player));
            Sighting::of(known, target).map(|_| ((is_foreign, matches!(target, Target::Building(_))), target))
        });
        let ranked = Vec::from_iter(ranked);
        let Some(best @ (is_foreign, _)) = ranked.iter().map(|&(rank, _)| rank).min() else { return Self::default() };
        let chosen = ranked.into_iter().filter(|&(rank, _)| rank == best).map(|(_, target)| target);
        Self(chosen.take(if is_foreign { 1 } else { usize::MAX }).collect())
    }

    pub fn targets(&self) -> impl ExactSizeIterator<Item = Target> {
        self.0.iter().copied()
    }

    pub fn contains(&self, target: Target) -> bool {
        self.0.contains(&target)
    }

    /// Drops what has died, or gone out of sight.
    pub fn prune(&mut self, known: &Knowledge) {
        self.0.retain(|&target| Sighting::of(known, target).is_some());
    }

    pub fn middle(&self, known: &Knowledge) -> Option<Vec2> {
        let places = Vec::from_iter(self.targets().filter_map(|target| Some(Sighting::of(known, target)?.at)));
        let mean = places.iter().sum::<Vec2>() / places.len() as f32;
        // The mean of a split group may be where none of it is.
        places.into_iter().min_by(|a, b| a.distance(mean).total_cmp(&b.distance(mean)))
    }

    pub fn units<'a>(&self, known: &Knowledge<'a>) -> impl Iterator<Item = (UnitId, &'a Unit)> {
        self.targets().filter_map(|target| match target {
            Target::Unit(id) => Some((id, known.own_unit(id)?)),
            Target::Building(_) => None,
        })
    }

    pub fn buildings<'a>(&self, known: &Knowledge<'a>) -> impl Iterator<Item = (BuildingId, &'a Building)> {
        self.targets().filter_map(|target| match target {
            Target::Building(id) => Some((id, known.own_building(id)?)),
            Target::Unit(_) => None,
        })
    }
}
