//! Roofs, laid tile by tile or straw by straw.

use super::masonry::{around, on_ring};
use crate::model::{Layer, Model, fitting, paint::*, steps};
use crate::random::noise;
use glam::{Vec2, Vec3, vec3};
use std::f32::consts::TAU;

#[derive(Clone, Copy)]
pub enum Covering {
    Tiles(Paint),
    Thatch,
}

pub const TERRACOTTA: Covering = Covering::Tiles(Paint::new(0xae5c3c, Finish::Weathered));
pub const SLATE: Covering = Covering::Tiles(Paint::new(0x626c7a, Finish::Weathered));
pub const SHINGLES: Covering = Covering::Tiles(Paint::new(0x8a6644, Finish::Grained));
pub const PAINTED: Covering = Covering::Tiles(Paint::new(0xcbcbcb, Finish::Team));

impl Covering {
    /// The width of one piece and the distance from row to row.
    fn pitch(self) -> Vec2 {
        match self {
            Self::Tiles(_) => Vec2::new(0.135, 0.15),
            Self::Thatch => Vec2::new(0.026, 0.26),
        }
    }

    /// Lays one piece on a south-facing slope, from its lower end at `foot` towards `up`.
    pub fn lay(self, m: &mut Model, foot: Vec3, up: Vec3, width: f32) {
        let (out, length) = (up.cross(Vec3::X), self.pitch().y * 1.35);
        m.on(Layer::Shell, |m| match self {
            Self::Tiles(paint) => {
                let paint = if m.dice.chance(0.1) { paint.shaded(0.84) } else { m.vary(paint, 0.095) };
                let foot = foot + out * m.dice.between(0.04, 0.052) + up * m.dice.spread(0.012);
                m.beam(foot, foot + up * length - out * 0.045, [width, 0.03], paint);
            }
            Self::Thatch => {
                let paint = m.vary(STRAW.towards(EARTH, 0.25).shaded(0.97 + 0.1 * noise(foot * 4.0)), 0.09);
                let foot =
                    foot + out * m.dice.between(0.07, 0.095) + up * (m.dice.spread(0.035) + 0.03 * noise(foot * 6.0));
                let head = foot + up * length - out * 0.07 + Vec3::X * m.dice.spread(0.025);
                m.cone(foot, head, [0.026, 0.022], paint).lit_as = Some(out);
            }
        });
    }

    /// Each row's distance up a slope of `length`, as a fraction.
    fn rows(self, length: f32) -> impl Iterator<Item = (usize, f32)> {
        let count = fitting(length, self.pitch().y);
        let last = 1.0 - self.pitch().y * 1.3 / length;
        (0..count).map(move |row| (row, last * row as f32 / (count - 1).max(1) as f32))
    }

    /// A south-facing slope between the middles of its eaves and its ridge, with the width of each.
    pub fn slope(self, m: &mut Model, eaves: Vec3, ridge: Vec3, widths: [f32; 2]) {
        for (row, up) in self.rows(eaves.distance(ridge)) {
            let width = widths[0] + (widths[1] - widths[0]) * (up + 0.04);
            let count = fitting(width, self.pitch().x) + row % 2;
            for across in steps(count) {
                let foot = eaves.lerp(ridge, up) + Vec3::X * (across - 0.5) * width;
                self.lay(m, foot, (ridge - eaves).normalize(), width / count as f32);
            }
        }
    }

    /// Rolls that close the joint between two slopes.
    pub fn ridge(self, m: &mut Model, from: Vec3, to: Vec3) {
        let (paint, radius) = match self {
            Self::Tiles(paint) => (paint.shaded(1.06), 0.05),
            Self::Thatch => (STRAW.shaded(0.8), 0.105),
        };
        let count = fitting(from.distance(to), 0.17);
        for along in steps(count) {
            let (middle, half, paint) = (from.lerp(to, along), (to - from) / count as f32 / 2.0, m.vary(paint, 0.06));
            m.on(Layer::Shell, |m| _ = m.cone(middle - half, middle + half, [radius * 1.08, radius * 0.92], paint));
        }
    }

    /// A roof that slopes on all four sides from eaves of `size` at height `z`.
    pub fn hipped(self, m: &mut Model, size: Vec2, z: f32, rise: f32) {
        let run = size.min_element() / 2.0;
        around(m, size, |m, length| {
            let top = vec3(length / 2.0 - run, -run, z + rise);
            self.slope(m, Vec3::Z * z, top.with_x(0.0), [length, top.x * 2.0]);
            self.ridge(m, vec3(length / 2.0, 0.0, z + 0.04), top + Vec3::Z * 0.02);
            if top.x > 0.01 {
                self.ridge(m, top, top.with_x(0.0));
            }
        });
    }

    /// A spire with a gilded tip.
    pub fn conical(self, m: &mut Model, radius: f32, z: f32, rise: f32) {
        let slope = vec3(0.0, -radius, rise);
        for (row, up) in self.rows(slope.length()) {
            let girth = TAU * (radius * (1.0 - up) + 0.04);
            let count = fitting(girth, self.pitch().x);
            for turn in steps(count) {
                m.place(on_ring(radius * (1.0 - up), turn * TAU + row as f32), |m| {
                    self.lay(m, Vec3::Z * (z + rise * up), slope.normalize(), girth / count as f32);
                });
            }
        }
        m.drum([z, z + rise], [radius - 0.02, 0.0], TIMBER);
        m.drum([z + rise - 0.14, z + rise + 0.1], [0.11, 0.0], IRON);
        m.ball(Vec3::Z * (z + rise + 0.08), 0.045, GOLD);
    }
}
