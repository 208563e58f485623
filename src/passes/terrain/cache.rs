//! `terrain.cache`: shades the ground once, into a wrap-around texture that follows the camera.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use glam::{UVec2, Vec2};
use wgpu::TextureFormat::Rgba8Unorm;

use super::texels::{Ground, Look};
use super::window::{EDIT_REACH, MARKS, RELIEF, SOILS_HIGH, SOILS_LOW};
use crate::art::{self, Art, Bitmap, GROUND_LAYERS, GROUND_SIDE_PX, GROUND_SIDE_TILES, NOISE_SIDE};
use crate::gpu::{Blend, CACHE_MARGIN, Pipeline, Shader, Stencil, Vertices};
use crate::graph::{
    Allocation, Declaration, Draw, Lifetime::Persistent, Prepare, TextureId, TextureSpec, VertexBuffer, Work,
};
use crate::map::Rect;
use crate::passes::atlas::{Atlas, atlas_texture};
use crate::passes::ground::{CELL_VERTICES, CELL_WGSL, Cell, Detail, Mesh, Window, wrap};
use crate::passes::sprites::scenery_opacity;
use crate::passes::{FRAME, Frame, PRELUDE, Pass, PassError};

pub const CACHE: TextureId = TextureId("terrain.cache");
const MATERIALS: TextureId = TextureId("terrain.materials");
const CLOUDS: TextureId = TextureId("terrain.clouds");
const TILE_ATLAS: TextureId = TextureId("terrain.tile_atlas");

pub const SHADER: Shader = Shader {
    label: "terrain",
    parts: &[
        PRELUDE,
        CELL_WGSL,
        include_str!("../../../shaders/terrain.wgsl"),
        include_str!("../../../shaders/terrain_materials.wgsl"),
    ],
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

/// `Params` in `terrain.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Params {
    east: Vec2,
    south: Vec2,
    cache_size_px: Vec2,
    zoom: f32,
    canopy: f32,
    material_side_tiles: f32,
    padding: [f32; 3],
}

/// Everything but the map's contents that a cached pixel depends on.
#[derive(PartialEq)]
struct Key {
    zoom: f32,
    lift_px: f32,
    look: Look,
    detail: Detail,
    cache: Allocation,
}

/// One rectangle of the cache to shade, and its cells.
struct Patch {
    world: Rect,
    at: UVec2,
    first_layer: Range<u32>,
    upper_layers: Range<u32>,
    ground: Range<u32>,
}

pub struct CachePass {
    window: Window<Key>,
    atlas: Atlas<(usize, u8)>,
    materials: Option<Allocation>,
    clouds: Option<Allocation>,
    ground: Ground,
    patches: Vec<Patch>,
    cells: Vec<Cell>,
    buffer: VertexBuffer<Cell>,
}

impl Default for CachePass {
    fn default() -> Self {
        let (window, materials, clouds, patches, cells, buffer) = Default::default();
        Self {
            window,
            atlas: Atlas::new(TILE_ATLAS),
            materials,
            clouds,
            ground: Ground::Materials,
            patches,
            cells,
            buffer,
        }
    }
}

impl Pass for CachePass {
    fn declare(&self) -> Declaration {
        Declaration::new("terrain.cache")
            .uploads(TextureSpec {
                layers: GROUND_LAYERS as u32,
                ..TextureSpec::new(MATERIALS, Persistent, Rgba8Unorm)
            })
            .uploads(TextureSpec::new(CLOUDS, Persistent, Rgba8Unorm))
            .uploads(atlas_texture(TILE_ATLAS))
            .reads([SOILS_LOW, SOILS_HIGH, MARKS, RELIEF, MATERIALS, CLOUDS, TILE_ATLAS])
            .creates(TextureSpec { format_of: Some(FRAME), ..TextureSpec::new(CACHE, Persistent, Rgba8Unorm) })
            .draws(CACHE)
    }

