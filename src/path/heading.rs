//! The four straight directions.

use glam::IVec2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Heading {
    East,
    South,
    West,
    North,
}

impl Heading {
    /// Clockwise, in the order of their numbers.
    pub const ALL: [Self; 4] = [Self::East, Self::South, Self::West, Self::North];

    /// The heading along the longer side of `offset`.
    #[inline]
    pub fn nearest(offset: IVec2) -> Self {
        match (offset.x.abs() >= offset.y.abs(), offset.x >= 0, offset.y >= 0) {
            (true, true, _) => Self::East,
            (true, false, _) => Self::West,
            (false, _, true) => Self::South,
            (false, _, false) => Self::North,
        }
    }

    #[inline]
    pub fn step(self) -> IVec2 {
        [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y][self as usize]
    }

    #[inline]
    pub fn right(self) -> Self {
        Self::ALL[(self as usize + 1) % 4]
    }

    #[inline]
    pub fn sides(self) -> [Self; 2] {
        [self.right(), self.right().right().right()]
    }
}
