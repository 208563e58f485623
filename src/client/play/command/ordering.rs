//! What a right click means, and the orders that it gives.

use glam::IVec2;
use ringfort::sim::{Action, Kind, Point, Resource, Stage, Target, Task, UnitRules, When};
use ringfort::view::Piece;

use super::{Aim, Commander, Desk};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Intent {
    Move(Point),
    AttackMove(Point),
    Attack(Piece),
    Gather(Resource, IVec2),
    /// Or repair.
    Build(Piece),
    Rally(Point),
}

impl Commander {
    /// What a right click would do.
    pub(super) fn intent(&self, desk: &Desk, aim: Aim) -> Option<Intent> {
        let (known, rules) = (&desk.known, desk.known.rules());
        if self.selection.buildings(known).any(|(_, one)| !rules[one.facade.kind].trains.is_empty()) {
            return Some(Intent::Rally(
                aim.deposit.map_or(desk.on_map(aim.ground), |(_, tile)| Point::middle_of(tile)),
            ));
        }
        self.selection.units(known).next()?;
        let at_piece = aim.piece.and_then(|piece| match piece.plot {
            _ if known.is_enemy(piece.owner) => Some(Intent::Attack(piece)),
            Some(_) if piece.stage != Stage::Finished || piece.health < 1.0 => Some(Intent::Build(piece)),
            _ => None,
        });
        let mut special =
            at_piece.into_iter().chain(aim.deposit.map(|(resource, tile)| Intent::Gather(resource, tile)));
        let special =
            special.find(|intent| self.selection.units(known).any(|(_, unit)| intent.suits(&rules[unit.body.kind])));
        Some(special.unwrap_or(Intent::Move(desk.on_map(aim.ground))))
    }

    /// What a click would do, with attack-move in hand.
    pub(super) fn attack_intent(desk: &Desk, aim: Aim) -> Intent {
        let enemy = aim.piece.filter(|piece| desk.known.is_enemy(piece.owner));
        enemy.map_or(Intent::AttackMove(desk.on_map(aim.ground)), Intent::Attack)
    }

    pub(super) fn act_on(&mut self, desk: &mut Desk, intent: Intent, when: When) {
        let (known, place) = (desk.known, intent.place());
        self.ping(intent);
        let task = match intent {
            Intent::Rally(to) => {
                return desk
                    .given
                    .extend(self.selection.buildings(&known).map(|(building, _)| Action::Rally { building, to }));
            }
            Intent::Move(goal) => Task::Move(goal),
            Intent::AttackMove(goal) => Task::AttackMove(goal),
            Intent::Attack(piece) => Task::Attack(piece.target),
            Intent::Gather(resource, tile) => Task::Gather(resource, tile),
            Intent::Build(Piece { target: Target::Building(id), .. }) => Task::Build(id),
            Intent::Build(_) => return,
        };
        // Those who cannot do it go along.
        for (task, are_able) in [(task, true), (Task::Move(place), false)] {
            let units = self
                .selection
                .units(&known)
                .filter(|(_, unit)| intent.suits(&known.rules()[unit.body.kind]) == are_able);
            let units = Vec::from_iter(units.map(|(id, _)| id));
            desk.given.extend((!units.is_empty()).then_some(Action::Assign { units, task, when }));
        }
    }
}

impl Intent {
    pub fn place(self) -> Point {
        match self {
            Self::Move(goal) | Self::AttackMove(goal) | Self::Rally(goal) => goal,
            Self::Attack(piece) | Self::Build(piece) => Point::nearest(piece.at),
            Self::Gather(_, tile) => Point::middle_of(tile),
        }
    }

    fn suits(self, unit: &UnitRules) -> bool {
        match self {
            Self::Attack(_) => unit.basics.attack.is_some(),
            Self::Gather(..) => unit.gathers.is_some(),
            Self::Build(piece) => unit.builds.iter().any(|&kind| Kind::Building(kind) == piece.kind),
            Self::Move(_) | Self::AttackMove(_) | Self::Rally(_) => true,
        }
    }
}
