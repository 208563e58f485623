//! The shape of the land: noise everywhere, giving way to what the plan has laid out.

use glam::{FloatExt, IVec2, Vec2};

use super::homes::{Feature, Patch};
use super::plan::Plan;
use crate::map::dressing::Zone;
use crate::map::dressing::fields::{blur, distance_to, ease, middle};
use crate::map::dressing::landforms::Landforms;
use crate::map::noise::Seed;
use crate::map::{Grid, Rect};

/// Heights are whole steps of this many to a tile, which keeps files small.
const HEIGHT_STEPS: f32 = 128.0;
/// Beyond this distance from the shore, the land takes no notice of it.
const FAR_INLAND: f32 = 24.0;
const RIDGE_SLOPE: f32 = 0.8;
/// Where a ridge has risen by this much, it is rock and cannot be crossed.
const CRAG_HEIGHT: f32 = 1.3;
/// Only a map with more room than this from a start has rivers that the plan did not draw.
const WILD_RIVER_DISTANCE: f32 = 110.0;

pub(super) struct Relief {
    pub heights: Grid<f32>,
    pub zones: Grid<Zone>,
}

/// The distance from each tile corner to what the land must leave room for.
struct Reserved {
    to_road: Grid<f32>,
    /// To towns and their deposits.
    to_town: Grid<f32>,
}

impl Relief {
    pub fn new(plan: &Plan, seed: Seed) -> Self {
        let reserved = Reserved::new(plan);
        let inland = inland(plan, &reserved, seed);
        let ridges = ridges(plan, &reserved, &inland, seed);
        Self { heights: heights(&reserved, &inland, &ridges, seed), zones: zones(plan, &reserved, &ridges, seed) }
    }
}

impl Reserved {
    fn new(plan: &Plan) -> Self {
        let mut is_road = Grid::<bool>::zeroed(plan.size + 1);
        for &tile in plan.roads.iter().flatten() {
            Rect::new(tile, tile + 2).cells().for_each(|corner| is_road[corner] = true);
        }
        let mut to_town = Grid::from_fn(plan.size + 1, |_| 2.0 * FAR_INLAND);
        for patch in plan.patches.iter().filter(|patch| matches!(patch.feature, Feature::Town | Feature::Deposit(_))) {
            for at in patch.cells(2.0 * FAR_INLAND, to_town.bounds()) {
                to_town[at] = patch.distance_from(at.as_vec2()).min(to_town[at]);
            }
        }
        Self { to_road: blur(distance_to(plan.size + 1, |at| is_road[at]), 1), to_town }
    }
}

fn patches(plan: &Plan, feature: Feature) -> impl Iterator<Item = &Patch> {
    plan.patches.iter().filter(move |patch| patch.feature == feature)
}

/// The lower of two distances, with the crease between them rounded over about `width`.
fn blend_lower(a: f32, b: f32, width: f32) -> f32 {
    let overlap = (width - (a - b).abs()).max(0.0);
    a.min(b) - overlap * overlap / (4.0 * width)
}

/// The distance from each corner to the shore, negative in the water.
fn inland(plan: &Plan, reserved: &Reserved, seed: Seed) -> Grid<f32> {
    let lakes = seed.named("lakes").noise(52.0);
    let bays = seed.named("bays").noise(11.0);
    let mut inland = to_rivers(plan, seed);
    for at in inland.bounds().cells() {
        let point = at.as_vec2();
        let keep_off = 14.0 * ease(14.0, 0.0, reserved.to_road[at]) + 16.0 * ease(18.0, 0.0, reserved.to_town[at]);
        let lake = (0.5 - lakes.fractal(point, 2)) * 30.0 + keep_off;
        inland[at] = blend_lower(inland[at] - 3.1, lake, 5.0).min(FAR_INLAND);
    }
    for lake in patches(plan, Feature::Lake) {
        for at in lake.cells(FAR_INLAND + 5.0, inland.bounds()) {
            inland[at] = blend_lower(inland[at], lake.distance_from(at.as_vec2()), 5.0);
        }
    }
    for at in inland.bounds().cells() {
        if inland[at] < FAR_INLAND {
            let roughness = 1.2 + 2.0 * ease(-2.5, -8.0, inland[at]);
            let shore = inland[at] + roughness * bays.at(at.as_vec2()) * ease(FAR_INLAND, 4.0, inland[at]);
            inland[at] = -blend_lower(-shore, reserved.to_town[at] - 2.0, 2.0);
        }
    }
    blur(inland, 2)
}

