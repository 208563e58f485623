//! Computer players. They know only what a player in their seat would, and act only through orders.
//!
//! They go by what each kind can do and never by its name, so they play under any rules.

mod army;
mod economy;
mod strength;
mod survey;
mod town;

use serde::{Deserialize, Serialize};

pub use strength::Strength;

use super::dice::Dice;
use super::entities::{PlayerId, UnitId};
use super::knowledge::Knowledge;
use super::measure::Tick;
use super::order::Action;
use survey::Turn;

/// One computer player.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Ai {
    player: PlayerId,
    strength: Strength,
    dice: Dice,
    scout: Option<UnitId>,
    /// When its army last set out.
    marched_at: Tick,
    /// By how much its next army is to be larger than its first, in percent.
    ambition: u16,
    /// How many soldiers it has ordered, which picks the next kind.
    recruits: u32,
}

impl Ai {
    /// For a seat. Equal seeds and games give equal orders.
    pub fn new(player: PlayerId, strength: Strength, seed: u64) -> Self {
        let dice = Dice::new(seed, 1 + u64::from(player.0));
        Self { player, strength, dice, scout: None, marched_at: Tick(0), ambition: 0, recruits: 0 }
    }

    /// Its seat.
    pub fn player(&self) -> PlayerId {
        self.player
    }

    /// Call it once a tick, with its own seat's knowledge. In most ticks it does nothing.
    pub fn think(&mut self, known: &Knowledge) -> Vec<Action> {
        let habits = self.strength.habits();
        if !known.tick().is_turn(0, habits.think_every.0) || known.is_out(self.player) {
            return Vec::new();
        }
        let mut turn = Turn::survey(known, habits);
        self.train_workers(&mut turn);
        self.grow_town(&mut turn);
        self.train_soldiers(&mut turn);
        self.employ_workers(&mut turn);
        self.command_army(&mut turn);
        turn.actions
    }
}
