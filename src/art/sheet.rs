//! Sprite sheets: a PNG and the JSON that TexturePacker and Aseprite write beside it.

use std::collections::BTreeMap;
use std::io::Cursor;
use std::sync::Arc;

use glam::{IVec2, UVec2, Vec2, ivec2};
use image::{DynamicImage, ImageFormat, ImageReader, imageops};
use serde::Deserialize;
use serde::de::value::SeqAccessDeserializer;

use super::sprite::Page;
use super::{ArtError, MAX_SHEET_SIDE, Role, SpriteId, SpriteImage, Stance};
use crate::map::Rect;

#[derive(Deserialize)]
struct Sheet {
    #[serde(deserialize_with = "frames")]
    frames: Vec<Frame>,
    meta: Meta,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Meta {
    image: String,
    team_mask: Option<String>,
    scale: Option<Scale>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "a number, with or without quotes")]
enum Scale {
    Number(f32),
    Text(String),
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Frame {
    #[serde(default)]
    filename: String,
    frame: Area,
    #[serde(default)]
    rotated: bool,
    sprite_source_size: Option<Point>,
    source_size: Option<Size>,
    #[serde(alias = "anchor")]
    pivot: Option<Point>,
    shadow: Option<String>,
    icon: Option<String>,
    #[serde(default)]
    role: Role,
    #[serde(default)]
    stance: Stance,
}

#[derive(Deserialize)]
struct Area {
    x: u16,
    y: u16,
    w: u16,
    h: u16,
}

#[derive(Clone, Copy, Deserialize)]
struct Point {
    x: f32,
    y: f32,
}

#[derive(Clone, Copy, Deserialize)]
struct Size {
    w: f32,
    h: f32,
}

/// Reads a sheet's frames, which will be numbered from `first`. `load` fetches an image that the sheet names.
pub(super) fn read(
    json: &str,
    first: SpriteId,
    load: impl Fn(&str) -> Result<DynamicImage, ArtError>,
) -> Result<Vec<(String, SpriteImage)>, ArtError> {
    let Sheet { frames, meta } = crate::json::parse(json).map_err(ArtError::Json)?;
    let color = load(&meta.image)?.into_rgba8();
    let team_mask = meta.team_mask.as_deref().map(&load).transpose()?.map(DynamicImage::into_luma8);
    if team_mask.as_ref().is_some_and(|mask| mask.dimensions() != color.dimensions()) {
        return Err(ArtError::MaskSize);
    }
    let page = Arc::new(Page { color, team_mask });
    let scale = match meta.scale {
        None => 1.0,
        Some(Scale::Number(scale)) => scale,
        Some(Scale::Text(scale)) => scale.trim().parse().unwrap_or(f32::NAN),
    };
    let ids: BTreeMap<&str, SpriteId> =
        frames.iter().map(|frame| &*frame.filename).zip((first.0..).map(SpriteId)).collect();
    let sprite = |frame: &Frame| {
        let find = |name: &Option<String>| {
            let missing =
                |name: &String| ArtError::NoSuchFrame { frame: frame.filename.clone(), missing: name.clone() };
            name.as_ref().map(|name| ids.get(name.as_str()).copied().ok_or_else(|| missing(name))).transpose()
        };
        let (shadow, icon) = (find(&frame.shadow)?, find(&frame.icon)?);
        let (px_per_tile, role, stance) = (32.0 * scale, frame.role, frame.stance);
        Ok((frame.filename.clone(), SpriteImage { px_per_tile, shadow, icon, role, stance, ..frame.cut_from(&page)? }))
    };
    frames.iter().map(sprite).collect()
}

pub(super) fn decode_png(bytes: &[u8]) -> Result<DynamicImage, ArtError> {
    let mut limits = image::Limits::no_limits();
    (limits.max_image_width, limits.max_image_height) = (Some(MAX_SHEET_SIDE), Some(MAX_SHEET_SIDE));
    let mut reader = ImageReader::with_format(Cursor::new(bytes), ImageFormat::Png);
    reader.limits(limits);
    reader.decode().map_err(ArtError::Png)
}

impl Frame {
    fn cut_from(&self, page: &Arc<Page>) -> Result<SpriteImage, ArtError> {
        let Area { x, y, w, h } = self.frame;
        let (min, size) = (ivec2(x.into(), y.into()), ivec2(w.into(), h.into()));
        let stored = Rect::new(min, min + if self.rotated { ivec2(size.y, size.x) } else { size });
        if stored.is_empty() || stored.max.as_uvec2().cmpgt(page.color.dimensions().into()).any() {
            return Err(ArtError::FrameOutside(self.filename.clone()));
        }
        let untrimmed = self.source_size.map_or(size.as_vec2(), |size| Vec2::new(size.w, size.h));
        let trimmed_off = self.sprite_source_size.map_or(Vec2::ZERO, |at| Vec2::new(at.x, at.y));
        let pivot = self.pivot.map_or(Vec2::new(0.5, 1.0), |at| Vec2::new(at.x, at.y)) * untrimmed - trimmed_off;
        if !self.rotated {
            return Ok(SpriteImage::in_page(page.clone(), stored, min.as_vec2() + pivot));
        }
        let (UVec2 { x, y }, UVec2 { x: w, y: h }) = (min.as_uvec2(), stored.size());
        let upright = Page {
            color: imageops::rotate270(&*imageops::crop_imm(&page.color, x, y, w, h)),
            team_mask: page.team_mask.as_ref().map(|mask| imageops::rotate270(&*imageops::crop_imm(mask, x, y, w, h))),
        };
        Ok(SpriteImage::in_page(Arc::new(upright), Rect::new(IVec2::ZERO, size), pivot))
    }
}

/// Frames come as an array, or as an object keyed by name. An untagged enum would lose the place of an error.
fn frames<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<Vec<Frame>, D::Error> {
    struct Either;

    impl<'de> serde::de::Visitor<'de> for Either {
        type Value = Vec<Frame>;

        fn expecting(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
            formatter.write_str("an array of frames, or an object of them keyed by name")
        }

        fn visit_seq<A: serde::de::SeqAccess<'de>>(self, array: A) -> Result<Vec<Frame>, A::Error> {
            Vec::deserialize(SeqAccessDeserializer::new(array))
        }

        fn visit_map<A: serde::de::MapAccess<'de>>(self, mut object: A) -> Result<Vec<Frame>, A::Error> {
            let mut frames = Vec::new();
            while let Some((filename, frame)) = object.next_entry()? {
                frames.push(Frame { filename, ..frame });
            }
            Ok(frames)
        }
    }

    deserializer.deserialize_any(Either)
}
