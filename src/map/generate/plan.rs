//! Where everything that matters to a game goes, before there is any land.

use glam::{IVec2, UVec2, Vec2};

use super::curve::{Meander, tiles_along, wind};
use crate::map::dressing::fields::middle;
use crate::map::noise::Seed;
use crate::map::{Object, Rect};

const ROAD: Meander = Meander { swing: 2.2, wavelength: 34.0 };
const RIVER: Meander = Meander { swing: 5.0, wavelength: 38.0 };

pub(super) struct Plan {
    pub size: UVec2,
    pub starts: Vec<IVec2>,
    /// The tiles of each road in turn, from end to end. Together they join all starts.
    pub roads: Vec<IVec2>,
    /// The tiles along the middles of the rivers.
    pub rivers: Vec<IVec2>,
    pub patches: Vec<Patch>,
}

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
    pub center: Vec2,
    pub radius: f32,
}

impl Plan {
    pub fn empty(size: UVec2) -> Self {
        Self { size, starts: Vec::new(), roads: Vec::new(), rivers: Vec::new(), patches: Vec::new() }
    }

    /// The road covers the tile under each waypoint.
    pub fn add_road(&mut self, waypoints: impl IntoIterator<Item = Vec2>, seed: Seed) {
        let waypoints = Vec::from_iter(waypoints.into_iter().map(|point| middle(point.as_ivec2())));
        let bounds = Rect::of_size(self.size);
        self.roads.extend(wind(&waypoints, ROAD, seed.named("road")).flat_map(|span| tiles_along(&span, bounds)));
        self.roads.dedup();
    }

    /// Waypoints may be off the map.
    pub fn add_river(&mut self, waypoints: &[Vec2], seed: Seed) {
        let bounds = Rect::of_size(self.size);
        let tiles = wind(waypoints, RIVER, seed.named("river")).flatten().map(|point| point.floor().as_ivec2());
        self.rivers.extend(tiles.filter(|&tile| bounds.contains(tile)));
    }

    pub fn add_patch(&mut self, feature: Feature, center: Vec2, radius: f32) {
        self.patches.push(Patch { feature, center, radius });
    }

    pub fn patches(&self, feature: Feature) -> impl Iterator<Item = &Patch> {
        self.patches.iter().filter(move |patch| patch.feature == feature)
    }
}

impl Patch {
    /// The cells of `bounds` in a square that reaches `margin` past the patch.
    pub fn cells(&self, margin: f32, bounds: Rect) -> impl Iterator<Item = IVec2> + use<> {
        Rect::cell(self.center.as_ivec2()).pad((self.radius + margin).ceil() as i32).intersect(bounds).cells()
    }

    /// Negative inside.
    pub fn distance_from(&self, point: Vec2) -> f32 {
        point.distance(self.center) - self.radius
    }
}
