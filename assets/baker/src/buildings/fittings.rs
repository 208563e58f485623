//! Doors, windows, flags and chimneys. Those that hang on a wall expect its face at y = 0.

use super::masonry::{stone, stone_box};
use crate::model::{Layer, Model, at, fitting, paint::*, steps};
use crate::random::{noise, smoothstep};
use glam::{Affine3A, Quat, Vec2, Vec3, vec3};
use std::f32::consts::{PI, TAU};

const LAMPLIGHT: Paint = Paint::matte(0xffd27a);

/// A planked door under a stone arch.
pub fn door(m: &mut Model, x: f32, width: f32, height: f32) {
    let (radius, spring) = (width / 2.0, height - width / 2.0);
    m.place(at(x, 0.0, 0.0, 0.0), |m| {
        let planks = fitting(width, 0.085);
        for across in steps(planks).map(|step| (step - 0.5) * width) {
            let (top, paint) =
                (spring + (radius * radius - across * across).sqrt() + 0.03, m.vary(WOOD.shaded(0.8), 0.1));
            m.block(vec3(across, 0.0, top / 2.0), vec3(width / planks as f32, 0.05, top), paint);
        }
        let doorway = [
            [-radius, 0.0],
            [radius, 0.0],
            [radius, spring],
            [radius * 0.6, height],
            [-radius * 0.6, height],
            [-radius, spring],
        ];
        m.on(Layer::Shell, |m| _ = m.plate(Vec3::ZERO, &doorway, 0.03, DARKNESS));
        for z in [0.25, 0.85] {
            m.block(vec3(0.0, 0.02, spring * z), vec3(width, 0.03, 0.035), IRON);
        }
        let (voussoirs, jambs) = (fitting(PI * radius, 0.11), fitting(spring, 0.15));
        for turn in steps(voussoirs) {
            let swing = Affine3A::from_rotation_translation(Quat::from_rotation_y((turn - 0.5) * PI), Vec3::Z * spring);
            let size = Vec2::new(PI * (radius + 0.08) / voussoirs as f32, 0.1);
            m.place(swing, |m| stone(m, vec3(0.0, 0.06, radius + 0.05), size, PALE_STONE));
        }
        for (up, side) in steps(jambs).flat_map(|up| [(up, -1.0), (up, 1.0)]) {
            stone(
                m,
                vec3(side * (radius + 0.05), 0.06, up * spring),
                Vec2::new(0.1, spring / jambs as f32),
                PALE_STONE,
            );
        }
        m.block(vec3(0.0, 0.1, 0.025), vec3(width + 0.16, 0.2, 0.05), STONE);
    });
}

/// A lit window with shutters in the team's colour.
pub fn window(m: &mut Model, x: f32, z: f32) {
    let centre = vec3(x, 0.0, z);
    m.block(centre, vec3(0.21, 0.04, 0.29), TIMBER);
    m.block(centre, vec3(0.15, 0.05, 0.22), LAMPLIGHT);
    m.block(centre, vec3(0.022, 0.065, 0.24), TIMBER);
    m.block(centre, vec3(0.16, 0.065, 0.025), TIMBER);
    m.block(centre + vec3(0.0, 0.02, -0.16), vec3(0.26, 0.09, 0.04), WOOD);
    for side in [-1.0, 1.0] {
        m.block(centre + vec3(side * 0.145, 0.02, 0.0), vec3(0.09, 0.03, 0.28), TEAM.shaded(0.9));
    }
}

/// A narrow pointed opening in a stone surround.
pub fn loophole(m: &mut Model, x: f32, z: f32) {
    for (half_width, half_height, depth, paint) in [(0.095, 0.2, 0.05, PALE_STONE), (0.045, 0.145, 0.06, DARKNESS)] {
        let outline = [[-1.0, -1.0], [1.0, -1.0], [1.0, 0.65], [0.0, 1.15], [-1.0, 0.65]];
        m.plate(vec3(x, 0.0, z), &outline.map(|[x, z]| [x * half_width, z * half_height]), depth, paint);
    }
}

