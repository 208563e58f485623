//! Messages, and writing files so that a failure leaves any older one whole.

use std::io::{BufWriter, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use image::codecs::png::PngEncoder;
use image::{ImageBuffer, PixelWithColorType};
use ringfort::file::replacing;

use crate::file_names::ends_in;

pub fn write_file(path: &Path, fill: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
    let write = || -> Result<()> {
        let mut file = BufWriter::new(replacing(path)?);
        fill(&mut file)?;
        Ok(file.into_inner().map_err(|error| error.into_error())?.commit()?)
    };
    write().with_context(|| format!("{} cannot be written", path.display()))
}

pub fn write_text(path: &Path, text: &str) -> Result<()> {
    write_file(path, |file| Ok(file.write_all(text.as_bytes())?))
}

pub fn save_png<P: PixelWithColorType<Subpixel = u8>>(picture: &ImageBuffer<P, Vec<u8>>, path: &Path) -> Result<()> {
    write_file(path, |file| {
        ensure!(
            path.extension().is_none() || ends_in(path, "png"),
            "pictures are written as PNG, so the name must end in .png (a --clip can be a .gif)"
        );
        Ok(picture.write_with_encoder(PngEncoder::new(file))?)
    })
}

/// Fails now if a file could not be written later.
pub fn check_writable(path: &Path) -> Result<()> {
    replacing(path).map(drop).with_context(|| format!("{} cannot be written", path.display()))
}

/// Says something on standard error. That nobody is listening is no reason to stop.
pub fn note(text: impl std::fmt::Display) {
    writeln!(std::io::stderr(), "ringfort: {text}").ok();
}
