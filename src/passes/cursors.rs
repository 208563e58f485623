//! `ground_cursor` and `overlay_cursor`: the same drawing, before and after the objects.

use super::shapes::{SHAPES, Tessellator, Vertex};
use super::{FRAME, Frame, Pass, PassError};
use crate::graph::{Declaration, Draw, Prepare, VertexBuffer, Work};
use crate::scene::{Scene, Shape};

pub(super) struct CursorPass {
    name: &'static str,
    shapes: fn(&Scene) -> &[Shape],
    tessellator: Tessellator,
    buffer: VertexBuffer<Vertex>,
}

impl CursorPass {
    pub fn new(name: &'static str, shapes: fn(&Scene) -> &[Shape]) -> Self {
        Self { name, shapes, tessellator: Tessellator::default(), buffer: VertexBuffer::default() }
    }
}

impl Pass for CursorPass {
    fn declare(&self) -> Declaration {
        Declaration::new(self.name).draws(FRAME)
    }

    fn prepare(&mut self, gpu: &mut Prepare, frame: &Frame) -> Result<Work, PassError> {
        self.tessellator.vertices.clear();
        (self.shapes)(frame.scene).iter().try_for_each(|shape| self.tessellator.add(&frame.view, shape))?;
        gpu.upload_vertices(&mut self.buffer, &self.tessellator.vertices)?;
        Ok(Work::draw_if(!self.tessellator.vertices.is_empty()))
    }

    fn draw(&self, draw: &mut Draw) {
        draw.elements(&SHAPES, &self.buffer, self.buffer.all());
    }
}
