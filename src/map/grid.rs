//! A value for each cell of a rectangle.

use std::ops::{Index, IndexMut};
use std::sync::Mutex;
use std::thread;

use bytemuck::Zeroable;
use glam::{IVec2, UVec2, ivec2};

use super::Rect;

const CELLS_WORTH_A_THREAD: usize = 1 << 15;

/// Cells stored row by row. Indexing outside the grid panics, as it does on a slice.
#[derive(Clone, Debug, PartialEq)]
pub struct Grid<T> {
    size: UVec2,
    cells: Vec<T>,
}

impl<T: Copy> Grid<T> {
    /// All zero. Pages that are never written take no memory, so an unused layer of a large map is free.
    pub fn zeroed(size: UVec2) -> Self
    where
        T: Zeroable,
    {
        Self { size, cells: bytemuck::zeroed_vec(size.x as usize * size.y as usize) }
    }

    /// Calls `cell` for each position, row by row.
    pub fn from_fn(size: UVec2, mut cell: impl FnMut(IVec2) -> T) -> Self {
        let mut cells = Vec::with_capacity(size.x as usize * size.y as usize);
        for y in 0..size.y as i32 {
            cells.extend((0..size.x as i32).map(|x| cell(ivec2(x, y))));
        }
        Self { size, cells }
    }

    /// The same for cells that are slow to work out. The rows of a large grid are shared among the cores.
    pub(crate) fn from_fn_in_parallel(size: UVec2, cell: impl Fn(IVec2) -> T + Sync) -> Self
    where
        T: Zeroable + Send,
    {
        let mut grid = Self::zeroed(size);
        grid.edit_in_parallel(|at, _| cell(at));
        grid
    }

    /// Sets each cell to `cell(position, old)`, in the same way.
    pub(crate) fn edit_in_parallel(&mut self, cell: impl Fn(IVec2, T) -> T + Sync)
    where
        T: Send,
    {
        let wanted = self.cells.len() / CELLS_WORTH_A_THREAD;
        let threads = if wanted < 2 { 1 } else { thread::available_parallelism().map_or(1, usize::from).min(wanted) };
        let rows = Mutex::new((0..).zip(self.cells.chunks_mut(self.size.x.max(1) as usize)));
        let next_row = || rows.lock().ok()?.next();
        let work = || {
            while let Some((y, row)) = next_row() {
                (0..).zip(row).for_each(|(x, place)| *place = cell(ivec2(x, y), *place));
            }
        };
        thread::scope(|scope| {
            // If one cannot be started, the others do its share.
            (1..threads).for_each(|_| drop(thread::Builder::new().spawn_scoped(scope, work)));
            work();
        });
    }

    /// Width and height.
    pub fn size(&self) -> UVec2 {
        self.size
    }

    /// All positions.
    pub fn bounds(&self) -> Rect {
        Rect::of_size(self.size)
    }

    /// The cell at `at`, if that is inside.
    pub fn get(&self, at: IVec2) -> Option<T> {
        self.bounds().contains(at).then(|| self[at])
    }

    /// The cell at `at`, with the edges repeated for ever. It panics if there are no cells.
    pub fn clamped(&self, at: IVec2) -> T {
        self[at.min(self.size.as_ivec2() - 1).max(IVec2::ZERO)]
    }

    /// One row. It panics outside the grid.
    pub fn row(&self, y: i32) -> &[T] {
        &self.cells[y as usize * self.size.x as usize..][..self.size.x as usize]
    }

    /// Every cell, row by row.
    pub fn cells(&self) -> &[T] {
        &self.cells
    }

    /// Every cell, row by row.
    pub fn cells_mut(&mut self) -> &mut [T] {
        &mut self.cells
    }
}

impl<T> Grid<T> {
    fn offset(&self, at: IVec2) -> usize {
        assert!((at.x as u32) < self.size.x, "column {} is outside the grid", at.x);
        at.y as usize * self.size.x as usize + at.x as usize
    }
}

impl<T> Index<IVec2> for Grid<T> {
    type Output = T;

    fn index(&self, at: IVec2) -> &T {
        &self.cells[self.offset(at)]
    }
}

impl<T> IndexMut<IVec2> for Grid<T> {
    fn index_mut(&mut self, at: IVec2) -> &mut T {
        let offset = self.offset(at);
        &mut self.cells[offset]
    }
}

#[cfg(test)]
mod tests {
    use glam::uvec2;

    use super::*;

    #[test]
    fn threads_fill_a_grid_as_one_does() {
        for size in [uvec2(0, 3), uvec2(3, 0), uvec2(5, 7), uvec2(301, 499)] {
            assert_eq!(Grid::from_fn_in_parallel(size, |at| at + 1), Grid::from_fn(size, |at| at + 1));
        }
    }
}
