//! Where the starts, roads and rivers go, before there is any land.

use std::f32::consts::TAU;

use glam::{IVec2, UVec2, Vec2, vec2};

use super::curve::{Meander, tiles_along, wind};
use super::homes::{self, Feature, Patch};
use super::{GenerateOptions, Layout};
use crate::map::Rect;
use crate::map::dressing::fields::middle;
use crate::map::noise::Seed;

const ROAD: Meander = Meander { swing: 2.2, wavelength: 34.0 };
const RIVER: Meander = Meander { swing: 5.0, wavelength: 40.0 };
/// From a start to the middle of its river.
const RIVER_DISTANCE: f32 = 17.0;
/// The least distance from a start to the map's edge: room for the town and its deposits.
const EDGE_MARGIN: f32 = 16.0;

pub(super) struct Plan {
    pub size: UVec2,
    pub starts: Vec<IVec2>,
    /// Together these join all starts.
    pub roads: Vec<Vec<IVec2>>,
    /// The tiles along the middles of the rivers.
    pub rivers: Vec<IVec2>,
    pub patches: Vec<Patch>,
}

impl Plan {
    pub fn new(options: &GenerateOptions, seed: Seed) -> Self {
        let mut plan =
            Self { size: options.size, starts: Vec::new(), roads: Vec::new(), rivers: Vec::new(), patches: Vec::new() };
        match options.layout {
            Layout::Skirmish => plan.lay_out_ring(options.players, seed.named("ring")),
            Layout::Defence => plan.lay_out_gauntlet(options.players, seed.named("gauntlet")),
        }
        homes::furnish(&mut plan, seed.named("homes"));
        plan
    }

    /// Each start has a river on one side that runs to a lake in the middle. So one of its two roads crosses its own
    /// ford, and the other its neighbour's.
    fn lay_out_ring(&mut self, players: u32, seed: Seed) {
        let centre = self.size.as_vec2() / 2.0;
        // Two or four starts on an ellipse's diagonals mirror each other. Other numbers need a circle.
        let room = if matches!(players, 2 | 4) { centre } else { Vec2::splat(centre.min_element()) };
        let radii = (room * 0.68).min(room - EDGE_MARGIN);
        let turn = if seed.named("turn").fraction() < 0.5 { 1.0 } else { -1.0 };
        let on_ring = |place: f32| centre + radii * Vec2::from_angle(TAU * (0.375 + turn * place / players as f32));

        for player in 0..players {
            let seed = seed.nth(player.into());
            let place = player as f32;
            let (start, halfway, next) =
                (on_ring(place), on_ring(place + 0.55), on_ring(((player + 1) % players) as f32));
            let outward = (start - centre).normalize();
            let ford = start + outward.perp() * turn * RIVER_DISTANCE;
            self.starts.push(start.as_ivec2());

            let beyond = (start.distance(next) > 70.0).then_some(halfway);
            self.add_road(&Vec::from_iter([start, ford].into_iter().chain(beyond).chain([next])), seed);

            let reach = (start.distance(centre) * 0.4).min(15.0);
            let bend = |way: f32| {
                ford + outward * way * reach + (start - ford) * seed.nth(way.to_bits().into()).between(-0.2, 0.15)
            };
            let source = ford + outward * centre.length() + (ford - start);
            self.add_river(&[centre, bend(-1.0), ford, bend(1.0), source], seed);
            self.patches.push(Patch {
                feature: Feature::Lake,
                centre: bend(-1.15) + (ford - start) * 0.15,
                radius: 6.5,
            });
        }
        let radius = (radii.min_element() * 0.2).min(40.0);
        self.patches.push(Patch { feature: Feature::Lake, centre, radius });
    }

    /// The road snakes east, over and over one river, so that a tower can reach more than one stretch of it.
    fn lay_out_gauntlet(&mut self, players: u32, seed: Seed) {
        let size = self.size.as_vec2();
        let river_y = size.y / 2.0;
        let keep = vec2(size.x - (size.x * 0.2).max(EDGE_MARGIN), river_y - RIVER_DISTANCE + 1.0);
        let bend_count = ((keep.x / 22.0) as u32).clamp(players - 1, 9);
        let swing = (size.y * 0.3).min(river_y - EDGE_MARGIN);
        let first_x = (keep.x / (bend_count + 1) as f32).max(EDGE_MARGIN);
        // Counted back from the keep, which is north of the river.
        let bends = Vec::from_iter((1..=bend_count).map(|back| {
            let side = if back % 2 == 1 { 1.0 } else { -1.0 };
            let reach = (swing * seed.nth(back.into()).between(0.7, 1.0)).max(RIVER_DISTANCE - 1.0);
            vec2(keep.x - (keep.x - first_x) * back as f32 / bend_count as f32, river_y + side * reach)
        }));

        let gate = vec2(0.0, bends[bends.len() - 1].y);
        self.add_road(&Vec::from_iter([gate].into_iter().chain(bends.iter().rev().copied()).chain([keep])), seed);
        let others = (1..players).map(|player| bends[(player * bend_count / (players - 1) - 1) as usize]);
        self.starts = [keep].into_iter().chain(others).map(|start| start.as_ivec2()).collect();

        let below_keep = vec2(keep.x, river_y + 1.0);
        self.add_river(&[vec2(-20.0, river_y), below_keep, vec2(size.x + 20.0, river_y - 8.0)], seed);
        self.patches.push(Patch { feature: Feature::Lake, centre: below_keep + vec2(19.0, -3.0), radius: 8.0 });
    }

    fn add_road(&mut self, waypoints: &[Vec2], seed: Seed) {
        let waypoints = Vec::from_iter(waypoints.iter().map(|point| middle(point.as_ivec2())));
        self.roads.push(tiles_along(&wind(&waypoints, ROAD, seed.named("road")), Rect::of_size(self.size)));
    }

    fn add_river(&mut self, waypoints: &[Vec2], seed: Seed) {
        let bounds = Rect::of_size(self.size);
        let tiles = wind(waypoints, RIVER, seed.named("river")).into_iter().map(|point| point.floor().as_ivec2());
        self.rivers.extend(tiles.filter(|&tile| bounds.contains(tile)));
    }
}
