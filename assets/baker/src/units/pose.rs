//! Moments in an animation, and the movements that all bodies share.

use glam::{Affine3A, Quat, Vec3, vec3};
use std::f32::consts::TAU;

#[derive(Clone, Copy, PartialEq)]
pub enum Action {
    Stand,
    Walk,
    Attack,
    Die,
}

pub const ATTACK_FRAMES: usize = 5;

impl Action {
    pub const ALL: [Self; 4] = [Self::Stand, Self::Walk, Self::Attack, Self::Die];

    pub fn name(self) -> &'static str {
        ["stand", "walk", "attack", "die"][self as usize]
    }

    pub fn frames(self) -> usize {
        [1, 8, ATTACK_FRAMES, 4][self as usize]
    }
}

#[derive(Clone, Copy)]
pub struct Pose {
    pub action: Action,
    pub frame: usize,
}

impl Pose {
    /// This frame's key while attacking, and `otherwise` at all other times.
    pub fn attacking<T: Copy>(self, keys: [T; ATTACK_FRAMES], otherwise: T) -> T {
        if self.action == Action::Attack { keys[self.frame] } else { otherwise }
    }

    /// The angle through the walk cycle, if walking.
    pub fn stride(self) -> Option<f32> {
        (self.action == Action::Walk).then(|| self.frame as f32 / self.action.frames() as f32 * TAU)
    }

    /// From -1 to 1 and back over the walk cycle.
    pub fn swing(self) -> f32 {
        self.stride().map_or(0.0, f32::sin)
    }

    /// How far a foot is from under its hip, `lag` radians behind the cycle. It is lifted while it swings forward.
    pub fn step(self, lag: f32, reach: f32) -> Vec3 {
        self.stride()
            .map_or(Vec3::ZERO, |angle| vec3(0.0, (angle - lag).sin(), 0.5 * (angle - lag).cos().max(0.0)) * reach)
    }

    /// From 0 while alive to 1 when down.
    pub fn fall(self) -> f32 {
        if self.action == Action::Die { [0.14, 0.45, 0.85, 1.0][self.frame] } else { 0.0 }
    }

    /// Topples a body about `axis`, and shifts it by `rest` so that it comes to lie on its own tile.
    pub fn toppled(self, axis: Vec3, rest: Vec3) -> Affine3A {
        Affine3A::from_rotation_translation(Quat::from_axis_angle(axis, self.fall() * 1.52), rest * self.fall())
    }
}
