//! Sprites that follow one another.

use super::SpriteId;
use crate::map::frame_at;

/// One or more frames, each with a length.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Animation {
    /// Each frame and its milliseconds. Never empty.
    frames: Vec<(SpriteId, u32)>,
}

impl Animation {
    /// `None` if there are no frames. Each comes with its length in milliseconds.
    pub fn new(frames: impl IntoIterator<Item = (SpriteId, u32)>) -> Option<Self> {
        Some(Self { frames: frames.into_iter().collect() }).filter(|animation| !animation.frames.is_empty())
    }

    /// Its frames in the order that they show.
    pub fn frames(&self) -> impl Iterator<Item = SpriteId> {
        self.frames.iter().map(|&(sprite, _)| sprite)
    }

    /// How long one round takes.
    pub fn seconds(&self) -> f64 {
        self.frames.iter().map(|&(_, milliseconds)| f64::from(milliseconds)).sum::<f64>() / 1e3
    }

    /// The frame that shows after `seconds`, going round for ever.
    pub fn looped_at(&self, seconds: f64) -> SpriteId {
        self.frames[frame_at(self.frames.iter().map(|&(_, milliseconds)| milliseconds), seconds).unwrap_or(0)].0
    }

    /// The frame that shows after `seconds`, stopping on the last.
    pub fn once_at(&self, seconds: f64) -> SpriteId {
        if seconds >= self.seconds() { self.frames[self.frames.len() - 1].0 } else { self.looped_at(seconds.max(0.0)) }
    }
}
