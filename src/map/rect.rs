//! Whole-number rectangles, of tiles or of pixels.

use glam::{IVec2, UVec2, ivec2};

/// The cells from `min` up to, but not including, `max`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Rect {
    /// The top-left cell.
    pub min: IVec2,
    /// One past the bottom-right cell.
    pub max: IVec2,
}

impl Rect {
    /// No cells.
    pub const EMPTY: Self = Self { min: IVec2::ZERO, max: IVec2::ZERO };

    /// From `min` up to, but not including, `max`.
    pub const fn new(min: IVec2, max: IVec2) -> Self {
        Self { min, max }
    }

    /// `size` cells from the origin.
    pub fn of_size(size: UVec2) -> Self {
        Self::new(IVec2::ZERO, size.as_ivec2())
    }

    /// One cell.
    pub fn cell(at: IVec2) -> Self {
        Self::new(at, at.saturating_add(IVec2::ONE))
    }

    /// Width and height; zero where `max` is not past `min`.
    pub fn size(self) -> UVec2 {
        self.max.max(self.min).wrapping_sub(self.min).as_uvec2()
    }

    /// Whether there are no cells.
    pub fn is_empty(self) -> bool {
        self.min.cmpge(self.max).any()
    }

    /// Whether `at` is one of the cells.
    pub fn contains(self, at: IVec2) -> bool {
        at.cmpge(self.min).all() && at.cmplt(self.max).all()
    }

    /// The cells that are in both.
    pub fn intersect(self, other: Self) -> Self {
        Self::new(self.min.max(other.min), self.max.min(other.max))
    }

    /// The smallest rectangle that holds both.
    pub fn union(self, other: Self) -> Self {
        match (self.is_empty(), other.is_empty()) {
            (true, _) => other,
            (_, true) => self,
            _ => Self::new(self.min.min(other.min), self.max.max(other.max)),
        }
    }

    /// Grown by `margin` on every side.
    pub fn pad(self, margin: i32) -> Self {
        Self::new(self.min.saturating_sub(IVec2::splat(margin)), self.max.saturating_add(IVec2::splat(margin)))
    }

    /// Moved by `offset`.
    pub fn shift(self, offset: IVec2) -> Self {
        Self::new(self.min.saturating_add(offset), self.max.saturating_add(offset))
    }

    /// The blocks of `step` by `step` cells that this rectangle touches. It panics if `step` is zero.
    pub fn coarsen(self, step: i32) -> Self {
        let step = IVec2::splat(step);
        Self::new(self.min.div_euclid(step), self.max.div_euclid(step) + self.max.rem_euclid(step).signum())
    }

    /// Every cell, row by row.
    pub fn cells(self) -> impl Iterator<Item = IVec2> {
        (self.min.y..self.max.y).flat_map(move |y| (self.min.x..self.max.x).map(move |x| ivec2(x, y)))
    }

    /// The cells that are not in `hole`, as up to four rectangles.
    pub fn without(self, hole: Self) -> impl Iterator<Item = Self> {
        let hole = Some(self.intersect(hole)).filter(|hole| !hole.is_empty()).unwrap_or(Self::new(self.min, self.min));
        [
            Self::new(self.min, ivec2(self.max.x, hole.min.y)),
            Self::new(ivec2(self.min.x, hole.min.y), ivec2(hole.min.x, hole.max.y)),
            Self::new(ivec2(hole.max.x, hole.min.y), ivec2(self.max.x, hole.max.y)),
            Self::new(ivec2(self.min.x, hole.max.y), self.max),
        ]
        .into_iter()
        .filter(|part| !part.is_empty())
    }
}

/// The cells of a line, both ends included. Each is beside the last, so that walls and roads along it join up.
pub fn staircase(from: IVec2, to: IVec2) -> impl Iterator<Item = IVec2> {
    let (whole, way) = ((to.as_i64vec2() - from.as_i64vec2()).abs(), to.saturating_sub(from).signum());
    std::iter::successors(Some(from), move |&at| {
        let done = (at.as_i64vec2() - from.as_i64vec2()).abs();
        let is_x_behind =
            i128::from(2 * done.x + 1) * i128::from(whole.y) < i128::from(2 * done.y + 1) * i128::from(whole.x);
        (at != to).then(|| at + way * if is_x_behind { IVec2::X } else { IVec2::Y })
    })
}
