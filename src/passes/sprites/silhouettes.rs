//! Units show through what covers them.
//!
//! For each unit and each nearer cover that overlaps it, the unit's shape times the cover's is painted in its team's
//! colour, after that cover and before anything nearer. A second cover paints over the first's silhouette and brings
//! its own, so nothing is blended twice.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use glam::UVec2;

use super::quad::{Pictured, Quad, SMOOTH};
use crate::art::{Color, Role};
use crate::gpu::{Pipeline, Vertices};
use crate::map::Rect;

pub const SILHOUETTE: Pipeline = Pipeline {
    label: "sprites.silhouette",
    vertex: "place_silhouette",
    fragment: "silhouette",
    vertices: Vertices::Quads(&wgpu::vertex_attr_array![
        0 => Float32x4, 1 => Uint16x4, 2 => Unorm8x4, 3 => Float32x4, 4 => Uint16x4, 5 => Unorm8x4,
    ]),
    ..SMOOTH
};

const OPACITY: f32 = 0.62;
const BIN_PX: i32 = 64;
/// In a crowd this deep behind one cover, further silhouettes would add nothing but cost.
const UNITS_PER_BIN: usize = 48;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Silhouette {
    unit: Quad,
    cover: Quad,
}

/// Silhouettes to draw once a number of sprites have been.
pub struct Batch {
    pub after_sprites: u32,
    pub silhouettes: Range<u32>,
}

#[derive(Default)]
pub struct Silhouettes {
    /// The units so far that touch each square of the picture.
    bins: Vec<Vec<u32>>,
    /// Where the silhouettes lie that are not yet in a batch.
    waiting: Vec<Rect>,
    all: Vec<Silhouette>,
    batches: Vec<Batch>,
}

impl Silhouettes {
    pub fn find(&mut self, size: UVec2, far_to_near: &[Pictured]) {
        self.all.clear();
        self.batches.clear();
        if far_to_near.iter().all(|sprite| sprite.role != Role::Cover) {
            return;
        }
        let picture = Rect::of_size(size);
        let bins = picture.coarsen(BIN_PX).size();
        self.bins.resize_with(bins.element_product() as usize, Vec::new);
        self.bins.iter_mut().for_each(Vec::clear);
        for (sprite, index) in far_to_near.iter().zip(0..) {
            let pixels = sprite.quad.pixels().intersect(picture);
            if self.waiting.iter().any(|waiting| !waiting.intersect(pixels).is_empty()) {
                self.end_batch(index);
            }
            for at in pixels.coarsen(BIN_PX).cells() {
                let bin = &mut self.bins[(at.y * bins.x as i32 + at.x) as usize];
                if sprite.role == Role::Unit && bin.len() < UNITS_PER_BIN {
                    bin.push(index);
                }
                for unit in bin.iter().filter(|_| sprite.role == Role::Cover).map(|&unit| &far_to_near[unit as usize]) {
                    let overlap = unit.quad.pixels().intersect(pixels);
                    // A pair that shares several bins counts in one of them.
                    if !overlap.is_empty() && overlap.min / BIN_PX == at {
                        self.all.push(Silhouette { unit: Quad { tint: tint(unit), ..unit.quad }, cover: sprite.quad });
                        self.waiting.push(overlap);
                    }
                }
            }
        }
        self.end_batch(far_to_near.len() as u32);
    }

    /// Counts only the sprites that still show, after hidden ones were cropped away.
    pub fn renumber(&mut self, far_to_near: &[Pictured]) {
        let (mut counted, mut shown) = (0, 0);
        for batch in &mut self.batches {
            let next = batch.after_sprites as usize;
            shown += far_to_near[counted..next].iter().filter(|sprite| sprite.quad.shows()).count() as u32;
            (counted, batch.after_sprites) = (next, shown);
        }
    }

    pub fn all(&self) -> &[Silhouette] {
        &self.all
    }

    pub fn batches(&self) -> &[Batch] {
        &self.batches
    }

    fn end_batch(&mut self, after_sprites: u32) {
        let end = self.all.len() as u32;
        self.batches.push(Batch { after_sprites, silhouettes: end - self.waiting.len() as u32..end });
        self.waiting.clear();
    }
}

/// The team's colour, as dim as the fog makes the unit.
fn tint(unit: &Pictured) -> [u8; 4] {
    let color = unit.team.map_or(Color::WHITE, |team| team.color()).premultiplied();
    Color::pack(color.lerp(glam::Vec4::ONE, 0.2) * Color::unpack(unit.quad.tint) * OPACITY)
}
