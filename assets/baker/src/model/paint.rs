//! Surface finishes, and the palette that all models share.

use glam::{Vec3, vec3};

/// An sRGB colour from `0xRRGGBB`.
pub const fn rgb(hex: u32) -> Vec3 {
    vec3((hex >> 16) as f32 / 255.0, (hex >> 8 & 255) as f32 / 255.0, (hex & 255) as f32 / 255.0)
}

#[derive(Clone, Copy, PartialEq)]
pub enum Finish {
    Matte,
    /// Mottled, and mossy towards the ground.
    Weathered,
    /// Chipped and layered, with moss on top.
    Craggy,
    /// Streaked along the part's length.
    Grained,
    Metal,
    /// Lets some sun through.
    Leafy,
    /// Neutral cloth that the renderer tints.
    Team,
}

#[derive(Clone, Copy)]
pub struct Paint {
    pub color: Vec3,
    pub finish: Finish,
}

impl Paint {
    pub const fn new(hex: u32, finish: Finish) -> Self {
        Self { color: rgb(hex), finish }
    }

    pub const fn matte(hex: u32) -> Self {
        Self::new(hex, Finish::Matte)
    }

    pub fn shaded(self, brightness: f32) -> Self {
        Self { color: self.color * brightness, ..self }
    }

    pub fn towards(self, other: Self, amount: f32) -> Self {
        Self { color: self.color.lerp(other.color, amount.clamp(0.0, 1.0)), ..self }
    }
}

pub const TEAM: Paint = Paint::new(0xececec, Finish::Team);
pub const STONE: Paint = Paint::new(0xbcaf96, Finish::Weathered);
pub const PALE_STONE: Paint = Paint::new(0xd8cbac, Finish::Weathered);
pub const CRAG: Paint = Paint::new(0xa29a8c, Finish::Craggy);
pub const PLASTER: Paint = Paint::new(0xf3e3bf, Finish::Weathered);
pub const EARTH: Paint = Paint::new(0x93794f, Finish::Weathered);
pub const TIMBER: Paint = Paint::new(0x62402a, Finish::Grained);
pub const WOOD: Paint = Paint::new(0x9a6b3c, Finish::Grained);
pub const FRESH_WOOD: Paint = Paint::new(0xd0a564, Finish::Grained);
pub const STRAW: Paint = Paint::new(0xd6ac55, Finish::Grained);
pub const STEEL: Paint = Paint::new(0xaab3bd, Finish::Metal);
pub const IRON: Paint = Paint::new(0x4a4a52, Finish::Metal);
pub const GOLD: Paint = Paint::new(0xf2b92c, Finish::Metal);
pub const LEATHER: Paint = Paint::matte(0x6e4526);
pub const LINEN: Paint = Paint::matte(0xe9dcba);
pub const SKIN: Paint = Paint::matte(0xf0b488);
pub const DARKNESS: Paint = Paint::matte(0x1d1719);
pub const LEAF: Paint = Paint::new(0x5a8a2e, Finish::Leafy);
