//! The world as bytes: to hash, and to come back to.

use std::borrow::Cow;
use std::fmt;
use std::sync::Arc;

use glam::IVec2;
use postcard::ser_flavors::Flavor;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::Xxh3Default;

use super::World;
use super::halves::in_halves;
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

#[derive(Serialize, Deserialize)]
struct Contents<'a> {
    state: Cow<'a, State>,
    explored: [Explored; Side::ALL.len()],
    /// One for each unit that is walking.
    routes: Vec<Cow<'a, [IVec2]>>,
}

/// Hashes bytes as they are serialised, without keeping them.
struct Hashing {
    hasher: Xxh3Default,
    block: [u8; 1024],
    filled: usize,
}

impl Flavor for Hashing {
    type Output = StateHash;

    // Nearly every write is of one to three bytes, for which `memcpy` is slow.
    #[inline]
    fn try_push(&mut self, byte: u8) -> postcard::Result<()> {
        if self.filled >= self.block.len() {
            self.hasher.update(&self.block);
            self.filled = 0;
        }
        self.block[self.filled] = byte;
        self.filled += 1;
        Ok(())
    }

    fn finalize(mut self) -> postcard::Result<StateHash> {
        self.hasher.update(&self.block[..self.filled]);
        Ok(StateHash(self.hasher.digest()))
    }
}

fn hash_of(value: &impl Serialize) -> StateHash {
    let hashing = Hashing { hasher: Xxh3Default::new(), block: [0; _], filled: 0 };
    postcard::serialize_with_flavor(value, hashing).expect("every list here knows its length")
}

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
        // Each field is named, so that a new one cannot be left out.
        let State { tick, mode, dice, outcome, raid, players, memories, units, buildings, missiles, scenery, taken } =
            &self.state;
        let units = (in_halves(units.slot_count(), |slots| hash_of(&units.slots(slots))), units.free());
        hash_of(&(
            tick, mode, dice, outcome, raid, players, memories, units, buildings, missiles, scenery, taken, explored,
        ))
    }

    /// All that [`restore`](Self::restore) needs.
    pub fn snapshot(&self) -> Snapshot {
        let contents = Contents {
            state: Cow::Borrowed(&self.state),
            explored: Side::ALL.map(|side| self.sight.explored(side)),
            routes: self.state.units.iter().filter_map(|(_, unit)| Some(unit.walk.as_ref()?.later().into())).collect(),
        };
        Snapshot { tick: self.tick(), packed: stored::pack(&stored::to_bytes(&contents)) }
    }

    /// The world of a snapshot, which goes on exactly as the one that it was taken from.
    ///
    /// # Errors
    /// If the snapshot is damaged, or does not fit the map or the rules.
    pub fn restore(map: Arc<Map>, rules: Arc<Rules>, snapshot: &Snapshot) -> Result<Self, StoredProblem> {
        let Contents { state, explored, routes } =
            stored::from_bytes("world", &stored::unpack("world", &snapshot.packed)?)?;
        let (mut state, mut routes) = (state.into_owned(), routes.into_iter());
        for walk in state.units.values_mut().filter_map(|unit| unit.walk.as_mut()) {
            let fits = routes.next().is_some_and(|route| walk.restore(route.into_owned()));
            stored::require(fits, "routes", "they are not those of the units")?;
        }
        stored::require(state.tick == snapshot.tick, "tick", "it is not the snapshot's")?;
        state.check(&map, &rules)?;
        let mut world = Self::from_state(map, rules, state);
        Side::ALL.into_iter().zip(&explored).for_each(|(side, explored)| world.sight.restore(side, explored));
        Ok(world)
    }
}
