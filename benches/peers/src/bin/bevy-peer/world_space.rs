//! Bevy's world has y up, and here one unit to a pixel of the art.

use bevy::prelude::*;
use ringfort_peers::common::IMAGE_SIDE;

pub const UNITS_PER_TILE: f32 = IMAGE_SIDE as f32;

pub fn world_from_tiles(position: impl Into<Vec2>) -> Vec2 {
    position.into() * vec2(UNITS_PER_TILE, -UNITS_PER_TILE)
}
