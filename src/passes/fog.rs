//! The fog's two helpers: one keeps a texel for each tile in view, and one lays those on the ground as a small picture.
//!
//! Fog is smooth, so a picture with a few texels to a tile, stretched over the frame, costs far less than the ground's
//! mesh drawn at full size.

use glam::{IVec2, UVec2, Vec2};

use super::ground::{CELL_VERTICES, CELL_WGSL, Cell, CellCache, Detail, GROUND_WGSL, Mesh, TexelRequest, TexelWindow};
use super::{FRAME, Frame, PRELUDE, Pass, PassError};
use crate::art::Color;
use crate::gpu::{Blend, Pipeline, Shader, Vertices, Wgsl, wgsl};
use crate::graph::{
    Allocation, Declaration, Draw, Lifetime::Persistent, Prepare, TextureId, TextureSpec, VertexBuffer, Work,
};
use crate::map::Rect;
use crate::scene::Fog;

/// The fog round the view: what colours are multiplied by, and in alpha how far each tile is known.
/// Sample it with [`FOG_WGSL`].
pub const FOG: TextureId = TextureId("fog");
pub(super) const FOG_PICTURE: TextureId = TextureId("fog.picture");

/// WGSL that declares `fog_at(fog: texture_2d<f32>, ground: vec2f) -> vec4f`. It follows the prelude.
pub const FOG_WGSL: Wgsl = wgsl!("common/fog.wgsl");

pub(super) const SHADER: Shader =
    Shader { label: "fog", parts: &[PRELUDE, CELL_WGSL, GROUND_WGSL, FOG_WGSL, wgsl!("fog.wgsl")] };

const CLEAR_ALL: Pipeline = Pipeline::new("fog.clear", &SHADER, ["cover", "clear"], Vertices::OneQuad, Blend::Replace);
const CELLS: Pipeline = Pipeline::new("fog.cells", &SHADER, ["place", "dimmed"], CELL_VERTICES, Blend::Replace);

const CLEAR: [u8; 4] = [255; 4];
const SAMPLES_PER_TEXEL: f32 = 4.0;
const MOST_SHRINK: u32 = 8;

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
    clear: Option<Allocation>,
}

impl Pass for FogUploadPass {
    fn declare(&self) -> Declaration {
        Declaration::new("shadow_fog.upload").uploads(TextureSpec::new(
            FOG,
            Persistent,
            wgpu::TextureFormat::Rgba8Unorm,
        ))
    }

    fn prepare(&mut self, gpu: &mut Prepare, frame: &Frame) -> Result<Work, PassError> {
        let Some(fog) = frame.scene.shown_fog() else {
            // One clear texel, repeated for ever, serves any pass that reads the fog.
            gpu.upload_once(FOG, &mut self.clear, UVec2::ONE, || [CLEAR])?;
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

/// Where [`FOG_PICTURE`] lies.
#[derive(Clone, Copy)]
pub(super) struct FogLayout {
    /// Pixels along one of its texels.
    pub shrink: i32,
    /// The world pixels that it covers. They keep to a grid, so that scrolling changes nothing, and on level ground
    /// the middle of each tile is sampled.
    pub world: Rect,
}

impl FogLayout {
    pub fn of(frame: &Frame) -> Self {
        let texel_px = frame.view.px_per_tile().0 * Detail::of(&frame.cache_view).texel_tiles as f32;
        let shrink = 1 << ((texel_px / SAMPLES_PER_TEXEL) as u32).clamp(1, MOST_SHRINK).ilog2();
        let texels = frame.view.world_rect().coarsen(shrink).pad(1);
        Self { shrink, world: Rect::new(texels.min * shrink, texels.max * shrink).shift(IVec2::splat(-shrink / 2)) }
    }

    /// `Params` in `fog.wgsl` and `shadow_fog.wgsl`, for a texture of `size`.
    pub fn params(self, frame: &Frame, size: UVec2) -> [Vec2; 2] {
        [(frame.view.world_rect().min - self.world.min).as_vec2(), size.as_vec2() * self.shrink as f32]
    }
}

/// Finds the ground in view that the fog dims.
#[derive(Default)]
pub(super) struct DimmedCells(CellCache<bool>);

impl DimmedCells {
    pub fn each(&mut self, frame: &Frame, fog: &Fog) -> impl Iterator<Item = Cell> {
        let (detail, origin) = (Detail::of(&frame.cache_view), frame.view.world_rect().min);
        let mesh = Mesh::new(frame.view, detail.cell_tiles, FogLayout::of(frame).world, origin).with_overhang();
        let is_dimmed = move |texels: Rect| !fog.is_clear_at_each(texels.pad(1), detail.texel_tiles);
        let cells = self.0.each(fog.journal(), detail, mesh.cells(), is_dimmed);
        cells.filter(|&(_, is_dimmed)| is_dimmed).filter_map(move |(cell, _)| mesh.quad(cell))
    }
}

#[derive(Default)]
pub(super) struct FogPicturePass {
    dimmed: DimmedCells,
    cells: Vec<Cell>,
    buffer: VertexBuffer<Cell>,
    size: UVec2,
}

impl Pass for FogPicturePass {
    fn declare(&self) -> Declaration {
        Declaration::new("shadow_fog.picture")
            .creates(TextureSpec::like(FOG_PICTURE, Persistent, FRAME))
            .reads([FOG])
            .draws(FOG_PICTURE)
    }

    fn prepare(&mut self, gpu: &mut Prepare, frame: &Frame) -> Result<Work, PassError> {
        let Some(fog) = frame.scene.shown_fog() else { return Ok(Work::Idle) };
        let layout = FogLayout::of(frame);
        // A power of two keeps its coordinates exact, and its size the same from frame to frame.
        let room = (frame.view.size() / layout.shrink as u32 + 4).map(u32::next_power_of_two);
        let room = room.min(UVec2::splat(gpu.gpu().device.limits().max_texture_dimension_2d));
        gpu.allocate(FOG_PICTURE, room)?;
        self.size = layout.world.size() / layout.shrink as u32;
        self.cells.clear();
        self.cells.extend(self.dimmed.each(frame, fog));
        gpu.upload_vertices(&mut self.buffer, &self.cells)?;
        gpu.set_params(&layout.params(frame, room))?;
        Ok(Work::draw_if(!self.cells.is_empty()))
    }

    fn draw(&self, draw: &mut Draw) {
        draw.scissor(UVec2::ZERO, self.size);
        draw.one_quad(&CLEAR_ALL);
        draw.elements(&CELLS, &self.buffer, self.buffer.all());
    }
}
