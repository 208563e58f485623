//! Cuts each sprite down to what nearer ones leave of it. In a crowd, most pixels would otherwise be painted many times.
//!
//! Going from near to far, a bit for each pixel records where something opaque already stands. The picture is
//! unchanged, since only pixels that are clear or would be wholly painted over are dropped.

use std::ops::Range;

use glam::{IVec2, UVec2, ivec2};

use super::quad::{Pictured, Quad};
use crate::map::Rect;
use crate::passes::atlas::Row;

/// Larger sprites are cut into pieces, so that a row fits in one word and a tree's empty corners are left out.
const LARGEST_PIECE: IVec2 = ivec2(56, 40);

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

    /// Adds the parts of `sprite` that still show to `pieces`. Sprites must come near to far.
    #[inline]
    pub fn cut(&mut self, sprite: &Pictured, rows: &[Row], pieces: &mut Vec<Quad>) {
        let quad = &sprite.quad;
        if !quad.is_exact() {
            return pieces.push(*quad);
        }
        let (corner, size) = (quad.corner_px.as_ivec2(), ivec2(quad.area[2].into(), quad.area[3].into()));
        let rows = &rows[sprite.first_row as usize..][..size.y as usize];
        let on_screen = Rect::new(IVec2::ZERO, size).intersect(Rect::new(-corner, self.size - corner));
        let mut add = |texels: Rect| {
            let left = self.cover(corner, texels, rows, quad.tint[3] == 255);
            if !left.is_empty() {
                let (min, size) = (left.min.as_u16vec2(), left.size().as_u16vec2());
                let area = [quad.area[0] + min.x, quad.area[1] + min.y, size.x, size.y];
                pieces.push(Quad { corner_px: quad.corner_px + left.min.as_vec2(), area, ..*quad });
            }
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
        let (first, end) = (columns.trailing_zeros() as i32, 64 - columns.leading_zeros() as i32);
        Rect::new(ivec2(texels.min.x + first, top), ivec2(texels.min.x + end, bottom))
    }
}
