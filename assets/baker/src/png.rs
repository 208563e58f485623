//! Writes PNG files small enough to commit.

use anyhow::{Context, Result};
use image::DynamicImage;
use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use std::{fs, path::Path};

/// A value in 0..1 as a byte, rounded to a multiple of `step`; fewer levels compress better.
pub fn quantize(value: f32, step: f32) -> u8 {
    ((value * 255.0 / step).round() * step).round() as u8
}

pub fn save(path: &Path, image: &DynamicImage) -> Result<()> {
    let mut bytes = Vec::new();
    // Quantized pixels repeat exactly, which deflate exploits best when no filter has mixed them.
    image.write_with_encoder(PngEncoder::new_with_quality(&mut bytes, CompressionType::Best, FilterType::NoFilter))?;
    fs::write(path, bytes).with_context(|| format!("cannot write {}", path.display()))
}
