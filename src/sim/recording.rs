//! A game's orders and hashes, with a snapshot every minute.

use std::path::Path;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::measure::{Tick, Ticks};
use super::order::Order;
use super::stored::{FileKind, Stored, StoredError, StoredProblem, require};
use super::world::{RULES_VERSION, Snapshot, StateHash, World};

const BETWEEN_SNAPSHOTS: Ticks = Ticks::seconds(60);

/// A game from some tick on, with its map and rules. Written to a file, it is a replay.
pub struct Recording(Stored<History>);

#[derive(Clone, Serialize, Deserialize)]
struct History {
    /// The first is where the recording begins. In a file, the last is where it ends.
    #[serde(deserialize_with = "super::stored::list")]
    snapshots: Vec<Snapshot>,
    /// By tick.
    #[serde(deserialize_with = "super::stored::list")]
    orders: Vec<Order>,
    /// One for the first snapshot, and one for each tick after it.
    #[serde(deserialize_with = "super::stored::list")]
    hashes: Vec<StateHash>,
}

impl Recording {
    pub(super) fn begin(world: &World) -> Self {
        let game = History { snapshots: vec![world.snapshot()], orders: Vec::new(), hashes: vec![world.hash()] };
        Self(Stored {
            rules_version: RULES_VERSION,
            map: Arc::clone(world.map()),
            packed_map: Arc::default(),
            rules: Arc::clone(world.rules()),
            game,
        })
    }

    /// Adds the step that `orders` have just made `world` take.
    pub(super) fn add(&mut self, orders: Vec<Order>, world: &World, hash: StateHash) {
        let history = &mut self.0.game;
        history.orders.extend(orders);
        history.hashes.push(hash);
        if world.tick().is_turn(0, BETWEEN_SNAPSHOTS.0) {
            history.snapshots.push(world.snapshot());
        }
    }

    pub(super) fn save(&self, now: &World, path: &Path) -> Result<(), StoredError> {
        let mut game = self.0.game.clone();
        if game.snapshots.last().map(Snapshot::tick) != Some(now.tick()) {
            game.snapshots.push(now.snapshot());
        }
        self.store(game).write(FileKind::Replay, path)
    }

    /// Puts `game` with this one's map and rules.
    pub(super) fn store<T>(&self, game: T) -> Stored<T> {
        self.0.with(game)
    }

    /// Reads a replay.
    ///
    /// # Errors
    /// If the file is missing, damaged, not a replay, or in a newer format.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, StoredError> {
        Stored::read(FileKind::Replay, path.as_ref(), |stored: Stored<History>| {
            let History { snapshots, orders, hashes } = &stored.game;
            require(
                !snapshots.is_empty() && snapshots.is_sorted_by_key(Snapshot::tick),
                "snapshots",
                "they are missing or out of order",
            )?;
            require(orders.is_sorted_by_key(|order| order.tick), "orders", "they are out of order")?;
            let ticks = snapshots[snapshots.len() - 1].tick().0 - snapshots[0].tick().0;
            require(hashes.len() == ticks as usize + 1, "hashes", "there is not one for each tick")?;
            Ok(Self(stored))
        })
    }

    /// The [`RULES_VERSION`] that it was made under.
    pub fn rules_version(&self) -> u32 {
        self.0.rules_version
    }

    /// Where it begins.
    pub fn first_tick(&self) -> Tick {
        self.0.game.snapshots[0].tick()
    }

    /// Where it ends.
    pub fn last_tick(&self) -> Tick {
        self.first_tick() + Ticks(self.0.game.hashes.len() as u32 - 1)
    }

    /// The world's hash at a tick.
    pub fn hash_at(&self, tick: Tick) -> Option<StateHash> {
        self.0.game.hashes.get(tick.0.checked_sub(self.first_tick().0)? as usize).copied()
    }

    /// The orders that were carried out in a tick.
    pub fn orders_at(&self, tick: Tick) -> &[Order] {
        let orders = &self.0.game.orders;
        &orders[orders.partition_point(|order| order.tick < tick)..orders.partition_point(|order| order.tick <= tick)]
    }

    /// The snapshots, earliest first. There is always one.
    pub fn snapshots(&self) -> &[Snapshot] {
        &self.0.game.snapshots
    }

    pub(super) fn restore(&self, snapshot: &Snapshot) -> Result<World, StoredProblem> {
        World::restore(Arc::clone(&self.0.map), Arc::clone(&self.0.rules), snapshot)
    }
}
