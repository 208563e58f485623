//! A world, those who play in it, and the record of what they did.

use std::path::Path;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::ai::{Ai, Strength};
use super::entities::{PlayerId, Target};
use super::order::{Action, ORDER_DELAY, Order, Schedule};
use super::recording::Recording;
use super::rules::Rules;
use super::setup::SetupError;
use super::state::Mode;
use super::stored::{FileKind, Stored, StoredError, StoredProblem, require};
use super::world::{Hashes, Snapshot, World};
use crate::map::Map;
use crate::sight::Side;

/// What game to begin.
#[derive(Clone, Debug)]
pub struct Setup {
    /// For all luck, the AI's too.
    pub seed: u64,
    /// What kind of game.
    pub mode: Mode,
    /// The players, who take the map's start positions in this order.
    pub seats: Vec<Seat>,
}

/// One player.
#[derive(Clone, Copy, Debug)]
pub struct Seat {
    /// Players on one side share their sight, and win together.
    pub side: Side,
    /// `None` for a player whose orders come through [`Game::order`].
    pub ai: Option<Strength>,
}

impl Seat {
    /// Up to eight, each on a side of its own.
    pub fn rivals(players: impl IntoIterator<Item = Option<Strength>>) -> Vec<Self> {
        Side::ALL.into_iter().zip(players).map(|(side, ai)| Self { side, ai }).collect()
    }

    /// All on one side.
    pub fn allies(players: impl IntoIterator<Item = Option<Strength>>) -> Vec<Self> {
        players.into_iter().map(|ai| Self { side: Side::ALL[0], ai }).collect()
    }
}

/// A game in progress.
pub struct Game {
    /// Whose game this is, where several people play. It is saved, and means nothing to the world.
    pub own_seat: PlayerId,
    /// A player's own groups of units and buildings. They are saved, and mean nothing to the world.
    pub groups: Vec<Vec<Target>>,
    world: World,
    schedule: Schedule,
    ais: Vec<Ai>,
    recording: Recording,
}

#[derive(Serialize, Deserialize)]
struct Save {
    snapshot: Snapshot,
    schedule: Schedule,
    #[serde(deserialize_with = "super::stored::list")]
    ais: Vec<Ai>,
    #[serde(deserialize_with = "super::stored::list")]
    groups: Vec<Vec<Target>>,
    own_seat: PlayerId,
}

impl Game {
    /// Adds to the map whatever it lacks for this game: start positions, deposits, or a route for raiders.
    ///
    /// # Errors
    /// If the mode takes other players, or the map has no room for them.
    pub fn new(map: Map, rules: Rules, setup: &Setup) -> Result<Self, SetupError> {
        let sides = Vec::from_iter(setup.seats.iter().map(|seat| seat.side));
        let world = World::new(map, Arc::new(rules), setup.mode, setup.seed, &sides)?;
        let seats = (0..).map(PlayerId).zip(&setup.seats);
        let ais = seats.filter_map(|(player, seat)| Some(Ai::new(player, seat.ai?, setup.seed))).collect();
        Ok(Self {
            recording: Recording::begin(&world),
            world,
            schedule: Schedule::default(),
            ais,
            groups: Vec::new(),
            own_seat: PlayerId(0),
        })
    }

    /// The world now.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// Everything since the game was begun or loaded.
    pub fn recording(&self) -> &Recording {
        &self.recording
    }

    /// Gives an order, which is carried out [`ORDER_DELAY`] later.
    pub fn order(&mut self, player: PlayerId, action: Action) {
        self.schedule.add(Order { tick: self.world.tick() + ORDER_DELAY, player, action });
    }

    /// What a player has ordered that is not yet carried out.
    pub fn waiting(&self, player: PlayerId) -> impl Iterator<Item = &Action> {
        self.schedule.orders().iter().filter(move |order| order.player == player).map(|order| &order.action)
    }

