//! How well the AI plays. No strength gets more knowledge or resources than a player.

use serde::{Deserialize, Serialize};

use crate::sim::measure::Ticks;

/// How well a computer player plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Strength {
    Easy,
    Normal,
    Hard,
}

#[derive(Clone, Copy)]
pub(super) struct Habits {
    /// Longer than the delay of an order, so that it sees what it did last.
    pub think_every: Ticks,
    pub workers: usize,
    pub barracks: usize,
    pub towers: usize,
    /// It attacks with this many soldiers or, after waiting for `patience`, with what it has.
    pub army: usize,
    pub patience: Ticks,
    pub builds_stores: bool,
}

impl Strength {
    pub(super) fn habits(self) -> Habits {
        let (think_every, workers, barracks, towers, army, minutes) = match self {
            Self::Easy => (80, 8, 1, 0, 10, 10),
            Self::Normal => (40, 15, 2, 1, 20, 8),
            Self::Hard => (15, 28, 4, 2, 32, 7),
        };
        let (think_every, patience) = (Ticks(think_every), Ticks::seconds(minutes * 60));
        Habits { think_every, workers, barracks, towers, army, patience, builds_stores: self != Self::Easy }
    }
}
