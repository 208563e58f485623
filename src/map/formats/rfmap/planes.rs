//! Grids as bytes. Within each run of cells, all first bytes come first, then all second bytes, and so on: like
//! bytes then lie together, and pack much smaller.

use std::io::{self, Read, Write};

use bytemuck::{Zeroable, checked};
use glam::UVec2;

use crate::map::formats::FileProblem;
use crate::map::{Grid, Material, Tile, TileImage, Water};

const RUN_CELLS: usize = 1 << 16;

/// A cell that is stored in `N` bytes.
pub(super) trait Stored<const N: usize>: Copy + Zeroable {
    fn to_bytes(self) -> [u8; N];
    fn from_bytes(bytes: [u8; N]) -> Option<Self>;

    /// The bytes that a grid of `size` takes.
    fn grid_bytes(size: UVec2) -> u64 {
        size.as_u64vec2().element_product() * N as u64
    }
}

pub(super) fn write<const N: usize, T: Stored<N>>(grid: &Grid<T>, to: &mut impl Write) -> io::Result<()> {
    let mut planes = Vec::new();
    for run in grid.cells().chunks(RUN_CELLS) {
        planes.resize(run.len() * N, 0);
        for (index, cell) in run.iter().enumerate() {
            for (plane, byte) in cell.to_bytes().into_iter().enumerate() {
                planes[plane * run.len() + index] = byte;
            }
        }
        to.write_all(&planes)?;
    }
    Ok(())
}

pub(super) fn read<const N: usize, T: Stored<N>>(size: UVec2, from: &mut impl Read) -> Result<Grid<T>, FileProblem> {
    let mut grid = Grid::zeroed(size);
    let mut planes = Vec::new();
    for run in grid.cells_mut().chunks_mut(RUN_CELLS) {
        let cells = run.len();
        planes.resize(cells * N, 0);
        from.read_exact(&mut planes)?;
        for (index, cell) in run.iter_mut().enumerate() {
            let bytes = std::array::from_fn(|plane| planes[plane * cells + index]);
            // The grid is zero already, and pages that are never written take no memory.
            if bytes != [0; N] {
                *cell = T::from_bytes(bytes).ok_or_else(|| FileProblem::damaged("a tile holds an unknown number"))?;
            }
        }
    }
    Ok(grid)
}

impl Stored<8> for Tile {
    fn to_bytes(self) -> [u8; 8] {
        let ([material_low, material_high], [water_low, water_high]) =
            (self.material.0.to_le_bytes(), self.water.0.to_le_bytes());
        let (overlay, object, access) = (self.overlay as u8, self.object as u8, self.access as u8);
        [material_low, material_high, water_low, water_high, overlay, object, access, self.blocks_sight.into()]
    }

    fn from_bytes(bytes: [u8; 8]) -> Option<Self> {
        let [material_low, material_high, water_low, water_high, overlay, object, access, blocks_sight] = bytes;
        let water = Water(u16::from_le_bytes([water_low, water_high]));
        Some(Self {
            material: Material(u16::from_le_bytes([material_low, material_high])),
            water: water.level().is_none_or(|level| level.abs() <= crate::map::MAX_HEIGHT).then_some(water)?,
            overlay: checked::try_cast(overlay).ok()?,
            object: checked::try_cast(object).ok()?,
            access: checked::try_cast(access).ok()?,
            blocks_sight: checked::try_cast(blocks_sight).ok()?,
        })
    }
}

impl Stored<4> for f32 {
    fn to_bytes(self) -> [u8; 4] {
        self.to_le_bytes()
    }

    fn from_bytes(bytes: [u8; 4]) -> Option<Self> {
        Some(Self::from_le_bytes(bytes))
    }
}

impl Stored<2> for TileImage {
    fn to_bytes(self) -> [u8; 2] {
        bytemuck::cast::<_, u16>(self).to_le_bytes()
    }

    fn from_bytes(bytes: [u8; 2]) -> Option<Self> {
        Some(bytemuck::cast(u16::from_le_bytes(bytes)))
    }
}
