//! Turns a hit into a colour: the paint's texture under a warm sun, a cool sky and light from the ground.

use super::bvh::Hit;
use crate::model::paint::{Finish, Paint, rgb};
use crate::random::{cell_value, noise, smoothstep};
use glam::{Vec3, Vec3A, vec3};

const SUN: Vec3 = vec3(1.16, 1.02, 0.78);
const SKY: Vec3 = vec3(0.29, 0.36, 0.52);
const BOUNCE: Vec3 = vec3(0.38, 0.34, 0.28);
/// What reaches the deepest crevice; warm, like a painter's brown wash.
const WASH: Vec3 = vec3(0.09, 0.07, 0.075);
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
        if part.paint.finish == Finish::Craggy {
            normal = (normal + chip(point.into()) * 0.42).normalize();
        }
        let color = textured(part.paint, point.into(), in_part.into(), normal.z) * brushed;
        Self { point, flat, normal, color, finish: part.paint.finish }
    }

    /// The linear colour seen from `to_viewer`.
    pub fn lit(&self, exposure: Exposure, to_sun: Vec3A, to_viewer: Vec3A) -> Vec3 {
        let mut light = WASH;
        if exposure.sky {
            light += BOUNCE.lerp(SKY, 0.5 + 0.5 * self.normal.z);
        }
        // The curve lifts glancing light, or south walls would be dull beside the roofs.
        let sunlight = SUN * self.normal.dot(to_sun).max(0.0).powf(0.75);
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

/// A random tilt that is constant over each flake of a layered rock.
fn chip(point: Vec3) -> Vec3A {
    let bent = point + 0.07 * noise(point * 6.0) + Vec3::Z * point.x * 0.3;
    let flake = (bent * vec3(5.5, 5.5, 11.0)).floor().as_ivec3();
    Vec3A::from_array([0, 100, 200].map(|offset| 2.0 * cell_value(flake + offset) - 1.0))
}

fn textured(Paint { color, finish }: Paint, point: Vec3, in_part: Vec3, upward: f32) -> Vec3 {
    match finish {
        Finish::Craggy => {
            let moss = smoothstep(0.95, 1.2, upward + 0.45 * noise(point * 4.5) + 0.15 * noise(point * 24.0));
            let stone = color * (0.9 + 0.14 * upward + 0.05 * chip(point).x + 0.06 * noise(point * 30.0));
            stone.lerp(MOSS, moss * 0.8)
        }
        Finish::Weathered => {
            let patches = noise(point * 3.1);
            let damp = smoothstep(0.5, 0.0, point.z - patches * 0.35) * smoothstep(0.0, 0.05, point.z);
            color.lerp(MOSS, damp * 0.3) * (1.0 + 0.08 * patches + 0.06 * noise(point * 19.0))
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
