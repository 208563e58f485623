//! A value for each cell of a rectangle.

use std::ops::{Index, IndexMut};

use bytemuck::Zeroable;
use glam::{IVec2, UVec2};

use super::Rect;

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
    pub fn from_fn(size: UVec2, cell: impl FnMut(IVec2) -> T) -> Self {
        let mut cells = Vec::with_capacity(size.x as usize * size.y as usize);
        cells.extend(Rect::of_size(size).cells().map(cell));
        Self { size, cells }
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

    /// The cell at `at`, with the edges repeated for ever.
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
