//! Turns bare heights into land: water, materials, woods and small scenery. Generated and imported maps share it.

pub(super) mod fields;
mod ground;
pub(super) mod landforms;
mod scenery;
mod survey;

use bytemuck::Zeroable;

use self::scenery::Scenery;
use self::survey::{Site, Survey};
use super::noise::Seed;
use super::{Access, Grid, Object, Tile, Water};

/// Ground steeper than this is bare rock, and cannot be climbed.
pub(crate) const CLIFF_SLOPE: f32 = 0.7;
pub(crate) const STEEPEST_BUILDING_SLOPE: f32 = 0.4;
const MARSH_MOISTURE: f32 = 0.95;
/// Water deeper than this cannot be waded.
pub(crate) const WADING_DEPTH: f32 = 0.3;

/// What the maker of a map wants on a tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Zeroable)]
#[repr(u8)]
pub(super) enum Zone {
    /// Whatever suits the ground.
    Wild = 0,
    /// Nothing that blocks, or looks as if it does.
    Open,
    /// As `Open`, and plain grass with nothing on it.
    Town,
    /// As `Open`, and boggy.
    Marsh,
    Forest,
    /// Forest with no gaps, to show where walking ends.
    Thicket,
    /// Rock that cannot be crossed.
    Crag,
    /// A crag too small to have a slope, which only its boulders can show.
    Boulders,
}

impl Zone {
    fn must_stay_open(self) -> bool {
        matches!(self, Self::Open | Self::Town | Self::Marsh)
    }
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

/// The tiles for `heights`, which has one more cell each way than `zones`.
pub(super) fn dress(heights: &Grid<f32>, zones: &Grid<Zone>, climate: &Climate) -> Grid<Tile> {
    let survey = Survey::new(heights, climate);
    let scenery = Scenery::new(climate.seed);
    let water = Water::at_level(0.0);
    Grid::from_fn_in_parallel(zones.size(), |tile| {
        let site = survey.site(tile, zones[tile]);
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

fn habitat(site: &Site) -> Habitat {
    match site.zone {
        _ if site.to_water == 0.0 => Habitat::Water,
        Zone::Town => Habitat::Meadow,
        Zone::Marsh => Habitat::Marsh,
        Zone::Forest | Zone::Thicket => Habitat::Forest,
        Zone::Wild | Zone::Crag if site.altitude > 1.0 => Habitat::Snow,
        Zone::Crag | Zone::Boulders => Habitat::Crag,
        Zone::Wild if site.slope > CLIFF_SLOPE || site.altitude > 0.9 => Habitat::Crag,
        _ if site.woodedness > 0.0 => Habitat::Forest,
        Zone::Wild if site.to_water < 3.5 && site.height < 0.7 && site.moisture > MARSH_MOISTURE => Habitat::Marsh,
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
    if blocked && !site.zone.must_stay_open() {
        Access::Blocked
    } else if matches!(habitat, Habitat::Water | Habitat::Marsh) || site.slope > STEEPEST_BUILDING_SLOPE {
        Access::NoBuild
    } else {
        Access::Open
    }
}
