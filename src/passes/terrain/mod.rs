//! The ground, in three stages, each of which redoes only what scrolled in or was edited.
//!
//! 1. `terrain.window` keeps the tiles round the view in small wrap-around textures.
//! 2. `terrain.cache` shades them into a wrap-around texture the size of the picture.
//! 3. `terrain` copies that to the frame. However rich the ground is, a frame pays for one copy.

mod cache;
mod relief;
mod texels;
mod window;

pub(super) use cache::{CachePass, SHADER};
pub(super) use relief::water_depth;
pub(super) use window::{RELIEF, WindowPass};

use super::blit::{self, Source};
use super::ground::wrap;
use super::{FRAME, Frame, Pass, PassError};
use crate::graph::{Declaration, Draw, Prepare, Work};

#[derive(Default)]
pub(super) struct TerrainPass {
    stretches: bool,
}

impl Pass for TerrainPass {
    fn declare(&self) -> Declaration {
        Declaration::new("terrain").copies(cache::CACHE, FRAME)
    }

    fn prepare(&mut self, gpu: &mut Prepare, frame: &Frame) -> Result<Work, PassError> {
        let (world, cache_size) = (frame.view.world_rect(), gpu.size_of(cache::CACHE));
        let scale = f64::from(frame.cache_view.zoom()) / f64::from(frame.view.zoom());
        self.stretches = scale != 1.0;
        if gpu.can_copy() && !self.stretches {
            for (piece, at) in wrap(world, cache_size) {
                gpu.copy(at, (piece.min - world.min).as_uvec2(), piece.size());
            }
            return Ok(Work::Idle);
        }
        let uv_per_px = scale / cache_size.as_dvec2();
        let min = (world.min.as_dvec2() * uv_per_px).fract_gl().as_vec2();
        gpu.set_params(&Source { min, size: (world.size().as_dvec2() * uv_per_px).as_vec2() })?;
        Ok(Work::Draw)
    }

    fn draw(&self, draw: &mut Draw) {
        draw.one_quad(if self.stretches { &blit::STRETCHED } else { &blit::EXACT });
    }
}
