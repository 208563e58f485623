//! What one tile holds.

use bytemuck::{CheckedBitPattern, Zeroable};
use serde::{Deserialize, Serialize};

use super::MAX_HEIGHT;

/// One square of the map. The default is bare, dry, open grass.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Zeroable)]
pub struct Tile {
    /// What the ground is made of.
    pub material: Material,
    /// The water here. It shows wherever the ground is lower.
    pub water: Water,
    /// What has been laid on the ground.
    pub overlay: Overlay,
    /// What stands here.
    pub object: Object,
    /// Who may walk and build here. It is never drawn.
    pub access: Access,
    /// Whether it hides what lies beyond, whatever stands on it. It is never drawn.
    pub blocks_sight: bool,
}

/// A kind of ground. Numbers from [`Material::COUNT`] up are kept, and drawn as their remainder.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Zeroable)]
pub struct Material(pub u16);

#[expect(missing_docs, reason = "the names say it all")]
impl Material {
    pub const GRASS: Self = Self(0);
    pub const DRY_GRASS: Self = Self(1);
    pub const DIRT: Self = Self(2);
    pub const SAND: Self = Self(3);
    pub const ROCK: Self = Self(4);
    pub const SNOW: Self = Self(5);
    pub const SWAMP: Self = Self(6);
    pub const FOREST_FLOOR: Self = Self(7);
    pub const COUNT: usize = 8;
}

/// No water, or water up to a level that is kept in steps of 1/64 tile. Higher water compares greater.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Zeroable)]
pub struct Water(pub(super) u16);

impl Water {
    /// Dry land.
    pub const NONE: Self = Self(0);

    const STEPS_PER_TILE: f32 = 64.0;
    const STEP_OF_ZERO: f32 = 32768.0;

    /// Water whose surface is `level` tiles high.
    pub fn at_level(level: f32) -> Self {
        Self((level.clamp(-MAX_HEIGHT, MAX_HEIGHT) * Self::STEPS_PER_TILE + Self::STEP_OF_ZERO).round() as u16)
    }

    /// The height of the surface, in tiles.
    #[inline]
    pub fn level(self) -> Option<f32> {
        (self != Self::NONE).then(|| (f32::from(self.0) - Self::STEP_OF_ZERO) / Self::STEPS_PER_TILE)
    }
}

// The numbers of the three enums below are stored in maps and saves: add to them, never renumber.

/// Something laid on the ground. Neighbours of one kind join up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Zeroable, CheckedBitPattern, Serialize, Deserialize)]
#[repr(u8)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Overlay {
    #[default]
    None = 0,
    Road = 1,
    DigSite = 2,
}

/// Scenery that stands on a tile. Each kind is drawn as one of several sprites, chosen by position.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Zeroable, CheckedBitPattern, Serialize, Deserialize)]
#[repr(u8)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Object {
    #[default]
    None = 0,
    Oak = 1,
    Pine = 2,
    Birch = 3,
    Bush = 4,
    Rock = 5,
    Reeds = 6,
    Flowers = 7,
    GoldOre = 8,
    IronOre = 9,
    /// Joins the fences on the four tiles beside it.
    Fence = 10,
}

impl Object {
    /// Whether this is a full-grown tree of any kind.
    #[inline]
    pub fn is_tree(self) -> bool {
        matches!(self, Self::Oak | Self::Pine | Self::Birch)
    }

    /// Whether this is gold or iron.
    pub fn is_ore(self) -> bool {
        matches!(self, Self::GoldOre | Self::IronOre)
    }
}

/// The placement mask: what a game allows on a tile.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Zeroable, CheckedBitPattern)]
#[repr(u8)]
pub enum Access {
    /// Walking and building.
    #[default]
    Open = 0,
    /// Walking only.
    NoBuild = 1,
    /// Neither.
    Blocked = 2,
}