/// A long cloth with a gold device, hanging from `top`.
pub fn banner(m: &mut Model, x: f32, top: f32, width: f32, length: f32) {
    let (origin, half) = (vec3(x, 0.06, top), width / 2.0);
    let outline = [[-half, 0.0], [half, 0.0], [half, half - length], [0.0, -length], [-half, half - length]];
    m.plate(origin, &outline, 0.02, TEAM).lit_as = Some(vec3(-0.4, 0.75, 0.5));
    let device = [[0.0, 0.8], [0.5, 0.0], [0.0, -0.8], [-0.5, 0.0]].map(|point| point.map(|value| value * half));
    m.plate(origin - Vec3::Z * length * 0.42, &device, 0.035, GOLD);
    m.rod(origin - Vec3::X * (half + 0.04), origin + Vec3::X * (half + 0.04), 0.022, GOLD);
}

/// A pole from `foot` with a tapering flag that ripples eastwards.
pub fn flag(m: &mut Model, foot: Vec3, height: f32, length: f32) {
    const STRIPS: usize = 18;
    let top = foot + Vec3::Z * height;
    m.rod(foot, top, 0.018, TIMBER);
    m.ball(top, 0.035, GOLD);
    for along in steps(STRIPS) {
        let (wave, drop) = (along * 8.0, length * 0.62 * (1.0 - 0.5 * along));
        let centre = top + vec3(along * length, wave.sin() * length * 0.07, -0.04 - length * (0.31 + 0.06 * along));
        let strip = m.block(centre, vec3(length / STRIPS as f32 * 1.5, 0.008, drop), TEAM);
        strip.turn(Quat::from_rotation_z(wave.cos() * 0.5)).lit_as = Some(vec3(-0.15 - wave.cos() * 0.6, 0.7, 0.5));
    }
}

pub fn chimney(m: &mut Model, x: f32, y: f32, heights: [f32; 2]) {
    m.place(at(x, y, 0.0, 0.0), |m| {
        stone_box(m, Vec2::splat(0.25), heights, STONE);
        m.block(Vec3::Z * heights[1], vec3(0.3, 0.3, 0.07), STONE.shaded(0.78));
        m.block(Vec3::Z * (heights[1] + 0.01), vec3(0.17, 0.17, 0.06), DARKNESS);
    });
}

/// A spoked wheel on an axle along x.
pub fn wheel(m: &mut Model, hub: Vec3, radius: f32, spin: f32) {
    const FELLOES: usize = 12;
    let rim = |index: usize| {
        let outward = Vec2::from_angle(spin + index as f32 * TAU / FELLOES as f32) * radius * 0.86;
        hub + vec3(0.0, outward.x, outward.y)
    };
    for index in 0..FELLOES {
        let (from, to) = (rim(index), rim(index + 1));
        m.beam(from.lerp(to, -0.1), from.lerp(to, 1.1), [0.07, radius * 0.28], TIMBER);
        if index % 2 == 0 {
            m.rod(hub, from, radius * 0.1, FRESH_WOOD);
        }
    }
    m.rod(hub - Vec3::X * 0.055, hub + Vec3::X * 0.055, radius * 0.24, IRON);
}

/// Trodden earth that fades out towards the edge of `footprint`, with a few stones.
pub fn yard(m: &mut Model, footprint: Vec2) {
    m.on(Layer::Site, |m| {
        for _ in 0..(footprint.element_product() * 520.0) as usize {
            let place = Vec2::new(m.dice.spread(0.5), m.dice.spread(0.5)) * footprint;
            let rounding = footprint.x * 0.3;
            let inside = rounding - (place.abs() - footprint / 2.0 + rounding).max(Vec2::ZERO).length();
            let wear = smoothstep(-0.04, 0.24, inside + 0.09 * noise(place.extend(0.0) * 4.5) + m.dice.spread(0.04));
            if wear < 0.1 {
                continue;
            }
            // The more worn a patch, the higher it lies, so that faint ones never hide solid ones.
            let top = Layer::SITE_HEIGHT * (0.1 + 0.7 * wear + m.dice.spread(0.03));
            let paint = m.vary(EARTH.shaded(1.06), 0.03);
            let patch = m.rod(place.extend(-0.1), place.extend(top), 0.04 + 0.03 * wear, paint);
            (patch.lit_as, patch.opacity) = (Some(Vec3::Z), wear);
            if m.dice.chance(0.02 * wear) {
                let size = m.dice.between(0.02, 0.06);
                m.rock(place.extend(0.005), vec3(size, size, 0.025), STONE.shaded(0.92));
            }
        }
    });
}
