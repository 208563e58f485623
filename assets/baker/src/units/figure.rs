//! The human body: a big head, broad shoulders and a tunic in the team's colour. It faces +y, its right hand at -x.

use super::pose::Pose;
use crate::model::{Model, paint::*};
use glam::{Affine3A, Quat, Vec3, vec3};
use std::f32::consts::PI;

const HIP: f32 = 0.42;
pub const HEAD_RADIUS: f32 = 0.135;
/// Relative to the hips, like everything on the upper body.
const HEAD: Vec3 = vec3(0.0, 0.015, 0.56);
pub const HAIR: Paint = Paint::matte(0x6a3e20);

pub struct Figure {
    pub sleeves: Paint,
    pub hose: Paint,
    /// The right and the left hand.
    pub hands: [Vec3; 2],
    /// Forward from the hips, in radians.
    pub lean: f32,
    /// Positive draws the right shoulder back.
    pub twist: f32,
}

impl Figure {
    /// The whole body on foot. `dress` adds gear in the upper body's space.
    pub fn on_foot(&self, m: &mut Model, pose: Pose, dress: impl FnOnce(&mut Model)) {
        let hips = vec3(0.0, self.lean * 0.22, HIP - 0.03 * pose.swing().abs());
        m.place(pose.toppled(Vec3::X, vec3(0.0, 0.5, 0.09)), |m| {
            for (side, lag) in [(-1.0, 0.0), (1.0, PI)] {
                let stance = vec3(side * (0.095 + 0.07 * pose.fall()), side * pose.attacking([0.13; 5], 0.02), 0.05);
                let (hip, ankle) = (hips + Vec3::X * side * 0.08, stance + pose.step(lag, 0.2));
                self.leg(m, hip, hip.midpoint(ankle) + Vec3::Y * (ankle.z * 0.7 - 0.01), ankle);
            }
            self.upper_body(m, pose, hips, dress);
        });
    }

    pub fn leg(&self, m: &mut Model, hip: Vec3, knee: Vec3, ankle: Vec3) {
        m.limb(&[(hip, 0.075), (knee, 0.06)], self.hose);
        m.cone(knee.lerp(ankle, 0.15), ankle, [0.066, 0.052], LEATHER);
        m.egg(ankle + Vec3::Y * 0.035, vec3(0.06, 0.1, 0.052), LEATHER.shaded(0.85));
    }

    pub fn upper_body(&self, m: &mut Model, pose: Pose, hips: Vec3, dress: impl FnOnce(&mut Model)) {
        let turn = Quat::from_rotation_x(-self.lean) * Quat::from_rotation_z(self.twist + 0.12 * pose.swing());
        m.place(Affine3A::from_rotation_translation(turn, hips), |m| {
            m.place(Affine3A::from_scale(vec3(1.0, 0.8, 1.0)), |m| {
                m.drum([-0.09, 0.12], [0.195, 0.15], TEAM);
                m.drum([0.085, 0.135], [0.165; 2], LEATHER.shaded(0.7));
                m.egg(Vec3::Z * 0.26, vec3(0.18, 0.18, 0.2), TEAM);
            });
            m.block(vec3(0.0, 0.13, 0.11), vec3(0.055, 0.02, 0.055), GOLD);
            for (side, hand) in [-1.0, 1.0].into_iter().zip(self.hands) {
                let shoulder = vec3(side * 0.175, 0.0, 0.35);
                let slack = (0.36 - shoulder.distance(hand)).max(0.0);
                let elbow = shoulder.midpoint(hand) + vec3(side * 0.5, -0.4, -0.5) * (slack + 0.03);
                m.ball(shoulder, 0.08, TEAM);
                m.limb(&[(shoulder, 0.062), (elbow, 0.054), (hand, 0.042)], self.sleeves);
                m.ball(hand, 0.052, SKIN);
            }
            on_head(m, face);
            dress(m);
        });
    }
}

/// Builds around the centre of the head, which is tipped back so that the face shows from above.
pub fn on_head(m: &mut Model, build: impl FnOnce(&mut Model)) {
    m.place(Affine3A::from_rotation_translation(Quat::from_rotation_x(0.3), HEAD), build);
}

fn face(m: &mut Model) {
    m.ball(Vec3::ZERO, HEAD_RADIUS, SKIN);
    m.ball(vec3(0.0, -0.03, 0.012), HEAD_RADIUS, HAIR);
    m.ball(vec3(0.0, HEAD_RADIUS, -0.03), 0.026, SKIN.shaded(0.95));
    for x in [-0.052, 0.052] {
        m.egg(vec3(x, 0.12, 0.0), vec3(0.016, 0.012, 0.022), DARKNESS);
    }
}
