//! Turns a hit into a colour: the paint's texture under a warm sun, a cool sky and light from the ground.

use super::bvh::Hit;
use crate::model::paint::{Finish, rgb};
use crate::random::{noise, smoothstep};
use glam::{Vec3, Vec3A, vec3};

const SUN: Vec3 = vec3(1.16, 1.02, 0.78);
const SKY: Vec3 = vec3(0.36, 0.43, 0.58);
const BOUNCE: Vec3 = vec3(0.44, 0.39, 0.31);
/// What reaches the deepest crevice; warm, like a painter's brown wash.
const WASH: Vec3 = vec3(0.10, 0.08, 0.085);
const MOSS: Vec3 = rgb(0x6d7a3c);

pub struct Surface {
    pub point: Vec3A,
    /// The true normal, for starting rays.
    pub flat: Vec3A,
    normal: Vec3A,
    color: Vec3,
    pub finish: Finish,
}

/// Which lights one sample can see.
pub struct Exposure {
    pub sun: bool,
    pub sky: bool,
}

impl Surface {
    pub fn new(hit: &Hit, point: Vec3A) -> Self {
        let (part, in_part) = (hit.part, hit.part_from_model.transform_point3a(point));
        let normals = part.shape.normals(in_part);
        let to_model = |normal: Vec3A| (hit.part_from_model.matrix3.transpose() * normal).normalize();
        let (flat, mut normal) = (to_model(normals.flat), to_model(normals.bevelled));
        // Dry brushing: edges that face up catch pale paint, and those below fall into the joints' wash.
        let brushed = 1.0 + 1.6 * (1.0 - flat.dot(normal)) * (normal.z - flat.z * 0.6 - 0.25);
        if let Some(facing) = part.lit_as {
            normal = normal.lerp(facing.into(), 0.72).normalize();
        }
        let color = textured(part.paint.color, part.paint.finish, point.into(), in_part.into()) * brushed;
        Self { point, flat, normal, color, finish: part.paint.finish }
    }

    /// The linear colour seen from `to_viewer`.
    pub fn lit(&self, exposure: Exposure, to_sun: Vec3A, to_viewer: Vec3A) -> Vec3 {
        let mut light = WASH;
        if exposure.sky {
            light += BOUNCE.lerp(SKY, 0.5 + 0.5 * self.normal.z);
        }
        // The curve lifts glancing light, or south walls would be dull beside the roofs.
        let sunlight = SUN * self.normal.dot(to_sun).max(0.0).powf(0.75) * 0.92;
        let mut glint = 0.0;
        if exposure.sun {
            light += sunlight;
            if self.finish == Finish::Metal {
                glint = self.normal.dot((to_sun + to_viewer).normalize()).max(0.0).powi(22);
            }
        } else if self.finish == Finish::Leafy {
            light += sunlight * vec3(0.26, 0.32, 0.2);
        }
        if self.finish == Finish::Team {
            light = Vec3::splat(light.dot(vec3(0.3, 0.5, 0.2)) * 0.86 + 0.05);
        }
        self.color * self.color * light + SUN * glint * self.color
    }
}

fn textured(color: Vec3, finish: Finish, point: Vec3, in_part: Vec3) -> Vec3 {
    match finish {
        Finish::Weathered => {
            let patches = noise(point * 3.1);
            let damp = smoothstep(0.5, 0.0, point.z - patches * 0.35) * smoothstep(0.0, 0.05, point.z);
            color.lerp(MOSS, damp * 0.36) * (1.0 + 0.055 * patches + 0.055 * noise(point * 19.0))
        }
        Finish::Grained => color * (1.0 + 0.13 * noise(in_part * vec3(42.0, 42.0, 3.0) + color * 900.0)),
        Finish::Matte | Finish::Metal | Finish::Leafy | Finish::Team => color,
    }
}

/// Linear light to display colour (gamma 2, the inverse of `lit`), rolling highlights off instead of clipping them.
pub fn develop(linear: Vec3) -> Vec3 {
    const KNEE: f32 = 0.7;
    let roll_off = |value: f32| KNEE + (1.0 - KNEE) * ((value - KNEE) / (1.0 - KNEE)).tanh();
    linear.map(|value| if value < KNEE { value } else { roll_off(value) }.max(0.0).sqrt())
}
