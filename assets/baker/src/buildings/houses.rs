//! The three looks of a house.

use super::ASKEW;
use super::fittings::{banner, chimney, door, flag, window};
use super::hall::Hall;
use super::masonry::Side;
use super::props::{barrel, chest, sack, vegetables, woodpile};
use super::roof::{Covering, SHINGLES, TERRACOTTA};
use crate::model::{Model, at};
use crate::nature::bush;
use glam::{vec2, vec3};
use std::f32::consts::FRAC_PI_2;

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
        chimney(m, 0.45, 0.15, [1.5, 2.2]);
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
