//! Sprite sheets: a PNG and the JSON that TexturePacker and Aseprite write beside it.

mod animations;
mod document;
pub(crate) mod export;
pub(crate) mod limits;

use std::collections::BTreeMap;
use std::io::{BufRead, BufReader, Cursor, Seek};
use std::path::Path;
use std::sync::Arc;

use glam::{IVec2, UVec2, Vec2, ivec2};
use image::{DynamicImage, ImageDecoder, RgbaImage, imageops};
use serde::Deserialize;

use self::document::{Document, Frame, Texture};
use super::sprite::Page;
use super::{Animation, ArtError, Role, SpriteId, SpriteImage};
use crate::input::{self, picture};
use crate::map::Rect;

/// What a sheet's own file cannot say, or should be overruled in. `None` leaves a thing to the file.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct SheetOptions {
    /// Put before the name of every sprite and animation, to keep sheets apart.
    pub prefix: String,
    /// How many of its pixels make the width of a tile. Otherwise 32, times the sheet's `scale`.
    pub px_per_tile: Option<f32>,
    /// The point that stands on the ground, as a share of the untrimmed frame. Otherwise its own, or `[0.5, 1]`.
    pub pivot: Option<Vec2>,
    /// Whether pixels stay square when enlarged. Otherwise they do in sheets from Aseprite.
    pub pixel_art: Option<bool>,
    /// Its sprites' part in silhouettes.
    pub role: Option<Role>,
}

pub(super) struct Sheet {
    pub sprites: Vec<(String, SpriteImage)>,
    pub animations: BTreeMap<String, Animation>,
}

/// Reads a sheet's frames, which will be numbered from `first`. `load` fetches an image that the sheet names.
pub(super) fn read(
    json: &str,
    first: SpriteId,
    options: &SheetOptions,
    load: impl Fn(Option<&str>) -> Result<DynamicImage, ArtError>,
) -> Result<Sheet, ArtError> {
    let Document { frames, meta, mut textures, animations } = crate::json::parse(json).map_err(ArtError::Json)?;
    textures.push(Texture { image: meta.image, team_mask: meta.team_mask, scale: meta.scale, frames });
    textures.retain(|texture| !texture.frames.is_empty());
    let all: Vec<&Frame> = textures.iter().flat_map(|texture| &texture.frames).collect();
    if all.is_empty() {
        return Err(ArtError::NoFrames);
    }
    limits::FRAMES.check(all.len() as u64)?;
    let mut pixels = limits::PIXELS.allowance();
    all.iter().try_for_each(|Frame { frame, .. }| pixels.spend(u64::from(frame.w) * u64::from(frame.h)))?;
    let ids: BTreeMap<&str, SpriteId> =
        all.iter().map(|frame| &*frame.filename).zip((first.0..).map(SpriteId)).collect();
    let mut sprites = Vec::new();
    for texture in &textures {
        let color = load(texture.image.as_deref())?.into_rgba8();
        pixels.spend(u64::from(color.width()) * u64::from(color.height()))?;
        let team_mask =
            texture.team_mask.as_deref().map(|name| load(Some(name))).transpose()?.map(DynamicImage::into_luma8);
        if team_mask.as_ref().is_some_and(|mask| mask.dimensions() != color.dimensions()) {
            return Err(ArtError::MaskSize);
        }
        let page = Arc::new(Page { color, team_mask });
        for frame in &texture.frames {
            let find = |name: &Option<String>| {
                let missing =
                    |name: &String| ArtError::NoSuchFrame { frame: frame.filename.clone(), missing: name.clone() };
                name.as_ref().map(|name| ids.get(name.as_str()).copied().ok_or_else(|| missing(name))).transpose()
            };
            let sprite = SpriteImage {
                px_per_tile: frame
                    .px_per_tile
                    .unwrap_or(32.0 * texture.scale.as_ref().map_or(1.0, |scale| scale.number())),
                shadow: find(&frame.shadow)?,
                icon: find(&frame.icon)?,
                role: frame.role.unwrap_or_default(),
                stance: frame.stance,
                pixel_art: frame.pixel_art.unwrap_or(meta.app.contains("aseprite")),
                ..frame.cut_from(&page, options.pivot)?
            };
            sprites.push((frame.filename.clone(), options.overrule(sprite)));
        }
    }
    Ok(Sheet { sprites, animations: animations::animations(&all, first, &meta.frame_tags, &animations)? })
}

/// A sheet of one whole picture.
pub(super) fn of_picture(name: String, picture: RgbaImage, options: &SheetOptions) -> Sheet {
    let pivot = options.pivot.unwrap_or(FEET) * UVec2::from(picture.dimensions()).as_vec2();
    let sprite = options.overrule(SpriteImage::new(picture).with_pivot(pivot.round().as_ivec2()));
    Sheet { sprites: vec![(name, sprite)], animations: BTreeMap::new() }
}

const FEET: Vec2 = Vec2::new(0.5, 1.0);

impl SheetOptions {
    fn overrule(&self, sprite: SpriteImage) -> SpriteImage {
        SpriteImage {
            px_per_tile: self.px_per_tile.unwrap_or(sprite.px_per_tile),
            pixel_art: self.pixel_art.unwrap_or(sprite.pixel_art),
            role: self.role.unwrap_or(sprite.role),
            ..sprite
        }
    }
}

pub(super) fn decode_png(bytes: &[u8]) -> Result<DynamicImage, ArtError> {
    decode(Cursor::new(bytes))
}

pub(super) fn open_png(path: &Path) -> Result<DynamicImage, ArtError> {
    decode(BufReader::new(input::open(path).map_err(ArtError::Read)?))
}

fn decode(file: impl BufRead + Seek) -> Result<DynamicImage, ArtError> {
    let decoder = picture::decoder(file).map_err(ArtError::Png)?;
    let (width, height) = decoder.dimensions();
    limits::SIDE.check(width.max(height).into())?;
    picture::decode(decoder).map_err(ArtError::Png)
}

impl Frame {
    fn cut_from(&self, page: &Arc<Page>, pivot: Option<Vec2>) -> Result<SpriteImage, ArtError> {
        let document::Area { x, y, w, h } = self.frame;
        let (min, size) = (ivec2(x.into(), y.into()), ivec2(w.into(), h.into()));
        let stored = Rect::new(min, min + if self.rotated { ivec2(size.y, size.x) } else { size });
        if stored.is_empty() || stored.max.as_uvec2().cmpgt(page.color.dimensions().into()).any() {
            return Err(ArtError::FrameOutside(self.filename.clone()));
        }
        let untrimmed = self.source_size.map_or(size.as_vec2(), |size| Vec2::new(size.w, size.h));
        let trimmed_off = self.sprite_source_size.map_or(Vec2::ZERO, |at| Vec2::new(at.x, at.y));
        let pivot = pivot.or(self.pivot.map(|at| Vec2::new(at.x, at.y))).unwrap_or(FEET) * untrimmed - trimmed_off;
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
