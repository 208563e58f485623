//! Those who share their sight.

use serde::{Deserialize, Serialize};

/// A player, or an alliance of players.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "u8")]
pub struct Side(u8);

impl Side {
    /// Every side that there can be.
    pub const ALL: [Self; 8] = [Self(0), Self(1), Self(2), Self(3), Self(4), Self(5), Self(6), Self(7)];

    /// Its place in [`Side::ALL`].
    pub fn index(self) -> usize {
        self.0.into()
    }
}

impl TryFrom<u8> for Side {
    type Error = &'static str;

    fn try_from(index: u8) -> Result<Self, Self::Error> {
        Self::ALL.get(usize::from(index)).copied().ok_or("a side is from 0 to 7")
    }
}

/// A set of sides.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, bytemuck::Zeroable)]
pub struct Sides(u8);

impl Sides {
    /// Every side but one.
    pub fn all_but(side: Side) -> Self {
        Self(!(1 << side.0))
    }

    /// Whether `side` is in the set.
    pub fn contains(self, side: Side) -> bool {
        self.0 >> side.0 & 1 == 1
    }

    /// Whether any side is in both.
    pub fn overlaps(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    /// Puts `side` in, or takes it out.
    pub fn set(&mut self, side: Side, is_in: bool) {
        self.0 = self.0 & !(1 << side.0) | u8::from(is_in) << side.0;
    }
}

impl FromIterator<Side> for Sides {
    fn from_iter<I: IntoIterator<Item = Side>>(sides: I) -> Self {
        Self(sides.into_iter().fold(0, |set, side| set | 1 << side.0))
    }
}
