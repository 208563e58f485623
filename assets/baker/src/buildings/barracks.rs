//! The barracks and its drill yard.

use super::fittings::{banner, chimney, door, flag, loophole, window};
use super::hall::Hall;
use super::masonry::Side;
use super::props::{barrel, chest};
use super::roof::SLATE;
use crate::model::{Model, at, paint::*, steps};
use glam::{Vec3, vec2, vec3};
use std::f32::consts::FRAC_PI_2;

pub fn barracks(m: &mut Model) {
    let hall = Hall { size: vec2(2.35, 1.4), plinth: 1.0, eaves: 1.6, ridge: 2.45, covering: SLATE };
    let porch = Hall { size: vec2(1.2, 1.0), ridge: 2.25, ..hall };
    m.place(at(0.05, -0.75, 0.0, 0.36), |m| {
        hall.build(m);
        chimney(m, 0.85, 0.2, [2.0, 2.75]);
        hall.on(m, Side::South, |m| {
            for x in [-0.86, 0.86] {
                banner(m, x, 1.2, 0.34, 0.9);
            }
        });
        hall.on(m, Side::East, |m| {
            loophole(m, 0.0, 0.6);
            window(m, 0.0, 1.3);
        });
        m.place(at(0.0, 0.55, 0.0, FRAC_PI_2), |m| {
            porch.build(m);
            porch.on(m, Side::East, |m| {
                door(m, 0.0, 0.54, 0.85);
                coat_of_arms(m, Vec3::Z * 1.4);
            });
        });
    });
    flag(m, vec3(-0.12, -0.3, 2.25), 1.0, 0.62);
    m.place(at(-1.0, 1.3, 0.0, 0.2), target);
    m.place(at(0.95, 1.05, 0.0, 0.36), spear_rack);
    m.place(at(0.25, 1.7, 0.0, 0.3), dummy);
    m.place(at(1.2, 1.7, 0.0, 0.0), barrel);
    m.place(at(-1.2, 0.45, 0.0, 0.3), chest);
}

/// A shield over crossed swords.
fn coat_of_arms(m: &mut Model, centre: Vec3) {
    for side in [-0.33, 0.33] {
        m.beam(centre + vec3(side, 0.04, -0.33), centre + vec3(-side, 0.04, 0.36), [0.02, 0.06], STEEL.shaded(1.2));
    }
    let outline = [[-0.8, 1.0], [0.8, 1.0], [0.8, -0.2], [0.0, -1.1], [-0.8, -0.2]];
    for (size, depth, paint) in [(0.28, 0.06, GOLD), (0.225, 0.075, TEAM)] {
        m.plate(centre + Vec3::Y * depth, &outline.map(|point| point.map(|value| value * size)), 0.04, paint);
    }
}

fn target(m: &mut Model) {
    let (centre, facing) = (Vec3::Z * 0.42, vec3(0.0, 0.9, 0.42));
    for foot in [vec3(-0.2, 0.1, 0.0), vec3(0.2, 0.1, 0.0), vec3(0.0, -0.35, 0.0)] {
        m.rod(foot, vec3(0.0, -0.14, 0.68), 0.022, WOOD);
    }
    for (ring, paint) in [STRAW, LINEN, TEAM, GOLD].into_iter().enumerate() {
        m.rod(centre, centre + facing * (0.06 + 0.004 * ring as f32), 0.25 - 0.062 * ring as f32, paint);
    }
}

fn spear_rack(m: &mut Model) {
    for x in [-0.33, 0.33] {
        m.beam(vec3(x, 0.0, 0.0), vec3(x, 0.0, 0.6), [0.055; 2], TIMBER);
    }
    m.beam(vec3(-0.38, 0.0, 0.52), vec3(0.38, 0.0, 0.52), [0.05; 2], TIMBER);
    for x in steps(4).map(|step| (step - 0.5) * 0.56) {
        m.rod(vec3(x, 0.17, 0.0), vec3(x, -0.03, 0.82), 0.015, FRESH_WOOD);
        m.spindle(vec3(x, -0.02, 0.78), vec3(x, -0.07, 1.0), [0.035, 0.015], STEEL);
    }
}

fn dummy(m: &mut Model) {
    m.drum([0.0, 0.6], [0.028; 2], TIMBER);
    m.rod(vec3(-0.25, 0.0, 0.53), vec3(0.25, 0.0, 0.53), 0.024, WOOD);
    m.egg(Vec3::Z * 0.44, vec3(0.115, 0.09, 0.18), STRAW);
    m.ball(Vec3::Z * 0.69, 0.08, LINEN);
    m.rod(vec3(0.22, 0.03, 0.47), vec3(0.22, 0.06, 0.48), 0.11, TEAM);
}
