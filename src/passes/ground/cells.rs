//! A fact about each cell of the ground in view, worked out once and kept while the cell stays in view.

use bytemuck::Zeroable;
use glam::{IVec2, UVec2};

use super::{Detail, Window};
use crate::map::{Edit, Grid, Journal, Rect};

pub struct CellCache<T> {
    window: Window<(Detail, UVec2)>,
    facts: Grid<T>,
}

impl<T: Copy + Zeroable> Default for CellCache<T> {
    fn default() -> Self {
        Self { window: Window::default(), facts: Grid::zeroed(UVec2::ONE) }
    }
}

impl<T: Copy + Zeroable> CellCache<T> {
    /// Yields each of `cells` with its fact. `fact` is given a cell's texels, and may look two texels past them.
    pub fn each(
        &mut self,
        journal: &Journal,
        detail: Detail,
        cells: Rect,
        fact: impl Fn(Rect) -> T,
    ) -> impl Iterator<Item = (IVec2, T)> {
        let size = cells.size().map(u32::next_power_of_two).max(self.facts.size());
        if size != self.facts.size() {
            self.facts = Grid::zeroed(size);
        }
        let mask = size.as_ivec2() - 1;
        let texels_per_cell = detail.cell_tiles / detail.texel_tiles;
        let reach = |edit: Edit| edit.tiles.pad(2 * detail.texel_tiles).coarsen(detail.cell_tiles);
        for cell in self.window.advance((detail, size), journal, cells, reach).iter().flat_map(|stale| stale.cells()) {
            self.facts[cell & mask] = fact(Rect::new(cell * texels_per_cell, (cell + 1) * texels_per_cell));
        }
        cells.cells().map(move |cell| (cell, self.facts[cell & mask]))
    }
}
