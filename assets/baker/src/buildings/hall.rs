//! The half-timbered, gabled hall from which houses and barracks are put together.

use super::masonry::{Side, around, stone_box};
use super::roof::Covering;
use super::stages::scaffold;
use crate::model::{Layer, Model, at, fitting, paint::*, steps};
use glam::{Vec2, Vec3, vec3};
use std::f32::consts::PI;

const OVERHANG: f32 = 0.12;
const POST: [f32; 2] = [0.075, 0.06];

/// The ridge runs along x.
#[derive(Clone, Copy)]
pub struct Hall {
    pub size: Vec2,
    /// The height at which stone gives way to timber and plaster.
    pub plinth: f32,
    pub eaves: f32,
    pub ridge: f32,
    pub covering: Covering,
}

impl Hall {
    pub fn build(&self, m: &mut Model) {
        stone_box(m, self.size + 0.04, [0.0, self.plinth], STONE);
        m.on(Layer::Shell, |m| _ = m.block(Vec3::Z * 0.03, (self.size - 0.1).extend(0.06), WOOD));
        around(m, self.size, |m, length| self.framed_wall(m, length));
        for side in [Side::East, Side::West] {
            self.on(m, side, |m| self.gable(m));
        }
        for yaw in [0.0, PI] {
            m.place(at(0.0, 0.0, 0.0, yaw), |m| self.roof_half(m));
        }
        let end = vec3(self.size.x / 2.0 + OVERHANG, 0.0, self.ridge + 0.07);
        self.covering.ridge(m, end.with_x(-end.x), end);
        m.on(Layer::Frame, |m| _ = m.beam(end.with_z(self.ridge), vec3(-end.x, 0.0, self.ridge), POST, TIMBER));
        self.on(m, Side::East, |m| scaffold(m, self.size.y, self.eaves));
    }

    /// Builds on the outside of one wall.
    pub fn on(&self, m: &mut Model, side: Side, build: impl FnOnce(&mut Model)) {
        m.place(side.of(self.size + 0.05), build);
    }

    fn framed_wall(&self, m: &mut Model, length: f32) {
        let bays = fitting(length, 0.46);
        let point = |bay: f32, z| vec3((bay / bays as f32 - 0.5) * length, -0.01, z);
        m.on(Layer::Shell, |m| {
            let size = vec3(length - 0.02, 0.05, self.eaves - self.plinth);
            m.block(vec3(0.0, -0.03, (self.plinth + self.eaves) / 2.0), size, PLASTER);
        });
        m.on(Layer::Frame, |m| {
            let last = bays as f32;
            for bay in (0..=bays).map(|bay| bay as f32) {
                m.beam(point(bay, self.plinth), point(bay, self.eaves), POST, TIMBER);
            }
            for z in [self.plinth + 0.03, self.eaves - 0.03] {
                m.beam(point(0.0, z), point(last, z), [0.07; 2], TIMBER);
            }
            for (foot, head) in [(0.75, 0.0), (last - 0.75, last)] {
                m.beam(point(foot, self.plinth), point(head, self.eaves - 0.1), [0.045; 2], TIMBER);
            }
        });
    }

    fn gable(&self, m: &mut Model) {
        let (half, rise, base) = (self.size.y / 2.0, self.ridge - self.eaves, vec3(0.0, -0.035, self.eaves));
        m.on(Layer::Shell, |m| {
            _ = m.plate(base - Vec3::Y * 0.02, &[[-half, 0.0], [half, 0.0], [0.0, rise]], 0.05, PLASTER)
        });
        m.on(Layer::Frame, |m| {
            m.beam(base, base + Vec3::Z * rise, POST, TIMBER);
            for side in [-0.5, 0.5] {
                m.beam(base, base + vec3(half * side, 0.0, rise / 2.0), [0.05; 2], TIMBER);
            }
        });
    }

    fn roof_half(&self, m: &mut Model) {
        let (ridge, width) = (Vec3::Z * self.ridge, self.size.x + 2.0 * OVERHANG);
        let eaves = ridge.lerp(vec3(0.0, self.size.y / 2.0, self.eaves), 1.0 + 1.4 * OVERHANG / self.size.y);
        self.covering.slope(m, eaves + Vec3::Z * 0.04, ridge + Vec3::Z * 0.04, [width; 2]);
        let rafters = fitting(width, 0.3);
        for across in steps(rafters) {
            let shift = Vec3::X * (across - 0.5) * (width - 0.03) * rafters as f32 / (rafters - 1) as f32;
            m.on(Layer::Frame, |m| _ = m.beam(eaves + shift, ridge + shift, [0.055, 0.07], WOOD));
        }
    }
}
