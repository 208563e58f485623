//! The world as bytes: to hash, and to come back to.

use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::World;
use crate::map::Map;
use crate::sight::{Explored, Side};
use crate::sim::measure::Tick;
use crate::sim::rules::Rules;
use crate::sim::state::State;
use crate::sim::stored::{self, StoredProblem};

/// Stands for the whole state of a world. It is shown as 16 hexadecimal digits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct StateHash(pub u64);

impl fmt::Display for StateHash {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{:016x}", self.0)
    }
}

/// A world at one tick, packed small, without its map and rules.
#[derive(Clone, Serialize, Deserialize)]
pub struct Snapshot {
    tick: Tick,
    packed: Vec<u8>,
}

type Explorations = [Explored; Side::ALL.len()];

impl Snapshot {
    /// When it was taken.
    pub fn tick(&self) -> Tick {
        self.tick
    }
}

impl World {
    /// Equal on every machine for equal worlds. It reads every entity, so call it once a tick at most.
    pub fn hash(&self) -> StateHash {
        let explored = Side::ALL.map(|side| self.sight.explored_count(side));
        StateHash(xxhash_rust::xxh3::xxh3_64(&stored::to_bytes(&(&self.state, explored))))
    }

    /// All that [`restore`](Self::restore) needs.
    pub fn snapshot(&self) -> Snapshot {
        let explored: Explorations = Side::ALL.map(|side| self.sight.explored(side));
        Snapshot { tick: self.tick(), packed: stored::pack(&stored::to_bytes(&(&self.state, explored))) }
    }

    /// The world of a snapshot, which goes on exactly as the one that it was taken from.
    ///
    /// # Errors
    /// If the snapshot is damaged, or does not fit the map or the rules.
    pub fn restore(map: Arc<Map>, rules: Arc<Rules>, snapshot: &Snapshot) -> Result<Self, StoredProblem> {
        let (state, explored): (State, Explorations) =
            stored::from_bytes("world", &stored::unpack("world", &snapshot.packed)?)?;
        stored::require(state.tick == snapshot.tick, "tick", "it is not the snapshot's")?;
        state.check(&map, &rules)?;
        let mut world = Self::from_state(map, rules, state);
        Side::ALL.into_iter().zip(&explored).for_each(|(side, explored)| world.sight.restore(side, explored));
        Ok(world)
    }
}
