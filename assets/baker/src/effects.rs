//! Missiles, smoke and fire.

use crate::model::{Model, at, paint::*};
use crate::picture::{Picture, Pixel};
use crate::random::{noise, smoothstep};
use crate::render::{Studio, Style, camera::Camera};
use crate::sprite::{DIRECTIONS, Sprite, yaw_towards};
use glam::{Vec3, ivec2, vec2, vec3};
use std::f32::consts::{PI, TAU};

const MISSILE: Style = Style { pitch_degrees: 60.0, outline: 0.6, shadow_length: 1.0 };
const LOOP_FRAMES: usize = 8;

pub fn sprites() -> Vec<Sprite> {
    let mut sprites = vec![missile("stone".into(), 0.0, |m| _ = m.rock(Vec3::ZERO, Vec3::splat(0.15), STONE))];
    sprites.extend(DIRECTIONS.map(|(name, way)| missile(format!("arrow/{name}"), yaw_towards(way, MISSILE), arrow)));
    for (kind, paint) in [("smoke", smoke as fn(f32) -> Picture), ("fire", fire)] {
        sprites.extend((0..LOOP_FRAMES).map(|frame| {
            Sprite::painted(format!("{kind}/{frame}"), move || paint(frame as f32 / LOOP_FRAMES as f32))
                .default_if(frame == 0)
        }));
    }
    sprites
}

/// A missile's pivot is its middle, so it is lifted clear of the ground along the line of sight.
fn missile(name: String, yaw: f32, build: fn(&mut Model)) -> Sprite {
    Sprite::painted(name, move || {
        let lift = Camera::pitched(MISSILE.pitch_degrees).to_viewer();
        Studio::new(&Model::build(1, |m| m.place(at(lift.x, lift.y, lift.z, yaw), build)), MISSILE).object()
    })
}

fn arrow(m: &mut Model) {
    m.rod(Vec3::Y * -0.3, Vec3::Y * 0.22, 0.015, FRESH_WOOD);
    m.cone(Vec3::Y * 0.19, Vec3::Y * 0.33, [0.042, 0.0], STEEL);
    m.cone(Vec3::Y * -0.31, Vec3::Y * -0.14, [0.05, 0.012], LINEN);
}

/// Puffs that rise, swell and fade; each takes the next one's place as `phase` goes from 0 to 1.
fn smoke(phase: f32) -> Picture {
    const PUFFS: usize = 6;
    Picture::paint(ivec2(-32, -110), ivec2(56, 14), |pixel| {
        (0..PUFFS).rev().fold(Pixel::default(), |behind, puff| {
            let age = (puff as f32 + phase) / PUFFS as f32;
            let centre = vec2(20.0 * age * age + 4.0 * (age * 9.0).sin(), -78.0 * age);
            let offset = (pixel.as_vec2() - centre) / (9.0 + 21.0 * age);
            let billow = noise((offset * 2.2).extend(age * 4.0));
            let density = smoothstep(1.0, 0.68, offset.length() + 0.22 * billow);
            let lit = smoothstep(-0.9, 0.8, offset.dot(vec2(-0.6, -0.8)) - 0.35 * billow);
            let opacity = smoothstep(0.0, 0.1, age) * (1.0 - age).powf(0.7) * 0.9;
            Pixel::new(rgb(0x77727a).lerp(rgb(0xece6dc), lit), 0.0, density * opacity).over(behind)
        })
    })
}

/// Tongues of flame, each given by its root, width and height in pixels.
fn fire(phase: f32) -> Picture {
    const TONGUES: [(f32, f32, f32); 5] =
        [(0.0, 11.0, 54.0), (-10.0, 8.0, 36.0), (10.0, 8.0, 41.0), (-16.0, 5.0, 21.0), (16.0, 5.0, 24.0)];
    Picture::paint(ivec2(-30, -66), ivec2(30, 10), |pixel| {
        let point = pixel.as_vec2() + 0.5;
        // Two copies of the noise slide up and cross-fade, so that the flicker loops.
        let flicker = |age: f32| noise(vec3(point.x / 4.5, (point.y + 30.0 * age) / 8.0, 0.0));
        let ragged = flicker(phase) * (1.0 - phase) + flicker(phase - 1.0) * phase;
        let heats = TONGUES.map(|(root, width, height)| {
            let beat = TAU * phase + root * 1.7;
            let up = (5.0 - root.abs() * 0.2 - point.y) / (height * (1.0 + 0.16 * beat.sin()));
            let sway = 4.5 * up * (up * 7.0 - beat).sin();
            let girth = (up.clamp(0.0, 1.0).powf(0.55) * PI).sin().max(0.0);
            (girth - (point.x - root - sway).abs() / width - 0.06 + 0.5 * ragged * girth.sqrt().min(up.max(0.0) + 0.2))
                * width
                / 11.0
                * (1.15 - 0.6 * up.clamp(0.0, 1.0))
        });
        let heat = heats.iter().map(|heat| heat.max(0.0).powi(2)).sum::<f32>().sqrt();
        let body = rgb(0xd93a12).lerp(rgb(0xff9a1c), smoothstep(0.08, 0.36, heat));
        Pixel::new(body.lerp(vec3(1.0, 0.95, 0.62), smoothstep(0.38, 0.85, heat)), 0.0, smoothstep(0.0, 0.16, heat))
    })
}
