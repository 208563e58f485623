//! Covers many small rectangles of the picture with a few wide ones, for draws that may touch more than they need to.

use glam::{U16Vec2, UVec2, ivec2};

use crate::gpu::{Pipeline, Vertices, Wgsl, wgsl};
use crate::graph::{Draw, GraphError, Prepare, VertexBuffer};
use crate::map::Rect;

pub const SPAN_WGSL: Wgsl = wgsl!("common/span.wgsl");
pub const SPAN_VERTICES: Vertices = Vertices::Quads(&wgpu::vertex_attr_array![0 => Uint16x4]);

/// The top-left and bottom-right corners of a rectangle of the picture.
pub type Span = [U16Vec2; 2];

/// Rectangles that never overlap, made of squares of `BIN_PX`. Larger squares give fewer rectangles and more pixels.
#[derive(Default)]
pub struct Spans<const BIN_PX: i32> {
    marked: Vec<bool>,
    spans: Vec<Span>,
    buffer: VertexBuffer<Span>,
}

impl<const BIN_PX: i32> Spans<BIN_PX> {
    pub fn is_empty(&self) -> bool {
        self.spans.is_empty()
    }

    pub fn draw(&self, draw: &mut Draw, pipeline: &Pipeline) {
        draw.elements(pipeline, &self.buffer, self.buffer.all());
    }

    /// Covers every one of `rectangles` that is in a picture of `size`.
    pub fn cover(
        &mut self,
        gpu: &mut Prepare,
        size: UVec2,
        rectangles: impl Iterator<Item = Rect>,
    ) -> Result<(), GraphError> {
        let picture = Rect::of_size(size);
        let bins = picture.coarsen(BIN_PX).max;
        self.marked.clear();
        self.spans.clear();
        for pixels in rectangles.map(|pixels| pixels.intersect(picture)).filter(|pixels| !pixels.is_empty()) {
            self.marked.resize(bins.element_product() as usize, false);
            let Rect { min, max } = pixels.coarsen(BIN_PX);
            (min.y..max.y)
                .for_each(|y| self.marked[(y * bins.x + min.x) as usize..(y * bins.x + max.x) as usize].fill(true));
        }
        for (row, y) in self.marked.chunks(bins.x as usize).zip(0..) {
            let mut x = 0;
            for run in row.chunk_by(|a, b| a == b) {
                let corners = [ivec2(x, y), ivec2(x + run.len() as i32, y + 1)];
                x = corners[1].x;
                self.spans.extend(run[0].then(|| corners.map(|bin| (bin * BIN_PX).min(picture.max).as_u16vec2())));
            }
        }
        gpu.upload_vertices(&mut self.buffer, &self.spans)
    }
}
