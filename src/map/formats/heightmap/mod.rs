//! Grey PNG heightmaps. A pixel is a tile corner, and samples are read raw, whatever gamma the file states.

mod landscape;

use std::io::{BufRead, Seek};

use glam::{UVec2, uvec2};
use image::{ColorType, ImageDecoder};

use super::{FileProblem, ImportOptions};
use crate::input::picture;
use crate::map::{Grid, Map};

pub(super) const MAGIC: &[u8] = b"\x89PNG\r\n\x1a\n";
/// Dithering and lossy ancestors leave a grey picture's channels a little apart.
const GREY_TOLERANCE: u16 = u16::MAX / 16;

pub(super) fn png_decoder<'a>(mut file: impl BufRead + Seek + 'a) -> Result<impl ImageDecoder + 'a, FileProblem> {
    if !file.fill_buf()?.starts_with(MAGIC) {
        return Err(FileProblem::WrongHeader("a PNG picture"));
    }
    Ok(picture::decoder(file)?)
}

pub(super) fn read(file: impl BufRead + Seek, options: &ImportOptions) -> Result<Map, FileProblem> {
    let decoder = png_decoder(file)?;
    let (width, height) = decoder.dimensions();
    Map::check_size(width.saturating_sub(1).into(), height.saturating_sub(1).into())
        .map_err(|problem| FileProblem::PictureSize { width, height, problem })?;

    let (size, color) = (uvec2(width, height), decoder.color_type());
    let samples = grey_samples(picture::decode(decoder)?.as_bytes(), size, color)?;
    Ok(landscape::build(samples, options)?)
}

/// Each pixel's grey, widened to 16 bits. Alpha plays no part.
fn grey_samples(bytes: &[u8], size: UVec2, color: ColorType) -> Result<Grid<u16>, FileProblem> {
    let channel_bytes = usize::from(color.bytes_per_pixel() / color.channel_count());
    // One byte, taken twice, is the same fraction of full scale.
    let channel = |pixel: &[u8], index: usize| {
        u16::from_ne_bytes([pixel[index * channel_bytes], pixel[(index + 1) * channel_bytes - 1]])
    };
    let mut samples = Grid::zeroed(size);
    let pixels = bytes.chunks_exact(color.bytes_per_pixel().into());
    for ((index, sample), pixel) in (0..).zip(samples.cells_mut()).zip(pixels) {
        *sample = channel(pixel, 0);
        if color.has_color() && (1..3).any(|other| channel(pixel, other).abs_diff(*sample) > GREY_TOLERANCE) {
            return Err(FileProblem::Coloured { x: index % size.x, y: index / size.x });
        }
    }
    Ok(samples)
}
