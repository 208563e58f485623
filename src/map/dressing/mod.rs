//! Turns bare heights into land: water, materials, woods and small scenery. Generated and imported maps share it.

pub(super) mod fields;
mod ground;
pub(super) mod landforms;
mod scenery;

use glam::{IVec2, Vec2};

use self::fields::{corners_of, distance_to, ease, middle, slope};
use super::noise::{Noise, Seed};
use super::{Access, Grid, Object, Tile, Water};

/// Ground steeper than this is bare rock, and cannot be climbed.
const CLIFF_SLOPE: f32 = 0.7;
const STEEPEST_BUILDING_SLOPE: f32 = 0.4;
/// Water deeper than this cannot be waded.
const WADING_DEPTH: f32 = 0.3;

/// What the maker of a map wants on a tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Zone {
    /// Whatever suits the ground.
    Wild,
    /// Nothing that blocks, or looks as if it does.
    Open,
    /// As `Open`, and plain grass with nothing on it.
    Town,
    /// As `Open`, and boggy.
    Marsh,
    Forest,
    Crag,
}

/// How to dress one map.
pub(super) struct Climate {
    pub seed: Seed,
    /// Whether ground below height zero is under water.
    pub has_water: bool,
    /// The height above which snow lies. It may be infinite.
    pub snow_height: f32,
}

/// The kinds of place that decide both the ground and what stands on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Habitat {
    Water,
    Beach,
    Marsh,
    Meadow,
    Forest,
    Crag,
    Snow,
}

/// What is known about one tile.
struct Site {
    tile: IVec2,
    point: Vec2,
    zone: Zone,
    height: f32,
    slope: f32,
    /// The distance to the nearest tile with water, in tiles.
    to_water: f32,
    /// From 0 at height zero to 1 at the snow.
    altitude: f32,
    /// From about -1, parched, to 1, sodden.
    moisture: f32,
    /// Positive in a natural wood, and more so towards its heart.
    woodedness: f32,
    /// Small-scale noise that roughens every boundary.
    mottle: f32,
}

/// The tiles for `heights`, which has one more cell each way than `zones`.
pub(super) fn dress(heights: &Grid<f32>, zones: &Grid<Zone>, climate: &Climate) -> Grid<Tile> {
    let is_wet = |tile| climate.has_water && corners_of(heights, tile).iter().any(|&height| height < 0.0);
    let to_water = distance_to(zones.size(), is_wet);
    let survey = Survey::new(climate);
    let scenery = scenery::Scenery::new(climate.seed);
    let water = Water::at_level(0.0);
    Grid::from_fn(zones.size(), |tile| {
        let site = survey.site(tile, zones[tile], corners_of(heights, tile), to_water[tile]);
        let habitat = habitat(&site);
        let object = scenery.object(&site, habitat);
        Tile {
            material: ground::material(&site, habitat),
            water: if habitat == Habitat::Water { water } else { Water::NONE },
            object,
            access: access(&site, habitat, object),
            ..Tile::default()
        }
    })
}

struct Survey {
    moisture: Noise,
    woods: Noise,
    mottle: Noise,
    snow_height: f32,
}

impl Survey {
    fn new(&Climate { seed, snow_height, .. }: &Climate) -> Self {
        Self {
            moisture: seed.named("moisture").noise(27.0),
            woods: seed.named("woods").noise(23.0),
            mottle: seed.named("mottle").noise(5.0),
            snow_height,
        }
    }

    fn site(&self, tile: IVec2, zone: Zone, corners: [f32; 4], to_water: f32) -> Site {
        let point = middle(tile);
        let height = corners.iter().sum::<f32>() / 4.0;
        let slope = slope(corners);
        let mottle = self.mottle.at(point);
        let altitude = (height / self.snow_height.max(0.01)).max(0.0) + 0.04 * mottle;
        let moisture =
            self.moisture.at(point) + 0.22 * mottle + 0.4 * ease(9.0, 0.0, to_water) - 0.4 * ease(0.35, 0.95, altitude);
        let exposure = 0.5 * ease(4.0, 1.0, to_water) + ease(0.65, 1.0, altitude);
        let woodedness = match zone {
            Zone::Wild => self.woods.fractal(point, 2) + 0.25 * moisture + 0.3 * slope - exposure - 0.26,
            Zone::Forest => 0.2,
            _ => -1.0,
        };
        Site { tile, point, zone, height, slope, to_water, altitude, moisture, woodedness, mottle }
    }
}

impl Site {
    fn must_stay_open(&self) -> bool {
        matches!(self.zone, Zone::Open | Zone::Town | Zone::Marsh)
    }
}

fn habitat(site: &Site) -> Habitat {
    match site.zone {
        _ if site.to_water == 0.0 => Habitat::Water,
        Zone::Town => Habitat::Meadow,
        Zone::Marsh => Habitat::Marsh,
        Zone::Forest => Habitat::Forest,
        Zone::Wild | Zone::Crag if site.altitude > 1.0 => Habitat::Snow,
        Zone::Crag => Habitat::Crag,
        Zone::Wild if site.slope > CLIFF_SLOPE || site.altitude > 0.9 => Habitat::Crag,
        _ if site.woodedness > 0.0 => Habitat::Forest,
        _ if site.to_water < 3.5 && site.height < 0.7 && site.moisture > 0.85 => Habitat::Marsh,
        _ if site.to_water < 1.8 - 3.5 * site.moisture && site.height < 0.8 => Habitat::Beach,
        _ => Habitat::Meadow,
    }
}

fn access(site: &Site, habitat: Habitat, object: Object) -> Access {
    let blocked = object.is_tree()
        || object == Object::Rock
        || site.zone == Zone::Crag
        || site.slope > CLIFF_SLOPE
        || (habitat == Habitat::Water && site.height < -WADING_DEPTH);
    if blocked && !site.must_stay_open() {
        Access::Blocked
    } else if matches!(habitat, Habitat::Water | Habitat::Marsh) || site.slope > STEEPEST_BUILDING_SLOPE {
        Access::NoBuild
    } else {
        Access::Open
    }
}
