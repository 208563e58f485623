//! What a `.rfmap` holds once unpacked: a summary, then the grids and images that it announces.

use std::borrow::Cow;
use std::io::{self, Read, Take, Write};

use glam::{IVec2, UVec2, Vec2};
use image::RgbaImage;
use serde::{Deserialize, Serialize};

use super::planes::{self, Stored};
use crate::map::formats::{FileProblem, read_bytes};
use crate::map::{Basis, Landmarks, Map, Picture, Tile, TileImage, TileLayers};

/// Stored with postcard, which has no field names: any change here needs a new version.
#[derive(Serialize, Deserialize)]
struct Summary<'a> {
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
}

impl<'a> Summary<'a> {
    fn of(map: &'a Map) -> Self {
        Self {
            size: map.size(),
            east: map.basis().east(),
            south: map.basis().south(),
            lift: map.basis().lift(),
            starts: map.landmarks.starts.clone(),
            route: map.landmarks.route.clone(),
            tile_layers: Cow::Borrowed(map.tile_layers()),
            has_cells: map.tile_layers().layers.iter().map(|layer| layer.cells.is_some()).collect(),
            image_sizes: map.tile_layers().pictures.iter().map(Picture::size).collect(),
        }
    }

    /// Checks every size against the limits and against the `bytes_left`, before any of them is allocated.
    fn check(&self, bytes_left: u64) -> Result<(), FileProblem> {
        let size = Map::check_size(self.size.x.into(), self.size.y.into())?;
        let counts = (self.tile_layers.layers.len(), self.tile_layers.pictures.len());
        let layer_bytes = TileImage::grid_bytes(size) * self.has_cells.iter().filter(|&&has| has).count() as u64;
        let grid_bytes = Tile::grid_bytes(size) + f32::grid_bytes(size + 1) + layer_bytes;
        let image_bytes = self.image_sizes.iter().map(|size| u128::from(size.x) * u128::from(size.y) * 4);
        if u128::from(grid_bytes) + image_bytes.sum::<u128>() != bytes_left.into()
            || counts != (self.has_cells.len(), self.image_sizes.len())
        {
            return Err(FileProblem::damaged("its contents are not the size that it states"));
        }
        Ok(())
    }
}

pub(super) fn write(map: &Map, body: &mut impl Write) -> io::Result<()> {
    let summary = postcard::to_stdvec(&(Summary::of(map), &map.landmarks.placed, &map.landmarks.amounts))
        .map_err(io::Error::other)?;
    body.write_all(&u32::try_from(summary.len()).map_err(io::Error::other)?.to_le_bytes())?;
    body.write_all(&summary)?;
    planes::write(map.tiles(), body)?;
    planes::write(map.heights(), body)?;
    let TileLayers { layers, pictures, .. } = map.tile_layers();
    layers.iter().flat_map(|layer| &layer.cells).try_for_each(|cells| planes::write(cells, body))?;
    pictures.iter().try_for_each(|Picture { pixels, .. }| body.write_all(&pixels.as_raw()[..pixel_bytes(pixels)]))
}

pub(super) fn read(mut body: Take<impl Read>, version: u32) -> Result<Map, FileProblem> {
    let summary_bytes = u32::from_le_bytes(read_bytes(&mut body)?);
    let mut summary = Vec::new();
    body.by_ref().take(summary_bytes.into()).read_to_end(&mut summary)?;
    let (summary, rest): (Summary, _) = postcard::take_from_bytes(&summary).map_err(FileProblem::damaged)?;
    let (placed, amounts) = match version {
        1 if rest.is_empty() => Default::default(),
        1 => return Err(FileProblem::damaged("its summary is too long")),
        _ => postcard::from_bytes(rest).map_err(FileProblem::damaged)?,
    };
    summary.check(body.limit())?;
    let basis = Basis::new(summary.east, summary.south, summary.lift)?;

    let tiles = planes::read(summary.size, &mut body)?;
    let heights = planes::read(summary.size + 1, &mut body)?;
    let mut tile_layers = summary.tile_layers.into_owned();
    for (layer, has_cells) in tile_layers.layers.iter_mut().zip(summary.has_cells) {
        layer.cells = has_cells.then(|| planes::read(summary.size, &mut body)).transpose()?;
    }
    for (picture, size) in tile_layers.pictures.iter_mut().zip(summary.image_sizes) {
        picture.pixels = read_image(size, &mut body)?;
    }

    let mut map = Map::from_grids(tiles, heights)?;
    map.set_basis(basis);
    map.set_tile_layers(tile_layers)?;
    map.landmarks = Landmarks { starts: summary.starts, route: summary.route, placed, amounts };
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
