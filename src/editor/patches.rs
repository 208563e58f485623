//! Remembers a grid block by block as a stroke touches it, and then keeps only the cells that changed.

use glam::{IVec2, U8Vec2};
use rustc_hash::FxHashMap;

use crate::map::{Grid, Rect};

const BLOCK_SIDE: i32 = 32;

/// The blocks that a stroke has touched, as they were before it.
pub struct Originals<T>(FxHashMap<IVec2, Vec<T>>);

/// Some cells of one block, row by row, with the values that they had or will have.
pub struct Patch<T> {
    pub bounds: Rect,
    cells: Vec<(U8Vec2, T)>,
}

impl<T> Default for Originals<T> {
    fn default() -> Self {
        Self(FxHashMap::default())
    }
}

impl<T: Copy + PartialEq> Originals<T> {
    pub fn remember(&mut self, grid: &Grid<T>, area: Rect) {
        let area = area.intersect(grid.bounds());
        for block in area.coarsen(BLOCK_SIDE).cells().filter(|_| !area.is_empty()) {
            self.0.entry(block).or_insert_with(|| cells_of(block, grid).cells().map(|at| grid[at]).collect());
        }
    }

    pub fn into_patches(self, now: &Grid<T>) -> Vec<Patch<T>> {
        let patches = self.0.into_iter().filter_map(|(block, before)| {
            let changed =
                || cells_of(block, now).cells().zip(before.iter().copied()).filter(|&(at, value)| now[at] != value);
            let bounds = changed().map(|(at, _)| Rect::cell(at)).reduce(Rect::union)?;
            let mut cells = Vec::from_iter(changed().map(|(at, value)| ((at - bounds.min).as_u8vec2(), value)));
            cells.shrink_to_fit();
            Some(Patch { bounds, cells })
        });
        let mut patches = Vec::from_iter(patches);
        patches.sort_unstable_by_key(|patch| (patch.bounds.min.y, patch.bounds.min.x));
        patches
    }
}

impl<T: Copy> Patch<T> {
    /// To be called for each cell of `bounds`, row by row. It trades the patch's values for the grid's.
    pub fn swapper(&mut self) -> impl FnMut(IVec2, T) -> T {
        let (min, mut cells) = (self.bounds.min, self.cells.iter_mut().peekable());
        move |at, now| {
            cells
                .next_if(|(within, _)| min + within.as_ivec2() == at)
                .map_or(now, |(_, kept)| std::mem::replace(kept, now))
        }
    }

    pub fn bytes(&self) -> usize {
        size_of::<Self>() + size_of_val(&self.cells[..])
    }
}

fn cells_of<T: Copy>(block: IVec2, grid: &Grid<T>) -> Rect {
    Rect::new(block * BLOCK_SIDE, (block + 1) * BLOCK_SIDE).intersect(grid.bounds())
}
