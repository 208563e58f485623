//! What a pass may do inside a render pass.

use std::ops::Range;

use glam::UVec2;

use super::bindings::{PassBindings, Shared};
use super::{GraphError, Lens, PassTiming, StencilStep, VertexBuffer};
use crate::gpu::{Pipeline, Vertices};

/// One pass's access to its render pass. Its declared reads are already bound.
pub struct Draw<'a> {
    pub(super) device: &'a wgpu::Device,
    pub(super) render_pass: &'a mut wgpu::RenderPass<'static>,
    pub(super) format: wgpu::TextureFormat,
    pub(super) lens: Option<Lens>,
    pub(super) shared: &'a mut Shared,
    pub(super) bindings: &'a mut PassBindings,
    pub(super) timing: &'a mut PassTiming,
    pub(super) error: &'a mut Option<GraphError>,
}

impl Draw<'_> {
    /// Draws a range of `buffer`, as quads or triangles according to `pipeline`.
    pub fn elements<T>(&mut self, pipeline: &Pipeline, buffer: &VertexBuffer<T>, range: Range<u32>) {
        let Some(buffer) = &buffer.buffer else { return };
        if range.is_empty() || !self.set_pipeline(pipeline) {
            return;
        }
        // Slicing the buffer works on GL drivers that cannot start from a later instance.
        self.render_pass.set_vertex_buffer(0, buffer.slice(u64::from(range.start) * size_of::<T>() as u64..));
        let count = range.len() as u32;
        match pipeline.vertices {
            Vertices::Triangles(_) => self.submit(0..count, 1, count / 3),
            Vertices::Quads(_) | Vertices::OneQuad | Vertices::Numbered => self.submit(0..4, count, count * 2),
        }
    }

    /// Draws the single quad of a [`Vertices::OneQuad`] pipeline.
    pub fn one_quad(&mut self, pipeline: &Pipeline) {
        if self.set_pipeline(pipeline) {
            self.submit(0..4, 1, 2);
        }
    }

    /// Draws a range of the quads of a [`Vertices::Numbered`] pipeline.
    pub fn numbered_quads(&mut self, pipeline: &Pipeline, range: Range<u32>) {
        // Mesa's software driver would cut a longer draw in the middle of a quad, and then draw it far more slowly.
        const MOST_IN_ONE: u32 = 680;
        if range.is_empty() || !self.set_pipeline(pipeline) {
            return;
        }
        for first in range.clone().step_by(MOST_IN_ONE as usize) {
            let end = range.end.min(first + MOST_IN_ONE);
            self.submit(first * 6..end * 6, 1, (end - first) * 2);
        }
    }

    /// Sets the value that stencil operations write or compare with.
    pub fn stencil_reference(&mut self, value: u8) {
        self.render_pass.set_stencil_reference(value.into());
    }

    /// Groups the draws of one `step` for debuggers and the stencil lens, and gives them a stencil `reference`.
    pub fn stencil_step(&mut self, step: StencilStep, reference: u8, draws: impl FnOnce(&mut Self)) {
        self.render_pass.push_debug_group(step.name());
        self.stencil_reference(reference);
        draws(self);
        self.render_pass.pop_debug_group();
        if let Some(lens) = self.lens.take_if(|lens| *lens == Lens::Stencil) {
            self.stencil_reference(0);
            self.one_quad(&step.reveal());
            self.lens = Some(lens);
        }
    }

    /// Limits this pass's following draws to a rectangle of the target.
    pub fn scissor(&mut self, min: UVec2, size: UVec2) {
        self.render_pass.set_scissor_rect(min.x, min.y, size.x, size.y);
    }

    /// Maps this render pass's following draws onto a rectangle of the target.
    pub(crate) fn viewport(&mut self, min: UVec2, size: UVec2) {
        self.render_pass.set_viewport(min.x as f32, min.y as f32, size.x as f32, size.y as f32, 0.0, 1.0);
    }

    /// The wgpu render pass, for drawing with pipelines of your own.
    pub fn render_pass(&mut self) -> &mut wgpu::RenderPass<'static> {
        self.render_pass
    }

    fn set_pipeline(&mut self, pipeline: &Pipeline) -> bool {
        let pipeline = Pipeline { blend: self.lens.map_or(pipeline.blend, Lens::blend), ..*pipeline };
        self.render_pass.set_bind_group(0, self.bindings.common(pipeline.filter), &[]);
        match self.bindings.pipeline(self.device, self.shared, &pipeline, self.format) {
            Ok(pipeline) => self.render_pass.set_pipeline(pipeline),
            Err(error) => *self.error = Some(error),
        }
        self.error.is_none()
    }

    fn submit(&mut self, vertices: Range<u32>, instances: u32, triangles: u32) {
        self.render_pass.draw(vertices, 0..instances);
        self.timing.draws += 1;
        self.timing.triangles += u64::from(triangles);
    }
}
