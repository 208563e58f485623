//! `water`: a flat, moving, translucent surface over the lit sand, drawn only where there is some.

use glam::UVec2;

use super::ground::{CellCache, Detail, Mesh};
use super::spans::{SPAN_VERTICES, SPAN_WGSL, Spans};
use super::terrain::{LIGHT, water_depth};
use super::{FRAME, Frame, PRELUDE, Pass, PassError};
use crate::art::{self, NOISE_SIDE};
use crate::gpu::{Blend, Pipeline, Shader, wgsl};
use crate::graph::{Allocation, Declaration, Draw, Lifetime, Prepare, TextureId, TextureSpec, Work};
use crate::map::Rect;

/// The most depth that `terrain_light.wgsl` adds, to roughen the shoreline.
const SHORE_WOBBLE: f32 = 0.04;

const RIPPLES: TextureId = TextureId("water.ripples");

pub(super) const SHADER: Shader = Shader { label: "water", parts: &[PRELUDE, SPAN_WGSL, wgsl!("water.wgsl")] };

const NEAR: Pipeline = Pipeline::new("water.near", &SHADER, ["place", "near_surface"], SPAN_VERTICES, Blend::Over);

const FAR: Pipeline = Pipeline { label: "water.far", fragment: "far_surface", ..NEAR };
/// Up to this zoom the ripples are as fine as the pixels, and need no filter.
const FAR_ZOOM: f32 = 34.0;

#[derive(Default)]
pub(super) struct WaterPass {
    is_far: bool,
    wet: CellCache<bool>,
    ripples: Option<Allocation>,
    spans: Spans<8>,
}

impl Pass for WaterPass {
    fn declare(&self) -> Declaration {
        let ripples = TextureSpec::new(RIPPLES, Lifetime::Persistent, wgpu::TextureFormat::Rgba8Unorm);
        Declaration::new("water").uploads(ripples).reads([LIGHT, RIPPLES]).draws(FRAME)
    }

    fn prepare(&mut self, gpu: &mut Prepare, frame: &Frame) -> Result<Work, PassError> {
        if frame.scene.plain || !frame.map.contents().water {
            return Ok(Work::Idle);
        }
        self.is_far = frame.view.zoom() <= FAR_ZOOM;
        let detail = Detail::of(&frame.cache_view);
        let mesh = Mesh::on_screen(frame.view, detail.cell_tiles);
        let is_wet = |texels: Rect| {
            Rect::new(texels.min, texels.max + 1)
                .cells()
                .any(|corner| water_depth(frame.map, corner, detail.texel_tiles) > -SHORE_WOBBLE)
        };
        let cells = self.wet.each(frame.map.journal(), detail, mesh.cells(), is_wet);
        let wet = cells.filter(|&(_, wet)| wet).filter_map(|(cell, _)| mesh.quad(cell));
        self.spans.cover(gpu, frame.view.size(), wet.map(|cell| cell.pixels()))?;
        // Water is flat, so ripples can be laid on the screen, in tile widths from the map's corner.
        let corner = frame.view.world_rect().min.as_dvec2() / f64::from(frame.view.zoom());
        gpu.set_params(&corner.as_vec2().extend(frame.map.basis().lift()).extend(0.0))?;
        gpu.upload_once(RIPPLES, &mut self.ripples, UVec2::splat(NOISE_SIDE), art::ripple_noise)?;
        Ok(Work::draw_if(!self.spans.is_empty()))
    }

    fn draw(&self, draw: &mut Draw) {
        self.spans.draw(draw, if self.is_far { &FAR } else { &NEAR });
    }
}
