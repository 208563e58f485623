//! `shadow_fog`: the shadows of objects, then the viewing player's fog. They are separate inputs, so the viewer can
//! change at any time.

use bytemuck::Zeroable;
use glam::{IVec2, UVec2};

use super::atlas::atlas_texture;
use super::ground::{CELL_WGSL, Cell, CellCache, Detail, GROUND_WGSL, GroundCover, Mesh, TexelRequest, TexelWindow};
use super::sprites::{SHADOW_ATLAS, Shadows};
use super::terrain::LIGHT;
use super::{FRAME, Frame, PRELUDE, Pass, PassError};
use crate::art::Color;
use crate::gpu::{Blend, Pipeline, Shader, Wgsl, wgsl};
use crate::graph::{Declaration, Draw, Lifetime, Prepare, TextureId, TextureSpec, VertexBuffer, Work};
use crate::map::Rect;
use crate::scene::Fog;

/// The fog round the view: what colours are multiplied by, and in alpha how far each tile is known.
/// Sample it with [`FOG_WGSL`].
pub const FOG: TextureId = TextureId("fog");

/// WGSL that declares `fog_at(fog: texture_2d<f32>, ground: vec2f) -> vec4f`. It follows the prelude.
pub const FOG_WGSL: Wgsl = wgsl!("common/fog.wgsl");

pub(super) const SHADER: Shader =
    Shader { label: "shadow_fog", parts: &[PRELUDE, CELL_WGSL, GROUND_WGSL, FOG_WGSL, wgsl!("shadow_fog.wgsl")] };

const EDGE: Pipeline = GroundCover::pipeline("fog.edge", &SHADER, "edge", Blend::Multiply);
const EVEN: Pipeline = Pipeline { label: "fog.even", vertex: "place_even", fragment: "even", ..EDGE };

const CLEAR: [u8; 4] = [255; 4];

/// The tiles that [`FOG`] holds.
pub(super) fn fog_tiles(frame: &Frame) -> Rect {
    Mesh::on_screen(frame.view, Detail::of(&frame.cache_view).cell_tiles).with_overhang().tiles()
}

fn texel(fog: &Fog, at: IVec2, detail: Detail) -> [u8; 4] {
    Color::pack(fog.light(at * detail.texel_tiles + detail.texel_tiles / 2))
}

#[derive(Default)]
pub(super) struct FogUploadPass {
    window: TexelWindow<()>,
    texels: Vec<[u8; 4]>,
}

impl Pass for FogUploadPass {
    fn declare(&self) -> Declaration {
        Declaration::new("shadow_fog.upload").uploads(TextureSpec::new(
            FOG,
            Lifetime::Persistent,
            wgpu::TextureFormat::Rgba8Unorm,
        ))
    }

    fn prepare(&mut self, gpu: &mut Prepare, frame: &Frame) -> Result<Work, PassError> {
        let Some(fog) = frame.scene.shown_fog() else {
            // One clear texel, repeated for ever, serves any pass that reads the fog.
            gpu.allocate(FOG, UVec2::ONE)?;
            gpu.upload_texels(FOG, UVec2::ZERO, UVec2::ONE, &[CLEAR])?;
            return Ok(Work::Idle);
        };
        let detail = Detail::of(&frame.cache_view);
        let tiles = fog_tiles(frame);
        let request = TexelRequest { textures: &[FOG], key: (), journal: fog.journal(), detail, tiles, reach: 1 };
        self.window.advance(gpu, request, |gpu, piece, at| {
            self.texels.clear();
            self.texels.extend(piece.cells().map(|at| texel(fog, at, detail)));
            gpu.upload_texels(FOG, at, piece.size(), &self.texels)
        })?;
        Ok(Work::Idle)
    }
}

/// The fog over one cell.
#[derive(Clone, Copy, Zeroable)]
struct Cover {
    varies: bool,
    light: [u8; 4],
}

#[derive(Default)]
pub(super) struct ShadowFogPass {
    shadows: Shadows,
    covers: CellCache<Cover>,
    edge: Vec<Cell>,
    even: Vec<Cell>,
    edge_buffer: VertexBuffer<Cell>,
    even_buffer: VertexBuffer<Cell>,
}

impl Pass for ShadowFogPass {
    fn declare(&self) -> Declaration {
        Declaration::new("shadow_fog")
            .uploads(atlas_texture(SHADOW_ATLAS))
            .reads([SHADOW_ATLAS, FOG, LIGHT])
            .draws(FRAME)
    }

    fn prepare(&mut self, gpu: &mut Prepare, frame: &Frame) -> Result<Work, PassError> {
        let any_shadows = self.shadows.prepare(gpu, frame)?;
        self.edge.clear();
        self.even.clear();
        if let Some(fog) = frame.scene.shown_fog() {
            let detail = Detail::of(&frame.cache_view);
            let mesh = Mesh::on_screen(frame.view, detail.cell_tiles).with_overhang();
            let cover = |texels: Rect| {
                let light = texel(fog, texels.min, detail);
                Cover { varies: texels.pad(1).cells().any(|at| texel(fog, at, detail) != light), light }
            };
            for (cell, cover) in self.covers.each(fog.journal(), detail, mesh.cells(), cover) {
                if cover.varies {
                    self.edge.extend(mesh.quad(cell));
                } else if cover.light != CLEAR {
                    self.even.extend(mesh.quad(cell).map(|quad| quad.with_extra(cover.light.map(u16::from))));
                }
            }
        }
        gpu.upload_vertices(&mut self.edge_buffer, &self.edge)?;
        gpu.upload_vertices(&mut self.even_buffer, &self.even)?;
        Ok(Work::draw_if(any_shadows || !self.edge.is_empty() || !self.even.is_empty()))
    }

    fn draw(&self, draw: &mut Draw) {
        self.shadows.draw(draw);
        draw.elements(&EDGE, &self.edge_buffer, self.edge_buffer.all());
        draw.elements(&EVEN, &self.even_buffer, self.even_buffer.all());
    }
}
