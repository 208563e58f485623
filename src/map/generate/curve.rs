//! Winding lines, for roads and rivers.

use std::collections::HashMap;
use std::f32::consts::TAU;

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

/// A smooth line that passes through every waypoint and wanders between them. Each span, from one waypoint to the
/// next, is a list of points under a tile apart.
pub(super) fn wind(waypoints: &[Vec2], meander: Meander, seed: Seed) -> impl Iterator<Item = Vec<Vec2>> {
    (0..waypoints.len() - 1).map(move |span| {
        let nearby = [span.saturating_sub(1), span, span + 1, (span + 2).min(waypoints.len() - 1)];
        wind_span(nearby.map(|index| waypoints[index]), meander, seed.nth(span as u64))
    })
}

fn wind_span([before, from, to, after]: [Vec2; 4], meander: Meander, seed: Seed) -> Vec<Vec2> {
    let length = from.distance(to);
    let sideways = (to - from).normalize_or_zero().perp();
    // Short handles, so that neither a hairpin nor a short span between long ones overshoots.
    let handle = |heading: Vec2| (heading * 0.4).clamp_length_max(length * 0.4);
    let spine = [from, from + handle(to - before), to - handle(after - from), to];

    let Meander { swing, wavelength } = meander;
    let (drift, pace) = (seed.named("drift").noise(wavelength * 3.5), seed.named("pace").noise(wavelength * 1.2));
    let point = |part: f32| {
        let (along, to_waypoint) = (part * length, part.min(1.0 - part) * length);
        let phase = TAU * (seed.fraction() + along / wavelength) + 2.5 * pace.at(Vec2::X * along);
        let bends = phase.sin() * ease(0.0, wavelength * 0.45, to_waypoint);
        let drift = 5.0 * drift.at(Vec2::X * along) * ease(0.0, wavelength * 2.0, to_waypoint);
        bezier(spine, part) + sideways * swing * (bends + drift)
    };
    let steps = (length * 3.0) as u32 + 1;
    (0..=steps).map(|step| point(step as f32 / steps as f32)).collect()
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
