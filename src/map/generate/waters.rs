//! Rivers, lakes and fords. All of them lie at height zero, so any two may join.

use glam::{IVec2, Vec2};

use super::plan::{Feature, Plan};
use super::reserved::Reserved;
use crate::map::Grid;
use crate::map::dressing::fields::{Broad, blur, distance_to, ease, middle};
use crate::map::noise::Seed;

/// Beyond this distance from the shore, the land takes no notice of it.
const FAR_INLAND: f32 = 24.0;
const RIVER_HALF_WIDTH: f32 = 3.3;
/// Two shores nearer than this run together into one curve.
const MERGE_WIDTH: f32 = 5.0;
/// Rivers that the plan did not draw stay this far from the starts, so that they favour nobody.
const WILD_RIVER_DISTANCE: f32 = 110.0;
/// The usual length of river between the shoals where it can be waded away from a road.
const SHOAL_SPACING: f32 = 90.0;

/// Distances from each tile corner.
pub(super) struct Waters {
    /// To the shore; negative in the water.
    pub inland: Grid<f32>,
    pub to_shoal: Grid<f32>,
}

impl Waters {
    pub fn new(plan: &Plan, reserved: &Reserved, seed: Seed) -> Self {
        let is_river = river_middles(plan, seed);
        let mut inland = distance_to(is_river.size(), |at| is_river[at]);
        add_lakes(&mut inland, plan, reserved, seed);
        roughen_and_keep_towns_dry(&mut inland, reserved, seed);
        let inland = blur(inland, 2);

        let shoals = seed.named("shoals");
        let is_shoal = |at| {
            let is_narrow_and_remote = inland[at] > -RIVER_HALF_WIDTH && reserved.to_road[at] > 18.0;
            is_river[at] && is_narrow_and_remote && shoals.at(at).fraction() < 1.0 / SHOAL_SPACING
        };
        Self { to_shoal: distance_to(is_river.size(), is_shoal), inland }
    }
}

/// The planned rivers and, far from the starts, the lines where a broad noise changes sign.
fn river_middles(plan: &Plan, seed: Seed) -> Grid<bool> {
    let (courses, bends) = (seed.named("courses").noise(260.0), seed.named("bends").noise(24.0));
    let course = Broad::new(plan.size, |point| courses.at(point) + 0.07 * bends.at(point));
    let bank = Grid::from_fn_in_parallel(plan.size + 1, |at| course.at(at.as_vec2()) > 0.0);
    let changes_bank = |at: IVec2| bank[at] != bank.clamped(at + IVec2::X) || bank[at] != bank.clamped(at + IVec2::Y);
    let is_wild = |point: Vec2| plan.starts.iter().all(|&start| middle(start).distance(point) > WILD_RIVER_DISTANCE);
    let mut is_river = Grid::from_fn_in_parallel(bank.size(), |at| changes_bank(at) && is_wild(at.as_vec2()));
    plan.rivers.iter().for_each(|&tile| is_river[tile] = true);
    is_river
}

/// Turns the distance to a river's middle into the distance to any shore.
fn add_lakes(inland: &mut Grid<f32>, plan: &Plan, reserved: &Reserved, seed: Seed) {
    let (lakes, lake_country) = (seed.named("lakes").noise(52.0), seed.named("lake country").noise(220.0));
    let to_lake = Broad::new(plan.size, |point| (0.6 - lakes.fractal(point, 2) - 0.35 * lake_country.at(point)) * 30.0);
    inland.edit_in_parallel(|at, to_middle| {
        let keep_off = 18.0 * ease(14.0, 0.0, reserved.to_road[at]) + 18.0 * ease(20.0, 0.0, reserved.to_town[at]);
        let to_lake = to_lake.at(at.as_vec2()) + keep_off;
        blend_lower(to_middle - RIVER_HALF_WIDTH, to_lake, MERGE_WIDTH).min(FAR_INLAND)
    });
    for lake in plan.patches(Feature::Lake) {
        let lobes = seed.named("lobes").noise(lake.radius * 1.5);
        for at in lake.cells(FAR_INLAND + MERGE_WIDTH + lake.radius / 2.0, inland.bounds()) {
            let to_lake = lake.distance_from(at.as_vec2()) + lake.radius / 2.0 * lobes.fractal(at.as_vec2(), 2);
            inland[at] = blend_lower(inland[at], to_lake, MERGE_WIDTH);
        }
    }
}

fn roughen_and_keep_towns_dry(inland: &mut Grid<f32>, reserved: &Reserved, seed: Seed) {
    let bays = seed.named("bays").noise(8.0);
    inland.edit_in_parallel(|at, smooth| {
        let roughness = 1.3 * ease(12.0, 3.0, smooth);
        let shore = smooth + if roughness > 0.0 { roughness * bays.at(at.as_vec2()) } else { 0.0 };
        -blend_lower(-shore, reserved.to_town[at] - 2.5, 2.0)
    });
}

/// The lower of two distances, with the crease between them rounded over about `width`.
fn blend_lower(a: f32, b: f32, width: f32) -> f32 {
    let overlap = (width - (a - b).abs()).max(0.0);
    a.min(b) - overlap * overlap / (4.0 * width)
}
