//! What a map holds for a game. The renderer draws none of it.

use std::collections::BTreeMap;

use glam::IVec2;
use serde::{Deserialize, Serialize};

/// Places that matter to a game.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Landmarks {
    /// The tile where each side begins.
    pub starts: Vec<IVec2>,
    /// The tiles that tower-defence attackers walk, from where they enter to what they attack.
    pub route: Vec<IVec2>,
    /// What stands ready when a game begins.
    pub placed: Vec<Placed>,
    /// The deposits that hold another amount than the game would give them.
    pub amounts: Amounts,
}

/// A building or a unit.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Placed {
    /// Its name in the game's rules.
    pub kind: String,
    /// Whose it is, counted as the starts are.
    pub seat: u8,
    /// Its top-left tile.
    pub tile: IVec2,
}

/// A number for a few tiles.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Amounts(BTreeMap<[i32; 2], u32>);

impl Amounts {
    /// A tile's number, if it has one.
    pub fn get(&self, tile: IVec2) -> Option<u32> {
        self.0.get(&tile.to_array()).copied()
    }

    /// Gives a tile a number, or takes it away.
    pub fn set(&mut self, tile: IVec2, amount: Option<u32>) {
        match amount {
            Some(amount) => self.0.insert(tile.into(), amount),
            None => self.0.remove(&tile.to_array()),
        };
    }

    /// Every tile that has one.
    pub fn iter(&self) -> impl Iterator<Item = (IVec2, u32)> {
        self.0.iter().map(|(&tile, &amount)| (tile.into(), amount))
    }
}

impl Landmarks {
    /// A copy with everything where `place` puts its tile, less what that has no place for.
    pub fn moved(&self, place: impl Fn(IVec2) -> Option<IVec2>) -> Self {
        Self {
            starts: self.starts.iter().copied().filter_map(&place).collect(),
            route: self.route.iter().copied().filter_map(&place).collect(),
            placed: self
                .placed
                .iter()
                .filter_map(|one| Some(Placed { tile: place(one.tile)?, ..one.clone() }))
                .collect(),
            amounts: Amounts(
                self.amounts.iter().filter_map(|(tile, amount)| Some((place(tile)?.into(), amount))).collect(),
            ),
        }
    }
}
