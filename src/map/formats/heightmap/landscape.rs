//! Land for a grid of samples with no scale: how tall it is, and where the sea and the snow come to.

use crate::map::dressing::fields::{blur, corners_of, distance_to, slope};
use crate::map::dressing::landforms::Landforms;
use crate::map::dressing::{Climate, Zone, dress};
use crate::map::noise::Seed;
use crate::map::{Grid, ImportOptions, MAX_HEIGHT, Map, MapError, Rect};

/// The chosen relief leaves this share of the sloping land gentler than `STEEP_SLOPE`.
const GENTLE_SHARE: f32 = 0.85;
const STEEP_SLOPE: f32 = 0.6;
const LAKE_SHARE: f32 = 0.06;
/// A picture with this share of its pixels at the very bottom has a sea painted in.
const PAINTED_SEA_SHARE: f32 = 0.02;
const SNOW_SHARE: f32 = 0.04;
/// Unless it is asked for, no snow lies fewer tiles than this above the sea.
const LOWEST_SNOW: f32 = 8.0;
/// Statistics are taken from about this many evenly spread tiles.
const SURVEYED_TILES: usize = 1 << 16;

pub(super) fn build(samples: Grid<u16>, options: &ImportOptions) -> Result<Map, MapError> {
    let seed = Seed::new(0);
    let size = samples.size() - 1;
    let mut heights = fractions_of_range(samples);

    let survey = Survey::of(&heights);
    let sea_level = options.sea_level.unwrap_or_else(|| survey.sea_level());
    let relief = options.relief.unwrap_or_else(|| survey.relief(sea_level).min(size.max_element() as f32 / 4.0));
    let snow_height = match options.snow_line {
        Some(1.0) => f32::INFINITY,
        Some(snow_line) => (snow_line - sea_level) * relief,
        None => ((survey.height_at_share(1.0 - SNOW_SHARE) - sea_level) * relief).max(LOWEST_SNOW),
    };

    heights.cells_mut().iter_mut().for_each(|height| *height = (*height - sea_level) * relief);
    if sea_level > 0.0 {
        deepen_sea(&mut heights, seed);
    }
    let zones = Grid::from_fn(size, |_| Zone::Wild);
    let tiles = dress(&heights, &zones, &Climate { seed, has_water: sea_level > 0.0, snow_height });
    Map::from_grids(tiles, heights)
}

/// From 0 at the darkest sample to 1 at the lightest: many files use only a little of their range.
fn fractions_of_range(samples: Grid<u16>) -> Grid<f32> {
    let (low, high) = samples.cells().iter().fold((u16::MAX, 0), |(low, high), &at| (low.min(at), high.max(at)));
    let range = f32::from((high - low).max(1));
    let fractions = Grid::from_fn(samples.size(), |at| f32::from(samples[at] - low) / range);
    // Slope light shows each of 256 levels as a terrace, also when they were saved in 16 bits.
    let mut is_used = vec![false; 1 << 16];
    samples.cells().iter().for_each(|&sample| is_used[usize::from(sample)] = true);
    let levels = is_used.iter().filter(|&&used| used).count();
    blur(fractions, if levels <= 256 { 4 } else { 0 })
}

/// Pictures often hold a flat sea, or one a hair deep. This lowers the bed away from the shore, which stays put.
fn deepen_sea(heights: &mut Grid<f32>, seed: Seed) {
    let offshore = blur(distance_to(heights.size(), |at| heights[at] >= 0.0), 2);
    let landforms = Landforms::new(seed);
    for at in heights.bounds().cells() {
        if heights[at] < 0.0 {
            heights[at] = heights[at].min(landforms.shore(at.as_vec2(), 1.0 - offshore[at], 0.0));
        }
    }
}

/// The height and slope of a spread of tiles, in fractions of the range, lowest first.
struct Survey(Vec<(f32, f32)>);

impl Survey {
    fn of(fractions: &Grid<f32>) -> Self {
        let step = (fractions.cells().len() / SURVEYED_TILES).isqrt().max(1) as i32;
        let tiles = Rect::of_size(fractions.size() - 1).coarsen(step).cells().map(|block| block * step);
        let mut tiles = Vec::from_iter(tiles.map(|at| (fractions[at], slope(corners_of(fractions, at)))));
        tiles.sort_by(|a, b| a.0.total_cmp(&b.0));
        Self(tiles)
    }

    fn height_at_share(&self, share: f32) -> f32 {
        self.0[(self.0.len() as f32 * share) as usize].0
    }

    fn sea_level(&self) -> f32 {
        const ONE_GREY_LEVEL: f32 = 1.0 / 255.0;
        if self.0.iter().all(|&(_, slope)| slope == 0.0) {
            0.0
        } else if self.height_at_share(PAINTED_SEA_SHARE) < ONE_GREY_LEVEL / 2.0 {
            1.5 * ONE_GREY_LEVEL
        } else {
            self.height_at_share(LAKE_SHARE)
        }
    }

    fn relief(&self, sea_level: f32) -> f32 {
        let sloping_land = self.0.iter().filter(|&&(height, slope)| height >= sea_level && slope > 0.0);
        let mut slopes = Vec::from_iter(sloping_land.map(|&(_, slope)| slope));
        slopes.sort_by(f32::total_cmp);
        let steep = slopes.get((slopes.len() as f32 * GENTLE_SHARE) as usize);
        steep.map_or(MAX_HEIGHT, |steep| (STEEP_SLOPE / steep).min(MAX_HEIGHT))
    }
}
