//! Places, lengths and times, all in whole numbers.

use std::ops::Add;

use glam::{IVec2, Vec2};
use serde::{Deserialize, Serialize};

use crate::map::Rect;

/// How often the world takes a step.
pub const TICKS_PER_SECOND: u32 = 20;
const FRACTION_BITS: i32 = 10;
/// Far beyond any map. A point is held within this many tiles, or it would wrap round onto the map.
const FURTHEST_TILES: i32 = 1 << 19;

/// A moment: the number of steps that the world has taken.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Tick(pub u32);

/// A span of time. A rules file gives it in seconds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(try_from = "f64")]
pub struct Ticks(pub u32);

/// A length in 1024ths of a tile. A rules file gives it in tiles.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(try_from = "f64")]
pub struct Length(pub i32);

/// A place on the map, in 1024ths of a tile.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Point(pub IVec2);

impl Tick {
    /// Whether this is the one tick in each `period` that belongs to `turn`: it spreads rare work evenly.
    pub(super) fn is_turn(self, turn: u32, period: u32) -> bool {
        self.0.wrapping_add(turn).is_multiple_of(period)
    }
}

impl Add<Ticks> for Tick {
    type Output = Self;

    fn add(self, span: Ticks) -> Self {
        Self(self.0.saturating_add(span.0))
    }
}

impl Ticks {
    /// A whole number of seconds.
    pub const fn seconds(seconds: u32) -> Self {
        Self(seconds * TICKS_PER_SECOND)
    }
}

impl Length {
    /// The side of a tile.
    pub const TILE: Self = Self(1 << FRACTION_BITS);

    /// A whole number of tiles.
    pub const fn tiles(tiles: i32) -> Self {
        Self(tiles << FRACTION_BITS)
    }

    pub(super) fn squared(self) -> i64 {
        i64::from(self.0).pow(2)
    }
}

impl Add for Length {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl Point {
    /// The middle of a tile.
    pub fn middle_of(tile: IVec2) -> Self {
        Self::center_of(Rect::cell(tile))
    }

    /// The middle of some tiles.
    pub fn center_of(area: Rect) -> Self {
        let furthest = IVec2::splat(2 * FURTHEST_TILES);
        Self(area.min.saturating_add(area.max).clamp(-furthest, furthest) << (FRACTION_BITS - 1))
    }

    /// The tile that it is on.
    pub fn tile(self) -> IVec2 {
        self.0 >> FRACTION_BITS
    }

    /// Whether `other` is no further than `range` away. This is the test behind every range ring.
    pub fn is_within(self, range: Length, other: Self) -> bool {
        self.distance_squared(other) <= range.squared()
    }

    pub(super) fn distance_squared(self, other: Self) -> i64 {
        (self.0 - other.0).as_i64vec2().length_squared()
    }

    pub(super) fn distance(self, other: Self) -> Length {
        Length(self.distance_squared(other).isqrt() as i32)
    }

    /// The point of `area` that is nearest.
    pub(super) fn nearest_in(self, area: Rect) -> Self {
        Self(self.0.max(area.min << FRACTION_BITS).min(area.max << FRACTION_BITS))
    }

    /// The tiles that any point within `range` can be on.
    pub fn tiles_within(self, range: Length) -> Rect {
        Rect::new(Self(self.0 - range.0).tile(), Self(self.0 + range.0).tile() + 1)
    }

    /// The move towards `goal` that is at most `length` long.
    pub(super) fn step_towards(self, goal: Self, length: Length) -> IVec2 {
        shorten(goal.0 - self.0, length)
    }
}

/// The same direction, at most `length` long.
pub(super) fn shorten(vector: IVec2, length: Length) -> IVec2 {
    let (wide, squared) = (vector.as_i64vec2(), vector.as_i64vec2().length_squared());
    if squared <= length.squared() { vector } else { (wide * i64::from(length.0) / squared.isqrt()).as_ivec2() }
}

/// The world's borders with files and pictures. One multiplication and a rounding give one answer on every machine.
#[expect(clippy::float_arithmetic, reason = "nothing inside the world calls these")]
mod decimals {
    use super::*;

    const MOST_TILES: f64 = 100.0;
    const MOST_SECONDS: f64 = 36_000.0;

    impl TryFrom<f64> for Length {
        type Error = String;

        fn try_from(tiles: f64) -> Result<Self, String> {
            let length = (0.0..=MOST_TILES).contains(&tiles).then(|| (tiles * f64::from(Self::TILE.0)).round());
            length.map(|length| Self(length as i32)).ok_or(format!("{tiles} is not from 0 to {MOST_TILES} tiles"))
        }
    }

    impl TryFrom<f64> for Ticks {
        type Error = String;

        fn try_from(seconds: f64) -> Result<Self, String> {
            let ticks =
                (0.0..=MOST_SECONDS).contains(&seconds).then(|| (seconds * f64::from(TICKS_PER_SECOND)).round());
            ticks.map(|ticks| Self(ticks as u32)).ok_or(format!("{seconds} is not from 0 to {MOST_SECONDS} seconds"))
        }
    }

    impl Length {
        /// In tiles, for drawing.
        pub fn in_tiles(self) -> f32 {
            self.0 as f32 / Self::TILE.0 as f32
        }
    }

    impl Point {
        /// In tiles, for drawing.
        pub fn in_tiles(self) -> Vec2 {
            self.0.as_vec2() / Length::TILE.0 as f32
        }

        /// The point nearest a position in tiles, for making an order.
        pub fn nearest(tiles: Vec2) -> Self {
            let furthest = IVec2::splat(Length::tiles(FURTHEST_TILES).0);
            Self((tiles * Length::TILE.0 as f32).round().as_ivec2().clamp(-furthest, furthest))
        }
    }
}
