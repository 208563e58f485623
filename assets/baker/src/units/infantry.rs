//! The foot soldiers. Each has one shape that names him from afar: a straw hat, a long spear, a hood and bow.

use super::figure::{Figure, HAIR, HEAD_RADIUS, on_head};
use super::pose::Pose;
use crate::model::{Model, aimed, paint::*};
use glam::{Vec3, vec3};

pub const MAIL: Paint = Paint::new(0x858d98, Finish::Metal);

/// The direction that is `tilt` radians forward of straight up.
pub fn tilted(tilt: f32) -> Vec3 {
    vec3(0.0, tilt.sin(), tilt.cos())
}

/// A hand that the dying fling out.
fn flung(hand: Vec3, pose: Pose) -> Vec3 {
    hand.lerp(vec3(0.42 * hand.x.signum(), 0.0, 0.42), pose.fall())
}

pub fn worker(m: &mut Model, pose: Pose) {
    let carried = (vec3(-0.22, 0.15, 0.24), -0.75 * (1.0 - pose.fall()), 0.04);
    let (grip, tilt, lean) = pose.attacking(
        [
            (vec3(-0.16, 0.2, 0.42), 0.0, 0.0),
            (vec3(-0.18, 0.1, 0.6), -0.9, -0.18),
            (vec3(-0.08, 0.3, 0.42), 0.7, 0.15),
            (vec3(-0.03, 0.28, 0.2), 1.45, 0.42),
            (vec3(-0.08, 0.26, 0.24), 0.95, 0.2),
        ],
        carried,
    );
    let (grip, haft) = (flung(grip, pose), tilted(tilt));
    let left = pose.attacking([grip - haft * 0.09; 5], flung(vec3(0.25, 0.03 + 0.15 * pose.swing(), 0.06), pose));
    let figure = Figure { sleeves: LINEN, hose: Paint::matte(0x8a6f4a), hands: [grip, left], lean, twist: 0.0 };
    figure.on_foot(m, pose, |m| {
        m.egg(vec3(0.13, 0.12, 0.04), vec3(0.06, 0.05, 0.075), LEATHER.shaded(1.3));
        on_head(m, |m| {
            m.drum([0.06, 0.115], [0.225, 0.11], STRAW.shaded(1.08));
            m.drum([0.1, 0.135], [0.122, 0.115], TEAM);
            m.egg(Vec3::Z * 0.12, vec3(0.11, 0.11, 0.085), STRAW.shaded(1.08));
            m.egg(vec3(0.0, 0.07, -0.095), vec3(0.085, 0.06, 0.055), HAIR);
        });
        let (head, forward) = (grip + haft * 0.5, tilted(tilt + 1.57));
        m.rod(grip - haft * 0.14, head + haft * 0.04, 0.022, FRESH_WOOD);
        for side in [-1.0, 1.0] {
            m.cone(head, head + forward * side * 0.23 - haft * 0.06, [0.042, 0.008], STEEL);
        }
    });
}

pub fn spearman(m: &mut Model, pose: Pose) {
    let (reach, tilt, lean, twist) = pose.attacking(
        [
            (0.05, 1.1, 0.0, 0.0),
            (-0.16, 1.55, -0.1, 0.25),
            (0.2, 1.35, 0.2, -0.1),
            (0.36, 1.25, 0.34, -0.2),
            (0.12, 1.35, 0.12, 0.0),
        ],
        (0.11 - 0.05 * pose.swing(), 0.02 + 0.04 * pose.swing() - 0.06 * pose.fall(), 0.03, 0.0),
    );
    let hands = [vec3(-0.27, reach, 0.2), vec3(0.2, 0.17, 0.17)].map(|hand| flung(hand, pose));
    Figure { sleeves: MAIL, hose: Paint::matte(0x55504c), hands, lean, twist }.on_foot(m, pose, |m| {
        on_head(m, helmet);
        // Held out to the side at rest, or the point would be lost against the helmet.
        let splay = Vec3::NEG_X * pose.attacking([0.0; 5], 0.1);
        m.place(aimed(hands[0] + Vec3::Z * 0.1 * tilt.cos(), tilted(tilt) + splay), |m| {
            m.drum([-0.52, 0.72], [0.02; 2], FRESH_WOOD.shaded(0.9));
            m.drum([0.68, 0.76], [0.02, 0.05], STEEL);
            m.drum([0.76, 0.98], [0.05, 0.0], STEEL.shaded(1.15));
        });
        shield(m, hands[1], vec3(0.55, 0.8, 0.22).lerp(Vec3::Y, pose.fall()));
    });
}

