//! How a sprite gives way to the slope under it.

use glam::{I16Vec2, Vec2, vec2};

use crate::art::Stance;
use crate::scene::View;

const ONE: i16 = 1024;
/// As far as a cart could tilt, in radians.
const STEEPEST_LEAN: f32 = 0.35;
/// Less would show only as blur.
const SLIGHTEST_LEAN: f32 = 0.04;

/// Where a step right and a step down in the picture go, in 1024ths.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub struct Pose([[i16; 2]; 2]);

impl Pose {
    pub const UPRIGHT: Self = Self([[ONE, 0], [0, ONE]]);

    pub fn on_slope(view: &View, at: Vec2, stance: Stance) -> Self {
        let basis = view.map().basis();
        let across = vec2(basis.south().y, -basis.east().y).normalize();
        let span = |way: Vec2| {
            let [from, to] = [-0.5, 0.5].map(|half| view.world_from_ground((at + way * half).as_dvec2()));
            (to - from).as_vec2()
        };
        let right = span(across);
        let axes = match stance {
            Stance::Leans if right.to_angle().abs() >= SLIGHTEST_LEAN => {
                let turn = Vec2::from_angle(right.to_angle().clamp(-STEEPEST_LEAN, STEEPEST_LEAN));
                [turn, turn.perp()]
            }
            // Where the ground is foreshortened, pieces overlap by themselves.
            Stance::Joins => {
                let stretch = span(Vec2::Y).y / (basis.south().y * view.zoom());
                [right / right.x, Vec2::Y * stretch.clamp(1.0, 1.6)]
            }
            Stance::Leans | Stance::Upright => Vec2::AXES,
        };
        Self(axes.map(|axis| (axis * f32::from(ONE)).round().as_i16vec2().to_array()))
    }

    /// The two steps on the screen, for texels that are `px` wide.
    #[inline]
    pub fn axes(self, px: f32) -> [Vec2; 2] {
        self.0.map(|axis| I16Vec2::from(axis).as_vec2() * (px / f32::from(ONE)))
    }
}
