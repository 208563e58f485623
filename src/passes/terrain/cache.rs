//! `terrain.cache`: shades the ground once, into a wrap-around texture that follows the camera.

use std::ops::Range;

use glam::UVec2;
use wgpu::TextureFormat::Rgba8Unorm;

use super::COMMON_WGSL;
use super::animation::Animation;
use super::laid::{LAID_VERTICES, Laid, lay};
use super::light::LIGHT;
use super::noise::{CRAGS, NOISE};
use super::patches::{Params, Patches};
use super::rough::CacheTextures;
use super::texels::{Ground, Look};
use super::window::{MARKS, RELIEF, SOILS_HIGH, SOILS_LOW};
use crate::art::{self, GROUND_LAYERS, GROUND_SIDE_PX, GROUND_SIDE_TILES};
use crate::gpu::{Blend, Pipeline, Shader, Vertices, wgsl};
use crate::graph::{
    Allocation, Declaration, Draw, GraphError, Lifetime::Persistent, Prepare, TextureId, TextureSpec, VertexBuffer,
    Work,
};
use crate::map::Revision;
use crate::passes::atlas::{Atlas, PictureKey, atlas_texture};
use crate::passes::ground::{CELL_VERTICES, CELL_WGSL, Cell, Detail};
use crate::passes::{FRAME, Frame, PRELUDE, Pass, PassError};

pub const CACHE: TextureId = TextureId("terrain.cache");
pub const TEXTURES: CacheTextures = CacheTextures { cache: CACHE, before: TextureId("terrain.cache_before") };
const MATERIALS: TextureId = TextureId("terrain.materials");
const TILE_ATLAS: TextureId = TextureId("terrain.tile_atlas");

pub const SHADER: Shader = Shader {
    label: "terrain",
    parts: &[
        PRELUDE,
        CELL_WGSL,
        COMMON_WGSL,
        wgsl!("terrain.wgsl"),
        wgsl!("terrain_materials.wgsl"),
        wgsl!("terrain_tiles.wgsl"),
    ],
};

const MATERIAL_GROUND: Pipeline =
    Pipeline::new("terrain.materials", &SHADER, ["place_cell", "material_ground"], CELL_VERTICES, Blend::Replace);
const FACE: Pipeline = Pipeline { label: "terrain.face", vertex: "place_face", fragment: "face", ..MATERIAL_GROUND };
const VOID: Pipeline = Pipeline {
    label: "terrain.void",
    vertex: "cover",
    fragment: "black",
    vertices: Vertices::OneQuad,
    ..MATERIAL_GROUND
};
const TILE_FINISH: Pipeline =
    Pipeline { label: "terrain.tile_finish", fragment: "tile_finish", blend: Blend::Over, ..MATERIAL_GROUND };
const TILE_COLORS: Pipeline = Pipeline { label: "terrain.tile_colors", fragment: "tile_colors", ..TILE_FINISH };
const PICTURES: Pipeline = Pipeline {
    label: "terrain.pictures",
    vertex: "place_laid",
    fragment: "laid",
    vertices: LAID_VERTICES,
    ..TILE_FINISH
};

/// What one patch draws.
#[derive(Clone, Default)]
struct Ranges {
    /// The pictures below the lowest layer that has cells, and the rest.
    pictures: [Range<u32>; 2],
    ground: Range<u32>,
    faces: Range<u32>,
}

pub struct CachePass {
    patches: Patches,
    animation: Animation,
    atlas: Atlas<PictureKey>,
    materials: Option<(Allocation, Revision)>,
    ground: Ground,
    ranges: Vec<Ranges>,
    cells: Vec<Cell>,
    laid: Vec<Laid>,
    cell_buffer: VertexBuffer<Cell>,
    laid_buffer: VertexBuffer<Laid>,
}

impl Default for CachePass {
    fn default() -> Self {
        let (patches, animation, materials, ranges, cells, laid, cell_buffer, laid_buffer) = Default::default();
        let (atlas, ground) = (Atlas::new(TILE_ATLAS), Ground::Materials);
        Self { patches, animation, atlas, materials, ground, ranges, cells, laid, cell_buffer, laid_buffer }
    }
}

