//! A placement mask: a PNG that is black where nothing may be built.

use std::io::BufReader;
use std::path::Path;

use glam::UVec2;

use super::{FileError, FileProblem, heightmap};
use crate::input::{self, picture};
use crate::map::{Access, Map};

/// Forbids building on each tile that is dark in a picture of the map. It never allows what the map forbids.
///
/// The picture is the map's size, or a whole number of times that. What is transparent counts as white.
///
/// # Errors
/// If the file is missing, not a PNG, or of another size. The map is then unchanged.
pub fn apply_mask(map: &mut Map, path: impl AsRef<Path>) -> Result<(), FileError> {
    let path = path.as_ref();
    apply(map, path).map_err(|problem| FileError::Open { path: path.into(), problem })
}

fn apply(map: &mut Map, path: &Path) -> Result<(), FileProblem> {
    let mask = picture::decode(heightmap::png_decoder(BufReader::new(input::open(path)?))?)?.into_luma_alpha8();
    let found = UVec2::from(mask.dimensions());
    let scale = found.x / map.size().x;
    if found != map.size() * scale {
        return Err(FileProblem::MaskSize { found, map: map.size() });
    }
    map.edit_tiles(map.bounds(), |at, tile| {
        let middle = at.as_uvec2() * scale + scale / 2;
        let [grey, alpha] = mask.get_pixel(middle.x, middle.y).0;
        if grey < 128 && alpha >= 128 && tile.access == Access::Open {
            tile.access = Access::NoBuild;
        }
    });
    Ok(())
}
