//! What every start gets within sight: room for a town, gold, iron, a ridge, water and woods.

use std::f32::consts::TAU;

use glam::{IVec2, Vec2};

use super::plan::Plan;
use crate::map::dressing::fields::middle;
use crate::map::noise::Seed;
use crate::map::{Object, Rect};

pub(super) const TOWN_RADIUS: f32 = 10.5;
const DEPOSIT_DISTANCE: f32 = 12.0;
const DIRECTIONS: u32 = 48;

/// Something that the plan puts in a set place.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Feature {
    Town,
    Deposit(Object),
    Lake,
    Peak,
    Wood,
}

/// A roughly round feature.
#[derive(Clone, Copy, Debug)]
pub(super) struct Patch {
    pub feature: Feature,
    pub centre: Vec2,
    pub radius: f32,
}

impl Patch {
    /// The cells of `bounds` in a square that reaches `margin` past the patch.
    pub fn cells(&self, margin: f32, bounds: Rect) -> impl Iterator<Item = IVec2> + use<> {
        Rect::cell(self.centre.as_ivec2()).pad((self.radius + margin).ceil() as i32).intersect(bounds).cells()
    }

    /// Negative inside.
    pub fn distance_from(&self, point: Vec2) -> f32 {
        point.distance(self.centre) - self.radius
    }
}

pub(super) fn furnish(plan: &mut Plan, seed: Seed) {
    let starts = Vec::from_iter(plan.starts.iter().copied().map(middle));
    plan.patches.extend(starts.iter().map(|&centre| Patch { feature: Feature::Town, centre, radius: TOWN_RADIUS }));
    for (index, &start) in (0..).zip(&starts) {
        let is_near = |tile: &&IVec2| middle(**tile).distance(start) < 45.0;
        let has_river = plan.rivers.iter().any(|&tile| middle(tile).distance(start) < 20.0);
        let ways = plan.roads.iter().flatten().chain(&plan.rivers).filter(is_near).copied().map(middle).collect();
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
    /// A summit with a lower shoulder on each side, curving round the town.
    fn add_ridge(&mut self) {
        let summit = self.add(Feature::Peak, 21.0, 9.5) - self.start;
        for (turn, radius) in [(-0.5, 5.5), (-0.27, 7.5), (0.27, 7.5), (0.5, 5.5)] {
            let stretch = self.seed.nth(self.patches.len() as u64).between(0.95, 1.15);
            let centre = self.start + Vec2::from_angle(turn).rotate(summit) * stretch;
            self.patches.push(Patch { feature: Feature::Peak, centre, radius });
        }
    }

    /// Every start has the feature at the same `distance`. Only its direction is chosen to suit.
    fn add(&mut self, feature: Feature, distance: f32, radius: f32) -> Vec2 {
        let seed = self.seed.nth(self.patches.len() as u64);
        let candidates = (0..DIRECTIONS).map(|step| {
            let centre = self.start + Vec2::from_angle(TAU * step as f32 / DIRECTIONS as f32) * distance;
            let patch = Patch { feature, centre, radius };
            (patch, self.merit(&patch) + seed.nth(step.into()).fraction())
        });
        let (best, _) = candidates.max_by(|a, b| a.1.total_cmp(&b.1)).expect("there are directions to choose from");
        self.patches.push(best);
        best.centre
    }

    fn merit(&self, patch: &Patch) -> f32 {
        let others = self.patches.iter().filter(|other| other.centre != self.start);
        let gaps = others.map(|other| patch.distance_from(other.centre) - other.radius);
        let gaps = gaps.chain(self.ways.iter().map(|&point| patch.distance_from(point) - 3.0));
        let room = gaps.fold(2.0, f32::min);
        let off_map = (-patch.centre.min(self.size - patch.centre).min_element()).max(0.0);
        // A screen is wide, and shows the south face of a hill best.
        let offset = patch.centre - self.start;
        let out_of_view = (offset.y.abs() - 11.0).max(0.0);
        let backdrop = if patch.feature == Feature::Peak { -offset.y.max(-11.0) * 0.25 } else { 0.0 };
        room - off_map - 0.6 * out_of_view + backdrop
    }
}