/// The distance to the middle of a river: a planned one or, far from the starts, a contour of broad noise.
fn to_rivers(plan: &Plan, seed: Seed) -> Grid<f32> {
    let courses = seed.named("courses").noise(230.0);
    let bends = seed.named("bends").noise(24.0);
    let is_wild = |point: Vec2| plan.starts.iter().all(|&start| middle(start).distance(point) > WILD_RIVER_DISTANCE);
    let side = Grid::from_fn(plan.size + 1, |at| {
        let course = courses.at(at.as_vec2());
        if course.abs() > 0.1 { course > 0.0 } else { course + 0.07 * bends.at(at.as_vec2()) > 0.0 }
    });
    let changes_side = |at: IVec2| side[at] != side.clamped(at + IVec2::X) || side[at] != side.clamped(at + IVec2::Y);
    let mut is_river = Grid::from_fn(side.size(), |at| changes_side(at) && is_wild(at.as_vec2()));
    plan.rivers.iter().for_each(|&tile| is_river[tile] = true);
    distance_to(is_river.size(), |at| is_river[at])
}

/// The height that ridges add to each corner, before they are broken into crags.
fn ridges(plan: &Plan, reserved: &Reserved, inland: &Grid<f32>, seed: Seed) -> Grid<f32> {
    let ranges = seed.named("ranges").noise(70.0);
    let crests = seed.named("crests").noise(48.0);
    let mut ridges = Grid::from_fn(inland.size(), |at| {
        let point = at.as_vec2();
        let crest_height = 7.5 * ease(-0.1, 0.5, ranges.at(point)) * ease(4.0, 20.0, reserved.to_town[at]);
        if crest_height > 0.0 { crest_height - 26.0 * crests.fractal(point, 2).abs() } else { 0.0 }
    });
    for peak in patches(plan, Feature::Peak) {
        for at in peak.cells(0.0, ridges.bounds()) {
            ridges[at] = ridges[at].max(-peak.distance_from(at.as_vec2()) * RIDGE_SLOPE);
        }
    }
    for at in ridges.bounds().cells() {
        let room = (reserved.to_road[at] - 3.0).min(reserved.to_town[at] - 1.0).min(inland[at] - 1.5);
        ridges[at] = ridges[at].min(room * RIDGE_SLOPE).max(0.0);
    }
    blur(ridges, 2)
}

fn heights(reserved: &Reserved, inland: &Grid<f32>, ridges: &Grid<f32>, seed: Seed) -> Grid<f32> {
    let landforms = Landforms::new(seed);
    let shoals = seed.named("shoals").noise(26.0);
    Grid::from_fn(inland.size(), |at| {
        let (point, inland) = (at.as_vec2(), inland[at]);
        let height = if inland < 0.0 {
            // Shoals let armies cross a river away from the roads. They fade where it widens into a lake.
            let shoal = ease(0.42, 0.58, shoals.at(point)) * ease(-7.0, -4.5, inland);
            landforms.shore(point, inland, ease(5.0, 1.5, reserved.to_road[at]).max(shoal))
        } else {
            let town_level = 0.5 * ease(0.0, 16.0, inland);
            let hills = town_level.lerp(landforms.hills(point, inland), ease(-2.0, 17.0, reserved.to_town[at]));
            landforms.shore(point, inland, 0.0) + hills + landforms.crags(point, ridges[at])
        };
        (height * HEIGHT_STEPS).round() / HEIGHT_STEPS
    })
}

fn zones(plan: &Plan, reserved: &Reserved, ridges: &Grid<f32>, seed: Seed) -> Grid<Zone> {
    let edges = seed.named("edges").noise(6.0);
    let mut zones = Grid::from_fn(plan.size, |at| {
        let room = reserved.to_road[at].min(reserved.to_town[at]);
        if reserved.to_town[at] < 0.5 {
            Zone::Town
        } else if room < 4.0 && room < 2.2 + (1.8 * edges.at(middle(at))).max(-0.6) {
            Zone::Open
        } else if ridges[at] > CRAG_HEIGHT {
            Zone::Crag
        } else {
            Zone::Wild
        }
    });
    for wood in patches(plan, Feature::Wood) {
        for at in wood.cells(4.0, zones.bounds()) {
            if zones[at] == Zone::Wild && wood.distance_from(middle(at)) < 3.5 * edges.at(middle(at)) {
                zones[at] = Zone::Forest;
            }
        }
    }
    zones
}
