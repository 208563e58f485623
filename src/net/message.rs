//! What is said, in postcard. Any change here needs a new [`PROTOCOL`].

use serde::{Deserialize, Serialize};

use super::lobby::Lobby;
use crate::input::packed::Unreadable;
use crate::sim::{Action, Hashes, MAX_ARMIES, Part, PlayerId, Tick, UnitId};

pub const PROTOCOL: u32 = 1;
/// Of a piece of the game. Every message fits in one packet.
pub const PIECE_BYTES: usize = 1000;
/// So that any order fits in a turn. Units in further runs are not told.
const MOST_RUNS: usize = 16_000;
/// In units named. A few bytes can name a million, and each takes memory once the turn is unpacked.
pub const MOST_TURN_WEIGHT: u64 = 8 * MAX_ARMIES as u64;
pub const MOST_GAME_BYTES: u64 = 256 << 20;

/// Sent reliably. The first variant must stay as it is for ever, so that any two versions can name each other.
#[derive(Serialize, Deserialize)]
pub enum ToHost {
    Version(String),
    Name(String),
    Team(u8),
    Chat(String),
    Received { percent: u8 },
    Loaded,
    Hashes(Hashes),
}

/// Likewise.
#[derive(Serialize, Deserialize)]
pub enum ToGuest {
    Version(String),
    NoSeat,
    Lobby(Lobby, PlayerId),
    Chat(Option<PlayerId>, String),
    Game { bytes: u64, tick: Tick },
    Piece(Vec<u8>),
    AskHashes(Tick),
    Desync { tick: Tick, seat: PlayerId, parts: Vec<Part> },
}

/// In a guest's pipe. The host's holds one [`Turn`] for each tick.
#[derive(Serialize, Deserialize)]
pub enum Deed {
    /// Of the next tick.
    Hash([u8; 4]),
    Order {
        wanted: Tick,
        action: Packed,
    },
}

pub type Turn = Vec<(PlayerId, Packed)>;

/// An action whose units are listed in runs, so that an army costs little more than a squad.
#[derive(Clone, Serialize, Deserialize)]
pub struct Packed {
    bare: Action,
    runs: Vec<Run>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
struct Run {
    /// Slots passed over since the last run.
    gap: u32,
    count: u32,
    generation: u32,
}

impl Packed {
    pub fn new(mut action: Action) -> Self {
        let mut units = units_of(&mut action).map(std::mem::take).unwrap_or_default();
        units.sort_unstable();
        units.dedup_by_key(|id| id.slot());
        let mut next = 0;
        let alike =
            units.chunk_by(|one, other| (one.slot() + 1, one.generation()) == (other.slot(), other.generation()));
        let runs = alike.map(|run| {
            let gap = run[0].slot() - std::mem::replace(&mut next, run[0].slot().saturating_add(run.len() as u32));
            Run { gap, count: run.len() as u32, generation: run[0].generation() }
        });
        Self { runs: runs.take(MOST_RUNS).collect(), bare: action }
    }

    /// How many units it names.
    pub fn weight(&self) -> u64 {
        self.runs.iter().map(|run| u64::from(run.count).max(1)).sum()
    }

    /// How many units it comes to when it is unpacked, or a little over.
    pub fn unpacked_weight(&self) -> u64 {
        self.weight().min(MAX_ARMIES.into())
    }

    /// Whether it is as [`new`](Self::new) could have made it, and names at most so many units.
    pub fn is_within(&self, units: u64) -> bool {
        self.runs.len() <= MOST_RUNS
            && self.weight() <= units
            && units_of(&mut self.bare.clone()).is_none_or(|list| list.is_empty())
    }

    pub fn unpack(mut self) -> Action {
        let mut next = 0_u32;
        let units = self.runs.iter().flat_map(|run| {
            let first = next.saturating_add(run.gap);
            next = first.saturating_add(run.count);
            (first..next).map(|slot| UnitId::new(slot, run.generation))
        });
        let units = units.take(MAX_ARMIES as usize).collect();
        if let Some(list) = units_of(&mut self.bare) {
            *list = units;
        }
        self.bare
    }
}

fn units_of(action: &mut Action) -> Option<&mut Vec<UnitId>> {
    match action {
        Action::Assign { units, .. } | Action::Place { builders: units, .. } => Some(units),
        _ => None,
    }
}

pub fn short(hashes: &Hashes) -> [u8; 4] {
    (hashes.whole().0 as u32).to_le_bytes()
}

pub fn encode(value: &impl Serialize) -> Vec<u8> {
    postcard::to_vec(value).expect("every list here knows its length")
}

/// The other end broke the protocol.
#[derive(Debug)]
pub struct Breach;

impl From<Unreadable> for Breach {
    fn from(_: Unreadable) -> Self {
        Self
    }
}
