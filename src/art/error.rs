//! Why art cannot be loaded.

use std::path::PathBuf;

use super::MAX_SHEET_SIDE;

/// What is wrong with a piece of art.
#[derive(Debug, thiserror::Error)]
#[expect(missing_docs, reason = "the messages say it all")]
pub enum ArtError {
    #[error("{0}")]
    Read(std::io::Error),
    #[error("it is not a sprite sheet: {0}")]
    Json(crate::json::JsonError),
    #[error("it is not a readable PNG or JPEG of at most {MAX_SHEET_SIDE} pixels a side: {0}")]
    Png(image::ImageError),
    #[error(transparent)]
    TooMuch(#[from] crate::TooMuch),
    #[error("it names the image {0}")]
    Image(Box<ArtFileError>),
    #[error("its team mask is not the size of its image")]
    MaskSize,
    #[error("it is not a sprite sheet: it has no `frames`")]
    NoFrames,
    #[error("tag `{name}` runs backwards, or past the sheet's {frames} frames")]
    Tag { name: String, frames: usize },
    #[error("a ground texture needs at least one pixel, and must cover from 0.25 to 8 tiles")]
    GroundSize,
    #[error("frame `{0}` is empty or lies outside the image")]
    FrameOutside(String),
    #[error("frame `{frame}` names `{missing}`, which is not in the sheet")]
    NoSuchFrame { frame: String, missing: String },
    #[error("`{0}` needs from 1 to 4096 pixels to a tile, and a pivot within {MAX_SHEET_SIDE} pixels of it")]
    Placement(String),
    #[error("`{0}` is not a colour: write #rrggbb or #rrggbbaa")]
    Color(String),
    #[error("there is no team {0}: they run from 0 to 7")]
    Team(u8),
}

/// What is wrong with a file of art.
#[derive(Debug, thiserror::Error)]
#[error("{}: {cause}", path.display())]
pub struct ArtFileError {
    /// The file.
    pub path: PathBuf,
    /// What is wrong with it.
    pub cause: ArtError,
}
