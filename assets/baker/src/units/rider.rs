//! A plumed knight on a horse in team trappings.

use super::figure::{Figure, on_head};
use super::infantry::{MAIL, shield, tilted};
use super::pose::Pose;
use crate::model::{Model, aimed, paint::*, steps};
use glam::{Affine3A, Quat, Vec3, vec3};
use std::f32::consts::PI;

const COAT: Paint = Paint::matte(0x8f6038);
const MANE: Paint = Paint::matte(0x33231c);

pub fn rider(m: &mut Model, pose: Pose) {
    let rearing = pose.attacking([0.05, 0.2, 0.1, -0.04, 0.0], 0.03 * pose.swing());
    let bounce = pose.stride().map_or(0.0, |angle| 0.02 * (2.0 * angle).cos());
    let body =
        Affine3A::from_rotation_translation(Quat::from_rotation_x(rearing), Vec3::Z * (bounce + rearing.abs() * 0.3));
    m.place(pose.toppled(Vec3::Y, vec3(-0.62, 0.0, 0.13)) * body, |m| {
        horse(m, pose, rearing);
        m.place(Affine3A::from_translation(vec3(0.0, -0.04, 0.84)), |m| m.scaled(0.88, |m| knight(m, pose)));
    });
}

fn horse(m: &mut Model, pose: Pose, rearing: f32) {
    m.limb(&[(vec3(0.0, -0.28, 0.61), 0.195), (vec3(0.0, 0.24, 0.6), 0.185)], COAT);
    // A trot: diagonal legs move together.
    for (x, y, lag) in [(-0.11, 0.28, 0.0), (0.11, 0.28, PI), (-0.11, -0.33, PI), (0.11, -0.33, 0.0)] {
        let pawing = if y > 0.0 { vec3(0.0, 0.4, 0.7) * rearing.max(0.0) } else { Vec3::ZERO };
        let (top, hoof) = (vec3(x, y, 0.54), vec3(x, y + x * 0.25, 0.0) + pose.step(lag, 0.22) + pawing);
        let knee = top.midpoint(hoof) + Vec3::Y * (0.03 + hoof.z * 0.8) * y.signum();
        m.limb(&[(top, if y > 0.0 { 0.095 } else { 0.06 }), (knee, 0.05), (hoof + Vec3::Z * 0.1, 0.038)], COAT);
        m.cone(hoof + Vec3::Z * 0.04, hoof + Vec3::Z * 0.15, [0.058, 0.04], LINEN);
        m.cone(hoof, hoof + Vec3::Z * 0.05, [0.06, 0.055], MANE);
    }
    let (withers, poll) = (vec3(0.0, 0.28, 0.68), vec3(0.0, 0.5, 1.03 + 0.02 * pose.swing()));
    let muzzle = poll + vec3(0.0, 0.24, -0.17);
    m.limb(&[(withers, 0.155), (poll, 0.095), (muzzle, 0.06)], COAT);
    m.spindle(poll + vec3(0.0, 0.03, 0.08), muzzle + vec3(0.0, 0.05, 0.03), [0.035, 0.025], LINEN);
    for along in steps(6) {
        m.egg(withers.lerp(poll, along) + vec3(0.0, -0.11, 0.08) * (1.25 - 0.45 * along), vec3(0.04, 0.07, 0.07), MANE);
    }
    for side in [-1.0, 1.0] {
        m.cone(poll + vec3(side * 0.05, -0.01, 0.05), poll + vec3(side * 0.07, -0.01, 0.19), [0.035, 0.005], COAT);
        m.ball(poll + vec3(side * 0.078, 0.07, -0.01), 0.02, DARKNESS);
        m.rod(muzzle + Vec3::X * side * 0.06, vec3(side * 0.12, 0.14, 0.98), 0.01, MANE);
    }
    let swish = 0.06 * pose.swing();
    m.limb(&[(vec3(0.0, -0.46, 0.72), 0.035), (vec3(swish, -0.6, 0.6), 0.065), (vec3(-swish, -0.64, 0.3), 0.02)], MANE);
    m.limb(&[(vec3(0.0, -0.28, 0.625), 0.2), (vec3(0.0, 0.1, 0.615), 0.198)], TEAM);
    m.place(Affine3A::from_translation(Vec3::Y * -0.1) * Affine3A::from_scale(vec3(0.56, 1.0, 1.0)), |m| {
        m.drum([0.35, 0.64], [0.45, 0.385], TEAM);
        m.drum([0.36, 0.41], [0.458, 0.447], GOLD);
    });
    m.egg(vec3(0.0, -0.05, 0.79), vec3(0.17, 0.22, 0.07), LEATHER);
}

fn knight(m: &mut Model, pose: Pose) {
    let (grip, tilt, lean) = pose.attacking(
        [
            (vec3(-0.3, 0.1, 0.45), 0.0, 0.0),
            (vec3(-0.28, -0.04, 0.66), -0.9, -0.1),
            (vec3(-0.28, 0.24, 0.55), 0.7, 0.18),
            (vec3(-0.28, 0.32, 0.24), 1.65, 0.36),
            (vec3(-0.3, 0.2, 0.2), 1.1, 0.12),
        ],
        (vec3(-0.28, 0.16, 0.2), 0.3, 0.03),
    );
    let figure = Figure { sleeves: MAIL, hose: MAIL, hands: [grip, vec3(0.24, 0.13, 0.2)], lean, twist: 0.0 };
    for side in [-1.0, 1.0] {
        figure.leg(m, Vec3::X * side * 0.1, vec3(side * 0.25, 0.14, -0.13), vec3(side * 0.3, 0.1, -0.4));
    }
    figure.upper_body(m, pose, Vec3::Z * 0.04, |m| {
        on_head(m, |m| {
            m.drum([-0.12, 0.08], [0.168, 0.162], STEEL);
            m.egg(Vec3::Z * 0.08, vec3(0.162, 0.162, 0.1), STEEL);
            m.block(vec3(0.0, 0.13, 0.01), vec3(0.2, 0.08, 0.035), DARKNESS);
            m.limb(&[(Vec3::Z * 0.18, 0.035), (vec3(0.0, -0.07, 0.28), 0.07), (vec3(0.0, -0.23, 0.22), 0.035)], TEAM);
        });
        m.place(aimed(grip, tilted(tilt)), |m| {
            m.block(Vec3::Z * 0.07, vec3(0.19, 0.045, 0.04), GOLD);
            m.drum([0.07, 0.58], [0.036, 0.028], STEEL.shaded(1.2));
            m.drum([0.58, 0.68], [0.028, 0.0], STEEL.shaded(1.2));
        });
        shield(m, figure.hands[1], vec3(0.9, 0.4, 0.2));
    });
}
