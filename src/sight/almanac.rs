//! Viewsheds that have been worked out before. An army crosses the same tiles again and again.

use glam::UVec2;

use super::viewshed::{Surveyor, Viewshed, disc_row};
use super::{Elevation, Eye, Relief};
use crate::map::{Grid, Rect};

/// 32 MB, or about 200,000 viewsheds. When it is full, it starts afresh.
const MOST_ROWS: usize = 1 << 22;

#[derive(Clone)]
pub(super) struct Almanac {
    entries: Grid<Entry>,
    rows: Vec<u64>,
    longest_reach: i32,
    surveyor: Surveyor,
}

#[derive(Clone, Copy, bytemuck::Zeroable)]
struct Entry {
    first_row: u32,
    /// Zero where there is none.
    row_count: u16,
    height: Elevation,
}

impl Almanac {
    pub fn new(size: UVec2) -> Self {
        Self { entries: Grid::zeroed(size), rows: Vec::new(), longest_reach: 0, surveyor: Surveyor::new() }
    }

    pub fn look_up(&mut self, relief: &Relief, eye: Eye, seen: &mut Viewshed) {
        seen.rows.clear();
        let Some(entry) = self.entries.get(eye.tile) else { return };
        seen.center = eye.tile;
        let (reach, row_count) = (eye.reach(), 2 * eye.reach() as usize + 1);
        // A line of sight does not depend on the range, so a wider viewshed holds every narrower one.
        if let Some(spare) = usize::from(entry.row_count).checked_sub(row_count).filter(|_| entry.height == eye.height)
        {
            let rows = &self.rows[entry.first_row as usize + spare / 2..];
            return seen.rows.extend((-reach..=reach).zip(rows).map(|(down, row)| row & disc_row(reach, down)));
        }
        self.surveyor.survey(relief, eye, seen);
        if self.rows.len() + row_count > MOST_ROWS {
            self.entries = Grid::zeroed(self.entries.size());
            self.rows.clear();
        }
        self.entries[eye.tile] =
            Entry { first_row: self.rows.len() as u32, row_count: row_count as u16, height: eye.height };
        self.rows.extend(&seen.rows);
        self.longest_reach = self.longest_reach.max(reach);
    }

    /// Forgets every viewshed that some tiles are part of.
    pub fn forget(&mut self, changed: Rect) {
        for tile in changed.pad(self.longest_reach).intersect(self.entries.bounds()).cells() {
            self.entries[tile].row_count = 0;
        }
    }
}
