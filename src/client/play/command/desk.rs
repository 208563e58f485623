//! What the player's commands are judged by: what is known and shown, and the orders that are still on their way.

use glam::{IVec2, Vec2};
use ringfort::View;
use ringfort::map::Rect;
use ringfort::sim::{
    Action, BuildingId, BuildingKind, Knowledge, Point, Resource, Stock, Task, Unit, UnitId, UnitKind, When,
};
use ringfort::view::{Piece, PlayerView};

/// What was under the pointer, in the frame that the player saw.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Aim {
    pub pixel: Vec2,
    pub ground: Vec2,
    pub piece: Option<Piece>,
    pub deposit: Option<(Resource, IVec2)>,
}

impl Aim {
    /// A place picked on the minimap.
    pub fn at_ground(ground: Vec2) -> Self {
        Self { pixel: Vec2::ZERO, ground, piece: None, deposit: None }
    }
}

pub struct Desk<'a> {
    pub known: Knowledge<'a>,
    pub shown: &'a PlayerView,
    pub view: View<'a>,
    pub scale: f32,
    pub waiting: Vec<&'a Action>,
    /// New orders, for the game.
    pub given: Vec<Action>,
}

impl Desk<'_> {
    pub fn stock(&self) -> Stock {
        let rules = self.known.rules();
        let costs = self.unfulfilled().filter_map(|action| match *action {
            Action::Place { kind, .. } => Some(rules[kind].basics.cost),
            Action::Train { kind, .. } => Some(rules[kind].basics.cost),
            _ => None,
        });
        costs.fold(self.known.stock(), |stock, cost| stock.less(cost).unwrap_or(stock))
    }

    pub fn plans(&self) -> impl Iterator<Item = (BuildingKind, Rect)> {
        self.unfulfilled().filter_map(|action| match *action {
            Action::Place { kind, corner, .. } => Some((kind, self.known.rules()[kind].plot(corner))),
            _ => None,
        })
    }

    /// What a unit is doing and will do, with whether any of that is yet to be carried out.
    pub fn tasks(&self, id: UnitId, unit: &Unit) -> (Vec<Task>, bool) {
        let (mut tasks, mut is_pending) = (Vec::from_iter([unit.task].into_iter().chain(unit.queued())), false);
        for action in self.unfulfilled() {
            if let Action::Assign { units, task, when } = action
                && units.binary_search(&id).is_ok()
            {
                tasks.retain(|task| *when == When::Later && !matches!(task, Task::Idle | Task::Hold));
                tasks.push(*task);
                is_pending = true;
            }
        }
        (tasks, is_pending)
    }

    pub fn is_sent_to_build(&self, id: UnitId) -> bool {
        self.unfulfilled().any(|action| matches!(action, Action::Place { builders, .. } if builders.contains(&id)))
    }

    pub fn training(&self, id: BuildingId) -> Vec<UnitKind> {
        let mut queue =
            Vec::from_iter(self.known.own_building(id).into_iter().flat_map(|one| one.training.iter().copied()));
        for action in self.unfulfilled() {
            match *action {
                Action::Train { building, kind } if building == id => queue.push(kind),
                Action::Untrain { building } if building == id => drop(queue.pop()),
                _ => {}
            }
        }
        queue
    }

    pub fn rally(&self, id: BuildingId) -> Option<Point> {
        let ordered = self.unfulfilled().filter_map(|action| match *action {
            Action::Rally { building, to } if building == id => Some(to),
            _ => None,
        });
        ordered.last().or(self.known.own_building(id)?.rally)
    }

    /// The nearest point of the map.
    pub fn on_map(&self, ground: Vec2) -> Point {
        Point::nearest(ground.clamp(Vec2::splat(0.5), self.known.map().size().as_vec2() - 0.5))
    }

    fn unfulfilled(&self) -> impl Iterator<Item = &Action> {
        self.waiting.iter().copied().chain(&self.given)
    }
}

/// What is missing from `stock` to pay `cost`, in words.
pub fn lack(stock: Stock, cost: Stock) -> Option<String> {
    let short =
        Vec::from_iter(Resource::ALL.into_iter().filter(|&one| stock[one] < cost[one]).map(|one| one.to_string()));
    (!short.is_empty()).then(|| format!("Not enough {}", short.join(" or ")))
}
