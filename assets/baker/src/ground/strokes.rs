//! The things that ground textures are strewn with.

use super::canvas::{Canvas, Dab, SIDE, Texel, mottle};
use crate::model::paint::rgb;
use crate::random::cell_value;
use glam::{IVec2, Vec2, Vec3, ivec2, vec2};
use std::f32::consts::FRAC_PI_2;

/// Bare ground that wanders between two colours and is `roughness` pixels uneven.
pub fn soil(at: Vec2, colors: [u32; 2], roughness: f32) -> Texel {
    let (broad, fine, grit) = (mottle(at, 22.0, 1), mottle(at, 8.0, 2), mottle(at, 2.5, 3));
    Texel {
        color: rgb(colors[0]).lerp(rgb(colors[1]), 0.5 + 0.22 * broad + 0.25 * fine + 0.2 * grit),
        height: roughness * (1.3 * broad + 0.6 * fine + 0.16 * grit),
    }
}

/// Where a point lies in a paving of irregular stones.
pub struct Paving {
    /// A number in 0..1 for each stone.
    pub stone: f32,
    pub from_centre: Vec2,
    pub to_joint: f32,
}

impl Paving {
    /// The height here if the stone slopes by one in a direction of its own.
    pub fn tilt(&self) -> f32 {
        self.from_centre.dot(Vec2::from_angle(self.stone * 50.0))
    }
}

/// Stones in `counts` columns and (an even number of) rows, every other row shifted; `disorder` runs from 0 to 1.
pub fn paving(at: Vec2, counts: IVec2, disorder: f32) -> Paving {
    let size = SIDE / counts.as_vec2();
    let stones: [_; 15] = std::array::from_fn(|index| {
        let cell = (at / size).floor().as_ivec2() + ivec2(index as i32 % 5 - 2, index as i32 / 5 - 1);
        let value = |seed| cell_value(cell.rem_euclid(counts).extend(seed));
        let shift = vec2((cell.y & 1) as f32 * 0.5, 0.0) + (vec2(value(1), value(2)) - 0.5) * disorder;
        (at - (cell.as_vec2() + 0.5 + shift) * size, value(3))
    });
    let nearest = stones.iter().min_by(|a, b| a.0.length_squared().total_cmp(&b.0.length_squared()));
    let &(from_centre, stone) = nearest.expect("there are stones");
    let others = stones.iter().filter(|other| other.0 != from_centre);
    let joints = others.map(|(other, _)| other.midpoint(from_centre).dot((other - from_centre).normalize()));
    // A soft minimum rounds the stones' corners.
    let to_joint = -joints.map(|distance| (-distance).exp()).sum::<f32>().ln();
    Paving { stone, from_centre, to_joint }
}

impl Canvas {
    fn mix(&mut self, palette: &[u32]) -> Vec3 {
        rgb(self.dice.pick(palette)) * self.dice.between(0.95, 1.05)
    }

    /// Blades about `length` long that fan out up the screen, as the sprites' plants do.
    pub fn tufts(&mut self, spacing: f32, length: f32, root: u32, tips: &[u32]) {
        self.scatter(spacing, |canvas, at| {
            let (swell, tip) = (mottle(at, 20.0, 1), canvas.mix(tips));
            let (length, lean) = (length * canvas.dice.between(0.7, 1.2), canvas.dice.spread(0.45) + 0.1);
            for blade in -2..=2 {
                let heading = Vec2::from_angle(lean - FRAC_PI_2 + blade as f32 * 0.33 + canvas.dice.spread(0.15));
                let (from, length) = (at + canvas.dice.in_disc(2.2), length * canvas.dice.between(0.65, 1.1));
                let ends = [
                    Texel { color: rgb(root), height: swell * 1.3 },
                    Texel { color: tip * (1.0 + 0.035 * swell), height: swell * 1.3 + length * 0.28 },
                ];
                canvas.dab(&Dab { from, to: from + heading * length, half_width: 1.1, ends, bulge: 0.3 });
            }
        });
    }

    /// Ovals that lie on the ground. `proportions` are their width and height for each unit of length.
    pub fn strew(&mut self, spacing: f32, lengths: [f32; 2], proportions: [f32; 2], palette: &[u32]) {
        self.scatter(spacing, |canvas, at| {
            let length = lengths[0] + (lengths[1] - lengths[0]) * canvas.dice.unit().powi(2);
            let half = Vec2::from_angle(canvas.dice.angle()) * length / 2.0;
            let ends = [Texel { color: canvas.mix(palette), height: canvas.height_at(at) + 0.2 }; 2];
            let (half_width, bulge) = (length * proportions[0] / 2.0, length * proportions[1]);
            canvas.dab(&Dab { from: at - half, to: at + half, half_width, ends, bulge });
        });
    }

    pub fn pebbles(&mut self, spacing: f32, largest: f32, palette: &[u32]) {
        self.strew(spacing, [2.0, largest], [0.75, 0.3], palette);
    }
}
