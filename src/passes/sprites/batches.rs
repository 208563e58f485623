//! Puts quads that need different pipelines into few draws, without changing the picture.
//!
//! Each quad joins the earliest batch of its kind that comes no sooner than all that it overlaps.

use std::ops::Range;

use glam::UVec2;

use super::quad::{CRISP, CRISP_FOGGED, Paint, Quad, SMOOTH, SMOOTH_FOGGED};
use super::silhouettes::{CRISP_SILHOUETTE, SMOOTH_SILHOUETTE, Silhouette};
use crate::gpu::Pipeline;
use crate::graph::{Draw, GraphError, Prepare, VertexBuffer};
use crate::map::{Grid, Rect};

const BIN_PX: i32 = 16;

/// Batch `n` is drawn by pipeline `n % 6`.
const PIPELINES: [&Pipeline; 6] =
    [&CRISP, &SMOOTH, &CRISP_FOGGED, &SMOOTH_FOGGED, &CRISP_SILHOUETTE, &SMOOTH_SILHOUETTE];
const FIRST_FOR_SILHOUETTES: u32 = 4;

pub struct Batches {
    /// The last batch that touches each square of the picture.
    latest: Grid<u32>,
    quads: Stream<Quad>,
    silhouettes: Stream<Silhouette>,
    /// Each batch's number and elements, in order.
    batches: Vec<(u32, Range<u32>)>,
}

struct Stream<T> {
    numbered: Vec<(u32, T)>,
    ordered: Vec<T>,
    buffer: VertexBuffer<T>,
}

impl Default for Batches {
    fn default() -> Self {
        Self { latest: Grid::zeroed(UVec2::ONE), quads: Stream::new(), silhouettes: Stream::new(), batches: Vec::new() }
    }
}

impl Batches {
    pub fn begin(&mut self, size: UVec2) {
        let bins = Rect::of_size(size).coarsen(BIN_PX).size();
        if self.latest.size() != bins {
            self.latest = Grid::zeroed(bins);
        }
        self.latest.cells_mut().fill(0);
        self.quads.numbered.clear();
        self.silhouettes.numbered.clear();
    }

    /// Everything must come far to near.
    pub fn add_quad(&mut self, quad: Quad, paint: Paint) {
        let batch = self.claim(quad.pixels(), pipeline_for(paint));
        self.quads.numbered.push((batch, quad));
    }

    pub fn add_silhouette(&mut self, silhouette: Silhouette, crisp: bool) {
        let batch = self.claim(silhouette.pixels(), FIRST_FOR_SILHOUETTES + u32::from(!crisp));
        self.silhouettes.numbered.push((batch, silhouette));
    }

    pub fn upload(&mut self, gpu: &mut Prepare) -> Result<(), GraphError> {
        let count = self.latest.cells().iter().max().map_or(0, |last| last + 1);
        self.batches.clear();
        self.batches.extend((0..count).map(|batch| (batch, 0..0)));
        self.quads.upload(gpu, &mut self.batches, false)?;
        self.silhouettes.upload(gpu, &mut self.batches, true)?;
        self.batches.retain(|(_, elements)| !elements.is_empty());
        Ok(())
    }

    /// The short cut for quads that all need one pipeline, and are in order already.
    pub fn upload_alike(&mut self, gpu: &mut Prepare, quads: &[Quad], paint: Paint) -> Result<(), GraphError> {
        self.batches.clear();
        self.batches.push((pipeline_for(paint), 0..quads.len() as u32));
        gpu.upload_vertices(&mut self.quads.buffer, quads)
    }

    pub fn draw(&self, draw: &mut Draw) {
        for (batch, elements) in &self.batches {
            let pipeline = PIPELINES[*batch as usize % PIPELINES.len()];
            if is_for_silhouettes(*batch) {
                draw.elements(pipeline, &self.silhouettes.buffer, elements.clone());
            } else {
                draw.elements(pipeline, &self.quads.buffer, elements.clone());
            }
        }
    }

    fn claim(&mut self, pixels: Rect, kind: u32) -> u32 {
        let bins = pixels.coarsen(BIN_PX).intersect(self.latest.bounds());
        let count = PIPELINES.len() as u32;
        let earliest = bins.cells().map(|bin| self.latest[bin]).max().unwrap_or(0);
        let batch = earliest + (kind + count - earliest % count) % count;
        bins.cells().for_each(|bin| self.latest[bin] = batch);
        batch
    }
}

fn pipeline_for(paint: Paint) -> u32 {
    2 * u32::from(paint.fogged) + u32::from(!paint.crisp)
}

fn is_for_silhouettes(batch: u32) -> bool {
    batch % PIPELINES.len() as u32 >= FIRST_FOR_SILHOUETTES
}

impl<T: bytemuck::Pod> Stream<T> {
    fn new() -> Self {
        Self { numbered: Vec::new(), ordered: Vec::new(), buffer: VertexBuffer::default() }
    }

    /// A counting sort, which leaves each of this stream's batches with its elements.
    fn upload(
        &mut self,
        gpu: &mut Prepare,
        batches: &mut [(u32, Range<u32>)],
        silhouettes: bool,
    ) -> Result<(), GraphError> {
        self.numbered.iter().for_each(|&(batch, _)| batches[batch as usize].1.end += 1);
        let mut start = 0;
        for (_, elements) in batches.iter_mut().filter(|(batch, _)| is_for_silhouettes(*batch) == silhouettes) {
            start += std::mem::replace(elements, start..start).end;
        }
        self.ordered.resize(self.numbered.len(), T::zeroed());
        for &(batch, element) in &self.numbered {
            let next = &mut batches[batch as usize].1.end;
            self.ordered[*next as usize] = element;
            *next += 1;
        }
        gpu.upload_vertices(&mut self.buffer, &self.ordered)
    }
}
