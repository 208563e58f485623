//! `.field`: a `u16` width and height, then a `u16` material and an `f32` height for each tile. Little-endian.

use std::fmt;
use std::fs::File;
use std::io::{self, BufWriter, Read, Write};

use glam::IVec2;

use super::{FileProblem, check_length, read_bytes};
use crate::map::{Access, Basis, Grid, Landmarks, Map, Material, Object, Overlay, Rect, Tile, Water};

const HEADER_BYTES: u64 = 4;
const TILE_BYTES: u64 = 6;

/// Part of a map that a `.field` file cannot hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the names say it all")]
pub enum LeftOut {
    Water,
    Overlays,
    Objects,
    Access,
    FarEdgeHeights,
    TileLayers,
    Basis,
    Landmarks,
}

impl fmt::Display for LeftOut {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::Water => "water",
            Self::Overlays => "roads and dig sites",
            Self::Objects => "trees and other objects",
            Self::Access => "the placement mask",
            Self::FarEdgeHeights => "the heights of the right and bottom edges",
            Self::TileLayers => "tile layers",
            Self::Basis => "the projection",
            Self::Landmarks => "starts, route, buildings, units and amounts",
        })
    }
}

pub(super) fn read(mut file: impl Read, length: u64) -> Result<Map, FileProblem> {
    let width = u16::from_le_bytes(read_bytes(&mut file)?).into();
    let height = u16::from_le_bytes(read_bytes(&mut file)?).into();
    let size = Map::check_size(width, height)?;
    check_length(length, HEADER_BYTES + width * height * TILE_BYTES)?;

    let mut tiles = Grid::<Tile>::zeroed(size);
    let mut heights = Grid::zeroed(size + 1);
    for at in tiles.bounds().cells() {
        tiles[at].material = Material(u16::from_le_bytes(read_bytes(&mut file)?));
        heights[at] = f32::from_le_bytes(read_bytes(&mut file)?);
    }
    for (corner, repeated) in far_edges(tiles.bounds()) {
        heights[corner] = heights[repeated];
    }
    Ok(Map::from_grids(tiles, heights)?)
}

pub(super) fn write(map: &Map, file: &mut File) -> io::Result<()> {
    let mut file = BufWriter::new(file);
    for side in map.size().as_u16vec2().to_array() {
        file.write_all(&side.to_le_bytes())?;
    }
    for at in map.bounds().cells() {
        file.write_all(&map.tiles()[at].material.0.to_le_bytes())?;
        file.write_all(&map.heights()[at].to_le_bytes())?;
    }
    file.flush()
}

pub(super) fn left_out(map: &Map) -> Vec<LeftOut> {
    let any_tile = |has: fn(&Tile) -> bool| map.tiles().cells().iter().any(has);
    let heights = map.heights();
    [
        (LeftOut::Water, any_tile(|tile| tile.water != Water::NONE)),
        (LeftOut::Overlays, any_tile(|tile| tile.overlay != Overlay::None)),
        (LeftOut::Objects, any_tile(|tile| tile.object != Object::None)),
        (LeftOut::Access, any_tile(|tile| tile.access != Access::Open || tile.blocks_sight)),
        (LeftOut::FarEdgeHeights, far_edges(map.bounds()).any(|(edge, repeated)| heights[edge] != heights[repeated])),
        (LeftOut::TileLayers, *map.tile_layers() != Default::default()),
        (LeftOut::Basis, map.basis() != Basis::SQUARE),
        (LeftOut::Landmarks, map.landmarks != Landmarks::default()),
    ]
    .into_iter()
    .filter_map(|(part, present)| present.then_some(part))
    .collect()
}

/// Each corner that the file has no height for, with the corner whose height it repeats.
fn far_edges(tiles: Rect) -> impl Iterator<Item = (IVec2, IVec2)> {
    let corners = Rect::new(tiles.min, tiles.max + 1);
    corners.without(tiles).flat_map(Rect::cells).map(move |corner| (corner, corner.min(tiles.max - 1)))
}
