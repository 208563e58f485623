//! A short animation, as an animated PNG or a GIF.

use std::io::Write;
use std::path::Path;

use anyhow::{Result, ensure};
use glam::{UVec2, Vec2};
use image::codecs::gif::{GifEncoder, Repeat};
use image::{Delay, Frame, Rgba, RgbaImage};
use ringfort::Renderer;

use crate::output::{ends_in, write_file};
use crate::subject::Subject;

const FRAMES_PER_SECOND: u16 = 20;
/// From 1, the best colours, to 30, the quickest.
const GIF_SPEED: i32 = 10;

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
    write_file(
        path,
        |file| if ends_in(path, "gif") { write_gif(file, frames) } else { write_png(file, frames, size, count) },
    )
}

fn write_gif(file: &mut dyn Write, frames: impl Iterator<Item = Result<RgbaImage>>) -> Result<()> {
    let mut encoder = GifEncoder::new_with_speed(file, GIF_SPEED);
    encoder.set_repeat(Repeat::Infinite)?;
    for frame in frames {
        encoder.encode_frame(Frame::from_parts(
            frame?,
            0,
            0,
            Delay::from_numer_denom_ms(1000, FRAMES_PER_SECOND.into()),
        ))?;
    }
    Ok(())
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
