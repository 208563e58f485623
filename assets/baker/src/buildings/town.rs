//! Houses, the barracks and the mine. They stand askew, to show one sunlit and one shaded wall.

use super::fittings::{banner, chimney, door, flag, loophole, wheel, window};
use super::hall::Hall;
use super::masonry::Side;
use super::props::{barrel, chest, sack, vegetables, woodpile};
use super::roof::{Covering, SHINGLES, SLATE, TERRACOTTA};
use super::stages::scaffold;
use crate::model::{Layer, Model, at, paint::*, steps};
use crate::nature::{bush, tuft};
use glam::{Vec2, Vec3, vec2, vec3};
use std::f32::consts::FRAC_PI_2;

pub const ASKEW: f32 = 0.46;

fn shrub(m: &mut Model, x: f32, y: f32, variant: usize) {
    m.place(at(x, y, 0.0, 0.0), |m| m.scaled(0.6, |m| bush(m, variant)));
}

/// A tall town house with its gable to the street.
pub fn tiled_house(m: &mut Model) {
    let hall = Hall { size: vec2(1.55, 1.2), plinth: 0.7, eaves: 1.35, ridge: 2.1, covering: TERRACOTTA };
    m.place(at(0.0, -0.18, 0.0, ASKEW + FRAC_PI_2), |m| {
        hall.build(m);
        chimney(m, -0.35, -0.3, [1.5, 2.3]);
        hall.on(m, Side::East, |m| {
            door(m, -0.2, 0.34, 0.62);
            window(m, 0.0, 1.05);
            banner(m, 0.33, 0.72, 0.24, 0.5);
        });
        hall.on(m, Side::North, |m| window(m, 0.0, 0.98));
    });
    m.place(at(0.55, 1.03, 0.0, 0.0), barrel);
    m.place(at(0.76, 0.78, 0.0, 0.3), chest);
    shrub(m, -0.78, 0.75, 3);
}

pub fn thatched_house(m: &mut Model) {
    let hall = Hall { size: vec2(1.45, 1.25), plinth: 0.3, eaves: 1.12, ridge: 1.9, covering: Covering::Thatch };
    m.place(at(0.0, -0.25, 0.0, ASKEW), |m| {
        hall.build(m);
        chimney(m, -0.42, 0.12, [1.5, 2.25]);
        hall.on(m, Side::South, |m| {
            door(m, 0.33, 0.32, 0.68);
            window(m, -0.3, 0.6);
            m.place(at(-0.22, 0.45, 0.0, 0.0), vegetables);
        });
        hall.on(m, Side::East, |m| window(m, 0.0, 0.7));
    });
    flag(m, vec3(0.62, 0.02, 1.85), 0.7, 0.36);
    m.place(at(0.62, 1.0, 0.0, ASKEW), woodpile);
}

/// A hall with a gabled wing.
pub fn winged_house(m: &mut Model) {
    let hall = Hall { size: vec2(1.5, 1.05), plinth: 0.5, eaves: 1.2, ridge: 1.9, covering: SHINGLES };
    let wing = Hall { size: vec2(1.1, 0.78), eaves: 1.05, ridge: 1.58, ..hall };
    m.place(at(0.05, -0.5, 0.0, ASKEW), |m| {
        hall.build(m);
        chimney(m, 0.45, -0.1, [1.5, 2.2]);
        hall.on(m, Side::South, |m| door(m, 0.4, 0.3, 0.66));
        hall.on(m, Side::East, |m| window(m, 0.0, 0.85));
        m.place(at(-0.3, 0.6, 0.0, FRAC_PI_2), |m| {
            wing.build(m);
            wing.on(m, Side::East, |m| window(m, 0.0, 0.76));
        });
    });
    flag(m, vec3(-0.68, 0.42, 1.55), 0.65, 0.36);
    m.place(at(0.68, 0.55, 0.0, 0.0), barrel);
    m.place(at(0.5, 0.75, 0.0, 0.0), sack);
    m.place(at(-0.1, 1.02, 0.0, ASKEW), vegetables);
    shrub(m, 0.72, 1.1, 1);
}

