//! The mine: a crag with a timbered entrance and a winding wheel.

use super::fittings::{flag, wheel};
use super::props::barrel;
use super::roof::SHINGLES;
use super::stages::scaffold;
use crate::model::{Layer, Model, at, paint::*, steps};
use crate::nature::tuft;
use glam::{Vec3, vec2, vec3};
use std::f32::consts::FRAC_PI_2;

pub fn mine(m: &mut Model) {
    m.on(Layer::Site, crag);
    m.place(at(-0.25, 0.58, 0.0, 0.25), |m| {
        adit(m);
        m.place(at(0.0, 0.52, 0.03, 0.0), ore_tub);
    });
    m.place(at(0.6, 0.12, 0.0, 0.25), headframe);
    flag(m, vec3(-0.3, -0.55, 1.3), 1.0, 0.48);
    m.place(at(0.75, 0.85, 0.0, 0.0), barrel);
    for _ in 0..12 {
        let (spot, paint) = (m.dice.in_disc(0.17), m.dice.pick(&[GOLD, CRAG]));
        m.rock((spot + vec2(0.32, 1.02)).extend(0.17 - spot.length()), Vec3::splat(0.08), paint);
    }
}

/// Upright masses of rock that leave a cleft for the entrance.
fn crag(m: &mut Model) {
    // Each one's place, radius and height.
    const MASSES: [(f32, f32, f32, f32); 11] = [
        (-0.25, -0.5, 0.6, 1.55),
        (0.3, -0.75, 0.52, 1.15),
        (-0.62, -0.8, 0.38, 1.0),
        (-0.66, -0.1, 0.36, 1.05),
        (-0.08, -0.05, 0.42, 1.2),
        (0.66, -0.6, 0.32, 0.62),
        (0.36, 0.05, 0.26, 0.7),
        (-0.8, 0.3, 0.22, 0.58),
        (-0.82, 0.62, 0.15, 0.26),
        (0.42, 0.45, 0.16, 0.3),
        (0.85, -0.25, 0.14, 0.22),
    ];
    for (x, y, radius, height) in MASSES {
        let paint = m.vary(CRAG, 0.07);
        for (z, girth) in [(0.15, 1.1), (0.62, 0.88)] {
            let place = vec2(x, y) + m.dice.in_disc(0.05);
            m.rock(place.extend(height * z), vec3(radius * girth, radius * girth, height * 0.46), paint);
        }
        tuft(m, vec2(x, y) + vec2(x, 0.8).normalize() * radius, 0.17);
    }
}

/// A trestle that carries the wheel over the shaft.
fn headframe(m: &mut Model) {
    let hub = Vec3::Z * 1.5;
    m.on(Layer::Frame, |m| {
        for y in [-0.1, 0.1] {
            let [left, right] = [-0.32, 0.32].map(|x| vec3(x, y * 3.5, 0.0));
            let top = hub.with_y(y);
            for (from, to) in [
                (left, top),
                (right, top),
                (left.lerp(top, 0.55), right.lerp(top, 0.55)),
                (left.lerp(top, 0.15), right.lerp(top, 0.55)),
            ] {
                m.beam(from, to, [0.065; 2], WOOD);
            }
        }
    });
    m.place(at(0.0, 0.0, 0.0, FRAC_PI_2), |m| wheel(m, hub, 0.32, 0.3));
    m.rod(hub + Vec3::X * 0.31, vec3(0.31, 0.0, 0.85), 0.012, LINEN);
    m.place(at(0.31, 0.0, 0.68, 0.0), |m| m.scaled(0.62, barrel));
}

/// The timbered, roofed entrance with its rails.
fn adit(m: &mut Model) {
    m.on(Layer::Shell, |m| {
        for up in steps(6) {
            m.block(vec3(0.0, -0.07, up * 0.84), vec3(0.66, 0.04, 0.14), DARKNESS);
        }
    });
    m.on(Layer::Frame, |m| {
        for y in [0.0, -0.25] {
            m.beam(vec3(-0.5, y, 0.88), vec3(0.5, y, 0.88), [0.13; 2], WOOD);
            for side in [-1.0, 1.0] {
                m.beam(vec3(side * 0.39, y, 0.0), vec3(side * 0.35, y, 0.85), [0.12; 2], WOOD);
                m.beam(vec3(side * 0.36, y, 0.6), vec3(side * 0.14, y, 0.86), [0.06; 2], TIMBER);
            }
        }
    });
    SHINGLES.slope(m, vec3(0.0, 0.03, 1.02), vec3(0.0, -0.36, 1.25), [1.1; 2]);
    m.block(vec3(0.0, 0.04, 0.98), vec3(1.08, 0.05, 0.11), TEAM);
    m.ball(vec3(0.47, 0.1, 0.66), 0.055, GOLD);
    for y in steps(5).map(|step| step * 0.85) {
        m.block(vec3(0.0, y, 0.02), vec3(0.46, 0.075, 0.035), TIMBER.shaded(1.2));
    }
    for x in [-0.15, 0.15] {
        m.beam(vec3(x, -0.1, 0.05), vec3(x, 0.85, 0.05), [0.03; 2], STEEL.shaded(0.8));
    }
    m.place(at(0.75, -0.1, 0.0, -0.3), |m| scaffold(m, 0.5, 1.2));
}

fn ore_tub(m: &mut Model) {
    m.plate(Vec3::Z * 0.1, &[[-0.14, 0.0], [0.14, 0.0], [0.19, 0.22], [-0.19, 0.22]], 0.38, WOOD);
    m.block(Vec3::Z * 0.3, vec3(0.4, 0.41, 0.035), IRON);
    for (x, y) in [(-0.18, -0.11), (-0.18, 0.11), (0.18, -0.11), (0.18, 0.11)] {
        wheel(m, vec3(x, y, 0.09), 0.08, 0.0);
        m.rock(vec3(x * 0.42, y * 0.8, 0.35), Vec3::splat(0.1), GOLD);
    }
}
