//! Players, units, buildings and missiles, as plain data.
//!
//! All of it is saved without field names, so a change here needs a new version of the stored format.

use std::collections::VecDeque;

use glam::IVec2;
use serde::{Deserialize, Serialize};

use super::measure::{Point, Tick};
use super::rules::{BuildingKind, Kind, UnitKind};
use super::stock::{Resource, Stock};
use super::store::Id;
use super::walk::Walk;
use crate::map::Rect;
use crate::sight::Side;

/// Names a unit.
pub type UnitId = Id<Unit>;
/// Names a building.
pub type BuildingId = Id<Building>;

/// A player's seat, counted from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct PlayerId(pub u8);

impl PlayerId {
    /// The seat, for indexing.
    pub fn index(self) -> usize {
        self.0.into()
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Player {
    pub side: Side,
    pub stock: Stock,
    pub is_out: bool,
}

/// Something to attack.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Target {
    Unit(UnitId),
    Building(BuildingId),
}

/// What a unit has been told to do.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Task {
    /// Stand. A soldier goes a little way after what it sees or is shot by, and then comes back.
    #[default]
    Idle,
    /// Stand, and fight only what is in range.
    Hold,
    /// Go there, and ignore enemies.
    Move(Point),
    /// Go there, fighting whatever is met and breaking through walls if there is no other way.
    AttackMove(Point),
    /// Fight this until it is dead or lost from sight.
    Attack(Target),
    /// Carry loads from this tile, and then from the nearest like it.
    Gather(Resource, IVec2),
    /// Build this, or repair it.
    Build(BuildingId),
    /// Follow the map's route from this step on, and then attack the nearest keep. It cannot be ordered.
    Raid(u32),
}

/// What a unit can be seen doing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Activity {
    #[default]
    Standing,
    Walking,
    Fighting,
    Working,
}

/// All that anyone who sees a unit knows of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Body {
    /// What it is.
    pub kind: UnitKind,
    /// Whose it is.
    pub owner: PlayerId,
    /// Where its feet are.
    pub at: Point,
    /// How it moved in the last tick, in the units of a [`Point`].
    pub step: IVec2,
    /// A vector of any length along which it looks.
    pub facing: IVec2,
    /// It dies at the end of the tick in which this reaches zero.
    pub health: i32,
    /// What it did in the last tick.
    pub activity: Activity,
    /// When it can next strike.
    pub ready_at: Tick,
    /// What it carries.
    pub load: Option<(Resource, u16)>,
}

/// A unit, as its owner knows it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Unit {
    /// What others see.
    pub body: Body,
    /// What it is doing.
    pub task: Task,
    /// Its own place near the goal of its task, or the post that it has left to fight. It depends on ground that its
    /// owner may not know.
    pub(super) spot: Option<Point>,
    /// Where it was last shot from, while idle.
    pub(super) alarm: Option<Point>,
    /// The tasks that wait, each with its spot.
    #[serde(deserialize_with = "super::stored::list")]
    pub(super) queue: VecDeque<(Task, Option<Point>)>,
    /// What it has picked to fight, by itself.
    pub(super) target: Option<Target>,
    pub(super) walk: Option<Walk>,
    /// How its neighbours pushed it when that was last worked out.
    pub(super) push: IVec2,
    /// The ticks spent on the load that it is gathering.
    pub(super) effort: u32,
}

impl Unit {
    /// Whether it has no task and is not fighting.
    pub fn is_idle(&self) -> bool {
        self.task == Task::Idle && self.target.is_none()
    }

    /// What it will do afterwards.
    pub fn queued(&self) -> impl Iterator<Item = Task> {
        self.queue.iter().map(|&(task, _)| task)
    }

    pub(super) fn begin(&mut self, task: Task, spot: Option<Point>) {
        (self.task, self.spot, self.alarm, self.target, self.walk, self.effort) = (task, spot, None, None, None, 0);
    }

    pub(super) fn finish_task(&mut self) {
        let (task, spot) = self.queue.pop_front().unwrap_or_default();
        self.begin(task, spot);
    }
}

/// How far a building has got.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Stage {
    /// Paid for, but no worker has come. It is in nobody's way, and enemies cannot see it.
    Planned,
    /// Being built, with this many ticks of work done.
    Rising(u32),
    /// In use.
    Finished,
}

/// All that anyone who sees a building knows of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Facade {
    /// What it is.
    pub kind: BuildingKind,
    /// Whose it is.
    pub owner: PlayerId,
    /// The tiles that it covers.
    pub plot: Rect,
    /// How far it has got.
    pub stage: Stage,
    /// It falls at the end of the tick in which this reaches zero.
    pub health: i32,
}

/// A building, as its owner knows it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Building {
    /// What others see.
    pub facade: Facade,
    /// The units paid for, the first of them in training.
    pub training: VecDeque<UnitKind>,
    /// The ticks spent on that one.
    pub trained: u32,
    /// Where new units go.
    pub rally: Option<Point>,
    /// Whether it looks for something to shoot. An enemy that steps on ground in its range wakes it.
    pub is_awake: bool,
    pub(super) ready_at: Tick,
}

/// An arrow or a stone in flight.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Missile {
    /// What threw it.
    pub thrower: Kind,
    /// Whose it is.
    pub owner: PlayerId,
    /// Where it left.
    pub from: Point,
    /// Where it will land, as far as is known.
    pub to: Point,
    /// When it left.
    pub thrown_at: Tick,
    /// When it lands.
    pub lands_at: Tick,
    pub(super) target: Target,
}

impl Missile {
    /// The point of the ground that it is over at the end of a tick.
    pub fn position(&self, tick: Tick) -> Point {
        let flight = i64::from(self.lands_at.0.saturating_sub(self.thrown_at.0).max(1));
        let flown = i64::from(tick.0.saturating_sub(self.thrown_at.0)).min(flight);
        Point(self.from.0 + ((self.to.0 - self.from.0).as_i64vec2() * flown / flight).as_ivec2())
    }
}

/// Something that happened in the last tick and leaves no trace in the world.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Event {
    Died(Body),
    Fell(Facade),
}