pub fn barracks(m: &mut Model) {
    let hall = Hall { size: vec2(2.35, 1.4), plinth: 1.0, eaves: 1.6, ridge: 2.45, covering: SLATE };
    let porch = Hall { size: vec2(1.2, 1.0), ridge: 2.25, ..hall };
    m.place(at(0.05, -0.75, 0.0, 0.36), |m| {
        hall.build(m);
        chimney(m, 0.8, -0.15, [2.0, 2.75]);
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

pub fn mine(m: &mut Model) {
    let crags = [
        (0.0, -0.5, 0.85, 1.5),
        (-0.55, -0.15, 0.45, 1.05),
        (0.55, -0.3, 0.48, 1.0),
        (-0.35, -0.9, 0.55, 1.15),
        (0.66, 0.3, 0.3, 0.55),
        (-0.78, 0.3, 0.24, 0.45),
        (0.1, -0.1, 0.5, 1.2),
    ];
    for (x, y, radius, height) in crags {
        let paint = m.vary(CRAG, 0.07);
        m.on(Layer::Site, |m| _ = m.rock(vec3(x, y, height * 0.25), vec3(radius, radius, height * 0.8), paint));
        tuft(m, Vec2::new(x * 1.2, y + radius), 0.16);
    }
    m.place(at(-0.12, 0.55, 0.0, 0.25), |m| {
        adit(m);
        m.place(at(0.0, 0.48, 0.03, 0.0), ore_tub);
    });
    flag(m, vec3(0.1, -0.5, 1.2), 1.0, 0.48);
    m.place(at(0.62, 0.95, 0.0, 0.0), barrel);
    for _ in 0..9 {
        let (spot, paint) = (m.dice.in_disc(0.13), m.dice.pick(&[GOLD, CRAG]));
        m.rock((spot + vec2(-0.72, 0.95)).extend(0.14 - spot.length()), Vec3::splat(0.08), paint);
    }
}

/// The timbered, roofed entrance with its rails.
fn adit(m: &mut Model) {
    m.on(Layer::Shell, |m| _ = m.block(vec3(0.0, -0.3, 0.42), vec3(0.66, 0.5, 0.84), DARKNESS));
    m.on(Layer::Frame, |m| {
        for y in [0.0, -0.25] {
            m.beam(vec3(-0.5, y, 0.88), vec3(0.5, y, 0.88), [0.13; 2], WOOD);
            for side in [-1.0, 1.0] {
                m.beam(vec3(side * 0.39, y, 0.0), vec3(side * 0.35, y, 0.85), [0.12; 2], WOOD);
                m.beam(vec3(side * 0.36, y, 0.6), vec3(side * 0.14, y, 0.86), [0.06; 2], TIMBER);
            }
        }
    });
    SHINGLES.slope(m, vec3(0.0, 0.03, 1.02), vec3(0.0, -0.55, 1.35), [1.1; 2]);
    m.block(vec3(0.0, 0.04, 0.98), vec3(1.08, 0.05, 0.11), TEAM);
    m.ball(vec3(0.47, 0.1, 0.66), 0.055, GOLD);
    for y in steps(5).map(|step| step * 0.85) {
        m.block(vec3(0.0, y, 0.02), vec3(0.46, 0.075, 0.035), TIMBER.shaded(1.2));
    }
    for x in [-0.15, 0.15] {
        m.beam(vec3(x, -0.1, 0.05), vec3(x, 0.85, 0.05), [0.03; 2], STEEL.shaded(0.8));
    }
    m.place(at(0.55, -0.15, 0.0, -0.7), |m| scaffold(m, 0.5, 1.2));
}

fn ore_tub(m: &mut Model) {
    m.plate(Vec3::Z * 0.1, &[[-0.14, 0.0], [0.14, 0.0], [0.19, 0.22], [-0.19, 0.22]], 0.38, WOOD);
    m.block(Vec3::Z * 0.3, vec3(0.4, 0.41, 0.035), IRON);
    for (x, y) in [(-0.18, -0.11), (-0.18, 0.11), (0.18, -0.11), (0.18, 0.11)] {
        wheel(m, vec3(x, y, 0.09), 0.08, 0.0);
        m.rock(vec3(x * 0.42, y * 0.8, 0.35), Vec3::splat(0.1), GOLD);
    }
}
