//! Ways of looking at a frame's work in place of its colours. They need nothing of a pass but its usual draws.

use super::TextureId;
use crate::gpu::{Blend, Pipeline, Shader, Stencil, Vertices, wgsl};

pub(crate) const LENS_SHADER: Shader = Shader { label: "lens", parts: &[wgsl!("lens.wgsl")] };

/// Each fragment takes white a step further through yellow, orange and red to black.
pub(super) const OVERDRAW_STEP: wgpu::Color = wgpu::Color { r: 0.95, g: 0.8, b: 0.5, a: 1.0 };

/// What a frame shows in place of its colours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lens {
    /// How often each pixel is drawn over the terrain: white for never, then yellow, orange, red and black.
    Overdraw,
    /// Where the stencil is set: blue after stamping, with green added after erasing and red after painting.
    Stencil,
}

/// A stage in a pass's use of the stencil.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StencilStep {
    /// Writing 1.
    Stamp,
    /// Writing 0.
    Erase,
    /// Drawing where it is 1, and zeroing that.
    Paint,
}

/// A lens over the passes that draw into `target`, up to but not including the one at `end`.
#[derive(Clone, Copy)]
pub(crate) struct Focus {
    pub lens: Lens,
    pub target: TextureId,
    pub end: usize,
}

impl Lens {
    pub(super) fn background(self) -> wgpu::Color {
        if self == Self::Overdraw { wgpu::Color::WHITE } else { wgpu::Color::BLACK }
    }

    pub(super) fn blend(self) -> Blend {
        if self == Self::Overdraw { Blend::Tally } else { Blend::Nothing }
    }
}

impl StencilStep {
    /// In order.
    pub const ALL: [Self; 3] = [Self::Stamp, Self::Erase, Self::Paint];

    /// In lower case.
    pub fn name(self) -> &'static str {
        ["stamp", "erase", "paint"][self as usize]
    }

    pub(super) fn reveal(self) -> Pipeline {
        let label = ["after_stamp", "after_erase", "after_paint"][self as usize];
        let plain = Pipeline::new(label, &LENS_SHADER, ["cover", label], Vertices::OneQuad, Blend::Lighten);
        Pipeline { stencil: Stencil::Differ, ..plain }
    }
}
