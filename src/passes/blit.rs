//! Fills one texture from another: by copies where the target takes them, and by a draw elsewhere.

use glam::UVec2;

use super::{Frame, PRELUDE, Pass, PassError};
use crate::gpu::{Blend, Pipeline, Shader, Vertices, wgsl};
use crate::graph::{Declaration, Draw, Prepare, Work};

pub(super) const SHADER: Shader = Shader { label: "blit", parts: &[PRELUDE, wgsl!("blit.wgsl")] };

const EXACT: Pipeline = Pipeline::new("blit.exact", &SHADER, ["cover", "copy"], Vertices::OneQuad, Blend::Replace);
const TO_LINEAR: Pipeline = Pipeline { label: "blit.to_linear", fragment: "to_linear", ..EXACT };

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
        Ok(Work::Draw)
    }

    fn draw(&self, draw: &mut Draw) {
        draw.viewport(self.at, self.size);
        draw.one_quad(self.pipeline);
    }
}
