//! Repeats an edit across the map, so that every side gets the same ground.

use glam::{BVec2, IVec2, UVec2, Vec2};

use crate::map::Rect;

/// How edits are repeated.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Symmetry {
    /// They are not.
    #[default]
    None,
    /// Mirrored along x.
    LeftRight,
    /// Mirrored along y.
    TopBottom,
    /// Turned half way round the middle.
    HalfTurn,
    /// Mirrored both ways, for four sides.
    Quarters,
}

impl Symmetry {
    /// A point of a map of `size` tiles, and then its copies.
    pub fn points(self, size: UVec2, point: Vec2) -> impl Iterator<Item = Vec2> + Clone {
        self.flips().map(move |flip| Vec2::select(flip, size.as_vec2() - point, point))
    }

    /// Some tiles, and then their copies.
    pub fn areas(self, size: UVec2, area: Rect) -> impl Iterator<Item = Rect> + Clone {
        let far = Rect::new(size.as_ivec2().saturating_sub(area.max), size.as_ivec2().saturating_sub(area.min));
        self.flips()
            .map(move |flip| Rect::new(IVec2::select(flip, far.min, area.min), IVec2::select(flip, far.max, area.max)))
    }

    /// Of a cell of a grid of `size` and its copies, the first row by row.
    pub(super) fn original(self, size: UVec2, cell: IVec2) -> IVec2 {
        self.areas(size, Rect::cell(cell)).map(|copy| copy.min).min_by_key(|copy| (copy.y, copy.x)).unwrap_or(cell)
    }

    /// The order makes the seat of a copy the original's seat XOR its number.
    fn flips(self) -> impl Iterator<Item = BVec2> + Clone {
        let flips: &[[bool; 2]] = match self {
            Self::None => &[[false; 2]],
            Self::LeftRight => &[[false; 2], [true, false]],
            Self::TopBottom => &[[false; 2], [false, true]],
            Self::HalfTurn => &[[false; 2], [true; 2]],
            Self::Quarters => &[[false; 2], [true; 2], [true, false], [false, true]],
        };
        flips.iter().copied().map(BVec2::from)
    }
}
