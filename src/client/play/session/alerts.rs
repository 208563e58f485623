//! Where the player has lately been attacked.

use glam::Vec2;
use ringfort::sim::{Point, Tick, Ticks};

/// Blows within this many tiles of an alert belong to it.
const NEAR_TILES: f32 = 14.0;
const LIFE: Ticks = Ticks::seconds(10);
const MOST: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Alert {
    pub at: Vec2,
    pub since: Tick,
}

#[derive(Default)]
pub struct Alerts {
    pub live: Vec<Alert>,
    pub last: Option<Vec2>,
}

impl Alerts {
    /// Returns the place of a new one.
    pub fn add(&mut self, now: Tick, blows: &[Point]) -> Option<Vec2> {
        self.live.retain(|alert| (alert.since..alert.since + LIFE).contains(&now));
        let mut new = None;
        for at in blows.iter().map(|blow| blow.in_tiles()) {
            if self.live.len() < MOST && self.live.iter().all(|alert| alert.at.distance(at) > NEAR_TILES) {
                self.live.push(Alert { at, since: now });
                (self.last, new) = (Some(at), Some(at));
            }
        }
        new
    }
}
