//! A four-wheeled mangonel.

use super::infantry::shield;
use super::pose::Pose;
use crate::buildings::fittings::{flag, wheel};
use crate::model::{Model, aimed, at, paint::*};
use glam::{Affine3A, Quat, Vec3, vec3};

const HALF_WIDTH: f32 = 0.27;
const DECK: f32 = 0.24;

pub fn catapult(m: &mut Model, pose: Pose) {
    let (raised, recoil, loaded) = pose.attacking(
        [(0.12, 0.0, true), (0.85, 0.0, true), (1.42, -0.07, false), (1.25, -0.03, false), (0.7, 0.0, false)],
        (0.3, 0.0, true),
    );
    let fall = pose.fall();
    // Six spokes, so a sixth of a turn loops.
    let spin = -pose.stride().unwrap_or(0.0) / 6.0;
    let hinged = |origin: Vec3, turn: Quat| Affine3A::from_rotation_translation(turn, origin);
    m.place(at(0.0, recoil, 0.008 * pose.swing(), 0.0), |m| {
        for (x, y) in [(-1.0, -0.36), (1.0, -0.36), (-1.0, 0.36), (1.0, 0.36)] {
            let hub = vec3(x * (HALF_WIDTH + 0.11 + 0.16 * fall), y * (1.0 + 0.2 * fall), 0.21 - 0.16 * fall);
            m.place(hinged(hub, Quat::from_rotation_y(x * fall * (1.3 + 0.4 * y))), |m| {
                wheel(m, Vec3::ZERO, 0.21, spin)
            });
        }
        m.place(hinged(Vec3::Z * (DECK - 0.17 * fall), Quat::from_rotation_y(0.12 * fall)), |m| {
            chassis(m);
            m.place(
                hinged(Vec3::Y * 0.2, Quat::from_euler(glam::EulerRot::XYZ, -1.35 * fall, 0.0, 0.3 * fall)),
                trestle,
            );
            let raised = raised * (1.0 - 0.8 * fall);
            let along = vec3(0.5 * fall, -raised.cos(), raised.sin());
            m.place(aimed(vec3(0.0, 0.06, 0.04), along), |m| arm(m, loaded && fall == 0.0));
        });
    });
    for part in m.parts.iter_mut().filter(|part| part.paint.finish != Finish::Team) {
        part.paint = part.paint.shaded(1.0 - 0.25 * fall);
    }
}

fn chassis(m: &mut Model) {
    for x in [-HALF_WIDTH, HALF_WIDTH] {
        m.beam(vec3(x, -0.56, 0.0), vec3(x, 0.56, 0.0), [0.1, 0.12], WOOD);
        m.block(vec3(x, 0.0, 0.0), vec3(0.115, 0.3, 0.135), TEAM);
    }
    for y in [-0.4, 0.46] {
        m.beam(vec3(-HALF_WIDTH - 0.06, y, 0.0), vec3(HALF_WIDTH + 0.06, y, 0.0), [0.1, 0.09], WOOD.shaded(0.85));
    }
    m.rod(vec3(-HALF_WIDTH, 0.06, 0.03), vec3(HALF_WIDTH, 0.06, 0.03), 0.075, LINEN.shaded(0.8));
}

/// The padded frame that stops the arm, with a shield on a screen in front.
fn trestle(m: &mut Model) {
    for x in [-HALF_WIDTH, HALF_WIDTH] {
        m.beam(vec3(x, 0.0, 0.0), vec3(x, -0.06, 0.62), [0.09; 2], WOOD);
        m.beam(vec3(x, 0.32, 0.03), vec3(x, -0.03, 0.52), [0.07; 2], WOOD);
        m.ball(vec3(x, -0.06, 0.63), 0.05, IRON);
    }
    m.beam(vec3(-0.36, -0.06, 0.53), vec3(0.36, -0.06, 0.53), [0.09; 2], WOOD);
    m.rod(vec3(-0.15, -0.06, 0.53), vec3(0.15, -0.06, 0.53), 0.085, TEAM);
    m.beam(vec3(0.0, 0.32, 0.08), vec3(0.0, 0.06, 0.44), [0.47, 0.03], WOOD.shaded(0.9));
    shield(m, vec3(0.0, 0.18, 0.26), vec3(0.0, 0.81, 0.58));
    m.place(at(HALF_WIDTH, -0.06, 0.6, -1.2), |m| flag(m, Vec3::ZERO, 0.45, 0.3));
}

fn arm(m: &mut Model, loaded: bool) {
    m.beam(Vec3::ZERO, Vec3::Z * 0.72, [0.08; 2], FRESH_WOOD);
    m.block(Vec3::Z * 0.45, vec3(0.095, 0.095, 0.05), IRON);
    m.cone(vec3(0.0, 0.05, 0.78), vec3(0.0, -0.07, 0.78), [0.09, 0.145], TIMBER);
    if loaded {
        m.rock(vec3(0.0, -0.11, 0.78), Vec3::splat(0.12), STONE);
    }
}
