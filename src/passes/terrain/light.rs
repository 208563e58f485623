//! `terrain.light`: where still things shade the ground and how deep the water is, kept as the terrain's colour is.

use std::ops::Range;

use glam::UVec2;

use super::patches::{Params, Patches};
use super::rough::CacheTextures;
use super::texels::Look;
use super::window::RELIEF;
use super::{COMMON_WGSL, NOISE};
use crate::gpu::{Blend, Pipeline, Shader, Vertices, wgsl};
use crate::graph::{
    Allocation, Declaration, Draw, Lifetime::Persistent, Prepare, TextureId, TextureSpec, VertexBuffer, Work,
};
use crate::passes::atlas::atlas_texture;
use crate::passes::ground::{CELL_VERTICES, CELL_WGSL, Cell};
use crate::passes::sprites::{Quad, SCENERY_SHADOWS, SceneryShadows, SpriteAtlas};
use crate::passes::{FRAME, Frame, PRELUDE, Pass, PassError};

/// A texel for each pixel, found by `cache_uv`. Red is how murky the water is, and alpha how much of the sun
/// hills and scenery let through.
pub const LIGHT: TextureId = TextureId("terrain.light");
pub const TEXTURES: CacheTextures = CacheTextures { cache: LIGHT, before: TextureId("terrain.light_before") };
const ATLAS: TextureId = TextureId("terrain.shadow_atlas");

pub const SHADER: Shader =
    Shader { label: "terrain_light", parts: &[PRELUDE, CELL_WGSL, COMMON_WGSL, wgsl!("terrain_light.wgsl")] };

const GROUND: Pipeline =
    Pipeline::new("terrain.light", &SHADER, ["place_cell", "ground_light"], CELL_VERTICES, Blend::Replace);
const VOID: Pipeline =
    Pipeline { label: "terrain.light_void", vertex: "cover", fragment: "clear", vertices: Vertices::OneQuad, ..GROUND };

pub struct LightPass {
    patches: Patches,
    unlit: Option<Allocation>,
    atlas: SpriteAtlas,
    cells: Vec<Cell>,
    shadows: SceneryShadows,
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
            unlit: None,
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
            .uploads(TextureSpec::like(TEXTURES.before, Persistent, FRAME))
            .reads([TEXTURES.before, RELIEF, NOISE, ATLAS])
            .creates(TextureSpec::like(LIGHT, Persistent, FRAME))
            .draws(LIGHT)
    }

    fn prepare(&mut self, gpu: &mut Prepare, frame: &Frame) -> Result<Work, PassError> {
        let look = Look::of(frame);
        if !look.lit {
            // One texel, repeated for ever, says that there is no shade and no water.
            let allocation = Some(gpu.allocate(LIGHT, UVec2::ONE)?);
            return Ok(Work::draw_if(std::mem::replace(&mut self.unlit, allocation) != allocation));
        }
        self.unlit = None;
        self.patches.advance(gpu, frame, TEXTURES)?;
        let patches = &self.patches.stale;
        if !self.patches.has_work() {
            return Ok(Work::Idle);
        }
        self.cells.clear();
        self.cell_ranges.clear();
        self.cell_ranges.extend(patches.iter().map(|patch| patch.add_ground(frame, &mut self.cells)));
        self.atlas.fill(gpu, Some(frame), |atlas| {
            self.shadows.quads.clear();
            self.shadow_ranges.clear();
            for patch in patches {
                let start = self.shadows.quads.len() as u32;
                if look.scenery_shadows {
                    self.shadows.add(frame, patch.world, patch.at, atlas)?;
                }
                self.shadow_ranges.push(start..self.shadows.quads.len() as u32);
            }
            Ok(())
        })?;
        gpu.upload_vertices(&mut self.cell_buffer, &self.cells)?;
        gpu.upload_vertices(&mut self.shadow_buffer, &self.shadows.quads)?;
        gpu.set_params(&Params::of(frame))?;
        Ok(Work::Draw)
    }

    fn draw(&self, draw: &mut Draw) {
        if self.unlit.is_some() {
            return draw.one_quad(&VOID);
        }
        self.patches.rough.draw(draw);
        for (index, patch) in self.patches.stale.iter().enumerate() {
            draw.scissor(patch.at, patch.world.size());
            draw.one_quad(&VOID);
            draw.elements(&GROUND, &self.cell_buffer, self.cell_ranges[index].clone());
            draw.elements(&SCENERY_SHADOWS, &self.shadow_buffer, self.shadow_ranges[index].clone());
        }
    }
}
