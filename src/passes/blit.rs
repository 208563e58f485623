//! Fills one texture from another: by copies where the target takes them, and by a draw elsewhere.

use bytemuck::{Pod, Zeroable};
use glam::{UVec2, Vec2};

use super::{Frame, PRELUDE, Pass, PassError};
use crate::gpu::{Blend, Pipeline, Shader, Stencil, Vertices, wgsl};
use crate::graph::{Declaration, Draw, Prepare, Work};

pub(super) const SHADER: Shader = Shader { label: "blit", parts: &[PRELUDE, wgsl!("blit.wgsl")] };

pub(super) const EXACT: Pipeline = Pipeline {
    label: "blit.exact",
    shader: &SHADER,
    vertex: "cover",
    fragment: "exact",
    vertices: Vertices::OneQuad,
    blend: Blend::Replace,
    stencil: Stencil::Ignore,
};
pub(super) const STRETCHED: Pipeline = Pipeline { label: "blit.stretched", fragment: "stretched", ..EXACT };
const TO_LINEAR: Pipeline = Pipeline { label: "blit.to_linear", fragment: "to_linear", ..EXACT };

/// The part of the source that fills the target, in texture coordinates.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Source {
    pub min: Vec2,
    pub size: Vec2,
}

/// Copies one picture-sized texture to another. Put it before a pass that needs to read the frame while drawing in it.
#[derive(Debug)]
pub struct Blit {
    declaration: Declaration,
    pipeline: &'static Pipeline,
    /// Where in the target the picture goes.
    pub(crate) at: UVec2,
    size: UVec2,
}

impl Blit {
    /// A pass with a declaration made by [`Declaration::copies`].
    pub fn new(declaration: Declaration) -> Self {
        Self { declaration, pipeline: &EXACT, at: UVec2::ZERO, size: UVec2::ZERO }
    }

    /// The same for a target that expects linear light, as sRGB and float formats do.
    pub(crate) fn to_linear(declaration: Declaration) -> Self {
        Self { pipeline: &TO_LINEAR, ..Self::new(declaration) }
    }
}

impl Pass for Blit {
    fn declare(&self) -> Declaration {
        self.declaration.clone()
    }

    fn prepare(&mut self, gpu: &mut Prepare, frame: &Frame) -> Result<Work, PassError> {
        self.size = frame.view.size();
        if gpu.can_copy() {
            gpu.copy(UVec2::ZERO, self.at, self.size);
            return Ok(Work::Idle);
        }
        gpu.set_params(&Source { min: Vec2::ZERO, size: Vec2::ONE })?;
        Ok(Work::Draw)
    }

    fn draw(&self, draw: &mut Draw) {
        draw.viewport(self.at, self.size);
        draw.one_quad(self.pipeline);
    }
}
