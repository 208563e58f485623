//! Exact lengths.

use std::cmp::Ordering;
use std::iter::Sum;
use std::ops::Add;

use glam::IVec2;

/// A length as one whole number, which adds and compares quickly.
pub(super) type Cost = u64;

// No fraction with a smaller denominator lies between this one and √2. The denominator is more than the tiles of the
// largest map, so costs order routes exactly as their true lengths do.
pub(super) const STRAIGHT: Cost = 93_222_358;
pub(super) const DIAGONAL: Cost = 131_836_323;

/// A distance walked, exactly. Longer compares greater.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Length {
    /// Steps of one tile.
    pub straight: u32,
    /// Steps of √2 tiles.
    pub diagonal: u32,
}

impl Length {
    /// The length with nothing in the way.
    #[inline]
    pub(super) fn between(from: IVec2, to: IVec2) -> Self {
        let (x, y) = (from.x.abs_diff(to.x), from.y.abs_diff(to.y));
        Self { straight: x.abs_diff(y), diagonal: x.min(y) }
    }

    #[inline]
    pub(super) fn cost(self) -> Cost {
        Cost::from(self.straight) * STRAIGHT + Cost::from(self.diagonal) * DIAGONAL
    }

    /// In tiles, to show to people.
    #[expect(clippy::float_arithmetic, reason = "no route depends on it")]
    pub fn tiles(self) -> f64 {
        f64::from(self.straight) + f64::from(self.diagonal) * std::f64::consts::SQRT_2
    }
}

impl Ord for Length {
    fn cmp(&self, other: &Self) -> Ordering {
        (self.cost(), self.diagonal).cmp(&(other.cost(), other.diagonal))
    }
}

impl PartialOrd for Length {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Add for Length {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { straight: self.straight + other.straight, diagonal: self.diagonal + other.diagonal }
    }
}

impl Sum for Length {
    fn sum<I: Iterator<Item = Self>>(lengths: I) -> Self {
        lengths.fold(Self::default(), Add::add)
    }
}
