//! Stonework, laid block by block. Straight runs lie along x with their face at y = 0, looking south.

use crate::model::{Layer, Model, at, fitting, paint::*, steps};
use glam::{Affine3A, Vec2, Vec3, vec3};
use std::f32::consts::{FRAC_PI_2, TAU};

/// Dark, so that the merlons stand out against it.
pub const WALKWAY: Paint = Paint::new(0x857a6a, Finish::Weathered);

const COURSE: f32 = 0.175;
const BLOCK: f32 = 0.27;
const THICKNESS: f32 = 0.16;

#[derive(Clone, Copy)]
pub enum Side {
    South,
    West,
    North,
    East,
}

impl Side {
    pub const ALL: [Self; 4] = [Self::South, Self::West, Self::North, Self::East];

    /// The space of this side of a centred rectangle: x along the side, y out of it.
    pub fn of(self, size: Vec2) -> Affine3A {
        at(0.0, 0.0, 0.0, self as u8 as f32 * FRAC_PI_2) * at(0.0, self.turn(size).y / 2.0, 0.0, 0.0)
    }

    fn turn(self, size: Vec2) -> Vec2 {
        if matches!(self, Self::South | Self::North) { size } else { Vec2::new(size.y, size.x) }
    }
}

/// Builds each side of a centred rectangle, given its length.
pub fn around(m: &mut Model, size: Vec2, mut build: impl FnMut(&mut Model, f32)) {
    for side in Side::ALL {
        m.place(side.of(size), |m| build(m, side.turn(size).x));
    }
}

/// The space of a round wall, `yaw` from its south.
pub fn on_ring(radius: f32, yaw: f32) -> Affine3A {
    at(0.0, 0.0, 0.0, yaw) * at(0.0, radius, 0.0, 0.0)
}

/// One block whose face is centred on `face`, set a little proud or shy of its neighbours.
pub fn stone(m: &mut Model, face: Vec3, size: Vec2, paint: Paint) {
    let paint = if m.dice.chance(0.12) { paint.towards(EARTH, 0.28) } else { paint };
    let (paint, offset) = (m.vary(paint, 0.095), m.dice.spread(0.009) - THICKNESS / 2.0);
    let size = vec3(size.x, THICKNESS, size.y - m.dice.between(0.0, 0.002));
    m.on(Layer::Shell, |m| _ = m.block(face + Vec3::Y * offset, size, paint));
}

/// The middle height, thickness and bond offset of each course.
fn courses([bottom, top]: [f32; 2]) -> impl Iterator<Item = (f32, f32, f32)> {
    let count = fitting(top - bottom, COURSE);
    let course =
        move |(index, up)| (bottom + (top - bottom) * up, (top - bottom) / count as f32, (index % 2) as f32 / 2.0);
    steps(count).enumerate().map(course)
}

pub fn stonework(m: &mut Model, length: f32, heights: [f32; 2], paint: Paint) {
    let count = fitting(length, BLOCK);
    for (z, height, bond) in courses(heights) {
        let mut joints: Vec<_> =
            (1..count + (bond * 2.0) as usize).map(|n| n as f32 - bond + m.dice.spread(0.15)).collect();
        joints.push(count as f32);
        let mut left = -length / 2.0;
        for right in joints.iter().map(|joint| (joint / count as f32 - 0.5) * length) {
            stone(m, vec3((left + right) / 2.0, 0.0, z), Vec2::new(right - left, height), paint);
            left = right;
        }
    }
}

pub fn stone_box(m: &mut Model, size: Vec2, heights: [f32; 2], paint: Paint) {
    around(m, size, |m, length| stonework(m, length - 0.01, heights, paint));
}

/// A round wall with one radius at its foot and another at its top.
pub fn stone_ring(m: &mut Model, radii: [f32; 2], heights: [f32; 2], paint: Paint) {
    for (z, height, bond) in courses(heights) {
        let radius = radii[0] + (radii[1] - radii[0]) * (z - heights[0]) / (heights[1] - heights[0]);
        let count = fitting(TAU * radius, BLOCK * 0.8);
        let size = Vec2::new(TAU * radius / count as f32 * 1.02, height);
        for turn in steps(count) {
            m.place(on_ring(radius, (turn + bond / count as f32) * TAU), |m| stone(m, Vec3::Z * z, size, paint));
        }
    }
}

pub fn merlon(m: &mut Model, x: f32, z: f32) {
    stone(m, vec3(x, 0.0, z + 0.1), Vec2::new(0.2, 0.2), PALE_STONE);
}

/// A jutting parapet on corbels, around a paved roof at height `z`.
pub fn battlements(m: &mut Model, size: Vec2, z: f32) {
    flagstones(m, size, z, WALKWAY);
    around(m, size + 0.14, |m, length| {
        stonework(m, length - 0.01, [z - 0.06, z + 0.12], PALE_STONE);
        let gaps = fitting(length - 0.2, 0.37);
        for x in (0..=gaps).map(|index| (index as f32 / gaps as f32 - 0.5) * (length - 0.21)) {
            merlon(m, x, z + 0.12);
            stone(m, vec3(x, -0.015, z - 0.12), Vec2::new(0.1, 0.12), STONE);
        }
    });
}

pub fn flagstones(m: &mut Model, size: Vec2, z: f32, paint: Paint) {
    let (columns, rows) = (fitting(size.x, BLOCK), fitting(size.y, BLOCK * 1.2));
    let slab = (size / Vec2::new(columns as f32, rows as f32)).extend(0.08);
    for place in steps(rows).flat_map(|y| steps(columns).map(move |x| Vec2::new(x, y) - 0.5)) {
        let (paint, top) = (m.vary(paint, 0.06), z + m.dice.spread(0.004));
        m.on(Layer::Shell, |m| _ = m.block((place * size).extend(top - slab.z / 2.0), slab, paint));
    }
}
