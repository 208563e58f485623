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
use std::f32::consts::{PI, TAU};
use std::path::Path;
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
    let mut canvas = Canvas::new(1, |at| soil(at, [0x62873a, 0x7c9a42], 0.8));
    canvas.tufts(7.0, 8.0, 0x688c3b, &[0x7da045, 0x88a548, 0x739a44, 0x8ea74c]);
    canvas.tufts(21.0, 13.0, 0x547c37, &[0x97b052, 0x86a84c, 0xa2b258, 0x6c9644]);
    canvas.develop(0.5)
}

fn dry_grass() -> RgbaImage {
    let mut canvas = Canvas::new(2, |at| soil(at, [0x96904b, 0xad9f5b], 0.8));
    canvas.pebbles(40.0, 4.0, &[0xb0a484]);
    canvas.tufts(8.0, 8.5, 0x98944b, &[0xb6ab5f, 0xaca857, 0xa0a450, 0xbdae65]);
    canvas.tufts(22.0, 13.5, 0x878543, &[0xcabb74, 0xbfb568, 0x9aa04e]);
    canvas.develop(0.5)
}

fn dirt() -> RgbaImage {
    let mut canvas = Canvas::new(3, |at| soil(at, [0x8d724c, 0xa58a5e], 1.4));
    canvas.pebbles(8.0, 6.0, &[0x9b7f56, 0x92764f, 0xa5895e]);
    canvas.pebbles(24.0, 9.0, &[0xab9b80, 0x9c8c74, 0xb39b74]);
    canvas.develop(0.75)
}

fn sand() -> RgbaImage {
    let mut canvas = Canvas::new(4, |at| {
        let (base, bent) = (soil(at, [0xd2b981, 0xdfc994], 0.7), warped(at, 36.0, 14.0));
        let ripple = (bent.dot(vec2(22.0, -38.0)) / SIDE * TAU).sin();
        Texel { height: base.height + ripple * 0.3 * smoothstep(-0.2, 0.8, mottle(at, 40.0, 5)), ..base }
    });
    canvas.pebbles(17.0, 4.2, &[0xc4ae80, 0xeadcb8, 0xb8a888]);
    canvas.develop(0.6)
}

fn rock() -> RgbaImage {
    let mut canvas = Canvas::new(5, |at| {
        let (base, bent) = (soil(at, [0x847b6c, 0x9a8f7b], 0.9), warped(warped(at, 26.0, 3.5), 6.0, 1.0));
        let (slab, chip) = (paving(bent, ivec2(9, 20), 0.95), paving(bent, ivec2(24, 40), 0.95));
        // Slabs overlap like scales, each rising to a ledge on its south side.
        let ledge = smoothstep(0.0, 5.0, slab.to_joint) * (1.2 + 2.0 * slab.stone + 0.2 * slab.from_centre.y).max(0.0);
        let crevice = smoothstep(2.5, 0.0, slab.to_joint) * smoothstep(-0.5, 0.5, mottle(at, 28.0, 9));
        let undercut = smoothstep(6.0, 1.5, slab.to_joint) * (slab.from_centre.y / 12.0).clamp(-0.6, 1.0);
        let lichen = smoothstep(0.5, 0.9, mottle(at, 13.0, 5) + 0.5 * mottle(at, 3.0, 6));
        let shade = 0.95 + 0.1 * slab.stone + 0.08 * chip.stone - 0.08 * undercut;
        Texel {
            color: (base.color * shade).lerp(rgb(0x7f8558), lichen * 0.4).lerp(rgb(0x5c5c48), crevice * 0.25),
            height: base.height + ledge * 0.5 + slab.tilt() * 0.16 + chip.tilt() * 0.28,
        }
    });
    canvas.pebbles(19.0, 8.0, &[0xa8a090, 0x8f897d]);
    canvas.develop(0.85)
}

fn snow() -> RgbaImage {
    let mut canvas = Canvas::new(6, |at| {
        let (base, bent) = (soil(at, [0xd9e0ea, 0xe4e9ee], 0.3), warped(at, 44.0, 15.0));
        let drift = (bent.dot(vec2(10.0, -14.0)) / SIDE * PI).sin().abs();
        Texel { height: base.height - drift * (1.2 + 1.7 * mottle(bent, 40.0, 4)), ..base }
    });
    canvas.strew(14.0, [1.5, 2.5], [0.9, 0.1], &[0xf4f4f4]);
    canvas.develop(0.5)
}

fn swamp() -> RgbaImage {
    let mut canvas = Canvas::new(7, |at| {
        let base = soil(at, [0x565f35, 0x6b7342], 1.2);
        let wet = smoothstep(0.1, -0.5, base.height);
        Texel { color: base.color.lerp(rgb(0x4c604a), wet * 0.9), height: base.height.max(-0.5) }
    });
    canvas.strew(11.0, [2.0, 4.0], [0.9, 0.05], &[0x6c8442, 0x627a3e]);
    canvas.tufts(15.0, 10.0, 0x4a5c2f, &[0x7f8f47, 0x72883f, 0x8c8d4c]);
    canvas.develop(0.6)
}

fn forest_floor() -> RgbaImage {
    let mut canvas = Canvas::new(8, |at| soil(at, [0x5a5833, 0x5e7038], 1.0));
    canvas.strew(7.5, [5.0, 9.0], [0.55, 0.09], &[0x7a6a36, 0x6d6233, 0x836a38, 0x687436, 0x5f6e32]);
    canvas.strew(38.0, [9.0, 17.0], [0.11, 0.07], &[0x5a452b, 0x7a6240]);
    canvas.tufts(17.0, 8.0, 0x4f672e, &[0x728c40, 0x68843e]);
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

#[cfg(test)]
mod tests {
    use super::*;

    /// The summed colour difference between two rows.
    fn row_step(image: &RgbaImage, above: u32, below: u32) -> u32 {
        let step = |x| u32::from(image.get_pixel(x, above)[1].abs_diff(image.get_pixel(x, below)[1]));
        (0..image.width()).map(step).sum()
    }

    #[test]
    fn committed_textures_have_no_seam() {
        for (name, _) in TEXTURES {
            let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("../ground/{name}.png"));
            let upright = image::open(path).unwrap().into_rgba8();
            for image in [image::imageops::rotate90(&upright), upright] {
                let last = image.height() - 1;
                let worst_inside = (0..last).map(|y| row_step(&image, y, y + 1)).max().unwrap();
                assert!(row_step(&image, last, 0) <= worst_inside, "{name}");
            }
        }
    }
}
