//! `shadow_fog`: the shadows of objects, then the viewing player's fog. They are separate inputs, so the viewer can
//! change at any time.

use super::atlas::atlas_texture;
use super::fog::{DimmedCells, FOG_PICTURE, FogLayout};
use super::spans::{SPAN_VERTICES, SPAN_WGSL, Spans};
use super::sprites::{SHADOW_ATLAS, Shadows};
use super::terrain::LIGHT;
use super::{FRAME, Frame, PRELUDE, Pass, PassError};
use crate::gpu::{Blend, Filter, Pipeline, Shader, wgsl};
use crate::graph::{Declaration, Draw, Prepare, Work};

pub(super) const SHADER: Shader =
    Shader { label: "shadow_fog", parts: &[PRELUDE, SPAN_WGSL, wgsl!("shadow_fog.wgsl")] };

const DIM: Pipeline = Pipeline {
    filter: Filter::Smooth,
    ..Pipeline::new("fog.dim", &SHADER, ["place", "dim"], SPAN_VERTICES, Blend::Multiply)
};

#[derive(Default)]
pub(super) struct ShadowFogPass {
    shadows: Shadows,
    dimmed: DimmedCells,
    spans: Spans<32>,
}

impl Pass for ShadowFogPass {
    fn declare(&self) -> Declaration {
        Declaration::new("shadow_fog")
            .uploads(atlas_texture(SHADOW_ATLAS))
            .reads([SHADOW_ATLAS, FOG_PICTURE, LIGHT])
            .draws(FRAME)
    }

    fn prepare(&mut self, gpu: &mut Prepare, frame: &Frame) -> Result<Work, PassError> {
        let (any_shadows, layout) = (self.shadows.prepare(gpu, frame)?, FogLayout::of(frame));
        let cells = frame.scene.shown_fog().map(|fog| self.dimmed.each(frame, fog));
        self.spans.cover(
            gpu,
            frame.view.size(),
            cells.into_iter().flatten().map(|cell| cell.pixels().pad(layout.shrink)),
        )?;
        gpu.set_params(&layout.params(frame, gpu.size_of(FOG_PICTURE)))?;
        Ok(Work::draw_if(any_shadows || !self.spans.is_empty()))
    }

    fn draw(&self, draw: &mut Draw) {
        self.shadows.draw(draw);
        self.spans.draw(draw, &DIM);
    }
}
