//! Cuts the tiles that a map uses out of its tilesets, flipped as it uses them.

use std::path::{Path, PathBuf};

use glam::{UVec2, Vec2, ivec2, uvec2, vec2};
use image::{Rgba, RgbaImage, imageops};
use rustc_hash::FxHashMap;
use tiled::{FillMode, TileRenderSize, Tileset};

use super::{TiledGrid, TiledProblem};
use crate::input::{Allowance, picture};
use crate::map::formats::limits::{PICTURES, PIXELS};
use crate::map::{Caveat, Picture, Place, Rect, TileFrame, TileImage};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Flips {
    pub across: bool,
    pub down: bool,
    /// Swaps x and y, before the other two.
    pub diagonal: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct TileKey {
    tileset: *const Tileset,
    id: u32,
    flips: Flips,
    moves: bool,
}

pub(super) struct Pictures {
    pub all: Vec<Picture>,
    pub caveats: Vec<Caveat>,
    grid: TiledGrid,
    tiles: FxHashMap<TileKey, TileImage>,
    images: FxHashMap<(PathBuf, Option<[u8; 3]>), RgbaImage>,
    /// Of all the images that are read and all the pictures cut from them.
    pixels: Allowance,
}

impl Pictures {
    pub fn new(grid: TiledGrid) -> Self {
        let (all, caveats, tiles, images) = Default::default();
        Self { all, caveats, grid, tiles, images, pixels: PIXELS.allowance() }
    }

    /// Empty if the tileset has no such tile.
    pub fn tile(&mut self, tileset: &Tileset, id: u32, flips: Flips) -> Result<TileImage, TiledProblem> {
        let tile = tileset.get_tile(id);
        let frames = tile.as_ref().and_then(|tile| tile.animation.as_deref()).unwrap_or_default();
        let key = TileKey { tileset, id, flips, moves: !frames.is_empty() };
        let image = self.cut(tileset, key)?;
        if let Some(index) = image.index().filter(|&index| key.moves && self.all[index].frames.is_empty()) {
            for frame in frames {
                let image = self.cut(tileset, TileKey { id: frame.tile_id, moves: false, ..key })?;
                self.all[index].frames.push(TileFrame { image, milliseconds: frame.duration });
            }
        }
        Ok(image)
    }

    pub fn whole_image(&mut self, image: &tiled::Image, named_by: &Path) -> Result<TileImage, TiledProblem> {
        let pixels = self.open(image, named_by)?.clone();
        self.add(Picture { pixels, ..Picture::default() })
    }

    pub fn add(&mut self, picture: Picture) -> Result<TileImage, TiledProblem> {
        self.count_pixels(picture.size())?;
        self.all.push(picture);
        PICTURES.check(self.all.len() as u64)?;
        Ok(TileImage::new((self.all.len() - 1) as u16))
    }

    fn cut(&mut self, tileset: &Tileset, key: TileKey) -> Result<TileImage, TiledProblem> {
        if let Some(&image) = self.tiles.get(&key) {
            return Ok(image);
        }
        let image = match self.upright(tileset, key.id)? {
            Some(upright) => {
                let upright_size = UVec2::from(upright.dimensions()).as_vec2();
                let pixels = flipped(upright, key.flips);
                let place = self.place(tileset, upright_size, key.flips, &pixels);
                self.add(Picture { pixels, place, ..Picture::default() })?
            }
            None => {
                self.caveats.push(Caveat::UnknownTiles);
                TileImage::EMPTY
            }
        };
        self.tiles.insert(key, image);
        Ok(image)
    }

    fn upright(&mut self, tileset: &Tileset, id: u32) -> Result<Option<RgbaImage>, TiledProblem> {
        let tile = tileset.get_tile(id);
        let own = tile.as_ref().and_then(|tile| tile.image.as_ref().zip(tile.image_rect));
        let Some(image) = own.map(|(image, _)| image).or(tileset.image.as_ref()) else { return Ok(None) };
        let sheet = self.open(image, &tileset.source)?;
        let whole = Rect::of_size(sheet.dimensions().into());
        let area = match own {
            Some((_, part)) if part.width <= 0 || part.height <= 0 => Some(whole),
            Some((_, part)) => {
                let min = ivec2(part.x, part.y);
                Some(Rect::new(min, min.saturating_add(ivec2(part.width, part.height))).intersect(whole))
            }
            None => area_in_sheet(tileset, id, whole.size()),
        };
        let crop = |area: Rect| {
            imageops::crop_imm(sheet, area.min.x as u32, area.min.y as u32, area.size().x, area.size().y).to_image()
        };
        Ok(area.filter(|area| !area.is_empty()).map(crop))
    }

    /// Tiled stands a tile on the bottom-left corner of its cell.
    fn place(&self, tileset: &Tileset, upright: Vec2, flips: Flips, pixels: &RgbaImage) -> Option<Place> {
        let cell = self.grid.cell_px();
        let room = if tileset.tile_render_size == TileRenderSize::Grid { cell } else { upright };
        let (offset, size) = fit(tileset, upright, room);
        let size_px = if flips.diagonal { vec2(size.y, size.x) } else { size };
        let offset_px = offset + Vec2::Y * (cell.y - size_px.y);
        if self.grid.basis().east().y == 0.0 && (offset_px, size_px) == (Vec2::ZERO, cell) {
            return None;
        }
        let is_opaque_at = |step: Vec2| {
            let in_box = cell / 2.0 + self.grid.px_of(step * 0.1);
            let texel =
                ((in_box - offset_px) / size_px * UVec2::from(pixels.dimensions()).as_vec2()).floor().as_ivec2();
            pixels.get_pixel_checked(texel.x as u32, texel.y as u32).is_some_and(|pixel| pixel[3] == 255)
        };
        let hides_tile = Rect::cell(ivec2(0, 0)).pad(4).cells().all(|step| is_opaque_at(step.as_vec2()));
        Some(Place { offset_px, size_px, hides_tile: hides_tile && self.grid.basis().east().y != 0.0 })
    }

    fn open(&mut self, image: &tiled::Image, named_by: &Path) -> Result<&RgbaImage, TiledProblem> {
        let key = (image.source.clone(), image.transparent_colour.map(|color| [color.red, color.green, color.blue]));
        if !self.images.contains_key(&key) {
            let mut pixels = picture::open(&image.source)
                .map_err(|cause| TiledProblem::Named {
                    kind: "image",
                    path: key.0.clone(),
                    named_by: named_by.into(),
                    cause: cause.to_string(),
                })?
                .into_rgba8();
            self.count_pixels(pixels.dimensions().into())?;
            if let Some([red, green, blue]) = key.1 {
                pixels
                    .pixels_mut()
                    .filter(|pixel| pixel.0 == [red, green, blue, 255])
                    .for_each(|pixel| *pixel = Rgba([0; 4]));
            }
            self.images.insert(key.clone(), pixels);
        }
        Ok(&self.images[&key])
    }

    fn count_pixels(&mut self, size: UVec2) -> Result<(), TiledProblem> {
        Ok(self.pixels.spend(size.as_u64vec2().element_product())?)
    }
}

/// How a tile of `size` is drawn in `room`: how far its bottom-left corner is from the room's, and how large it is.
pub(super) fn fit(tileset: &Tileset, size: Vec2, room: Vec2) -> (Vec2, Vec2) {
    let stretch = room / size;
    let scale =
        if tileset.fill_mode == FillMode::PreserveAspectFit { Vec2::splat(stretch.min_element()) } else { stretch };
    let centring = (room - size * scale) * vec2(0.5, -0.5);
    (ivec2(tileset.offset_x, tileset.offset_y).as_vec2() * scale + centring, size * scale)
}

fn area_in_sheet(tileset: &Tileset, id: u32, sheet: UVec2) -> Option<Rect> {
    let size = uvec2(tileset.tile_width, tileset.tile_height).as_u64vec2();
    let (margin, spacing) = (u64::from(tileset.margin), u64::from(tileset.spacing));
    let counts = (sheet.as_u64vec2() + spacing).saturating_sub(glam::U64Vec2::splat(margin)) / (size + spacing);
    let id = Some(u64::from(id)).filter(|&id| id < counts.element_product())?;
    let min = glam::u64vec2(id % counts.x, id / counts.x) * (size + spacing) + margin;
    Some(Rect::new(min.as_ivec2(), (min + size).as_ivec2()))
}

fn flipped(mut pixels: RgbaImage, flips: Flips) -> RgbaImage {
    if flips.diagonal {
        pixels = RgbaImage::from_fn(pixels.height(), pixels.width(), |x, y| pixels[(y, x)]);
    }
    if flips.across {
        imageops::flip_horizontal_in_place(&mut pixels);
    }
    if flips.down {
        imageops::flip_vertical_in_place(&mut pixels);
    }
    pixels
}
