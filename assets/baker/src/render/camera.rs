//! The orthographic camera, which looks north and down, and the sun that goes with it.

use crate::model::shape::Ray;
use glam::{Vec2, Vec3A, vec2, vec3a};

pub const PIXELS_PER_TILE: f32 = 64.0;

/// The direction to the sun as the renderer sees it: tiles east, tiles south, and tiles up the screen.
pub const TO_SUN: Vec3A = vec3a(-0.62, 0.28, 0.73);

#[derive(Clone, Copy)]
pub struct Camera {
    /// Tiles on screen for each model unit east, south and up.
    foreshortening: Vec3A,
}

impl Camera {
    pub fn pitched(degrees: f32) -> Self {
        let (sin, cos) = degrees.to_radians().sin_cos();
        Self { foreshortening: vec3a(1.0, sin, cos) }
    }

    pub fn to_viewer(self) -> Vec3A {
        vec3a(0.0, self.foreshortening.z, self.foreshortening.y)
    }

    /// The sun in model space, such that shadows fall on screen as those of the renderer's hills do.
    pub fn to_sun(self) -> Vec3A {
        (TO_SUN / self.foreshortening).normalize()
    }

    pub fn pixel_of(self, point: Vec3A) -> Vec2 {
        let tiles = point * self.foreshortening;
        vec2(tiles.x, tiles.y - tiles.z) * PIXELS_PER_TILE
    }

    pub fn ground_at(self, pixel: Vec2) -> Vec3A {
        vec3a(pixel.x, pixel.y, 0.0) / self.foreshortening / PIXELS_PER_TILE
    }

    /// The ray through `pixel` that meets the ground after `distance`.
    pub fn ray(self, pixel: Vec2, distance: f32) -> Ray {
        Ray { origin: self.ground_at(pixel) + self.to_viewer() * distance, direction: -self.to_viewer() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_ray_stays_on_its_pixel() {
        let (camera, pixel) = (Camera::pitched(36.0), vec2(12.0, -40.0));
        assert!(camera.pixel_of(camera.ray(pixel, 5.0).at(2.0)).distance(pixel) < 1e-3);
    }
}
