//! Pictures, whose size is checked before any memory is taken for it.

use std::io::{self, BufRead, BufReader, Seek};
use std::path::Path;

use image::{DynamicImage, ImageDecoder, ImageReader, ImageResult};

use super::Limit;

const PIXELS: Limit = Limit::new(1 << 28, "pixels");

pub(crate) fn open(path: &Path) -> ImageResult<DynamicImage> {
    decode(decoder(BufReader::new(super::open(path)?))?)
}

/// It has read only the header. The format is told by that, whatever the file's name.
pub(crate) fn decoder<'a>(file: impl BufRead + Seek + 'a) -> ImageResult<impl ImageDecoder + 'a> {
    ImageReader::new(file).with_guessed_format()?.into_decoder()
}

pub(crate) fn decode(decoder: impl ImageDecoder) -> ImageResult<DynamicImage> {
    let (width, height) = decoder.dimensions();
    PIXELS.check(u64::from(width) * u64::from(height)).map_err(io::Error::from)?;
    DynamicImage::from_decoder(decoder)
}
