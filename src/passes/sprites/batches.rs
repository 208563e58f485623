//! Puts quads that need different pipelines into few draws, without changing the picture.
//!
//! Each quad joins the earliest batch of its kind that comes no sooner than all that it overlaps.

use std::ops::Range;

use glam::UVec2;

use super::quad::{CRISP, CRISP_PIECE, Paint, Quad, SMOOTH, SMOOTH_PIECE};
use super::silhouettes::{CRISP_SILHOUETTE, SMOOTH_SILHOUETTE, Silhouette};
use super::stamps::{STAMP, Stamp, TINTED_STAMP, UNTINTED, upload_stamps};
use crate::gpu::Pipeline;
use crate::graph::{Draw, GraphError, Prepare, TextureId, VertexBuffer};
use crate::map::{Grid, Rect};

const BIN_PX: i32 = 16;

/// A way of drawing. Batch `n` is of kind `n % 8`.
#[derive(Clone, Copy)]
enum Kind {
    Stamp,
    TintedStamp,
    Crisp,
    Smooth,
    CrispPiece,
    SmoothPiece,
    CrispSilhouette,
    SmoothSilhouette,
}

/// What a kind of batch is made of.
#[derive(Clone, Copy, PartialEq)]
enum Element {
    Stamp,
    Quad,
    Silhouette,
}

const KINDS: [(&Pipeline, Element); 8] = [
    (&STAMP, Element::Stamp),
    (&TINTED_STAMP, Element::Stamp),
    (&CRISP, Element::Quad),
    (&SMOOTH, Element::Quad),
    (&CRISP_PIECE, Element::Quad),
    (&SMOOTH_PIECE, Element::Quad),
    (&CRISP_SILHOUETTE, Element::Silhouette),
    (&SMOOTH_SILHOUETTE, Element::Silhouette),
];

struct Batch {
    number: u32,
    elements: Range<u32>,
}

pub struct Batches {
    /// The last batch that touches each square of the picture.
    latest: Grid<u32>,
    batches: Vec<Batch>,
    stamps: Stream<Stamp>,
    quads: Stream<Quad>,
    silhouettes: Stream<Silhouette>,
    stamp_texture: TextureId,
    quad_buffer: VertexBuffer<Quad>,
    silhouette_buffer: VertexBuffer<Silhouette>,
}

struct Stream<T> {
    numbered: Vec<(u32, T)>,
    ordered: Vec<T>,
}

impl Batches {
    pub fn new(stamp_texture: TextureId) -> Self {
        let (batches, stamps, quads, silhouettes, quad_buffer, silhouette_buffer) = Default::default();
        let latest = Grid::zeroed(UVec2::ONE);
        Self { latest, batches, stamps, quads, silhouettes, stamp_texture, quad_buffer, silhouette_buffer }
    }

    /// Everything must then be added far to near.
    pub fn begin(&mut self, size: UVec2) {
        let bins = Rect::of_size(size).coarsen(BIN_PX).size();
        if self.latest.size() != bins {
            self.latest = Grid::zeroed(bins);
        }
        self.latest.cells_mut().fill(0);
        self.stamps.numbered.clear();
        self.quads.numbered.clear();
        self.silhouettes.numbered.clear();
    }

    pub fn add_stamp(&mut self, stamp: Stamp) {
        let batch = self.claim(stamp.pixels(), if stamp.tint == UNTINTED { Kind::Stamp } else { Kind::TintedStamp });
        self.stamps.numbered.push((batch, stamp));
    }

    pub fn add_quad(&mut self, quad: Quad, pixels: Rect, paint: Paint) {
        let batch = self.claim(pixels, paint.into());
        self.quads.numbered.push((batch, quad));
    }

    pub fn add_silhouette(&mut self, silhouette: Silhouette) {
        let kind = if silhouette.is_exact() { Kind::CrispSilhouette } else { Kind::SmoothSilhouette };
        let batch = self.claim(silhouette.pixels(), kind);
        self.silhouettes.numbered.push((batch, silhouette));
    }

