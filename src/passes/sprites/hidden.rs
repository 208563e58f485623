//! Crops each sprite to what nearer ones leave of it. In a crowd, most pixels would otherwise be painted many times.
//!
//! Going from near to far, a bit for each pixel records where something opaque already stands. The picture is
//! unchanged, since only pixels that would be wholly painted over are dropped.

use glam::{IVec2, UVec2, ivec2};

use super::quad::{Pictured, Quad};
use crate::map::Rect;
use crate::passes::atlas::Row;

/// Wider sprites are few, and are left alone, so that a row always fits in one word.
const WIDEST: i32 = 56;
/// Sprites must cover the picture this many times over before looking is quicker than painting.
const LEAST_OVERDRAW: f32 = 1.2;

#[derive(Default)]
pub struct Coverage {
    /// Rows of bits, with a margin to the left and right of the picture.
    bits: Vec<u8>,
    row_bytes: usize,
    size: IVec2,
}

impl Coverage {
    pub fn crop_hidden(&mut self, size: UVec2, far_to_near: &mut [Pictured], rows: &[Row]) {
        let can_crop = |quad: &Quad| quad.is_crisp() && i32::from(quad.area[2]) <= WIDEST;
        let area = |quad: Quad| f32::from(quad.area[2]) * f32::from(quad.area[3]);
        let painted: f32 = far_to_near.iter().map(|sprite| sprite.quad).filter(can_crop).map(area).sum();
        if painted < size.as_vec2().element_product() * LEAST_OVERDRAW {
            return;
        }
        self.size = size.as_ivec2();
        self.row_bytes = (self.size.x + WIDEST) as usize / 8 + 8;
        self.bits.clear();
        self.bits.resize(self.row_bytes * size.y as usize, 0);
        for sprite in far_to_near.iter_mut().rev().filter(|sprite| can_crop(&sprite.quad)) {
            let quad = &mut sprite.quad;
            let left = self.cover(quad, &rows[sprite.first_row as usize..][..quad.area[3].into()]);
            let (min, size) = (left.min.as_u16vec2(), left.size().as_u16vec2());
            quad.corner_px += left.min.as_vec2();
            quad.area = [quad.area[0] + min.x, quad.area[1] + min.y, size.x, size.y];
        }
    }

    /// Marks what a sprite hides, and returns the texels of it that were not hidden already.
    fn cover(&mut self, quad: &Quad, rows: &[Row]) -> Rect {
        let corner = quad.corner_px.as_ivec2();
        let (byte, bit) = ((corner.x + WIDEST) as usize / 8, (corner.x + WIDEST) % 8);
        let span = |texels: &std::ops::Range<u16>| (1_u64 << texels.end) - (1 << texels.start);
        let hides = if quad.tint[3] == 255 { u64::MAX } else { 0 };
        let (mut columns, mut top, mut bottom) = (0, i32::MAX, 0);
        for y in (-corner.y).max(0)..(self.size.y - corner.y).min(rows.len() as i32) {
            let row = &rows[y as usize];
            let bytes = self.bits[(corner.y + y) as usize * self.row_bytes + byte..]
                .first_chunk_mut()
                .expect("rows are padded");
            let covered = u64::from_le_bytes(*bytes);
            let open = span(&row.visible) & !(covered >> bit);
            *bytes = (covered | (span(&row.solid) & hides) << bit).to_le_bytes();
            columns |= open;
            (top, bottom) = if open == 0 { (top, bottom) } else { (top.min(y), y + 1) };
        }
        if columns == 0 {
            return Rect::EMPTY;
        }
        Rect::new(ivec2(columns.trailing_zeros() as i32, top), ivec2(64 - columns.leading_zeros() as i32, bottom))
    }
}
