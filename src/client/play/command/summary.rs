//! The selection and what the pointer is on, in words and figures.

use ringfort::sim::{Kind, PlayerId, Resource, Stage, Target, Task, Unit, UnitKind};

use super::ordering::Intent;
use super::selection::{Selection, Sighting};
use super::{Aim, Desk};
use crate::words::{capitalised, player_name};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Summary {
    pub kinds: Vec<Share>,
    /// Of a lone one.
    pub doing: Option<String>,
    pub training: Vec<UnitKind>,
    /// How far the first of those has got, from 0 to 1.
    pub trained: f32,
}

/// Those of one kind and owner.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Share {
    pub kind: Kind,
    pub owner: PlayerId,
    pub count: u32,
    /// All together.
    pub health: i64,
}

impl Summary {
    pub fn of(selection: &Selection, desk: &Desk) -> Self {
        let (known, mut summary) = (&desk.known, Self::default());
        for Sighting { kind, owner, health, .. } in selection.targets().filter_map(|target| Sighting::of(known, target))
        {
            match summary.kinds.iter_mut().find(|share| (share.kind, share.owner) == (kind, owner)) {
                Some(share) => (share.count, share.health) = (share.count + 1, share.health + i64::from(health)),
                None => summary.kinds.push(Share { kind, owner, count: 1, health: health.into() }),
            }
        }
        summary.kinds.sort_by_key(|share| (share.owner, share.kind));
        if let Some((id, building)) = selection.buildings(known).max_by_key(|&(id, _)| desk.training(id).len()) {
            summary.training = desk.training(id);
            summary.trained = building
                .training
                .front()
                .map_or(0.0, |&kind| building.trained as f32 / known.rules()[kind].basics.time.0 as f32);
        }
        summary.doing =
            selection.targets().next().filter(|_| selection.targets().len() == 1).and_then(|target| match target {
                Target::Unit(id) => known.own_unit(id).map(|unit| doing(unit, desk.tasks(id, unit).0[0])),
                Target::Building(id) => known.building(id).and_then(|facade| match facade.stage {
                    Stage::Planned => Some("Waiting for a worker".into()),
                    Stage::Rising(done) => {
                        Some(format!("{}% built", done * 100 / known.rules()[facade.kind].basics.time.0))
                    }
                    Stage::Finished => (summary.trained >= 1.0).then(|| "No room for more: build a house".into()),
                }),
            });
        summary
    }
}

fn doing(unit: &Unit, task: Task) -> String {
    match task {
        Task::Idle if unit.is_idle() || unit.task != task => "Idle".into(),
        Task::Idle | Task::Attack(_) => "Fighting".into(),
        Task::Hold => "Holding position".into(),
        Task::Move(_) => "Moving".into(),
        Task::AttackMove(_) | Task::Raid(_) => "Advancing".into(),
        Task::Gather(resource, _) => format!("Gathering {resource}"),
        Task::Build(_) => "Building".into(),
    }
}

/// What to say beside the pointer.
pub fn caption(desk: &Desk, aim: Aim, intent: Option<Intent>) -> Option<String> {
    let known = &desk.known;
    let piece = aim
        .piece
        .filter(|piece| Sighting::of(known, piece.target).is_some() && !matches!(intent, Some(Intent::Gather(..))));
    let thing = match (piece, aim.deposit) {
        (Some(piece), _) if Some(piece.owner) == known.player() => {
            matches!(intent, Some(Intent::Build(_))).then(|| capitalised(&known.rules()[piece.kind].name))?
        }
        (Some(piece), _) => format!("{} {}", player_name(piece.owner), known.rules()[piece.kind].name),
        // Every tree is alike, and a caption on each would only be in the way.
        (None, Some((Resource::Wood, _))) if !matches!(intent, Some(Intent::Gather(..))) => return None,
        (None, Some((resource, tile))) => {
            known.deposit_left(tile).map_or(capitalised(&resource.to_string()), |left| format!("{left} {resource}"))
        }
        (None, None) => return None,
    };
    let verb = match intent {
        Some(Intent::Attack(_)) => "attack",
        Some(Intent::Gather(..)) => "gather",
        Some(Intent::Build(piece)) if piece.stage == Stage::Finished => "repair",
        Some(Intent::Build(_)) => "build",
        _ => return Some(thing),
    };
    Some(format!("{thing}: right-click to {verb}"))
}
