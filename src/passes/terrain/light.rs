//! `terrain.light`: where still things shade the ground and how deep the water is, kept as the terrain's colour is.

use std::ops::Range;

use wgpu::TextureFormat::Rgba8Unorm;

use super::patches::{Params, Patches};
use super::texels::Look;
use super::window::RELIEF;
use super::{COMMON_WGSL, NOISE};
use crate::gpu::{Blend, Pipeline, Shader, Stencil, Vertices, wgsl};
use crate::graph::{Declaration, Draw, Lifetime::Persistent, Prepare, TextureId, TextureSpec, VertexBuffer, Work};
use crate::passes::atlas::atlas_texture;
use crate::passes::ground::{CELL_VERTICES, CELL_WGSL, Cell};
use crate::passes::sprites::{Quad, SCENERY_SHADOWS, SpriteAtlas, add_scenery_shadows};
use crate::passes::{Frame, PRELUDE, Pass, PassError};

/// A texel for each pixel, found by `cache_uv`. Red is how murky the water is, and alpha how far hills and scenery
/// hide the sun.
pub const LIGHT: TextureId = TextureId("terrain.light");
const ATLAS: TextureId = TextureId("terrain.shadow_atlas");

pub const SHADER: Shader =
    Shader { label: "terrain_light", parts: &[PRELUDE, CELL_WGSL, COMMON_WGSL, wgsl!("terrain_light.wgsl")] };

const GROUND: Pipeline = Pipeline {
    label: "terrain.light",
    shader: &SHADER,
    vertex: "place_cell",
    fragment: "ground_light",
    vertices: CELL_VERTICES,
    blend: Blend::Replace,
    stencil: Stencil::Ignore,
};
const VOID: Pipeline =
    Pipeline { label: "terrain.light_void", vertex: "cover", fragment: "clear", vertices: Vertices::OneQuad, ..GROUND };

pub struct LightPass {
    patches: Patches,
    atlas: SpriteAtlas,
    cells: Vec<Cell>,
    shadows: Vec<Quad>,
    /// For each patch.
    cell_ranges: Vec<Range<u32>>,
    shadow_ranges: Vec<Range<u32>>,
    cell_buffer: VertexBuffer<Cell>,
    shadow_buffer: VertexBuffer<Quad>,
}

impl Default for LightPass {
    fn default() -> Self {
        let (patches, cells, shadows, cell_ranges, shadow_ranges, cell_buffer, shadow_buffer) = Default::default();
        Self {
            atlas: SpriteAtlas::new(ATLAS),
            patches,
            cells,
            shadows,
            cell_ranges,
            shadow_ranges,
            cell_buffer,
            shadow_buffer,
        }
    }
}

impl Pass for LightPass {
    fn declare(&self) -> Declaration {
        Declaration::new("terrain.light")
            .uploads(atlas_texture(ATLAS))
            .reads([ATLAS, RELIEF, NOISE])
            .creates(TextureSpec::new(LIGHT, Persistent, Rgba8Unorm))
            .draws(LIGHT)
    }

    fn prepare(&mut self, gpu: &mut Prepare, frame: &Frame) -> Result<Work, PassError> {
        let look = Look::of(frame);
        if !look.lit {
            // A new texture is zero: no shade and no water.
            gpu.allocate(LIGHT, glam::UVec2::ONE)?;
            return Ok(Work::Idle);
        }
        self.patches.advance(gpu, frame, LIGHT)?;
        let patches = &self.patches.stale;
        if patches.is_empty() {
            return Ok(Work::Idle);
        }
        self.cells.clear();
        self.cell_ranges.clear();
        self.cell_ranges.extend(patches.iter().map(|patch| patch.add_ground(frame, &mut self.cells)));
        self.atlas.fill(gpu, Some(frame), |atlas| {
            self.shadows.clear();
            self.shadow_ranges.clear();
            for patch in patches {
                let start = self.shadows.len() as u32;
                if look.scenery_shadows {
                    add_scenery_shadows(frame, patch.world, patch.at, atlas, &mut self.shadows)?;
                }
                self.shadow_ranges.push(start..self.shadows.len() as u32);
            }
            Ok(())
        })?;
        gpu.upload_vertices(&mut self.cell_buffer, &self.cells)?;
        gpu.upload_vertices(&mut self.shadow_buffer, &self.shadows)?;
        gpu.set_params(&Params::of(frame))?;
        Ok(Work::Draw)
    }

    fn draw(&self, draw: &mut Draw) {
        for (index, patch) in self.patches.stale.iter().enumerate() {
            draw.scissor(patch.at, patch.world.size());
            draw.one_quad(&VOID);
            draw.elements(&GROUND, &self.cell_buffer, self.cell_ranges[index].clone());
            draw.elements(&SCENERY_SHADOWS, &self.shadow_buffer, self.shadow_ranges[index].clone());
        }
    }
}
