//! `terrain.noise`: the tiling textures that vary the ground, uploaded once if any ground needs them.

use glam::UVec2;
use wgpu::TextureFormat::Rgba8Unorm;

use super::texels::Look;
use crate::art::{self, CRAG_SIDE, NOISE_SIDE};
use crate::graph::{Allocation, Declaration, Lifetime::Persistent, Prepare, TextureId, TextureSpec, Work};
use crate::passes::{Frame, Pass, PassError};

pub const NOISE: TextureId = TextureId("terrain.clouds");
pub const CRAGS: TextureId = TextureId("terrain.crags");

#[derive(Default)]
pub struct NoisePass {
    clouds: Option<Allocation>,
    crags: Option<Allocation>,
}

impl Pass for NoisePass {
    fn declare(&self) -> Declaration {
        let texture = |id| TextureSpec::new(id, Persistent, Rgba8Unorm);
        Declaration::new("terrain.noise").uploads(texture(NOISE)).uploads(texture(CRAGS))
    }

    fn prepare(&mut self, gpu: &mut Prepare, frame: &Frame) -> Result<Work, PassError> {
        if Look::of(frame).reads_window() {
            gpu.upload_once(NOISE, &mut self.clouds, UVec2::splat(NOISE_SIDE), art::cloud_noise)?;
            gpu.upload_once(CRAGS, &mut self.crags, UVec2::splat(CRAG_SIDE), art::crag_noise)?;
        }
        Ok(Work::Idle)
    }
}