impl Pass for CachePass {
    fn declare(&self) -> Declaration {
        Declaration::new("terrain.cache")
            .uploads(TextureSpec {
                layers: GROUND_LAYERS as u32,
                ..TextureSpec::new(MATERIALS, Persistent, Rgba8Unorm)
            })
            .uploads(atlas_texture(TILE_ATLAS))
            .uploads(TextureSpec::like(TEXTURES.before, Persistent, FRAME))
            .reads([TEXTURES.before, RELIEF, NOISE, SOILS_LOW, SOILS_HIGH, MARKS, MATERIALS, CRAGS, LIGHT, TILE_ATLAS])
            .creates(TextureSpec::like(CACHE, Persistent, FRAME))
            .draws(CACHE)
    }

    fn prepare(&mut self, gpu: &mut Prepare, frame: &Frame) -> Result<Work, PassError> {
        let look = Look::of(frame);
        self.patches.advance(gpu, frame, TEXTURES)?;
        self.patches.add(frame, self.animation.advance(frame, look.ground == Ground::TileImages));
        if !self.patches.has_work() {
            return Ok(Work::Idle);
        }
        self.ground = look.ground;
        self.cells.clear();
        self.ranges.clear();
        self.ranges.resize(self.patches.stale.len(), Ranges::default());
        if look.ground != Ground::Materials {
            self.lay_pictures(gpu, frame)?;
        }
        if look.reads_window() {
            self.upload_materials(gpu, frame)?;
            for (patch, ranges) in self.patches.stale.iter().zip(&mut self.ranges) {
                ranges.ground = patch.add_ground(frame, &mut self.cells);
                if look.ground == Ground::Materials {
                    self.cells.extend(patch.mesh(frame, Detail::of(&frame.cache_view).cell_tiles).faces());
                }
                ranges.faces = ranges.ground.end..self.cells.len() as u32;
            }
        }
        gpu.upload_vertices(&mut self.cell_buffer, &self.cells)?;
        gpu.set_params(&Params::of(frame))?;
        Ok(Work::Draw)
    }

    fn draw(&self, draw: &mut Draw) {
        self.patches.rough.draw(draw);
        for (patch, Ranges { pictures, ground, faces }) in self.patches.stale.iter().zip(&self.ranges) {
            draw.scissor(patch.at, patch.world.size());
            draw.one_quad(&VOID);
            if self.ground == Ground::Materials {
                draw.elements(&MATERIAL_GROUND, &self.cell_buffer, ground.clone());
                draw.elements(&FACE, &self.cell_buffer, faces.clone());
                continue;
            }
            draw.elements(&PICTURES, &self.laid_buffer, pictures[0].clone());
            if self.ground == Ground::TileColors {
                draw.elements(&TILE_COLORS, &self.cell_buffer, ground.clone());
            }
            draw.elements(&PICTURES, &self.laid_buffer, pictures[1].clone());
            draw.elements(&TILE_FINISH, &self.cell_buffer, ground.clone());
        }
    }
}

impl CachePass {
    /// Only the size of the materials that suits the zoom is on the GPU.
    fn upload_materials(&mut self, gpu: &mut Prepare, frame: &Frame) -> Result<(), GraphError> {
        let texels_per_px = (GROUND_SIDE_PX / GROUND_SIDE_TILES) as f32 / frame.cache_view.zoom();
        let level = art::level_for(texels_per_px).min(GROUND_SIDE_PX.ilog2() as u8);
        let (size, ground) = (UVec2::splat(GROUND_SIDE_PX >> level), frame.art.ground());
        if self.materials.replace((gpu.allocate(MATERIALS, size)?, ground.revision())) != self.materials {
            gpu.upload_texels(MATERIALS, UVec2::ZERO, size, ground.texels(level))?;
        }
        Ok(())
    }

    fn lay_pictures(&mut self, gpu: &mut Prepare, frame: &Frame) -> Result<(), PassError> {
        let with_cells = self.ground == Ground::TileImages;
        let under_cells = frame.ground_layers().take_while(|layer| layer.cells.is_none()).count();
        self.atlas.fill(gpu, Some(frame), |atlas| {
            self.laid.clear();
            for (patch, ranges) in self.patches.stale.iter().zip(&mut self.ranges) {
                let mut layers = frame.ground_layers();
                for (range, count) in ranges.pictures.iter_mut().zip([under_cells, usize::MAX]) {
                    range.start = self.laid.len() as u32;
                    for layer in layers.by_ref().take(count) {
                        lay(frame, patch, layer, with_cells, atlas, &mut self.laid)?;
                    }
                    range.end = self.laid.len() as u32;
                }
            }
            Ok(())
        })?;
        Ok(gpu.upload_vertices(&mut self.laid_buffer, &self.laid)?)
    }
}