    /// Stops the AI from playing a seat, if it did.
    pub fn take_over(&mut self, player: PlayerId) {
        self.ais.retain(|ai| ai.player() != player);
    }

    /// Has the AI play every seat but [`own_seat`](Self::own_seat), as when a network game goes on alone.
    pub fn play_alone(&mut self, strength: Strength) {
        let state = &self.world.state;
        let unplayed = state
            .player_ids()
            .filter(|&seat| Some(seat) != state.raiders() && self.ais.iter().all(|ai| ai.player() != seat));
        self.ais.extend(Vec::from_iter(unplayed.map(|seat| Ai::new(seat, strength, 0))));
        self.take_over(self.own_seat);
    }

    /// Lets the AI players think, and takes one tick. Once the game has an outcome, it does nothing.
    pub fn step(&mut self) {
        self.step_with([]);
    }

    /// The same, with further orders that are carried out in this very tick. Returns the new world's hashes.
    pub fn step_with(&mut self, turn: impl IntoIterator<Item = (PlayerId, Action)>) -> Option<Hashes> {
        if self.world.outcome().is_some() {
            return None;
        }
        turn.into_iter()
            .for_each(|(player, action)| self.schedule.add(Order { tick: self.world.tick(), player, action }));
        let mut given = Vec::new();
        for ai in &mut self.ais {
            let actions = self.world.known_to(ai.player()).map(|known| ai.think(&known)).unwrap_or_default();
            given.extend(actions.into_iter().map(|action| (ai.player(), action)));
        }
        given.into_iter().for_each(|(player, action)| self.order(player, action));
        let orders = self.schedule.take_due(self.world.tick());
        self.world.step(&orders);
        let hashes = self.world.hashes();
        self.recording.add(orders, &self.world, hashes.whole());
        Some(hashes)
    }

    /// Writes the game as it stands, with its map and rules. A failure leaves any older file as it was.
    ///
    /// # Errors
    /// If the file cannot be written.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), StoredError> {
        self.stored().write(FileKind::Save, path.as_ref())
    }

    /// Reads a saved game, which goes on exactly as it would have.
    ///
    /// # Errors
    /// If the file is missing, damaged, not a save, or in a newer format.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, StoredError> {
        Stored::read(FileKind::Save, path.as_ref(), Self::restore)
    }

    /// What [`save`](Self::save) would write.
    ///
    /// # Errors
    /// If the map is too large to pack.
    pub fn to_bytes(&self) -> Result<Vec<u8>, StoredProblem> {
        let mut bytes = Vec::new();
        self.stored().write_to(FileKind::Save, &mut bytes).map(|()| bytes)
    }

    /// The opposite.
    ///
    /// # Errors
    /// As [`load`](Self::load).
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, StoredProblem> {
        Self::restore(Stored::parse(FileKind::Save, bytes)?)
    }

    /// Writes the [`recording`](Self::recording) so far as a replay. A failure leaves any older file as it was.
    ///
    /// # Errors
    /// If the file cannot be written.
    pub fn save_replay(&self, path: impl AsRef<Path>) -> Result<(), StoredError> {
        self.recording.save(&self.world, path.as_ref())
    }

    fn stored(&self) -> Stored<Save> {
        let (schedule, ais, groups) = (self.schedule.clone(), self.ais.clone(), self.groups.clone());
        self.recording.store(Save { snapshot: self.world.snapshot(), schedule, ais, groups, own_seat: self.own_seat })
    }

    fn restore(stored: Stored<Save>) -> Result<Self, StoredProblem> {
        let Save { snapshot, schedule, ais, groups, own_seat } = stored.game;
        let world = World::restore(stored.map, stored.rules, &snapshot)?;
        require(world.known_to(own_seat).is_some(), "own_seat", "there is no such seat")?;
        Ok(Self { recording: Recording::begin(&world), world, schedule, ais, groups, own_seat })
    }
}
