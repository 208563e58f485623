//! Random numbers that are the same on every machine and in every release.

use std::ops::RangeInclusive;

use glam::{IVec2, ivec2};
use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;
use serde::{Deserialize, Serialize};

use crate::map::Rect;

/// One stream of random numbers. The world's is saved and hashed with it; an AI and a view each have their own, so that
/// thinking and drawing never change the game.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Dice(Pcg32);

impl Dice {
    pub fn new(seed: u64, stream: u64) -> Self {
        Self(Pcg32::new(seed, stream))
    }

    /// `rand`'s own ranges may change between its releases, which would change every replay.
    pub fn roll(&mut self, range: RangeInclusive<i32>) -> i32 {
        let choices = u64::from(range.end().abs_diff(*range.start())) + 1;
        range.start() + ((u64::from(self.0.next_u32()) * choices) >> 32) as i32
    }

    pub fn tile_in(&mut self, area: Rect) -> IVec2 {
        ivec2(self.roll(area.min.x..=area.max.x - 1), self.roll(area.min.y..=area.max.y - 1))
    }
}
