//! What one eye sees.
//!
//! The line to a tile `n` steps away takes `n` equal steps, each rounded to a tile. It runs from the eye to a point one
//! tile above that tile's ground, and is blocked if the top of any tile between them is higher than the line is there.

use std::array::from_fn;
use std::ops::Range;
use std::sync::LazyLock;

use glam::{IVec2, ivec2};

use super::{Elevation, Relief};
use crate::map::Rect;

/// The furthest that an eye sees, in tiles.
pub const MAX_RANGE: u8 = 31;
/// A row of a viewshed is one `u64`, with the eye's own column at this bit.
pub(super) const MIDDLE: i32 = MAX_RANGE as i32;
const STRIDE: usize = 64;
const WINDOW: usize = STRIDE * STRIDE;
/// What is looked at is a unit's head, not its feet.
const TARGET_HEIGHT: i32 = Elevation::tiles(1).0 as i32;

/// Where something looks from. It looks all round.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Eye {
    /// Where it stands. Off the map, it sees nothing.
    pub tile: IVec2,
    /// It sees tiles whose middles are less than this and a half from its own, up to [`MAX_RANGE`].
    pub range: u8,
    /// How far above the ground it is.
    pub height: Elevation,
}

impl Eye {
    pub(super) fn reach(self) -> i32 {
        self.range.min(MAX_RANGE).into()
    }

    pub(super) fn area(self) -> Rect {
        Rect::cell(self.tile).pad(self.reach())
    }
}

/// The tiles that an eye sees, as a row of bits for each row of its area.
#[derive(Clone, Debug, Default)]
pub(super) struct Viewshed {
    pub center: IVec2,
    pub rows: Vec<u64>,
}

impl Viewshed {
    pub fn top(&self) -> i32 {
        self.center.y - self.rows.len() as i32 / 2
    }

    /// Row `y` of the map, shifted so that column `x` is at [`MIDDLE`].
    pub fn row_about(&self, x: i32, y: i32) -> u64 {
        let row = self.rows.get((y - self.top()) as usize).copied().unwrap_or(0);
        match self.center.x - x {
            shift @ 0.. => row.unbounded_shl(shift as u32),
            shift => row.unbounded_shr(shift.unsigned_abs()),
        }
    }
}

struct Line {
    distance_squared: i32,
    target: u16,
    between: Range<usize>,
}

/// Every line, shortest first, as places in a window of `STRIDE` by `STRIDE` tiles round the eye.
struct Lines {
    lines: Vec<Line>,
    steps: Vec<u16>,
}

static LINES: LazyLock<Lines> = LazyLock::new(|| {
    let mut offsets = Vec::from_iter(Rect::cell(IVec2::ZERO).pad(MIDDLE).cells());
    offsets.sort_by_key(|offset| offset.length_squared());
    let (mut lines, mut steps) = (Vec::new(), Vec::new());
    for offset in offsets {
        let (length, first) = (offset.abs().max_element(), steps.len());
        steps.extend(
            (1..length).map(|step| place((offset * step * 2 + offset.signum() * length) / (2 * length)) as u16),
        );
        lines.push(Line {
            distance_squared: offset.length_squared(),
            target: place(offset) as u16,
            between: first..steps.len(),
        });
    }
    Lines { lines, steps }
});

/// Row `down` of the tiles within `reach` and a half.
pub(super) fn disc_row(reach: i32, down: i32) -> u64 {
    const SIDE: usize = MAX_RANGE as usize + 1;
    static ROWS: LazyLock<[[u64; SIDE]; SIDE]> = LazyLock::new(|| {
        let half = |reach: usize, down: usize| (reach * (reach + 1)).saturating_sub(down * down).isqrt();
        from_fn(|reach| {
            from_fn(|down| u64::MAX >> (63 - 2 * half(reach, down)) << (MIDDLE as usize - half(reach, down)))
        })
    });
    ROWS[reach as usize][down.unsigned_abs() as usize]
}

fn place(offset: IVec2) -> usize {
    (offset.y + MIDDLE) as usize * STRIDE + (offset.x + MIDDLE) as usize
}

/// The heights round an eye, measured from it.
#[derive(Clone)]
pub(super) struct Surveyor {
    tops: Box<[i32; WINDOW]>,
    targets: Box<[i32; WINDOW]>,
}

impl Surveyor {
    pub fn new() -> Self {
        Self { tops: Box::new([0; WINDOW]), targets: Box::new([0; WINDOW]) }
    }

    /// Fills the empty rows of `seen`, for an eye that is on the map.
    pub fn survey(&mut self, relief: &Relief, eye: Eye, seen: &mut Viewshed) {
        let own = relief.columns[eye.tile];
        let (reach, area) = (eye.reach(), eye.area().intersect(relief.columns.bounds()));
        let (level, farthest) = (i32::from(own.ground) + i32::from(eye.height.0), reach * (reach + 1));
        seen.rows.resize(2 * reach as usize + 1, 0);

        let (mut highest_top, width) = (i32::MIN, area.size().x as usize);
        for y in area.min.y..area.max.y {
            let (first, down) = (place(ivec2(area.min.x, y) - eye.tile), y - eye.tile.y);
            let columns = &relief.columns.row(y)[area.min.x as usize..][..width];
            for ((column, top), target) in columns.iter().zip(&mut self.tops[first..]).zip(&mut self.targets[first..]) {
                (*top, *target) = (i32::from(column.top) - level, i32::from(column.ground) + TARGET_HEIGHT - level);
                highest_top = highest_top.max(*top);
            }
            let on_map = u64::MAX >> (64 - width) << (first % STRIDE);
            seen.rows[(down + reach) as usize] = disc_row(reach, down) & on_map;
        }

        // What is left in the window from beyond the map's edge can only hide tiles that are not in the rows anyway.
        let Lines { lines, steps } = &*LINES;
        for line in lines.iter().take_while(|line| line.distance_squared <= farthest) {
            let target = usize::from(line.target) % WINDOW;
            let rise = self.targets[target];
            if highest_top <= rise.min(0) {
                continue;
            }
            let (between, mut line_height, mut is_hidden) = (&steps[line.between.clone()], 0, false);
            for &step in between {
                line_height += rise;
                is_hidden |= self.tops[usize::from(step) % WINDOW] * (between.len() as i32 + 1) > line_height;
            }
            seen.rows[target / STRIDE + reach as usize - MIDDLE as usize] &=
                !(u64::from(is_hidden) << (target % STRIDE));
        }
    }
}
