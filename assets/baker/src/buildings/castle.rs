//! The keep and the watchtower.

use super::fittings::{banner, door, flag, loophole, window};

use super::ASKEW;
use super::masonry::{
    Side, WALKWAY, around, battlements, flagstones, merlon, on_ring, stone, stone_box, stone_ring, stonework,
};
use super::props::barrels;
use super::roof::{Covering, PAINTED, TERRACOTTA};
use super::stages::scaffold;
use crate::model::{Layer, Model, at, fitting, paint::*, steps};
use glam::{Vec2, Vec3, vec2, vec3};
use std::f32::consts::TAU;

/// A round shaft with a splayed foot and a corbelled head; the head's floor is at `height`.
fn turret(m: &mut Model, radius: f32, height: f32) {
    stone_ring(m, [radius + 0.08, radius], [0.0, 0.52], STONE.shaded(0.92));
    stone_ring(m, [radius; 2], [0.52, height - 0.05], STONE);
    for turn in steps(12) {
        m.place(on_ring(radius + 0.055, turn * TAU), |m| {
            stone(m, Vec3::Z * (height - 0.11), vec2(0.1, 0.13), PALE_STONE)
        });
    }
    stone_ring(m, [radius + 0.08; 2], [height - 0.05, height + 0.13], PALE_STONE);
    m.drum([height - 0.05, height], [radius; 2], WOOD);
}

fn roofed_turret(m: &mut Model, radius: f32, height: f32, covering: Covering) {
    turret(m, radius, height);
    covering.conical(m, radius + 0.13, height + 0.13, radius * 2.3);
    m.place(on_ring(radius, 0.25), |m| loophole(m, 0.0, height - 0.62));
}

pub fn tower(m: &mut Model) {
    let (radius, floor, eaves) = (0.4, 1.85, 2.5);
    turret(m, radius, floor);
    m.place(on_ring(radius + 0.05, 0.3), |m| {
        door(m, 0.0, 0.26, 0.55);
        banner(m, 0.0, floor - 0.22, 0.3, 0.75);
    });
    m.place(on_ring(radius, -0.85), |m| loophole(m, 0.0, 1.15));
    for turn in steps(8) {
        m.place(on_ring(radius + 0.08, turn * TAU), |m| {
            merlon(m, 0.0, floor + 0.13);
            m.on(Layer::Frame, |m| _ = m.beam(vec3(0.0, -0.1, floor), vec3(0.0, -0.1, eaves + 0.1), [0.06; 2], TIMBER));
        });
    }
    TERRACOTTA.conical(m, radius + 0.1, eaves, 0.85);
    flag(m, Vec3::Z * (eaves + 0.85), 0.52, 0.42);
    m.place(on_ring(radius - 0.05, -0.8), |m| scaffold(m, 0.7, floor));
}

pub fn keep(m: &mut Model) {
    const BAILEY: Vec2 = vec2(3.0, 4.3);
    const WALK: f32 = 1.05;
    flagstones(m, BAILEY, 0.015, STONE.towards(EARTH, 0.4));
    around(m, BAILEY + 0.25, |m, length| curtain(m, length - 0.8, WALK));
    for corner in [vec2(-0.5, -0.5), vec2(0.5, -0.5), vec2(-0.5, 0.5), vec2(0.5, 0.5)].map(|corner| corner * BAILEY) {
        m.place(at(corner.x, corner.y, 0.0, 0.0), |m| roofed_turret(m, 0.41, 1.65, TERRACOTTA));
    }
    m.place(at(0.0, BAILEY.y / 2.0 + 0.08, 0.0, 0.0), gatehouse);
    m.place(at(0.05, -0.55, 0.0, ASKEW), donjon);
    m.place(at(0.85, 1.05, 0.0, 0.0), barrels);
}

fn curtain(m: &mut Model, length: f32, walk: f32) {
    stonework(m, length, [0.0, walk + 0.12], STONE);
    for along in steps(fitting(length, 0.36)) {
        merlon(m, (along - 0.5) * length, walk + 0.12);
    }
    m.place(at(0.0, -0.28, 0.0, 0.0), |m| flagstones(m, vec2(length, 0.3), walk, WALKWAY));
    m.place(at(0.0, -0.26, 0.0, 0.0), |m| stonework(m, length, [0.0, walk - 0.08], STONE));
}

fn gatehouse(m: &mut Model) {
    let size = vec2(1.3, 0.72);
    stone_box(m, size, [0.0, 1.5], STONE);
    battlements(m, size, 1.5);
    m.place(Side::South.of(size), |m| {
        door(m, 0.0, 0.56, 0.95);
        for x in [-0.5, 0.5] {
            banner(m, x, 1.25, 0.24, 0.8);
        }
        scaffold(m, size.x, 1.5);
    });
}

fn donjon(m: &mut Model) {
    let (size, height) = (vec2(1.75, 1.75), 2.75);
    stone_box(m, size, [0.0, height], PALE_STONE.towards(STONE, 0.5));
    battlements(m, size, height);
    m.place(Side::South.of(size), |m| {
        door(m, 0.0, 0.42, 0.8);
        banner(m, 0.0, height - 0.28, 0.5, 1.25);
        for (x, z) in [(-0.55, 2.05), (0.55, 2.05), (-0.55, 1.25), (0.55, 1.25)] {
            loophole(m, x, z);
        }
    });
    m.place(Side::East.of(size), |m| {
        loophole(m, 0.0, 2.05);
        scaffold(m, size.y, height);
    });
    let (solar, eaves) = (size - 0.65, 0.8);
    m.place(at(0.05, -0.1, height, 0.0), |m| {
        stone_box(m, solar, [0.0, eaves], PALE_STONE);
        TERRACOTTA.hipped(m, solar + 0.26, eaves, 0.95);
        m.place(Side::South.of(solar), |m| window(m, 0.0, 0.45));
        flag(m, Vec3::Z * 1.7, 0.85, 0.75);
    });
    m.place(at(-size.x / 2.0, -size.y / 2.0 + 0.3, 0.0, -ASKEW), |m| roofed_turret(m, 0.32, height + 0.6, PAINTED));
}
