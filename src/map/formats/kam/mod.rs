//! KaM Remake `.map`: the original game's layout, and the Remake's three. Little-endian, row by row.

mod classes;
mod landscape;

use std::collections::BTreeSet;
use std::io::{Read, Seek};

use bytemuck::Zeroable;
use glam::UVec2;

use self::classes::Class;
use super::{FileProblem, Format, Opened, read_bytes};
use crate::map::{Grid, Map, Overlay, Rect};

const ORIGINAL_CELL_BYTES: usize = 23;
const LEAST_CELL_BYTES: u64 = 8;
/// The last revisions without a blend level or terrain kinds in layers, and without overlays.
const LAST_WITHOUT_BLENDING: u32 = 10745;
const LAST_WITHOUT_OVERLAYS: u32 = 10968;
const LAST_KNOWN: u32 = 16063;

#[derive(Clone, Copy, Zeroable)]
struct Cell {
    tile: u16,
    /// What the tile is at most of its corners, once its layers are on it.
    class: Class,
    /// Of the top-left corner.
    height: u8,
    object: u16,
    overlay: Overlay,
}

/// A Remake map begins with zero and an `r`, and an original one with two small numbers.
pub(super) fn has_header(start: &[u8]) -> bool {
    match start {
        [0, 0, 0, 0, _, 0, b'r', 0, ..] => true,
        [_, _, 0, 0, _, _, 0, 0, ..] => start[..2] != [0, 0],
        _ => false,
    }
}

pub(super) fn read(mut file: impl Read + Seek, length: u64) -> Result<Opened, FileProblem> {
    let (revision, cell_bytes, width) = match read_number(&mut file)? {
        0 => (Some(read_revision(&mut file)?), read_number(&mut file)?, read_number(&mut file)?),
        width => (None, 0, width),
    };
    let corners = UVec2::new(width, read_number(&mut file)?);
    // The last row and column give only heights.
    Map::check_size(corners.x.saturating_sub(1).into(), corners.y.saturating_sub(1).into())?;

    if length < corners.as_u64vec2().element_product() * LEAST_CELL_BYTES {
        return Err(FileProblem::CutOff);
    }
    let (mut cells, first_cell) = (Grid::zeroed(corners), file.stream_position()?);
    for cell in cells.cells_mut() {
        *cell = match revision {
            Some(revision) => read_remake_cell(&mut file, revision)?,
            None => read_original_cell(&mut file)?,
        };
    }
    // Cells of another layout would often read without complaint, as the wrong land.
    if let Some(revision) = revision.filter(|&revision| revision > LAST_KNOWN)
        && file.stream_position()? - first_cell != u64::from(cell_bytes)
    {
        return Err(FileProblem::KamRevision(revision));
    }
    let mut caveats = BTreeSet::new();
    caveats.extend(Rect::of_size(corners - 1).cells().filter_map(|at| cells[at].class.caveat()));
    Ok(Opened::new(landscape::build(&cells)?, Format::Kam, caveats.into_iter().collect()))
}

fn read_number(file: &mut impl Read) -> std::io::Result<u32> {
    read_bytes(file).map(u32::from_le_bytes)
}

fn read_revision(file: &mut impl Read) -> Result<u32, FileProblem> {
    let letters = (0..u16::from_le_bytes(read_bytes(file)?)).map(|_| read_bytes(file).map(u16::from_le_bytes));
    let text = String::from_utf16_lossy(&letters.collect::<Result<Vec<_>, _>>()?);
    let digits = text.trim_start_matches('r').split(|letter: char| !letter.is_ascii_digit()).next();
    digits.and_then(|digits| digits.parse().ok()).ok_or(FileProblem::WrongHeader("a KaM Remake map"))
}

fn read_original_cell(file: &mut impl Read) -> Result<Cell, FileProblem> {
    let [tile, _, height, _, _, object, ..] = read_bytes::<ORIGINAL_CELL_BYTES>(file)?;
    Ok(Cell {
        tile: tile.into(),
        class: Class::of_tile(tile.into()),
        height,
        object: object.into(),
        overlay: Overlay::None,
    })
}

fn read_remake_cell(file: &mut impl Read, revision: u32) -> Result<Cell, FileProblem> {
    let [tile_low, tile_high, _rotation, height, object_low, object_high, _hand_placed] = read_bytes(file)?;
    let (tile, object) = (u16::from_le_bytes([tile_low, tile_high]), u16::from_le_bytes([object_low, object_high]));
    let overlay = match if revision > LAST_WITHOUT_OVERLAYS { read_bytes(file)? } else { [0] } {
        [1..=4] => Overlay::DigSite,
        [5] => Overlay::Road,
        _ => Overlay::None,
    };
    let mut classes = [Class::of_tile(tile); 4];
    let [layer_count @ 0..=3] = read_bytes(file)? else {
        return Err(FileProblem::damaged("a tile has more than three layers"));
    };
    let [owners] = if layer_count > 0 { read_bytes(file)? } else { [0] };
    if layer_count > 0 && revision > LAST_WITHOUT_BLENDING {
        let [_blend] = read_bytes(file)?;
    }
    for class in &mut classes[1..=layer_count.into()] {
        let [_, kind, _rotation] = read_bytes(file)?;
        if revision > LAST_WITHOUT_BLENDING {
            *class = Class::of_kind(kind >> 2).unwrap_or(*class);
        }
    }
    let corners = [3, 2, 1, 0].map(|corner| classes[usize::from(owners >> (2 * corner) & 3)]);
    let class = corners.into_iter().max_by_key(|&class| corners.iter().filter(|&&other| other == class).count());
    Ok(Cell { tile, class: class.unwrap_or(classes[0]), height, object, overlay })
}
