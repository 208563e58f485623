//! The hash of a world, part by part, so that two that differ can say where.

use std::convert::Infallible;
use std::fmt;

use postcard::ser_flavors::Flavor;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::Xxh3Default;

use super::World;
use super::halves::in_halves;
use crate::sight::Side;
use crate::sim::state::State;

/// Stands for the whole state of a world. It is shown as 16 hexadecimal digits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct StateHash(pub u64);

impl fmt::Display for StateHash {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{:016x}", self.0)
    }
}

/// A part of a world's state.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[expect(missing_docs, reason = "the messages say it all")]
pub enum Part {
    #[error("the course of the game")]
    Course,
    #[error("the dice")]
    Dice,
    #[error("the players' stocks")]
    Players,
    #[error("the units")]
    Units,
    #[error("the buildings")]
    Buildings,
    #[error("the missiles")]
    Missiles,
    #[error("the land")]
    Land,
    #[error("what each side has seen")]
    Memories,
}

/// One hash for each [`Part`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Hashes([StateHash; 8]);

impl Hashes {
    /// Of them all.
    pub fn whole(&self) -> StateHash {
        hash_of(self)
    }

    /// The parts in which another world is unlike this one.
    pub fn differing(self, other: Self) -> impl Iterator<Item = Part> {
        use Part::*;
        let parts = [Course, Dice, Players, Units, Buildings, Missiles, Land, Memories].into_iter();
        parts.filter(move |&part| self.0[part as usize] != other.0[part as usize])
    }
}

impl World {
    /// Equal on every machine for equal worlds. It reads every entity, so call it once a tick at most.
    pub fn hash(&self) -> StateHash {
        self.hashes().whole()
    }

    /// What [`hash`](Self::hash) is made of, at the same cost.
    pub fn hashes(&self) -> Hashes {
        // Each field is named, so that a new one cannot be left out.
        let State { tick, mode, dice, outcome, raid, players, memories, units, buildings, missiles, scenery, taken } =
            &self.state;
        Hashes([
            hash_of(&(tick, mode, outcome, raid)),
            hash_of(dice),
            hash_of(players),
            hash_of(&(in_halves(units.slot_count(), |slots| hash_of(&units.slots(slots))), units.free())),
            hash_of(buildings),
            hash_of(missiles),
            hash_of(&(scenery, taken)),
            hash_of(&(memories, Side::ALL.map(|side| self.sight.explored_count(side)))),
        ])
    }
}

/// Hashes bytes as they are serialised, without keeping them.
struct Hashing {
    hasher: Xxh3Default,
    block: [u8; 1024],
    filled: usize,
}

impl Flavor for Hashing {
    type Output = StateHash;
    type PushError = Infallible;
    type FinalizeError = Infallible;

    // Nearly every write is of one to three bytes, for which `memcpy` is slow.
    #[inline]
    fn try_push(&mut self, byte: u8) -> Result<(), Infallible> {
        if self.filled >= self.block.len() {
            self.hasher.update(&self.block);
            self.filled = 0;
        }
        self.block[self.filled] = byte;
        self.filled += 1;
        Ok(())
    }

    fn finalize(mut self) -> Result<StateHash, Infallible> {
        self.hasher.update(&self.block[..self.filled]);
        Ok(StateHash(self.hasher.digest()))
    }
}

fn hash_of(value: &impl Serialize) -> StateHash {
    let hashing = Hashing { hasher: Xxh3Default::new(), block: [0; _], filled: 0 };
    postcard::serialize_with_flavor(value, hashing).expect("every list here knows its length")
}
