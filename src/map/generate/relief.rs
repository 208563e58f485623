//! The shape of the land: noise everywhere, giving way to what the plan has laid out.

use glam::{FloatExt, IVec2};

use super::plan::{Feature, Plan};
use super::reserved::Reserved;
use super::waters::Waters;
use crate::map::Grid;
use crate::map::dressing::Zone;
use crate::map::dressing::fields::{Broad, blur, ease, middle};
use crate::map::dressing::landforms::Landforms;
use crate::map::noise::Seed;

/// Heights are whole steps of this many to a tile, which keeps files small.
const HEIGHT_STEPS: f32 = 128.0;
const RIDGE_SLOPE: f32 = 0.68;
const FOOTHILL_WIDTH: f32 = 9.0;
const FOOTHILL_HEIGHT: f32 = 1.7;
/// About this far inside its foot, a ridge becomes rock that cannot be crossed.
const CRAG_DEPTH: f32 = 1.3;

pub(super) struct Relief {
    pub heights: Grid<f32>,
    pub zones: Grid<Zone>,
}

impl Relief {
    pub fn new(plan: &Plan, seed: Seed) -> Self {
        let reserved = Reserved::new(plan);
        let waters = Waters::new(plan, &reserved, seed);
        let into_ridge = into_ridge(plan, &reserved, &waters, seed);
        Self {
            heights: heights(&reserved, &waters, &into_ridge, seed),
            zones: zones(plan, &reserved, &into_ridge, seed),
        }
    }
}

/// How far each corner is inside the foot of a ridge; negative outside.
fn into_ridge(plan: &Plan, reserved: &Reserved, waters: &Waters, seed: Seed) -> Grid<f32> {
    let [highlands, ranges, crests] = [("highlands", 240.0), ("ranges", 70.0), ("crests", 56.0)]
        .map(|(name, spacing)| seed.named(name).noise(spacing));
    let half_width = Broad::new(plan.size, |point| (17.0 * ranges.at(point) + 12.0 * highlands.at(point)).min(13.0));
    let from_crest = Broad::new(plan.size, |point| 34.0 * crests.fractal(point, 3));
    let mut into_ridge = Grid::from_fn_in_parallel(plan.size + 1, |at| {
        let keep_off = 14.0 * ease(20.0, 2.0, reserved.to_town[at]) + 4.0 * ease(12.0, 0.0, reserved.to_road[at]);
        half_width.at(at.as_vec2()) - from_crest.at(at.as_vec2()).abs() - keep_off
    });
    for peak in plan.patches(Feature::Peak) {
        for at in peak.cells(FOOTHILL_WIDTH, into_ridge.bounds()) {
            into_ridge[at] = into_ridge[at].max(-peak.distance_from(at.as_vec2()));
        }
    }
    into_ridge.edit_in_parallel(|at, depth| {
        let room = (reserved.to_road[at] - 3.5).min(reserved.to_town[at] - 2.0).min(waters.inland[at] - 2.0);
        depth.min(room).max(-FOOTHILL_WIDTH)
    });
    blur(into_ridge, 2)
}

fn heights(reserved: &Reserved, waters: &Waters, into_ridge: &Grid<f32>, seed: Seed) -> Grid<f32> {
    let landforms = Landforms::new(seed);
    let land = |at: IVec2| {
        let (point, inland, to_town) = (at.as_vec2(), waters.inland[at], reserved.to_town[at]);
        let town_level = 0.5 * ease(0.0, 16.0, inland);
        let hills = town_level.lerp(landforms.hills(point, inland), ease(-2.0, 17.0, to_town));
        let foothills = FOOTHILL_HEIGHT * ease(-FOOTHILL_WIDTH, 4.0, into_ridge[at]);
        let foothills = foothills * ease(-1.0, 9.0, inland.min(to_town));
        hills + foothills + landforms.crags(point, into_ridge[at].max(0.0) * RIDGE_SLOPE)
    };
    Grid::from_fn_in_parallel(into_ridge.size(), |at| {
        let inland = waters.inland[at];
        let shallowness = ease(5.0, 1.5, reserved.to_road[at]).max(ease(7.0, 3.0, waters.to_shoal[at]));
        let height = landforms.shore(at.as_vec2(), inland, shallowness) + if inland > 0.0 { land(at) } else { 0.0 };
        (height * HEIGHT_STEPS).round() / HEIGHT_STEPS
    })
}

fn zones(plan: &Plan, reserved: &Reserved, into_ridge: &Grid<f32>, seed: Seed) -> Grid<Zone> {
    let edges = seed.named("edges").noise(6.0);
    let mut zones = Grid::from_fn_in_parallel(plan.size, |at| {
        let room = reserved.to_road[at].min(reserved.to_town[at]);
        if reserved.to_town[at] < 0.5 {
            Zone::Town
        } else if room < 4.0 && room < 2.2 + (1.8 * edges.at(middle(at))).max(-0.6) {
            Zone::Open
        } else if into_ridge[at] > 0.0 && into_ridge[at] > CRAG_DEPTH + 1.5 * edges.at(middle(at)) {
            Zone::Crag
        } else {
            Zone::Wild
        }
    });
    for wood in plan.patches(Feature::Wood) {
        for at in wood.cells(4.0, zones.bounds()) {
            if zones[at] == Zone::Wild && wood.distance_from(middle(at)) < 3.5 * edges.at(middle(at)) {
                zones[at] = Zone::Forest;
            }
        }
    }
    zones
}
