//! The ground, in stages, each of which redoes only what scrolled in or was edited.
//!
//! 1. `terrain.window` keeps the tiles round the view in small wrap-around textures.
//! 2. `terrain.light` draws still shadows and water depth into a wrap-around texture the size of the picture.
//! 3. `terrain.cache` shades the ground into another.
//! 4. `terrain` copies that to the frame. However rich the ground is, a frame pays for one copy.

mod animation;
mod cache;
mod laid;
mod light;
mod noise;
mod patches;
mod reach;
mod relief;
mod rough;
mod stretch;
mod texels;
mod window;

pub(super) use cache::{CachePass, SHADER};
pub(super) use light::{LIGHT, LightPass, SHADER as LIGHT_SHADER};
use noise::NOISE;
pub(super) use noise::NoisePass;
pub(super) use relief::water_depth;
pub(super) use window::WindowPass;

use glam::UVec2;

use super::ground::{Detail, wrap};
use super::{FRAME, Frame, Pass, PassError};
use crate::gpu::{Wgsl, wgsl};
use crate::graph::{Declaration, Draw, Prepare, TextureId, VertexBuffer, Work};
use crate::scene::View;

/// The wrap-around textures that follow the camera, for tools that show them: the shaded ground and its light, each
/// with a texel for a pixel; then two of materials, one of roads and trees, and one of slopes, with a texel for a tile.
pub const TERRAIN_TEXTURES: [TextureId; 6] =
    [cache::CACHE, LIGHT, window::SOILS_LOW, window::SOILS_HIGH, window::MARKS, window::RELIEF];

/// Scratch copies of the first two of those.
pub(crate) const SCRATCH_TEXTURES: [TextureId; 2] = [cache::TEXTURES.before, light::TEXTURES.before];

/// How many tiles lie along a texel of those that have one for each tile from close by.
pub(crate) fn tiles_per_texel(view: &View) -> i32 {
    Detail::of(view).texel_tiles
}

/// How many tiles away a tile can change the shading of the ground in `view`.
pub(crate) fn reach_in_tiles(view: &View) -> i32 {
    let detail = Detail::of(view);
    (window::EDIT_REACH + 3) * detail.texel_tiles + detail.cell_tiles
}

const COMMON_WGSL: Wgsl = wgsl!("common/terrain.wgsl");

#[derive(Default)]
pub(super) struct TerrainPass {
    stretches: bool,
    pieces: VertexBuffer<stretch::Stretch>,
}

impl Pass for TerrainPass {
    fn declare(&self) -> Declaration {
        Declaration::new("terrain").copies(cache::CACHE, FRAME)
    }

    fn prepare(&mut self, gpu: &mut Prepare, frame: &Frame) -> Result<Work, PassError> {
        let (world, cache_size) = (frame.view.world_rect(), gpu.size_of(cache::CACHE));
        self.stretches = frame.cache_view.zoom() != frame.view.zoom();
        if gpu.can_copy() && !self.stretches {
            for (piece, at) in wrap(world, cache_size) {
                gpu.copy(at, (piece.min - world.min).as_uvec2(), piece.size());
            }
            return Ok(Work::Idle);
        }
        let pieces = stretch::pieces(world, frame.cache_scale(), cache_size, UVec2::ZERO, world.size());
        gpu.upload_vertices(&mut self.pieces, &pieces)?;
        Ok(Work::Draw)
    }

    fn draw(&self, draw: &mut Draw) {
        let pipeline = if self.stretches { &stretch::STRETCHED } else { &stretch::EXACT };
        draw.elements(pipeline, &self.pieces, self.pieces.all());
    }
}
