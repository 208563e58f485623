//! Orders: the only way in which anything outside changes the world.

use glam::IVec2;
use serde::{Deserialize, Serialize};

use super::entities::{BuildingId, PlayerId, Task, UnitId};
use super::measure::{Point, Tick, Ticks};
use super::rules::{BuildingKind, UnitKind};

/// How long after it is given an order is carried out: the time for it to reach every machine.
pub const ORDER_DELAY: Ticks = Ticks(3);
/// The most tasks that wait for one unit.
pub const MOST_QUEUED_TASKS: usize = 256;
/// The most units that wait in one building.
pub const MOST_IN_TRAINING: usize = 10;

/// One action by one player.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Order {
    /// The tick in which it is carried out.
    pub tick: Tick,
    /// Who gave it.
    pub player: PlayerId,
    /// What it says.
    pub action: Action,
}

/// When a task begins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum When {
    /// In place of all others.
    Now,
    /// After all others.
    Later,
}

/// What a player can do. Units that have died or cannot do the task are passed over; an action that is wrong in any
/// other way, or names what is another player's, is dropped whole.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[expect(missing_docs, reason = "the fields' names say it all")]
pub enum Action {
    /// Gives units a task. Those sent to a place spread out round it.
    Assign { units: Vec<UnitId>, task: Task, when: When },
    /// Pays for a building whose top-left tile is `corner`, and sends workers to it.
    Place { kind: BuildingKind, corner: IVec2, builders: Vec<UnitId>, when: When },
    /// Pays for a unit, and adds it to a building's queue.
    Train { building: BuildingId, kind: UnitKind },
    /// Takes the last unit off a building's queue, and gives back its cost.
    Untrain { building: BuildingId },
    /// Sets where a building's new units go. Workers sent to a tree or to ore gather it.
    Rally { building: BuildingId, to: Point },
    /// Pulls a building down. The share of it that is not yet built is paid back, and so is its queue.
    Demolish { building: BuildingId },
    /// Leaves the game.
    Resign,
}

/// Every player's orders that are still to be carried out, in one list that is the same on every machine.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Schedule {
    #[serde(deserialize_with = "super::stored::list")]
    orders: Vec<Order>,
}

impl Schedule {
    /// Merges an order in: by tick, then by player, and then in the order that the player gave them.
    pub fn add(&mut self, order: Order) {
        let place = self.orders.partition_point(|other| (other.tick, other.player) <= (order.tick, order.player));
        self.orders.insert(place, order);
    }

    /// Those that wait, earliest first.
    pub fn orders(&self) -> &[Order] {
        &self.orders
    }

    /// Takes out the orders up to and including `tick`.
    pub fn take_due(&mut self, tick: Tick) -> Vec<Order> {
        self.orders.drain(..self.orders.partition_point(|order| order.tick <= tick)).collect()
    }
}
