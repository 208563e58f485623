//! What a `.rfmap` holds once unpacked: a summary, then the grids and images that it announces.

use std::borrow::Cow;
use std::io::{self, Read, Write};

use glam::{IVec2, UVec2, Vec2};
use image::RgbaImage;
use serde::{Deserialize, Serialize};

use super::planes::{self, Stored};
use crate::input::{Limit, packed};
use crate::map::formats::{FileProblem, limits, read_bytes};
use crate::map::{Amounts, Basis, Landmarks, Map, Picture, Placed, Tile, TileImage, TileLayers};

const SUMMARY_BYTES: Limit = Limit::new(64 << 20, "bytes of names, decals and landmarks");

/// Stored with postcard, which has no field names: any change here needs a new version.
#[derive(Serialize, Deserialize)]
pub(super) struct Summary<'a> {
    size: UVec2,
    east: Vec2,
    south: Vec2,
    lift: f32,
    starts: Vec<IVec2>,
    route: Vec<IVec2>,
    /// Without their cells and pixels.
    tile_layers: Cow<'a, TileLayers>,
    has_cells: Vec<bool>,
    image_sizes: Vec<UVec2>,
    placed: Vec<Placed>,
    amounts: Amounts,
}

impl<'a> Summary<'a> {
    fn of(map: &'a Map) -> Self {
        let Landmarks { starts, route, placed, amounts } = map.landmarks.clone();
        Self {
            size: map.size(),
            east: map.basis().east(),
            south: map.basis().south(),
            lift: map.basis().lift(),
            starts,
            route,
            tile_layers: Cow::Borrowed(map.tile_layers()),
            has_cells: map.tile_layers().layers.iter().map(|layer| layer.cells.is_some()).collect(),
            image_sizes: map.tile_layers().pictures.iter().map(Picture::size).collect(),
            placed,
            amounts,
        }
    }

    /// Every size in it is within the limits.
    pub fn read(body: &mut impl Read) -> Result<Self, FileProblem> {
        let length = u32::from_le_bytes(read_bytes(body).map_err(FileProblem::damaged)?).into();
        SUMMARY_BYTES.check(length)?;
        let mut bytes = Vec::new();
        body.take(length).read_to_end(&mut bytes).map_err(FileProblem::damaged)?;
        let summary: Self = packed::value(&bytes).map_err(FileProblem::damaged)?;
        summary.check().map(|()| summary)
    }

    /// Of the grids and images.
    pub fn bytes_after(&self) -> u64 {
        let layers = self.layer_sizes().map(TileImage::grid_bytes).sum::<u64>();
        Tile::grid_bytes(self.size) + f32::grid_bytes(self.size + 1) + layers + self.pixels() * 4
    }

    fn check(&self) -> Result<(), FileProblem> {
        Map::check_size(self.size.x.into(), self.size.y.into())?;
        limits::LAYER_CELLS.check(limits::total_area(self.layer_sizes()))?;
        limits::PICTURES.check(self.image_sizes.len() as u64)?;
        limits::PIXELS.check(self.pixels())?;
        let TileLayers { layers, pictures, .. } = &*self.tile_layers;
        if (layers.len(), pictures.len()) != (self.has_cells.len(), self.image_sizes.len()) {
            return Err(FileProblem::damaged("its lists of layers and of images do not agree"));
        }
        Ok(())
    }

    fn layer_sizes(&self) -> impl Iterator<Item = UVec2> {
        self.has_cells.iter().filter(|&&has_cells| has_cells).map(|_| self.size)
    }

    fn pixels(&self) -> u64 {
        limits::total_area(self.image_sizes.iter().copied())
    }
}

pub(super) fn write(map: &Map, body: &mut impl Write) -> Result<(), FileProblem> {
    limits::check_landmarks(&map.landmarks, map.size())?;
    let summary = Summary::of(map);
    summary.check()?;
    let summary = postcard::to_vec(&summary).map_err(io::Error::other)?;
    SUMMARY_BYTES.check(summary.len() as u64)?;
    body.write_all(&(summary.len() as u32).to_le_bytes())?;
    body.write_all(&summary)?;
    planes::write(map.tiles(), body)?;
    planes::write(map.heights(), body)?;
    let TileLayers { layers, pictures, .. } = map.tile_layers();
    layers.iter().flat_map(|layer| &layer.cells).try_for_each(|cells| planes::write(cells, body))?;
    Ok(pictures
        .iter()
        .try_for_each(|Picture { pixels, .. }| body.write_all(&pixels.as_raw()[..pixel_bytes(pixels)]))?)
}

pub(super) fn read(mut body: impl Read) -> Result<Map, FileProblem> {
    let Summary { size, east, south, lift, starts, route, tile_layers, has_cells, image_sizes, placed, amounts } =
        Summary::read(&mut body)?;
    let (basis, landmarks) = (Basis::new(east, south, lift)?, Landmarks { starts, route, placed, amounts });
    limits::check_landmarks(&landmarks, size)?;

    let tiles = planes::read(size, &mut body)?;
    let heights = planes::read(size + 1, &mut body)?;
    let mut tile_layers = tile_layers.into_owned();
    for (layer, has_cells) in tile_layers.layers.iter_mut().zip(has_cells) {
        layer.cells = has_cells.then(|| planes::read(size, &mut body)).transpose()?;
    }
    for (picture, size) in tile_layers.pictures.iter_mut().zip(image_sizes) {
        picture.pixels = read_image(size, &mut body)?;
    }

    let mut map = Map::from_grids(tiles, heights)?;
    map.set_basis(basis);
    map.set_tile_layers(tile_layers)?;
    map.landmarks = landmarks;
    Ok(map)
}

/// An image's buffer may be longer than its pixels.
fn pixel_bytes(image: &RgbaImage) -> usize {
    image.width() as usize * image.height() as usize * 4
}

fn read_image(size: UVec2, body: &mut impl Read) -> io::Result<RgbaImage> {
    let mut image = RgbaImage::new(size.x, size.y);
    body.read_exact(&mut image).map(|()| image)
}
