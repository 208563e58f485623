//! A short animation, as an animated PNG or a GIF.

use std::collections::hash_map::Entry;
use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use color_quant::NeuQuant;
use glam::{U16Vec2, UVec2, Vec2};
use image::{Rgba, RgbaImage};
use ringfort::Renderer;
use rustc_hash::FxHashMap;

use crate::file_names::ends_in;
use crate::output::write_file;
use crate::subject::Subject;

const FRAMES_PER_SECOND: u16 = 20;
const GIF_COLORS: usize = 256;
/// A palette is learnt from about this many of a frame's pixels, however large it is.
const PALETTE_SAMPLES: usize = 50_000;

pub fn write(subject: &mut Subject, seconds: f32, pan: Vec2, path: &Path) -> Result<()> {
    ensure!(
        ends_in(path, "png") || ends_in(path, "gif"),
        "{}: the name of a clip must end in .png or .gif",
        path.display()
    );
    let count = (seconds * f32::from(FRAMES_PER_SECOND)).round() as u32;
    let (size, start, center) = (subject.size, subject.scene().time, subject.scene().camera.center);
    let frames = (0..count).map(|frame| {
        subject.scene().camera.center = center + pan * frame as f32 / count as f32;
        subject.set_time(start + f64::from(frame) / f64::from(FRAMES_PER_SECOND));
        subject.draw(Renderer::picture)
    });
    write_file(path, |file| {
        if ends_in(path, "gif") { write_gif(file, frames, size) } else { write_png(file, frames, size, count) }
    })
}

fn write_gif(file: &mut dyn Write, frames: impl Iterator<Item = Result<RgbaImage>>, size: UVec2) -> Result<()> {
    let [width, height] = U16Vec2::try_from(size).ok().context("a GIF has at most 65,535 pixels a side")?.to_array();
    let mut encoder = gif::Encoder::new(file, width, height, &[])?;
    encoder.set_repeat(gif::Repeat::Infinite)?;
    for frame in frames {
        let (palette, indices) = with_palette(&frame?);
        let frame = gif::Frame::from_palette_pixels(width, height, indices, palette, None);
        encoder.write_frame(&gif::Frame { delay: 100 / FRAMES_PER_SECOND, ..frame })?;
    }
    Ok(encoder.into_inner().map(drop)?)
}

/// Colours as RGB, and each pixel's place among them. They are exact if there are few enough.
fn with_palette(picture: &RgbaImage) -> (Vec<u8>, Vec<u8>) {
    let (pixels, mut places) = (picture.as_chunks::<4>().0, FxHashMap::<[u8; 4], u8>::default());
    let mut palette = Vec::new();
    let exact = Option::from_iter(pixels.iter().map(|&pixel| match places.entry(pixel) {
        Entry::Occupied(place) => Some(*place.get()),
        Entry::Vacant(place) => u8::try_from(palette.len() / 3).ok().map(|next| {
            palette.extend(&pixel[..3]);
            *place.insert(next)
        }),
    }));
    if let Some(indices) = exact {
        return (palette, indices);
    }
    let learnt = NeuQuant::new((pixels.len() / PALETTE_SAMPLES).max(1) as i32, GIF_COLORS, picture);
    // Finding the nearest colour is slow, and most pixels repeat one.
    places.clear();
    let place = |pixel: &[u8; 4]| *places.entry(*pixel).or_insert_with(|| learnt.index_of(pixel) as u8);
    (learnt.color_map_rgb(), pixels.iter().map(place).collect())
}

/// Each frame after the first holds only the pixels that changed.
fn write_png(
    file: &mut dyn Write,
    frames: impl Iterator<Item = Result<RgbaImage>>,
    size: UVec2,
    count: u32,
) -> Result<()> {
    let mut encoder = png::Encoder::new(file, size.x, size.y);
    encoder.set_color(png::ColorType::Rgba);
    // As for still pictures. The default takes ten times as long over ground that hardly packs.
    encoder.set_compression(png::Compression::Fast);
    encoder.set_animated(count, 0)?;
    encoder.set_frame_delay(1, FRAMES_PER_SECOND)?;
    encoder.set_blend_op(png::BlendOp::Over)?;
    let (mut writer, mut shown) = (encoder.write_header()?, RgbaImage::new(0, 0));
    for frame in frames {
        let mut changed = frame?;
        let before = std::mem::replace(&mut shown, changed.clone());
        changed
            .pixels_mut()
            .zip(before.pixels())
            .filter(|(now, before)| now == before)
            .for_each(|(now, _)| *now = Rgba([0; 4]));
        writer.write_image_data(&changed)?;
    }
    Ok(writer.finish()?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_palette_is_exact_for_few_colours_and_near_for_many() {
        for (greens, most_error) in [(1, 0.0), (64, 6.0)] {
            let picture = RgbaImage::from_fn(256, 256, |x, y| Rgba([x as u8, (y % greens) as u8, 90, 255]));
            let (palette, indices) = with_palette(&picture);
            let shown = indices.iter().flat_map(|&index| palette.as_chunks::<3>().0[usize::from(index)]);
            let wanted = picture.pixels().flat_map(|pixel| &pixel.0[..3]);
            let error: f32 = shown.zip(wanted).map(|(shown, &wanted)| f32::from(shown.abs_diff(wanted))).sum();
            assert!(error / indices.len() as f32 <= most_error, "{greens}: {error}");
        }
    }
}
