//! The lie of the land at each tile: how high, steep, damp and wooded it is.

use glam::{IVec2, Vec2};

use super::fields::{Broad, SIDES, corners_of, distance_to, ease, level_off, middle, slope};
use super::{Climate, Zone};
use crate::map::Grid;
use crate::map::noise::Noise;

/// How far to look for higher ground when deciding what is a valley, in tiles.
const VALLEY_REACH: i32 = 12;

/// What is known about one tile.
pub(super) struct Site {
    pub tile: IVec2,
    pub point: Vec2,
    pub zone: Zone,
    pub height: f32,
    pub slope: f32,
    /// The distance to the nearest tile with water, in tiles.
    pub to_water: f32,
    /// From 0 at height zero to 1 at the snow.
    pub altitude: f32,
    /// From about -1, parched, to 1, sodden.
    pub moisture: f32,
    /// Positive in a wood, and more so towards its heart.
    pub woodedness: f32,
    /// Small-scale noise that roughens every boundary.
    pub mottle: f32,
}

pub(super) struct Survey<'a> {
    heights: &'a Grid<f32>,
    to_water: Grid<f32>,
    moisture: Broad,
    woods: Broad,
    mottle: Noise,
    snow_height: f32,
}

impl<'a> Survey<'a> {
    pub fn new(heights: &'a Grid<f32>, &Climate { seed, has_water, snow_height }: &Climate) -> Self {
        let size = heights.size() - 1;
        let is_wet = |tile| has_water && corners_of(heights, tile).iter().any(|&height| height < 0.0);
        // Regions keep a large map from looking like one pattern repeated.
        let [damp_regions, wooded_regions] =
            ["damp regions", "wooded regions"].map(|name| seed.named(name).noise(150.0));
        let [damp, woods] = [("damp", 27.0), ("woods", 29.0)].map(|(name, spacing)| seed.named(name).noise(spacing));
        // In mountains the land's own shape makes the pattern, and noise would only hide it.
        let noise_share = |point: Vec2| 1.0 - 0.55 * ease(4.0, 12.0, heights.clamped(point.as_ivec2()));
        Self {
            heights,
            to_water: distance_to(size, is_wet),
            moisture: Broad::new(size, |point| {
                noise_share(point) * (0.75 * damp.at(point) + 0.4 * damp_regions.at(point))
                    + 0.4 * hollowness(heights, point)
            }),
            woods: Broad::new(size, |point| {
                noise_share(point) * woods.fractal(point, 2) + 0.4 * wooded_regions.at(point)
            }),
            mottle: seed.named("mottle").noise(5.0),
            snow_height: snow_height.max(f32::EPSILON),
        }
    }

    pub fn site(&self, tile: IVec2, zone: Zone) -> Site {
        let (point, corners, to_water) = (middle(tile), corners_of(self.heights, tile), self.to_water[tile]);
        let (height, slope) = (corners.iter().sum::<f32>() / 4.0, slope(corners));
        let mottle = self.mottle.at(point);
        let altitude = (height / self.snow_height).max(0.0) + 0.04 * mottle;
        let moisture =
            self.moisture.at(point) + 0.2 * mottle + 0.4 * ease(9.0, 0.0, to_water) - 0.35 * ease(0.5, 0.9, altitude);
        let woodedness = match zone {
            Zone::Wild => {
                let exposure = 0.5 * ease(4.0, 1.0, to_water) + ease(0.58, 0.9, altitude);
                // Level lowland is left to fields, and trees take the hillsides.
                let hillside = 0.3 * slope + 0.15 * ease(0.2, 0.45, altitude);
                self.woods.at(point) + 0.3 * moisture + hillside - exposure - 0.33
            }
            Zone::Forest => 0.2,
            _ => -1.0,
        };
        Site { tile, point, zone, height, slope, to_water, altitude, moisture, woodedness, mottle }
    }
}

/// From -1 on a crest to 1 in a valley.
fn hollowness(heights: &Grid<f32>, point: Vec2) -> f32 {
    let at = point.as_ivec2();
    let around = SIDES.map(|way| heights.clamped(at + way * VALLEY_REACH));
    level_off((around.iter().sum::<f32>() / 4.0 - heights.clamped(at).max(0.0)) * 0.45, 1.0)
}
