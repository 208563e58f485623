//! Where two captures part ways.

use std::path::Path;

use image::{Rgb, RgbImage};
use serde::{Deserialize, Serialize};

use super::CaptureError;
use super::summary::{FILE, Summary, VERSION};
use crate::map::Rect;

/// How two captures differ.
#[derive(Debug)]
pub struct Difference {
    /// The frame after each pass of either, in order.
    pub passes: Vec<PassDifference>,
    /// The frame after the first pass that differs, or else the last: dim grey where they agree and magenta where not.
    pub picture: RgbImage,
    /// The adapter of each. Two adapters may round differently.
    pub adapters: [String; 2],
}

/// How the frames differ after one pass.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct PassDifference {
    /// The pass. Where only one capture ran it, the other's frame is as it was.
    pub name: String,
    /// How many pixels differ.
    pub pixels: u64,
    /// The most that any channel differs by.
    pub largest: u8,
    /// The box round the pixels that differ.
    pub within: Rect,
}

impl Difference {
    /// The first pass after which the frames are not the same.
    pub fn first(&self) -> Option<&PassDifference> {
        self.passes.iter().find(|pass| pass.pixels > 0)
    }
}

/// Compares the captures in two folders, pass by pass.
///
/// # Errors
/// If either is not a capture, or their sizes differ.
pub fn compare(first: impl AsRef<Path>, second: impl AsRef<Path>) -> Result<Difference, CaptureError> {
    let folders = [first.as_ref(), second.as_ref()];
    let summaries = [read_summary(folders[0])?, read_summary(folders[1])?];
    if summaries[0].size != summaries[1].size {
        return Err(CaptureError::Sizes(summaries.map(|summary| summary.size)));
    }
    // The stated size is believed only once a picture has it.
    let size = read_picture(folders[0], "frame.png", &summaries[0])?.dimensions();
    let mut frames = [RgbImage::new(size.0, size.1), RgbImage::new(size.0, size.1)];
    let (mut passes, mut picture) = (Vec::new(), None);
    for name in all_passes(&summaries) {
        for ((frame, folder), summary) in frames.iter_mut().zip(folders).zip(&summaries) {
            if let Some((_, file)) = summary.pictures().find(|&(pass, _)| pass == name) {
                *frame = read_picture(folder, file, summary)?;
            }
        }
        let gaps = || frames[0].pixels().zip(frames[1].pixels()).map(|(a, b)| gap(a, b));
        let pixels = gaps().filter(|&gap| gap > 0).count() as u64;
        let differing = Rect::of_size(summaries[0].size).cells().zip(gaps()).filter(|&(_, gap)| gap > 0);
        let within = differing.map(|(at, _)| Rect::cell(at)).fold(Rect::EMPTY, Rect::union);
        passes.push(PassDifference { name: name.into(), pixels, within, largest: gaps().max().unwrap_or(0) });
        if pixels > 0 {
            picture.get_or_insert_with(|| marked(&frames));
        }
    }
    let picture = picture.unwrap_or_else(|| marked(&frames));
    Ok(Difference {
        passes,
        picture,
        adapters: summaries.map(|summary| format!("{} ({})", summary.adapter, summary.backend)),
    })
}

/// Those of the first, with each that only the second has put in after the one that it follows there.
fn all_passes([first, second]: &[Summary; 2]) -> Vec<&str> {
    let mut names: Vec<&str> = first.pictures().map(|(name, _)| name).collect();
    let mut next = 0;
    for (name, _) in second.pictures() {
        next = 1 + names.iter().position(|&known| known == name).unwrap_or_else(|| {
            names.insert(next, name);
            next
        });
    }
    names
}

fn gap(a: &Rgb<u8>, b: &Rgb<u8>) -> u8 {
    a.0.iter().zip(b.0).fold(0, |gap, (a, b)| gap.max(a.abs_diff(b)))
}

fn marked([first, second]: &[RgbImage; 2]) -> RgbImage {
    RgbImage::from_fn(first.width(), first.height(), |x, y| match gap(&first[(x, y)], &second[(x, y)]) {
        0 => Rgb([first[(x, y)][1] / 3; 3]),
        gap => Rgb([255, 40 + gap / 2, 255]),
    })
}

fn read_summary(folder: &Path) -> Result<Summary, CaptureError> {
    #[derive(Deserialize)]
    struct Header {
        version: u32,
    }
    let path = folder.join(FILE);
    let read = || -> Result<Summary, Box<dyn std::error::Error>> {
        let text = crate::read_text(&path)?;
        match crate::json::parse::<Header>(&text)?.version {
            VERSION => Ok(crate::json::parse(&text)?),
            other => Err(format!("it is of version {other}, and this Ringfort reads version {VERSION}").into()),
        }
    };
    read().map_err(|cause| CaptureError::Read { cause: cause.to_string(), path })
}

fn read_picture(folder: &Path, file: &str, summary: &Summary) -> Result<RgbImage, CaptureError> {
    let path = folder.join(file);
    let picture = image::open(&path).map(|picture| picture.into_rgb8()).map_err(|cause| cause.to_string());
    let is_whole = |picture: RgbImage| {
        (picture.dimensions() == summary.size.into()).then_some(picture).ok_or("it is not the size of the frame".into())
    };
    picture.and_then(is_whole).map_err(|cause| CaptureError::Read { path, cause })
}
