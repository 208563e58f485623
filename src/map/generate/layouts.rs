//! The starts, roads and rivers of each kind of game.

use std::f32::consts::TAU;

use glam::{UVec2, Vec2, vec2};

use super::plan::{Feature, Plan};
use crate::map::noise::Seed;

/// From a start to the middle of its river: just past the town, and well within view.
const RIVER_DISTANCE: f32 = 16.5;
/// The least distance from a start to the map's edge: room for the town and its deposits.
const EDGE_MARGIN: f32 = 16.0;
/// The width of one stretch of a defence road, with the ground beside it.
const LANE_WIDTH: f32 = 22.0;
const MOST_BENDS: u32 = 9;

/// Each start has a river on one side that runs to a lake in the middle. So one of its two roads crosses its own
/// ford, and the other its neighbour's.
pub(super) fn ring(size: UVec2, players: u32, seed: Seed) -> Plan {
    let mut plan = Plan::empty(size);
    let center = size.as_vec2() / 2.0;
    // Two or four starts on an ellipse's diagonals mirror each other. Other numbers need a circle.
    let room = if matches!(players, 2 | 4) { center } else { Vec2::splat(center.min_element()) };
    let radii = (room * 0.68).min(room - EDGE_MARGIN);
    let way_round = if seed.named("way round").fraction() < 0.5 { 1.0 } else { -1.0 };
    let diagonal = (seed.named("diagonal").between(0.0, 4.0).floor() + 0.5) / 4.0;
    let first = diagonal + if players == 4 { 0.0 } else { seed.named("skew").between(-0.04, 0.04) };
    let on_ring = |place: f32| center + radii * Vec2::from_angle(TAU * (first + way_round * place / players as f32));

    // The more rivers meet in the middle, the less room each has to bend.
    let bend = seed.named("bend").between(0.7, 1.1) / players as f32;

    for player in 0..players {
        let seed = seed.nth(player.into());
        let (start, next) = (on_ring(player as f32), on_ring(((player + 1) % players) as f32));
        let outward = (start - center).normalize();
        let across = outward.perp() * way_round;
        let ford = start + across * RIVER_DISTANCE;
        plan.starts.push(start.as_ivec2());

        // The road crosses the river squarely, then keeps wide of the lake.
        let far_bank = ford + across * 6.0;
        let halfway = center + (on_ring(player as f32 + 0.55) - center).clamp_length_min(RIVER_DISTANCE + 8.0);
        let halfway = (players == 2 || start.distance(next) > 70.0).then_some(halfway);
        plan.add_road([start, far_bank].into_iter().chain(halfway).chain([next]), seed);

        // The river wraps round the town, then swings away into a pool on one side and a bend on the other.
        let reach = (start.distance(center) * 0.3).min(13.0);
        let beside = |along: f32, away: f32| ford + outward * along * reach + across * away;
        let swing = |name| seed.named(name).between(2.0, 7.0) * reach / 13.0;
        let pool = beside(-1.5, -swing("pool"));
        let source = ford + outward * center.length() + across * RIVER_DISTANCE;
        let meander = pool.midpoint(center) + across * bend * pool.distance(center).min(120.0);
        let upstream = [beside(1.0, -0.6 * swing("in")), beside(2.0, 2.0 * swing("out")), source];
        plan.add_river(&[[center, meander, pool, ford].as_slice(), &upstream].concat(), seed);
        plan.add_patch(Feature::Lake, pool, 7.0);
    }
    plan.add_patch(Feature::Lake, center, (radii.min_element() * 0.2).min(45.0));
    plan
}

/// The road snakes east, over and over one river, so that a tower can reach more than one stretch of it.
pub(super) fn gauntlet(size: UVec2, players: u32, seed: Seed) -> Plan {
    let mut plan = Plan::empty(size);
    let size = size.as_vec2();
    let river_y = size.y / 2.0;
    let keep = vec2(size.x - (size.x * 0.2).max(EDGE_MARGIN), (river_y - RIVER_DISTANCE).max(EDGE_MARGIN));

    let bend_count = ((keep.x / LANE_WIDTH) as u32).clamp(players - 1, MOST_BENDS);
    let first_x = (keep.x / (bend_count + 1) as f32).max(EDGE_MARGIN);
    // Counted back from the keep, which is north of the river.
    let bend = |back: u32| {
        let side = if back % 2 == 1 { 1.0 } else { -1.0 };
        let reach = (size.y * seed.nth(back.into()).between(0.22, 0.32)).max(RIVER_DISTANCE).min(river_y - EDGE_MARGIN);
        vec2(keep.x - (keep.x - first_x) * back as f32 / bend_count as f32, river_y + side * reach)
    };
    let gate = bend(bend_count).with_x(0.0);
    plan.add_road([gate].into_iter().chain((1..=bend_count).rev().map(bend)).chain([keep]), seed);
    // As far down the road as can be, so that each has some of it to defend.
    let others = (1..players).map(bend);
    plan.starts = [keep].into_iter().chain(others).map(|start| start.as_ivec2()).collect();

    let (below_keep, pool) = (keep.with_y(river_y), keep + vec2(21.0, 10.0));
    plan.add_river(&[vec2(-20.0, river_y), below_keep, pool, vec2(size.x + 30.0, river_y)], seed);
    plan.add_patch(Feature::Lake, pool, 8.0);
    plan
}
