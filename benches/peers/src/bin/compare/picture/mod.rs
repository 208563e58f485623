//! Whether two engines drew the same thing.
//!
//! The peers take the nearest texel, while Ringfort filters and snaps to whole pixels. That only mixes and moves
//! nearby colours, so a pixel of ours is stray when it lies outside the range of the peer's pixels round it.

#[cfg(test)]
mod painter;
#[cfg(test)]
mod tests;

use image::RgbImage;
use ringfort_peers::common::Zoom;
use serde::Serialize;

/// How far outside that range a channel may lie, out of 255.
const CHANNEL_TOLERANCE: u8 = 12;
const MAX_STRAY_SHARE: f64 = 0.015;
/// A small hole hardly counts in the whole picture, so each block has a limit too.
const BLOCK_SIDE_PX: u32 = 64;
const MAX_BLOCK_STRAY_SHARE: f64 = 0.25;

#[derive(Debug, Serialize)]
pub struct Difference {
    pub stray_share: f64,
    pub worst_block_stray_share: f64,
    pub agrees: bool,
}

impl Difference {
    /// The pictures must be of one size.
    pub fn between(ours: &RgbImage, peers: &RgbImage, zoom: Zoom) -> Self {
        let reach_px = match zoom {
            Zoom::Fixed(_) => 1,
            // While zooming, Ringfort may show its terrain cache stretched by half.
            Zoom::Sweep(..) => 2,
        };
        let (width, height) = ours.dimensions();
        let blocks_across = width.div_ceil(BLOCK_SIDE_PX);
        let mut block_strays = vec![0_u32; (blocks_across * height.div_ceil(BLOCK_SIDE_PX)) as usize];
        for (x, y, _) in ours.enumerate_pixels() {
            if is_stray(ours, peers, (x, y), reach_px) {
                block_strays[(y / BLOCK_SIDE_PX * blocks_across + x / BLOCK_SIDE_PX) as usize] += 1;
            }
        }
        let stray_share = f64::from(block_strays.iter().sum::<u32>()) / f64::from(width * height);
        let worst_block = block_strays.into_iter().max().unwrap_or(0);
        let worst_block_stray_share = f64::from(worst_block) / f64::from(BLOCK_SIDE_PX.pow(2));
        let agrees = stray_share <= MAX_STRAY_SHARE && worst_block_stray_share <= MAX_BLOCK_STRAY_SHARE;
        Self { stray_share, worst_block_stray_share, agrees }
    }
}

fn is_stray(ours: &RgbImage, peers: &RgbImage, (x, y): (u32, u32), reach_px: u32) -> bool {
    let around = |middle: u32, end: u32| middle.saturating_sub(reach_px)..end.min(middle + reach_px + 1);
    (0..3).any(|channel| {
        let value = ours[(x, y)][channel];
        let mut nearby =
            around(y, peers.height()).flat_map(|y| around(x, peers.width()).map(move |x| peers[(x, y)][channel]));
        nearby.clone().all(|near| near > value.saturating_add(CHANNEL_TOLERANCE))
            || nearby.all(|near| near < value.saturating_sub(CHANNEL_TOLERANCE))
    })
}
