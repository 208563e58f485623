//! All that is saved and hashed. Every table of the world can be made again from this and the map.

use std::collections::BTreeMap;

use glam::IVec2;
use serde::{Deserialize, Serialize};

use super::dice::Dice;
use super::entities::{Building, BuildingId, Facade, Missile, Player, PlayerId, Unit};
use super::measure::Tick;
use super::store::Store;
use crate::map::{Object, Overlay, Tile};
use crate::sight::Side;

/// What kind of game it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Mode {
    /// Each player has a town. The last side with a keep wins.
    Skirmish,
    /// The players are one side, and raiders come along the road in waves. The raiders take the last seat.
    Defence,
    /// Two ready-made armies, and no towns. The last with a unit wins.
    Battle {
        /// In both together.
        units: u32,
    },
}

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Outcome {
    /// One side is left.
    Won(Side),
    /// The last sides fell in the same tick.
    Drawn,
}

/// The part of a tile that a game can change.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Scenery {
    /// A tree or ore goes when it is used up, and small plants when they are built over.
    pub object: Object,
    /// Roads can be laid.
    pub overlay: Overlay,
}

impl Scenery {
    pub(super) fn of(tile: Tile) -> Self {
        Self { object: tile.object, overlay: tile.overlay }
    }
}

/// How far the waves of tower defence have got.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Raid {
    /// How many waves have come in full.
    pub waves_sent: u32,
    /// How many raiders of the next wave have come.
    pub raiders_sent: u32,
    /// When the next raider comes.
    pub next_at: Tick,
}

/// A value for a few tiles, in an order that every machine agrees on.
pub(super) type Sparse<T> = BTreeMap<TileKey, T>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(super) struct TileKey([i32; 2]);

impl TileKey {
    pub fn of(tile: IVec2) -> Self {
        Self(tile.into())
    }

    pub fn tile(self) -> IVec2 {
        self.0.into()
    }
}

/// What one side last saw.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Memory {
    /// Other sides' buildings.
    #[serde(deserialize_with = "super::stored::list")]
    pub buildings: BTreeMap<BuildingId, Facade>,
    /// The tiles that have changed since.
    #[serde(deserialize_with = "super::stored::list")]
    pub outdated: Sparse<Scenery>,
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct State {
    pub tick: Tick,
    pub mode: Mode,
    pub dice: Dice,
    pub outcome: Option<Outcome>,
    pub raid: Raid,
    #[serde(deserialize_with = "super::stored::list")]
    pub players: Vec<Player>,
    pub memories: [Memory; Side::ALL.len()],
    pub units: Store<Unit>,
    pub buildings: Store<Building>,
    #[serde(deserialize_with = "super::stored::list")]
    pub missiles: Vec<Missile>,
    /// The tiles that are no longer as the map has them.
    #[serde(deserialize_with = "super::stored::list")]
    pub scenery: Sparse<Scenery>,
    /// How much has been taken from each deposit that is partly used.
    #[serde(deserialize_with = "super::stored::list")]
    pub taken: Sparse<u32>,
}

impl State {
    pub fn new(mode: Mode, seed: u64, players: Vec<Player>) -> Self {
        Self {
            tick: Tick(0),
            mode,
            dice: Dice::new(seed, 0),
            outcome: None,
            raid: Raid::default(),
            players,
            memories: Default::default(),
            units: Store::new(),
            buildings: Store::new(),
            missiles: Vec::new(),
            scenery: Sparse::new(),
            taken: Sparse::new(),
        }
    }

    pub fn side(&self, player: PlayerId) -> Side {
        self.players[player.index()].side
    }

    pub fn player_ids(&self) -> impl Iterator<Item = PlayerId> + use<> {
        (0..self.players.len() as u8).map(PlayerId)
    }

    /// The sides that have a player, each once.
    pub fn sides(&self) -> impl Iterator<Item = Side> + use<> {
        let playing = crate::sight::Sides::from_iter(self.players.iter().map(|player| player.side));
        Side::ALL.into_iter().filter(move |&side| playing.contains(side))
    }

    /// What a side takes to be on a tile, if that is no longer so.
    pub fn scenery_known_to(&self, side: Side, tile: IVec2) -> Option<Scenery> {
        self.memories[side.index()].outdated.get(&TileKey::of(tile)).copied()
    }

    /// The seat that the waves belong to.
    pub fn raiders(&self) -> Option<PlayerId> {
        self.player_ids().last().filter(|_| self.mode == Mode::Defence)
    }
}
