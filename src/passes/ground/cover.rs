//! All the ground in view, for a pass that needs to know which ground each pixel shows.

use super::{CELL_VERTICES, Cell, Detail, Mesh};
use crate::gpu::{Blend, Pipeline, Shader, Wgsl, wgsl};
use crate::graph::{Draw, GraphError, Prepare, VertexBuffer};
use crate::passes::Frame;

/// WGSL that declares `OnGround`, whose `ground` is in tiles. It follows [`CELL_WGSL`](super::CELL_WGSL).
pub const GROUND_WGSL: Wgsl = wgsl!("common/ground.wgsl");

/// Quads that cover the ground in view, on slopes and in any projection.
#[derive(Debug, Default)]
pub struct GroundCover {
    cells: Vec<Cell>,
    buffer: VertexBuffer<Cell>,
}

impl GroundCover {
    /// A way of drawing them, whose `fragment` entry point takes an `OnGround`. See [`GROUND_WGSL`].
    pub const fn pipeline(
        label: &'static str,
        shader: &'static Shader,
        fragment: &'static str,
        blend: Blend,
    ) -> Pipeline {
        Pipeline::new(label, shader, ["place_on_ground", fragment], CELL_VERTICES, blend)
    }

    /// Follows the frame's camera.
    ///
    /// # Errors
    /// If the adapter has no buffer large enough.
    pub fn prepare(&mut self, gpu: &mut Prepare, frame: &Frame) -> Result<(), GraphError> {
        let mesh = Mesh::on_screen(frame.view, Detail::of(&frame.cache_view).cell_tiles).with_overhang();
        self.cells.clear();
        self.cells.extend(mesh.cells().cells().filter_map(|cell| mesh.quad(cell)));
        gpu.upload_vertices(&mut self.buffer, &self.cells)
    }

    /// Draws them with a pipeline made by [`pipeline`](Self::pipeline).
    pub fn draw(&self, draw: &mut Draw, pipeline: &Pipeline) {
        draw.elements(pipeline, &self.buffer, self.buffer.all());
    }
}
