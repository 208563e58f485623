//! How tiles lie on the screen.

use glam::{DMat2, DVec2, Vec2, vec2};

use super::MapError;

/// The screen vectors of a step along each tile axis and of one tile of height, in tile widths.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Basis {
    east: Vec2,
    south: Vec2,
    lift: f32,
}

impl Basis {
    /// Square tiles.
    pub const SQUARE: Self = Self { east: Vec2::X, south: Vec2::Y, lift: 1.0 };
    /// Diamonds twice as wide as they are high.
    pub const ISOMETRIC: Self = Self { east: vec2(0.5, 0.25), south: vec2(-0.5, 0.25), lift: 0.5 };

    /// A basis whose x axis points right or down-right and whose y axis points down or down-left.
    ///
    /// # Errors
    /// If the axes point elsewhere, or a tile would be a sliver or far from one unit wide.
    pub fn new(east: Vec2, south: Vec2, lift: f32) -> Result<Self, MapError> {
        let usable = [east.x, east.y, -south.x, south.y, lift].iter().all(|part| (0.0..=8.0).contains(part))
            && east.perp_dot(south) >= 0.03;
        usable.then_some(Self { east, south, lift }).ok_or(MapError::Basis)
    }

    /// The screen vector of a step along x.
    pub fn east(self) -> Vec2 {
        self.east
    }

    /// The screen vector of a step along y.
    pub fn south(self) -> Vec2 {
        self.south
    }

    /// How far up the screen one tile of height moves a point.
    pub fn lift(self) -> f32 {
        self.lift
    }

    /// Grows towards the viewer.
    pub(crate) fn depth(self, ground: Vec2) -> f32 {
        ground.dot(vec2(self.east.y, self.south.y))
    }

    /// The size of the box round a level tile on the screen.
    pub(crate) fn tile_box(self) -> Vec2 {
        self.east + self.south.abs()
    }

    pub(crate) fn screen_from_tile(self) -> DMat2 {
        DMat2::from_cols(self.east.as_dvec2(), self.south.as_dvec2())
    }

    /// The move across the ground that one tile of height cancels on the screen. Neither part is negative.
    pub(crate) fn line_of_sight(self) -> DVec2 {
        self.screen_from_tile().inverse() * DVec2::new(0.0, self.lift.into())
    }
}
