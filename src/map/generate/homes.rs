//! What every start gets within sight: room for a town, gold, iron, a ridge, water and woods.

use std::f32::consts::TAU;

use glam::{IVec2, Vec2};

use super::plan::{Feature, Patch, Plan};
use crate::map::Object;
use crate::map::dressing::fields::middle;
use crate::map::noise::Seed;

const TOWN_RADIUS: f32 = 10.5;
const DEPOSIT_DISTANCE: f32 = 12.0;
const SUMMIT_RADIUS: f32 = 8.0;
/// The number of places round a start that are tried for each feature.
const DIRECTIONS: u32 = 48;

pub(super) fn furnish(plan: &mut Plan, seed: Seed) {
    let starts = Vec::from_iter(plan.starts.iter().copied().map(middle));
    starts.iter().for_each(|&start| plan.add_patch(Feature::Town, start, TOWN_RADIUS));
    for (index, &start) in (0..).zip(&starts) {
        let is_near = |tile: &&IVec2| middle(**tile).distance(start) < 45.0;
        let has_river = plan.rivers.iter().any(|&tile| middle(tile).distance(start) < 20.0);
        let ways = plan.roads.iter().chain(&plan.rivers).filter(is_near).copied().map(middle).collect();
        let mut home =
            Home { start, ways, patches: &mut plan.patches, size: plan.size.as_vec2(), seed: seed.nth(index) };

        home.add_ridge();
        if !has_river {
            home.add(Feature::Lake, 20.0, 7.0);
        }
        home.add(Feature::Deposit(Object::GoldOre), DEPOSIT_DISTANCE, 2.5);
        home.add(Feature::Deposit(Object::IronOre), DEPOSIT_DISTANCE, 2.5);
        home.add(Feature::Wood, 19.0, 7.0);
        home.add(Feature::Wood, 25.0, 6.0);
    }
}

struct Home<'a> {
    start: Vec2,
    /// Nearby points on roads and rivers.
    ways: Vec<Vec2>,
    patches: &'a mut Vec<Patch>,
    size: Vec2,
    seed: Seed,
}

impl Home<'_> {
    /// A summit with a spur to each side, curving round the town, and one leading away from it.
    fn add_ridge(&mut self) {
        let summit = self.add(Feature::Peak, 21.0, SUMMIT_RADIUS);
        let away = (summit - self.start).to_angle();
        for (spur, turn) in (0..).zip([-1.6, 0.0, 1.6]) {
            let seed = self.seed.named("spurs").nth(spur);
            let steps = seed.between(4.0, 8.0) as u64;
            let (mut center, mut heading) = (summit, away + turn);
            for step in 0..steps {
                heading += seed.nth(step).between(-0.5, 0.5);
                center += Vec2::from_angle(heading) * 3.0;
                let taper = 1.0 - 0.7 * (step + 1) as f32 / steps as f32;
                let radius = SUMMIT_RADIUS * taper * seed.nth(step).named("radius").between(0.75, 1.05);
                self.patches.push(Patch { feature: Feature::Peak, center, radius });
            }
        }
    }

    /// Every start has the feature at the same `distance`. Only its direction is chosen to suit.
    fn add(&mut self, feature: Feature, distance: f32, radius: f32) -> Vec2 {
        let seed = self.seed.nth(self.patches.len() as u64);
        let candidates = (0..DIRECTIONS).map(|step| {
            let center = self.start + Vec2::from_angle(TAU * step as f32 / DIRECTIONS as f32) * distance;
            let patch = Patch { feature, center, radius };
            (patch, self.merit(&patch) + seed.nth(step.into()).fraction())
        });
        let (best, _) = candidates.max_by(|a, b| a.1.total_cmp(&b.1)).expect("there are directions to choose from");
        self.patches.push(best);
        best.center
    }

    fn merit(&self, patch: &Patch) -> f32 {
        let others = self.patches.iter().filter(|other| other.center != self.start);
        let gaps = others.map(|other| patch.distance_from(other.center) - other.radius);
        let gaps = gaps.chain(self.ways.iter().map(|&point| patch.distance_from(point) - 3.0));
        let room = gaps.fold(2.0, f32::min);
        let off_map = (-patch.center.min(self.size - patch.center).min_element()).max(0.0);
        // A screen is wide, and shows the south face of a hill best.
        let offset = patch.center - self.start;
        let out_of_view = (offset.y.abs() - 11.0).max(0.0);
        let backdrop = if patch.feature == Feature::Peak { -0.25 * (offset.y + 6.0).abs() } else { 0.0 };
        room - off_map - 0.6 * out_of_view + backdrop
    }
}