fn helmet(m: &mut Model) {
    m.egg(vec3(0.0, -0.035, -0.03), Vec3::splat(HEAD_RADIUS + 0.008), MAIL);
    m.drum([0.035, 0.075], [0.158, 0.148], STEEL.shaded(0.8));
    m.egg(Vec3::Z * 0.07, vec3(0.143, 0.143, 0.11), STEEL);
    m.drum([0.13, 0.25], [0.11, 0.0], STEEL);
    m.block(vec3(0.0, 0.15, 0.01), vec3(0.03, 0.02, 0.1), STEEL);
}

pub fn shield(m: &mut Model, hand: Vec3, facing: Vec3) {
    m.place(aimed(hand, facing), |m| {
        m.drum([0.04, 0.07], [0.215; 2], PALE_STONE);
        m.drum([0.03, 0.08], [0.18; 2], TEAM);
        m.ball(Vec3::Z * 0.07, 0.058, GOLD);
    });
}

pub fn archer(m: &mut Model, pose: Pose) {
    // How far the string is drawn, and whether an arrow is on it.
    let shot = pose.attacking([(0.05, true), (0.2, true), (0.32, true), (0.0, false), (0.0, false)].map(Some), None);
    let bow = shot.map_or(flung(vec3(0.27, 0.24 + 0.06 * pose.swing(), 0.17), pose), |_| vec3(0.17, 0.36, 0.4));
    let (aim, draw) = shot.map_or((vec3(0.6, 0.8, 0.0), 0.0), |(draw, _)| (vec3(0.48, 0.87, 0.1), draw));
    let nock = bow - aim * (0.13 + draw);
    let right = match shot {
        Some((_, true)) => nock,
        Some(_) => vec3(-0.2, -0.02, 0.45),
        None => flung(vec3(-0.25, 0.03 - 0.15 * pose.swing(), 0.06), pose),
    };
    let twist = shot.map_or(0.0, |_| 0.5);
    Figure { sleeves: LINEN.shaded(0.92), hose: Paint::matte(0x6b5a3a), hands: [right, bow], lean: 0.0, twist }
        .on_foot(m, pose, |m| {
            m.egg(Vec3::Z * 0.21, vec3(0.185, 0.156, 0.145), LEATHER.shaded(1.35));
            m.drum([0.32, 0.5], [0.21, 0.08], TEAM);
            on_head(m, |m| {
                m.ball(vec3(0.0, -0.035, 0.02), HEAD_RADIUS + 0.022, TEAM);
                m.cone(vec3(0.0, -0.06, 0.06), vec3(0.0, -0.24, 0.22), [0.125, 0.0], TEAM);
                m.spindle(vec3(0.11, 0.02, 0.08), vec3(0.17, -0.16, 0.32), [0.025, 0.04], LINEN);
            });
            quiver(m);
            let stave = [-1.0, -0.65, -0.25, 0.25, 0.65, 1.0_f32].map(|along| {
                (
                    bow + Vec3::Z * along * (0.48 - draw * 0.15) - aim * along * along * (0.15 + draw * 0.25),
                    0.034 - 0.015 * along.abs(),
                )
            });
            m.limb(&stave, FRESH_WOOD);
            m.limb(&[stave[0].0, nock, stave[5].0].map(|point| (point, 0.007)), LINEN);
            if let Some((_, true)) = shot {
                m.rod(nock, nock + aim * 0.58, 0.012, LINEN);
                m.cone(nock + aim * 0.56, nock + aim * 0.66, [0.03, 0.0], STEEL);
            }
        });
}

fn quiver(m: &mut Model) {
    m.place(aimed(vec3(0.08, -0.17, 0.05), vec3(-0.55, -0.08, 1.0)), |m| {
        m.drum([0.0, 0.42], [0.05, 0.065], LEATHER.shaded(1.15));
        for x in [-0.035, 0.0, 0.035] {
            m.spindle(vec3(x, 0.0, 0.4), vec3(x * 1.8, 0.0, 0.62), [0.024; 2], LINEN.shaded(1.08));
        }
    });
    m.beam(vec3(-0.14, 0.115, 0.37), vec3(0.13, 0.135, 0.14), [0.04, 0.045], LEATHER);
}
