//! The tiling ground textures. None has large features: the terrain shader adds those, so that no repeat shows.

mod canvas;
mod strokes;

use crate::model::paint::rgb;
use crate::png::save;
use crate::random::smoothstep;
use anyhow::Result;
use canvas::{Canvas, SIDE, Texel, mottle};
use glam::{Vec2, ivec2, vec2};
use image::RgbaImage;
use rayon::prelude::*;
use std::{f32::consts::TAU, path::Path};
use strokes::{paving, soil};

type Painter = fn() -> RgbaImage;

const TEXTURES: [(&str, Painter); 10] = [
    ("grass", grass),
    ("dry_grass", dry_grass),
    ("dirt", dirt),
    ("sand", sand),
    ("rock", rock),
    ("snow", snow),
    ("swamp", swamp),
    ("forest_floor", forest_floor),
    ("road", road),
    ("dig_site", dig_site),
];

pub fn write(folder: &Path) -> Result<()> {
    TEXTURES.par_iter().try_for_each(|(name, paint)| save(&folder.join(format!("{name}.png")), &paint().into()))
}

/// `at`, pushed about by up to `reach` pixels.
fn warped(at: Vec2, size: f32, reach: f32) -> Vec2 {
    at + vec2(mottle(at, size, 7), mottle(at, size, 8)) * reach
}

fn grass() -> RgbaImage {
    let mut canvas = Canvas::new(1, |at| soil(at, [0x65903a, 0x7aa040], 0.8));
    canvas.tufts(6.5, 7.0, 0x68923a, &[0x7ea743, 0x86ab45, 0x76a242, 0x8cad48]);
    canvas.tufts(23.0, 11.0, 0x578434, &[0x95b64e, 0x88b04a, 0x9fb855]);
    canvas.develop(0.5)
}

fn dry_grass() -> RgbaImage {
    let mut canvas = Canvas::new(2, |at| soil(at, [0x9a9349, 0xb0a059], 0.8));
    canvas.pebbles(40.0, 4.0, &[0xb0a484]);
    canvas.tufts(7.5, 7.5, 0x9b9649, &[0xb9ad5c, 0xb0ab55, 0xa5a74e, 0xc0b062]);
    canvas.tufts(24.0, 12.0, 0x8c8841, &[0xcdbd72, 0xc2b866]);
    canvas.develop(0.5)
}

fn dirt() -> RgbaImage {
    let mut canvas = Canvas::new(3, |at| soil(at, [0x8f6f48, 0xa78759], 1.1));
    canvas.pebbles(9.0, 4.5, &[0x9c7c52, 0x93734b, 0xa6865a]);
    canvas.pebbles(27.0, 7.0, &[0xab9b80, 0x9c8c74, 0xb39b74]);
    canvas.develop(0.75)
}

fn sand() -> RgbaImage {
    let mut canvas = Canvas::new(4, |at| {
        let (base, bent) = (soil(at, [0xd5bc84, 0xe2cc97], 0.35), warped(at, 36.0, 8.0));
        let ripple = (bent.dot(vec2(22.0, -38.0)) / SIDE * TAU).sin();
        Texel { height: base.height + ripple * (0.5 + 0.4 * mottle(at, 30.0, 5)), ..base }
    });
    canvas.pebbles(42.0, 3.6, &[0xc4ae80, 0xeadcb8]);
    canvas.develop(0.6)
}

fn rock() -> RgbaImage {
    let mut canvas = Canvas::new(5, |at| {
        let (base, bent) = (soil(at, [0x878278, 0x9e978a], 0.8), warped(warped(at, 26.0, 5.0), 6.0, 1.1));
        let (slab, chip) = (paving(bent, ivec2(11, 18), 0.95), paving(bent, ivec2(28, 38), 0.95));
        let tilt = |paving: &strokes::Paving| paving.from_centre.dot(Vec2::from_angle(paving.stone * 50.0));
        let crack = smoothstep(1.8, 0.0, slab.to_joint) * smoothstep(-0.6, 0.4, mottle(at, 28.0, 9));
        Texel {
            color: base.color * (0.97 + 0.07 * slab.stone - 0.2 * crack),
            height: base.height + slab.stone * 2.5 + tilt(&slab) * 0.14 + tilt(&chip) * 0.14 - crack * 2.0,
        }
    });
    canvas.pebbles(24.0, 6.0, &[0x9d968a, 0x8b857b]);
    canvas.develop(0.8)
}

fn snow() -> RgbaImage {
    let mut canvas = Canvas::new(6, |at| {
        let base = soil(at, [0xe6ecf4, 0xf5f7f8], 0.6);
        Texel { height: base.height + 2.2 * mottle(warped(at * vec2(1.0, 2.0), 30.0, 9.0), 36.0, 4), ..base }
    });
    canvas.strew(14.0, [1.5, 2.5], [0.9, 0.1], &[0xfcfcfc]);
    canvas.develop(0.55)
}

fn swamp() -> RgbaImage {
    let mut canvas = Canvas::new(7, |at| {
        let base = soil(at, [0x535f33, 0x687340], 1.2);
        let wet = smoothstep(0.1, -0.5, base.height);
        Texel { color: base.color.lerp(rgb(0x47604f), wet * 0.9), height: base.height.max(-0.5) }
    });
    canvas.strew(11.0, [2.0, 4.0], [0.9, 0.05], &[0x6c8442, 0x627a3e]);
    canvas.tufts(15.0, 10.0, 0x4a5c2f, &[0x7f8f47, 0x72883f, 0x8c8d4c]);
    canvas.develop(0.6)
}

fn forest_floor() -> RgbaImage {
    let mut canvas = Canvas::new(8, |at| soil(at, [0x5c5a2f, 0x5f7434], 1.0));
    canvas.strew(7.5, [4.0, 7.5], [0.55, 0.06], &[0x7a6a36, 0x6d6233, 0x836a38, 0x687436, 0x5f6e32]);
    canvas.strew(38.0, [9.0, 17.0], [0.11, 0.07], &[0x5a452b, 0x7a6240]);
    canvas.tufts(17.0, 8.0, 0x4f672e, &[0x6f9039, 0x668738]);
    canvas.develop(0.6)
}

fn road() -> RgbaImage {
    let canvas = Canvas::new(9, |at| {
        let (base, cobble) = (soil(at, [0x8a7656, 0x9c8762], 0.3), paving(warped(at, 14.0, 1.4), ivec2(36, 46), 0.6));
        let stone = rgb(0xb0a590).lerp(rgb(0xc0a982), (cobble.stone * 17.0).fract()) * (0.92 + 0.14 * cobble.stone);
        Texel {
            color: base.color.lerp(stone * (1.0 + 0.03 * mottle(at, 3.0, 4)), smoothstep(0.2, 1.1, cobble.to_joint)),
            height: base.height + smoothstep(-0.3, 3.2, cobble.to_joint) * (1.2 + cobble.stone),
        }
    });
    canvas.develop(0.7)
}

fn dig_site() -> RgbaImage {
    let mut canvas = Canvas::new(10, |at| {
        let base = soil(at, [0x6a4b30, 0x81603d], 1.2);
        let furrow = (warped(at, 20.0, 2.5).y / 16.0 * TAU).sin();
        Texel { color: base.color * (1.0 + 0.07 * furrow), height: base.height + furrow * 1.8 }
    });
    canvas.pebbles(6.5, 6.5, &[0x7a5838, 0x6f5034, 0x866440]);
    canvas.pebbles(45.0, 5.0, &[0x9a8a70]);
    canvas.develop(0.8)
}