    fn prepare(&mut self, gpu: &mut Prepare, frame: &Frame) -> Result<Work, PassError> {
        let (view, look) = (frame.cache_view, Look::of(frame));
        let detail = Detail::of(&view);
        let size = frame.view.size() + CACHE_MARGIN;
        let key = Key { zoom: view.zoom(), lift_px: view.lift_px(), look, detail, cache: gpu.allocate(CACHE, size)? };
        let reach = if look.reads_window() { (EDIT_REACH + 3) * detail.texel_tiles + detail.cell_tiles } else { 0 };
        let stale = self
            .window
            .advance(key, frame.map.journal(), view.world_rect(), |tiles| view.world_over(tiles.pad(reach)).pad(1));
        self.patches.clear();
        self.patches.extend(stale.iter().flat_map(|&rect| wrap(rect, size)).map(|(world, at)| Patch {
            world,
            at,
            first_layer: 0..0,
            upper_layers: 0..0,
            ground: 0..0,
        }));
        if self.patches.is_empty() {
            return Ok(Work::Idle);
        }

        self.ground = look.ground;
        self.cells.clear();
        if look.ground == Ground::TileImages {
            self.lay_tile_images(gpu, frame)?;
        }
        if look.reads_window() {
            self.upload_materials(gpu, view.zoom())?;
            for patch in &mut self.patches {
                let mesh = patch.mesh(frame, detail.cell_tiles);
                patch.ground = append(&mut self.cells, mesh.cells().cells().filter_map(|cell| mesh.quad(cell)));
            }
        }
        gpu.upload_vertices(&mut self.buffer, &self.cells)?;
        gpu.set_params(&Params {
            east: frame.map.basis().east(),
            south: frame.map.basis().south(),
            cache_size_px: size.as_vec2(),
            zoom: view.zoom(),
            canopy: 1.0 - scenery_opacity(view.zoom() / 1.4),
            material_side_tiles: GROUND_SIDE_TILES as f32,
            padding: [0.0; 3],
        })?;
        Ok(Work::Draw)
    }

    fn draw(&self, draw: &mut Draw) {
        let ground = match self.ground {
            Ground::Materials => &MATERIAL_GROUND,
            Ground::TileImages => &TILE_FINISH,
            Ground::TileColors => &TILE_COLORS,
        };
        for patch in &self.patches {
            draw.scissor(patch.at, patch.world.size());
            draw.one_quad(&VOID);
            draw.elements(&FIRST_LAYER, &self.buffer, patch.first_layer.clone());
            draw.elements(&UPPER_LAYERS, &self.buffer, patch.upper_layers.clone());
            draw.elements(ground, &self.buffer, patch.ground.clone());
        }
    }
}

impl CachePass {
    /// Only the size of the materials that suits the zoom is on the GPU.
    fn upload_materials(&mut self, gpu: &mut Prepare, zoom: f32) -> Result<(), PassError> {
        let level =
            art::level_for((GROUND_SIDE_PX / GROUND_SIDE_TILES) as f32 / zoom).min(GROUND_SIDE_PX.ilog2() as u8);
        let size = UVec2::splat(GROUND_SIDE_PX >> level);
        if self.materials.replace(gpu.allocate(MATERIALS, size)?) != self.materials {
            gpu.upload_texels(MATERIALS, UVec2::ZERO, size, Art::ground_texels(level))?;
        }
        let size = UVec2::splat(NOISE_SIDE);
        if self.clouds.replace(gpu.allocate(CLOUDS, size)?) != self.clouds {
            gpu.upload_texels(CLOUDS, UVec2::ZERO, size, &art::cloud_noise())?;
        }
        Ok(())
    }

    fn lay_tile_images(&mut self, gpu: &mut Prepare, frame: &Frame) -> Result<(), PassError> {
        let (layers, zoom) = (frame.map.tile_layers(), frame.cache_view.zoom());
        self.atlas.fill(gpu, Some(frame.map.tile_images_revision()), |atlas| {
            self.cells.clear();
            for patch in &mut self.patches {
                let mesh = patch.mesh(frame, 1);
                let start = self.cells.len() as u32;
                for (number, layer) in layers.layers.iter().enumerate() {
                    for tile in mesh.cells().cells() {
                        let Some(index) = layer[tile].index() else { continue };
                        let Some(cell) = mesh.quad(tile) else { continue };
                        let image = &layers.images[index];
                        let level = art::level_for(image.width() as f32 / zoom);
                        let slot = atlas.slot((index, level), || Bitmap::of_tile(image, level))?;
                        self.cells.push(cell.with_extra(slot.area()));
                    }
                    if number == 0 {
                        patch.first_layer = start..self.cells.len() as u32;
                    }
                }
                patch.upper_layers = patch.first_layer.end..self.cells.len() as u32;
            }
            Ok(())
        })
    }
}

impl Patch {
    fn mesh<'a>(&self, frame: &Frame<'a>, cell_tiles: i32) -> Mesh<'a> {
        Mesh::new(frame.cache_view, cell_tiles, self.world, self.world.min - self.at.as_ivec2())
    }
}

fn append(cells: &mut Vec<Cell>, more: impl Iterator<Item = Cell>) -> Range<u32> {
    let start = cells.len() as u32;
    cells.extend(more);
    start..cells.len() as u32
}
