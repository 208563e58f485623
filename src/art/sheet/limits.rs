//! Limits on sheets. Frames may overlap and tags may repeat them, so a short file could ask for any amount of work.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use crate::art::{Art, MAX_SHEET_SIDE, SpriteId, SpriteImage};
use crate::input::{Allowance, Limit, TooMuch};

pub(super) const SIDE: Limit = Limit::new(MAX_SHEET_SIDE as u64, "pixels along a side");
pub(super) const PIXELS: Limit = Limit::new(1 << 30, "pixels in its images and frames");
pub(super) const FRAMES: Limit = Limit::new(1 << 20, "frames");
pub(super) const STEPS: Limit = Limit::new(1 << 22, "frames in its tags");

/// Holds all the sheets of a scene file together to the limits of one.
pub(crate) struct SheetTally {
    sprites: u32,
    pixels: Allowance,
}

impl SheetTally {
    pub fn new() -> Self {
        Self { sprites: 0, pixels: PIXELS.allowance() }
    }

    /// Counts what `art` has gained since the last call.
    pub fn follow(&mut self, art: &Art) -> Result<(), TooMuch> {
        let mut pages = FxHashSet::default();
        while let Some(SpriteImage { page, .. }) = art.get(SpriteId(self.sprites)) {
            self.sprites += 1;
            if pages.insert(Arc::as_ptr(page)) {
                self.pixels.spend(u64::from(page.color.width()) * u64::from(page.color.height()))?;
            }
        }
        FRAMES.check(self.sprites.into())
    }
}
