//! Winding lines, for roads and rivers.

use std::collections::HashMap;

use glam::{IVec2, Vec2};

use crate::map::Rect;
use crate::map::dressing::fields::ease;
use crate::map::noise::Seed;

/// How a line wanders between its waypoints, in tiles.
#[derive(Clone, Copy)]
pub(super) struct Meander {
    pub swing: f32,
    pub wavelength: f32,
}

/// Points under a tile apart, on a smooth line that passes through every waypoint and wanders between them.
pub(super) fn wind(waypoints: &[Vec2], meander: Meander, seed: Seed) -> Vec<Vec2> {
    let waypoint = |index: usize| waypoints[index.min(waypoints.len() - 1)];
    let mut points = Vec::new();
    for span in 0..waypoints.len() - 1 {
        let (before, from, to, after) =
            (waypoint(span.saturating_sub(1)), waypoint(span), waypoint(span + 1), waypoint(span + 2));
        let length = from.distance(to);
        let sideways = (to - from).normalize_or_zero().perp();
        // Handles in proportion to this span, so that a short one between long ones cannot overshoot.
        let leaving = from + (to - before).normalize_or_zero() * length * 0.4;
        let arriving = to - (after - from).normalize_or_zero() * length * 0.4;

        let seed = seed.nth(span as u64);
        let drift = seed.named("drift").noise(meander.wavelength * 3.5);
        let pace = seed.named("pace").noise(meander.wavelength * 1.2);
        let first_phase = seed.between(0.0, std::f32::consts::TAU);
        let steps = (length * 3.0).ceil() as usize;
        points.extend((0..steps).map(|step| {
            let part = step as f32 / steps as f32;
            let (along, to_waypoint) = (part * length, part.min(1.0 - part) * length);
            let phase =
                first_phase + along / meander.wavelength * std::f32::consts::TAU + 2.5 * pace.at(Vec2::X * along);
            let bends = phase.sin() * ease(0.0, meander.wavelength * 0.45, to_waypoint);
            let drift = 5.0 * drift.at(Vec2::X * along) * ease(0.0, meander.wavelength * 2.0, to_waypoint);
            bezier([from, leaving, arriving, to], part) + sideways * meander.swing * (bends + drift)
        }));
    }
    points.extend(waypoints.last());
    points
}

fn bezier([a, b, c, d]: [Vec2; 4], part: f32) -> Vec2 {
    let rest = 1.0 - part;
    (a * rest + b * 3.0 * part) * rest * rest + (c * 3.0 * rest + d * part) * part * part
}

/// The tiles under `points`, kept within `bounds`. Each is beside the last, and none comes twice.
pub(super) fn tiles_along(points: &[Vec2], bounds: Rect) -> Vec<IVec2> {
    let mut targets = points.iter().map(|point| point.floor().as_ivec2().clamp(bounds.min, bounds.max - 1));
    let Some(mut at) = targets.next() else { return Vec::new() };
    let mut tiles = vec![at];
    let mut places = HashMap::from([(at, 0)]);
    for target in targets {
        while at != target {
            let gap = target - at;
            at += gap.signum() * if gap.x.abs() >= gap.y.abs() { IVec2::X } else { IVec2::Y };
            match places.get(&at) {
                Some(&place) if tiles.get(place) == Some(&at) => tiles.truncate(place + 1),
                _ => {
                    places.insert(at, tiles.len());
                    tiles.push(at);
                }
            }
        }
    }
    tiles
}
