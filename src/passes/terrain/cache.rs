//! `terrain.cache`: shades the ground once, into a wrap-around texture that follows the camera.

use std::ops::Range;

use glam::UVec2;
use wgpu::TextureFormat::Rgba8Unorm;

use super::COMMON_WGSL;
use super::light::LIGHT;
use super::noise::{CRAGS, NOISE};
use super::patches::{Params, Patches};
use super::texels::{Ground, Look};
use super::window::{MARKS, RELIEF, SOILS_HIGH, SOILS_LOW};
use crate::art::{self, Art, Bitmap, GROUND_LAYERS, GROUND_SIDE_PX, GROUND_SIDE_TILES};
use crate::gpu::{Blend, Pipeline, Shader, Stencil, Vertices, wgsl};
use crate::graph::{
    Allocation, Declaration, Draw, Lifetime::Persistent, Prepare, TextureId, TextureSpec, VertexBuffer, Work,
};
use crate::passes::atlas::{Atlas, atlas_texture};
use crate::passes::ground::{CELL_VERTICES, CELL_WGSL, Cell, Detail};
use crate::passes::{FRAME, Frame, PRELUDE, Pass, PassError};

pub const CACHE: TextureId = TextureId("terrain.cache");
const MATERIALS: TextureId = TextureId("terrain.materials");
const TILE_ATLAS: TextureId = TextureId("terrain.tile_atlas");

pub const SHADER: Shader = Shader {
    label: "terrain",
    parts: &[PRELUDE, CELL_WGSL, COMMON_WGSL, wgsl!("terrain.wgsl"), wgsl!("terrain_materials.wgsl")],
};

const MATERIAL_GROUND: Pipeline = Pipeline {
    label: "terrain.materials",
    shader: &SHADER,
    vertex: "place_cell",
    fragment: "material_ground",
    vertices: CELL_VERTICES,
    blend: Blend::Replace,
    stencil: Stencil::Ignore,
};
const FACE: Pipeline = Pipeline { label: "terrain.face", vertex: "place_face", fragment: "face", ..MATERIAL_GROUND };
const VOID: Pipeline = Pipeline {
    label: "terrain.void",
    vertex: "cover",
    fragment: "black",
    vertices: Vertices::OneQuad,
    ..MATERIAL_GROUND
};
const FIRST_LAYER: Pipeline =
    Pipeline { label: "terrain.first_layer", vertex: "place_tile", fragment: "tile_on_black", ..MATERIAL_GROUND };
const UPPER_LAYERS: Pipeline =
    Pipeline { label: "terrain.upper_layers", fragment: "tile_image", blend: Blend::Over, ..FIRST_LAYER };
const TILE_COLORS: Pipeline = Pipeline { label: "terrain.tile_colors", fragment: "tile_colors", ..MATERIAL_GROUND };
const TILE_FINISH: Pipeline =
    Pipeline { label: "terrain.tile_finish", fragment: "tile_finish", blend: Blend::Over, ..MATERIAL_GROUND };

/// How far down the cut under the map's edge reaches, in tiles.
const FACE_DEPTH: f32 = 3.0;

/// The cells of one patch.
#[derive(Clone, Default)]
struct Ranges {
    first_layer: Range<u32>,
    upper_layers: Range<u32>,
    ground: Range<u32>,
    faces: Range<u32>,
}

pub struct CachePass {
    patches: Patches,
    atlas: Atlas<(usize, u8)>,
    materials: Option<Allocation>,
    ground: Ground,
    ranges: Vec<Ranges>,
    cells: Vec<Cell>,
    buffer: VertexBuffer<Cell>,
}

impl Default for CachePass {
    fn default() -> Self {
        let (patches, materials, ranges, cells, buffer) = Default::default();
        Self { patches, atlas: Atlas::new(TILE_ATLAS), materials, ground: Ground::Materials, ranges, cells, buffer }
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
            .reads([TILE_ATLAS, RELIEF, NOISE, SOILS_LOW, SOILS_HIGH, MARKS, MATERIALS, CRAGS, LIGHT])
            .creates(TextureSpec { format_of: Some(FRAME), ..TextureSpec::new(CACHE, Persistent, Rgba8Unorm) })
            .draws(CACHE)
    }

