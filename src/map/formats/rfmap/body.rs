//! What a `.rfmap` holds once unpacked: a summary, then the grids and images that it announces.

use std::io::{self, Read, Take, Write};

use glam::{IVec2, UVec2, Vec2};
use image::RgbaImage;
use serde::{Deserialize, Serialize};

use super::planes::{self, Stored};
use crate::map::formats::{FileProblem, read_bytes};
use crate::map::{Basis, Landmarks, MAX_LAYERS, Map, MapError, Tile, TileImage, TileLayers};

/// Stored with postcard, which has no field names: any change here needs a new version.
#[derive(Serialize, Deserialize)]
struct Summary {
    size: UVec2,
    east: Vec2,
    south: Vec2,
    lift: f32,
    starts: Vec<IVec2>,
    route: Vec<IVec2>,
    layer_count: usize,
    image_sizes: Vec<UVec2>,
}

impl Summary {
    fn of(map: &Map) -> Self {
        Self {
            size: map.size(),
            east: map.basis().east(),
            south: map.basis().south(),
            lift: map.basis().lift(),
            starts: map.landmarks.starts.clone(),
            route: map.landmarks.route.clone(),
            layer_count: map.tile_layers().layers.len(),
            image_sizes: map.tile_layers().images.iter().map(|image| image.dimensions().into()).collect(),
        }
    }

    /// Checks every size against the limits and against the `bytes_left`, before any of them is allocated.
    fn check(&self, bytes_left: u64) -> Result<(), FileProblem> {
        let size = Map::check_size(self.size.x.into(), self.size.y.into())?;
        if self.layer_count > MAX_LAYERS {
            return Err(MapError::LayerCount(self.layer_count).into());
        }
        let layer_bytes = TileImage::grid_bytes(size) * self.layer_count as u64;
        let grid_bytes = Tile::grid_bytes(size) + f32::grid_bytes(size + 1) + layer_bytes;
        let image_bytes = self.image_sizes.iter().map(|size| u128::from(size.x) * u128::from(size.y) * 4);
        if u128::from(grid_bytes) + image_bytes.sum::<u128>() != bytes_left.into() {
            return Err(FileProblem::damaged("its contents are not the size that it states"));
        }
        Ok(())
    }
}

pub(super) fn write(map: &Map, body: &mut impl Write) -> io::Result<()> {
    let summary = postcard::to_stdvec(&Summary::of(map)).map_err(io::Error::other)?;
    body.write_all(&u32::try_from(summary.len()).map_err(io::Error::other)?.to_le_bytes())?;
    body.write_all(&summary)?;
    planes::write(map.tiles(), body)?;
    planes::write(map.heights(), body)?;
    map.tile_layers().layers.iter().try_for_each(|layer| planes::write(layer, body))?;
    map.tile_layers().images.iter().try_for_each(|image| body.write_all(&image.as_raw()[..pixel_bytes(image)]))
}

pub(super) fn read(mut body: Take<impl Read>) -> Result<Map, FileProblem> {
    let summary_bytes = u32::from_le_bytes(read_bytes(&mut body)?);
    let mut summary = Vec::new();
    body.by_ref().take(summary_bytes.into()).read_to_end(&mut summary)?;
    let summary: Summary = postcard::from_bytes(&summary).map_err(FileProblem::damaged)?;
    summary.check(body.limit())?;
    let basis = Basis::new(summary.east, summary.south, summary.lift)?;

    let tiles = planes::read(summary.size, &mut body)?;
    let heights = planes::read(summary.size + 1, &mut body)?;
    let layers = (0..summary.layer_count).map(|_| planes::read(summary.size, &mut body)).collect::<Result<_, _>>()?;
    let images = summary.image_sizes.iter().map(|&size| read_image(size, &mut body)).collect::<Result<_, _>>()?;

    let mut map = Map::from_grids(tiles, heights)?;
    map.set_basis(basis);
    map.set_tile_layers(TileLayers { images, layers })?;
    map.landmarks = Landmarks { starts: summary.starts, route: summary.route };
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
