//! Cuts each sprite down to what nearer ones leave of it. In a crowd, most pixels would otherwise be painted many times.
//!
//! Going from near to far, a bit for each pixel records where something opaque already stands. The picture is
//! unchanged, since only pixels that are clear or would be wholly painted over are dropped.

use std::ops::Range;

use glam::{IVec2, U16Vec2, UVec2, ivec2};

use super::stamps::Stamp;
use crate::map::Rect;
use crate::passes::atlas::Row;

/// Larger sprites are cut into pieces, so that a row fits in one word and a tree's empty corners are left out.
const LARGEST_PIECE: IVec2 = ivec2(56, 40);

/// A smaller picture is drawn sooner than it is cut.
pub fn is_worth_cutting(size: U16Vec2) -> bool {
    size.min_element() > 12
}

#[derive(Default)]
pub struct Coverage {
    /// Rows of bits, each with a word to spare.
    bits: Vec<u8>,
    row_bytes: usize,
    size: IVec2,
}

impl Coverage {
    pub fn clear(&mut self, size: UVec2) {
        self.size = size.as_ivec2();
        self.row_bytes = size.x as usize / 8 + 8;
        self.bits.clear();
        self.bits.resize(self.row_bytes * size.y as usize, 0);
    }

    /// Adds the parts of `stamp` that still show to `parts`, given its picture's `rows`. Stamps must come near to far.
    #[inline]
    pub fn cut(&mut self, stamp: Stamp, rows: &[Row], parts: &mut Vec<Stamp>) {
        if !is_worth_cutting(stamp.size) {
            return parts.push(stamp);
        }
        let (corner, size) = (stamp.corner_px.as_ivec2(), stamp.size.as_ivec2());
        let on_screen = Rect::new(IVec2::ZERO, size).intersect(Rect::new(-corner, self.size - corner));
        let mut add = |texels: Rect| {
            let left = self.cover(corner, texels, rows, stamp.tint[3] == 255);
            parts.extend((!left.is_empty()).then(|| stamp.cropped(left)));
        };
        if size.cmple(LARGEST_PIECE).all() {
            return add(on_screen);
        }
        let extent = on_screen.max - on_screen.min;
        let counts = (extent + LARGEST_PIECE - 1) / LARGEST_PIECE;
        let edge = |piece: IVec2| on_screen.min + extent * piece / counts;
        Rect::new(IVec2::ZERO, counts).cells().for_each(|piece| add(Rect::new(edge(piece), edge(piece + 1))));
    }

    /// Marks what some texels of a sprite hide, and returns those of them that were not hidden already.
    #[inline]
    fn cover(&mut self, corner: IVec2, texels: Rect, rows: &[Row], opaque: bool) -> Rect {
        let first_px = (corner.x + texels.min.x) as usize;
        let (byte, bit) = (first_px / 8, first_px % 8);
        let (left, right) = (texels.min.x as u16, texels.max.x as u16);
        let below = |texel: u16| 1_u64 << (texel.max(left).min(right) - left);
        let span = |texels: &Range<u16>| below(texels.end) - below(texels.start);
        let hides = if opaque { u64::MAX } else { 0 };
        let (mut columns, mut top, mut bottom) = (0, i32::MAX, 0);
        for y in texels.min.y..texels.max.y {
            let row = &rows[y as usize];
            let start = (corner.y + y) as usize * self.row_bytes + byte;
            let bytes = self.bits[start..].first_chunk_mut().expect("rows are padded");
            let covered = u64::from_le_bytes(*bytes);
            let open = span(&row.visible) & !(covered >> bit);
            *bytes = (covered | (span(&row.solid) & hides) << bit).to_le_bytes();
            columns |= open;
            (top, bottom) = if open == 0 { (top, bottom) } else { (top.min(y), y + 1) };
        }
        if columns == 0 {
            return Rect::EMPTY;
        }
        let (first, end) = (columns.trailing_zeros() as i32, columns.bit_width() as i32);
        Rect::new(ivec2(texels.min.x + first, top), ivec2(texels.min.x + end, bottom))
    }
}