    fn prepare(&mut self, gpu: &mut Prepare, frame: &Frame) -> Result<Work, PassError> {
        self.patches.advance(gpu, frame, CACHE)?;
        if self.patches.stale.is_empty() {
            return Ok(Work::Idle);
        }
        let look = Look::of(frame);
        self.ground = look.ground;
        self.cells.clear();
        self.ranges.clear();
        self.ranges.resize(self.patches.stale.len(), Ranges::default());
        if look.ground == Ground::TileImages {
            self.lay_tile_images(gpu, frame)?;
        }
        if look.reads_window() {
            // Only the size of the materials that suits the zoom is on the GPU.
            let texels_per_px = (GROUND_SIDE_PX / GROUND_SIDE_TILES) as f32 / frame.cache_view.zoom();
            let level = art::level_for(texels_per_px).min(GROUND_SIDE_PX.ilog2() as u8);
            let size = UVec2::splat(GROUND_SIDE_PX >> level);
            gpu.upload_once(MATERIALS, &mut self.materials, size, || Art::ground_texels(level))?;
            for (patch, ranges) in self.patches.stale.iter().zip(&mut self.ranges) {
                ranges.ground = patch.add_ground(frame, &mut self.cells);
                if look.ground == Ground::Materials && !frame.scene.plain {
                    let mesh = patch.mesh(frame, Detail::of(&frame.cache_view).cell_tiles);
                    self.cells.extend(mesh.faces(FACE_DEPTH * frame.cache_view.lift_px()));
                }
                ranges.faces = ranges.ground.end..self.cells.len() as u32;
            }
        }
        gpu.upload_vertices(&mut self.buffer, &self.cells)?;
        gpu.set_params(&Params::of(frame))?;
        Ok(Work::Draw)
    }

    fn draw(&self, draw: &mut Draw) {
        let ground = match self.ground {
            Ground::Materials => &MATERIAL_GROUND,
            Ground::TileImages => &TILE_FINISH,
            Ground::TileColors => &TILE_COLORS,
        };
        for (patch, ranges) in self.patches.stale.iter().zip(&self.ranges) {
            draw.scissor(patch.at, patch.world.size());
            draw.one_quad(&VOID);
            draw.elements(&FIRST_LAYER, &self.buffer, ranges.first_layer.clone());
            draw.elements(&UPPER_LAYERS, &self.buffer, ranges.upper_layers.clone());
            draw.elements(ground, &self.buffer, ranges.ground.clone());
            draw.elements(&FACE, &self.buffer, ranges.faces.clone());
        }
    }
}

impl CachePass {
    fn lay_tile_images(&mut self, gpu: &mut Prepare, frame: &Frame) -> Result<(), PassError> {
        let (layers, zoom) = (frame.map.tile_layers(), frame.cache_view.zoom());
        self.atlas.fill(gpu, Some(frame.map.tile_images_revision()), |atlas| {
            self.cells.clear();
            for (patch, ranges) in self.patches.stale.iter().zip(&mut self.ranges) {
                let mesh = patch.mesh(frame, 1);
                let start = self.cells.len() as u32;
                for (number, layer) in layers.layers.iter().enumerate() {
                    for tile in mesh.cells().cells() {
                        let Some(index) = layer[tile].index() else { continue };
                        let Some(cell) = mesh.quad(tile) else { continue };
                        let image = &layers.images[index];
                        let level = atlas.level_for(image.width() as f32 / zoom);
                        let slot = atlas.slot((index, level), || Bitmap::of_tile(image, level))?;
                        self.cells.push(cell.with_extra(slot.area()));
                    }
                    if number == 0 {
                        ranges.first_layer = start..self.cells.len() as u32;
                    }
                }
                ranges.upper_layers = ranges.first_layer.end..self.cells.len() as u32;
            }
            Ok(())
        })
    }
}