    pub fn upload(&mut self, gpu: &mut Prepare) -> Result<(), GraphError> {
        let Self { latest, batches, .. } = self;
        let count = latest.cells().iter().max().map_or(0, |last| last + 1);
        batches.clear();
        batches.extend((0..count).map(|number| Batch { number, elements: 0..0 }));
        upload_stamps(gpu, self.stamp_texture, self.stamps.order(batches, Element::Stamp))?;
        gpu.upload_vertices(&mut self.quad_buffer, self.quads.order(batches, Element::Quad))?;
        gpu.upload_vertices(&mut self.silhouette_buffer, self.silhouettes.order(batches, Element::Silhouette))?;
        batches.retain(|batch| !batch.elements.is_empty());
        Ok(())
    }

    /// The short cut for stamps alone, far to near.
    pub fn upload_only_stamps(
        &mut self,
        gpu: &mut Prepare,
        stamps: &[Stamp],
        is_tinted: bool,
    ) -> Result<(), GraphError> {
        self.be_one(if is_tinted { Kind::TintedStamp } else { Kind::Stamp }, stamps.len());
        upload_stamps(gpu, self.stamp_texture, stamps)
    }

    /// The same for quads that all need one pipeline.
    pub fn upload_alike(
        &mut self,
        gpu: &mut Prepare,
        paint: Paint,
        fill: impl FnOnce(&mut Vec<Quad>),
    ) -> Result<(), GraphError> {
        fill(&mut self.quads.ordered);
        self.be_one(paint.into(), self.quads.ordered.len());
        gpu.upload_vertices(&mut self.quad_buffer, &self.quads.ordered)
    }

    pub fn draw(&self, draw: &mut Draw) {
        for batch in &self.batches {
            let elements = batch.elements.clone();
            match batch.kind() {
                (pipeline, Element::Stamp) => draw.numbered_quads(pipeline, elements),
                (pipeline, Element::Quad) => draw.elements(pipeline, &self.quad_buffer, elements),
                (pipeline, Element::Silhouette) => draw.elements(pipeline, &self.silhouette_buffer, elements),
            }
        }
    }

    fn be_one(&mut self, kind: Kind, count: usize) {
        self.batches.clear();
        self.batches.push(Batch { number: kind as u32, elements: 0..count as u32 });
    }

    #[inline]
    fn claim(&mut self, pixels: Rect, kind: Kind) -> u32 {
        let Rect { min, max } = pixels.coarsen(BIN_PX).intersect(self.latest.bounds());
        let (width, count) = (self.latest.size().x as i32, KINDS.len() as u32);
        let rows = (min.y..max.y).map(|y| (y * width + min.x) as usize..(y * width + max.x) as usize);
        let latest = self.latest.cells_mut();
        let earliest = rows.clone().flat_map(|row| &latest[row]).fold(0, |last, &batch| last.max(batch));
        let batch = earliest + (kind as u32 + count - earliest % count) % count;
        rows.for_each(|row| latest[row].fill(batch));
        batch
    }
}

impl From<Paint> for Kind {
    fn from(paint: Paint) -> Self {
        match paint {
            Paint::Stamp | Paint::Crisp => Self::Crisp,
            Paint::Smooth => Self::Smooth,
            Paint::CrispPiece => Self::CrispPiece,
            Paint::SmoothPiece => Self::SmoothPiece,
        }
    }
}

impl Batch {
    fn kind(&self) -> (&'static Pipeline, Element) {
        KINDS[self.number as usize % KINDS.len()]
    }
}

impl<T> Default for Stream<T> {
    fn default() -> Self {
        Self { numbered: Vec::new(), ordered: Vec::new() }
    }
}

impl<T: bytemuck::Pod> Stream<T> {
    /// A counting sort, which leaves each batch of this stream's `element` with its range.
    fn order(&mut self, batches: &mut [Batch], element: Element) -> &[T] {
        self.numbered.iter().for_each(|&(batch, _)| batches[batch as usize].elements.end += 1);
        let mut start = 0;
        for batch in batches.iter_mut().filter(|batch| batch.kind().1 == element) {
            start += std::mem::replace(&mut batch.elements, start..start).end;
        }
        self.ordered.resize(self.numbered.len(), T::zeroed());
        for &(batch, element) in &self.numbered {
            let next = &mut batches[batch as usize].elements.end;
            self.ordered[*next as usize] = element;
            *next += 1;
        }
        &self.ordered
    }
}
