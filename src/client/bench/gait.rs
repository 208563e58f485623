//! Which frame of a bundled unit to show.

use std::f32::consts::TAU;

use glam::Vec2;
use ringfort::{Art, SpriteId};

const DIRECTIONS: [&str; 8] = ["e", "se", "s", "sw", "w", "nw", "n", "ne"];
const STRIDE_TILES: f32 = 1.1;

#[derive(Clone)]
pub struct Gait([Vec<SpriteId>; 8]);

impl Gait {
    pub fn of(art: &Art, kind: &str) -> Self {
        Self(DIRECTIONS.map(|direction| art.sequence(&format!("{kind}/walk/{direction}"))))
    }

    /// The frame after `walked` tiles, so that feet keep pace with the ground.
    pub fn walking(&self, heading: Vec2, walked: f32) -> SpriteId {
        let frames = &self.0[((heading.to_angle() / TAU * 8.0).round() as i32).rem_euclid(8) as usize];
        frames[(walked / STRIDE_TILES * frames.len() as f32) as usize % frames.len()]
    }
}
