//! Ray-traces a model into a picture, and its shadow into another.
//!
//! Each of a pixel's samples sends one ray to the sun and one to the sky. Every pixel uses the same set of directions,
//! so there is no grain to flicker between frames or to swell the PNG.

mod bvh;
pub mod camera;
mod light;

use crate::model::{Layer, Model, paint::Finish, shape::Ray};
use crate::picture::{Picture, Pixel};
use crate::random::{even_in_disc, even_on_sphere, smoothstep};
use bvh::Bvh;
use camera::Camera;
use glam::{IVec2, Vec2, Vec3, Vec3A, vec2, vec3a};
use light::{Exposure, Surface};

const SAMPLES: usize = 16;
/// Few levels compress well, and a penumbra is too narrow for the steps to show.
const SHADOW_LEVELS: f32 = 6.0;
const SUN_RADIUS: f32 = 0.075;
const CAMERA_DISTANCE: f32 = 12.0;
const SKY_REACH: f32 = 0.42;
const CONTACT_REACH: f32 = 0.26;

/// How a family of sprites is shot.
#[derive(Clone, Copy)]
pub struct Style {
    pub pitch_degrees: f32,
    /// The opacity of the dark line that lifts a sprite off the ground.
    pub outline: f32,
    /// Against the true length. Short shadows keep a crowd readable, and cost less to draw.
    pub shadow_length: f32,
}

struct Sample {
    in_pixel: Vec2,
    to_sun: Vec3A,
    scatter: Vec3A,
}

pub struct Studio<'a> {
    model: &'a Model,
    style: Style,
    bvh: Bvh<'a>,
    camera: Camera,
    samples: [Sample; SAMPLES],
}

impl<'a> Studio<'a> {
    pub fn new(model: &'a Model, style: Style) -> Self {
        let camera = Camera::pitched(style.pitch_degrees);
        let (across, along) = camera.to_sun().any_orthonormal_pair();
        // Odd multipliers shuffle the three sets, so that a place in the pixel does not favour a direction.
        let samples = std::array::from_fn(|index| {
            let on_sun = even_in_disc(index * 7 % SAMPLES, SAMPLES) * SUN_RADIUS;
            Sample {
                in_pixel: (vec2(index as f32, (index * 5 % SAMPLES) as f32) + 0.5) / SAMPLES as f32,
                to_sun: camera.to_sun() + across * on_sun.x + along * on_sun.y,
                scatter: even_on_sphere(index * 11 % SAMPLES, SAMPLES).into(),
            }
        });
        Self { model, style, bvh: Bvh::new(&model.parts), camera, samples }
    }

    pub fn object(&self) -> Picture {
        let (low, high) = self.pixel_bounds(2.0, |corner| [corner]);
        Picture::paint(low, high, |pixel| self.object_pixel(pixel)).sharpened().outlined(self.style.outline).trimmed()
    }

    pub fn shadow(&self) -> Picture {
        let to_sun = self.raised(self.camera.to_sun());
        let (low, high) = self.pixel_bounds(12.0, |at| [at.with_z(0.0), at - to_sun * (at.z / to_sun.z)]);
        let raw = Picture::paint(low, high, |pixel| Pixel::black(self.ground_shade(pixel)));
        let stepped = |shade| (smoothstep(0.12, 0.96, shade) * SHADOW_LEVELS).round() / SHADOW_LEVELS;
        raw.blurred().map(|pixel| Pixel::black(stepped(pixel.alpha))).trimmed()
    }

    fn raised(&self, to_sun: Vec3A) -> Vec3A {
        to_sun.with_z(to_sun.z / self.style.shadow_length).normalize()
    }

    /// The pixels that hold every image of every part's corners, and a margin.
    fn pixel_bounds<const N: usize>(&self, margin: f32, images: impl Fn(Vec3A) -> [Vec3A; N]) -> (IVec2, IVec2) {
        let corners = self.model.parts.iter().flat_map(|part| {
            let (low, high) = part.bounds();
            (0..8).map(move |bits| {
                low + (high - low) * vec3a((bits & 1) as f32, (bits >> 1 & 1) as f32, (bits >> 2) as f32)
            })
        });
        let pixels = corners.flat_map(images).map(|point| self.camera.pixel_of(point));
        let (low, high) = pixels.fold((Vec2::MAX, Vec2::MIN), |(low, high), pixel| (low.min(pixel), high.max(pixel)));
        ((low - margin).floor().as_ivec2(), (high + margin).ceil().as_ivec2())
    }

    fn object_pixel(&self, pixel: IVec2) -> Pixel {
        let (mut light, mut team_light, mut covered) = (Vec3::ZERO, 0.0, 0.0);
        for sample in &self.samples {
            let ray = self.camera.ray(pixel.as_vec2() + sample.in_pixel, CAMERA_DISTANCE);
            // Rays stop at the ground, so rocks and roots can be sunk into it.
            let Some(hit) = self.bvh.first_seen(ray, CAMERA_DISTANCE) else { continue };
            let surface = Surface::new(&hit, ray.at(hit.distance));
            let seen = surface.lit(self.exposure(&surface, sample), self.camera.to_sun(), self.camera.to_viewer());
            let seen = seen * hit.part.opacity;
            light += seen;
            team_light += if surface.finish == Finish::Team { seen.element_sum() } else { 0.0 };
            covered += hit.part.opacity;
        }
        if covered == 0.0 {
            return Pixel::default();
        }
        Pixel::new(light::develop(light / covered), team_light / light.element_sum(), covered / SAMPLES as f32)
    }

    fn exposure(&self, surface: &Surface, sample: &Sample) -> Exposure {
        let origin = surface.point + surface.flat * 0.004;
        let to_sky = (surface.flat + sample.scatter).normalize();
        let meets_ground = origin.z + to_sky.z * CONTACT_REACH < 0.0;
        Exposure {
            sun: !self.bvh.is_blocked(Ray { origin, direction: sample.to_sun }, f32::MAX),
            sky: !meets_ground && !self.bvh.is_blocked(Ray { origin, direction: to_sky }, SKY_REACH),
        }
    }

    fn ground_shade(&self, pixel: IVec2) -> f32 {
        // Half the samples are enough for something that is blurred afterwards.
        let samples = &self.samples[..SAMPLES / 2];
        let (mut cast, mut contact) = (0.0, 0.0);
        for sample in samples {
            let origin = self.camera.ground_at(pixel.as_vec2() + 0.5).with_z(Layer::SITE_HEIGHT);
            let to_sky = (Vec3A::Z * 0.3 + sample.scatter.with_z(sample.scatter.z.abs())).normalize();
            cast += f32::from(self.bvh.is_blocked(Ray { origin, direction: self.raised(sample.to_sun) }, f32::MAX));
            contact += f32::from(self.bvh.is_blocked(Ray { origin, direction: to_sky }, CONTACT_REACH));
        }
        let lit = |blocked: f32| 1.0 - blocked / samples.len() as f32;
        1.0 - lit(cast) * lit(contact)
    }
}
