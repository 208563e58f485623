//! `water`: a flat, moving, translucent surface over the lit sand, drawn only where there is some.

use glam::UVec2;

use super::ground::{CELL_VERTICES, CELL_WGSL, Cell, CellCache, Detail, Mesh};
use super::terrain::{LIGHT, water_depth};
use super::{FRAME, Frame, PRELUDE, Pass, PassError};
use crate::art::{self, NOISE_SIDE};
use crate::gpu::{Blend, Pipeline, Shader, Stencil, wgsl};
use crate::graph::{Allocation, Declaration, Draw, Lifetime, Prepare, TextureId, TextureSpec, VertexBuffer, Work};
use crate::map::Rect;

/// The most depth that `terrain_light.wgsl` adds, to roughen the shoreline.
const SHORE_WOBBLE: f32 = 0.04;

const RIPPLES: TextureId = TextureId("water.ripples");

pub(super) const SHADER: Shader = Shader { label: "water", parts: &[PRELUDE, CELL_WGSL, wgsl!("water.wgsl")] };

const NEAR: Pipeline = Pipeline {
    label: "water.near",
    shader: &SHADER,
    vertex: "place",
    fragment: "near_surface",
    vertices: CELL_VERTICES,
    blend: Blend::Over,
    stencil: Stencil::Ignore,
};

const FAR: Pipeline = Pipeline { label: "water.far", fragment: "far_surface", ..NEAR };
/// Up to this zoom the ripples are as fine as the pixels, and need no filter.
const FAR_ZOOM: f32 = 34.0;

#[derive(Default)]
pub(super) struct WaterPass {
    is_far: bool,
    wet: CellCache<bool>,
    ripples: Option<Allocation>,
    cells: Vec<Cell>,
    buffer: VertexBuffer<Cell>,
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
                .any(|corner| water_depth(frame.map, corner * detail.texel_tiles) > -SHORE_WOBBLE)
        };
        let cells = self.wet.each(frame.map.journal(), detail, mesh.cells(), is_wet);
        self.cells.clear();
        self.cells.extend(cells.filter(|&(_, wet)| wet).filter_map(|(cell, _)| mesh.quad(cell)));
        gpu.upload_vertices(&mut self.buffer, &self.cells)?;

        gpu.upload_once(RIPPLES, &mut self.ripples, UVec2::splat(NOISE_SIDE), art::ripple_noise)?;
        Ok(Work::draw_if(!self.cells.is_empty()))
    }

    fn draw(&self, draw: &mut Draw) {
        draw.elements(if self.is_far { &FAR } else { &NEAR }, &self.buffer, self.buffer.all());
    }
}
