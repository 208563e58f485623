//! The game, without a GPU: the same map, rules, seed and orders give the same world on every machine.
//!
//! A [`World`] goes on only by [`World::step`], and is read through one player's [`Knowledge`]. A [`Game`] adds the list
//! of waiting orders, the AI players and a [`Recording`].
//!
//! ```
//! use ringfort::sim::{Game, Mode, PlayerId, Rules, Seat, Setup, Strength};
//!
//! let map = ringfort::map::open("ford", &Default::default())?.map;
//! let seats = Seat::rivals([Some(Strength::Hard), Some(Strength::Easy)]);
//! let mut game = Game::new(map, Rules::bundled(), &Setup { seed: 1, mode: Mode::Skirmish, seats })?;
//! for _ in 0..400 {
//!     game.step();
//! }
//! let known = game.world().known_to(PlayerId(0)).ok_or("no such seat")?;
//! assert!(known.own_units().count() > 9);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
#![deny(clippy::float_arithmetic, clippy::iter_over_hash_type)]

mod ai;
mod dice;
mod entities;
mod game;
mod knowledge;
mod measure;
mod order;
mod playback;
mod recording;
mod rules;
mod setup;
mod state;
mod stock;
mod store;
mod stored;
mod tables;
mod walk;
mod world;

pub use ai::{Ai, Strength};
pub(crate) use dice::Dice;
pub use entities::{
    Activity, Body, Building, BuildingId, Event, Facade, Missile, PlayerId, Stage, Target, Task, Unit, UnitId,
};
pub use game::{Game, Seat, Setup};
pub use knowledge::Knowledge;
pub use measure::{Length, Point, TICKS_PER_SECOND, Tick, Ticks};
pub use order::{Action, MOST_IN_TRAINING, MOST_QUEUED_TASKS, ORDER_DELAY, Order, Schedule, When};
pub use playback::{Playback, PlaybackError};
pub use recording::Recording;
pub use rules::{
    Attack, Basics, BuildingKind, BuildingRules, Defence, Gathering, Kind, MissileRules, Rules, RulesError,
    RulesProblem, Start, UnitKind, UnitRules,
};
pub use setup::{Flaw, MAX_ARMIES, Review, SetupError};
pub use state::{Mode, Outcome, Raid, Scenery};
pub use stock::{Resource, Stock};
pub use store::Id;
pub use stored::{FileKind, StoredError, StoredProblem};
pub use tables::Obstacle;
pub use world::{Hashes, Part, RULES_VERSION, Snapshot, StateHash, World};
