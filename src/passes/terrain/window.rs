//! `terrain.window`: the only part of the map that is on the GPU.

use glam::UVec2;
use wgpu::TextureFormat::{Rgba8Unorm, Rgba16Float};

use super::relief::{Relief, SHADOW_REACH};
use super::texels::{Look, Texels};
use crate::graph::{Declaration, Lifetime::Persistent, Prepare, TextureId, TextureSpec, Work};
use crate::passes::ground::{Detail, Mesh, TexelRequest, TexelWindow};
use crate::passes::{Frame, Pass, PassError};

/// The shares of materials 0 to 3 at the middle of each tile. Under tile images, their mean colour.
pub const SOILS_LOW: TextureId = TextureId("terrain.soils_low");
/// The shares of materials 4 to 7.
pub const SOILS_HIGH: TextureId = TextureId("terrain.soils_high");
/// Road, dig site, trees and how hollow the ground is, at the middle of each tile.
pub const MARKS: TextureId = TextureId("terrain.marks");
/// Slope along x and y, sunlight and water depth, at each tile's top-left corner.
pub const RELIEF: TextureId = TextureId("terrain.relief");

/// How many texels away an edit can change one.
pub const EDIT_REACH: i32 = SHADOW_REACH + 2;

#[derive(Default)]
pub struct WindowPass {
    window: TexelWindow<Look>,
    relief: Relief,
    texels: Texels,
}

impl Pass for WindowPass {
    fn declare(&self) -> Declaration {
        [(SOILS_LOW, Rgba8Unorm), (SOILS_HIGH, Rgba8Unorm), (MARKS, Rgba8Unorm), (RELIEF, Rgba16Float)]
            .into_iter()
            .fold(Declaration::new("terrain.window"), |pass, (id, format)| {
                pass.uploads(TextureSpec::new(id, Persistent, format))
            })
    }

    fn prepare(&mut self, gpu: &mut Prepare, frame: &Frame) -> Result<Work, PassError> {
        let look = Look::of(frame);
        if !look.reads_window() {
            return Ok(Work::Idle);
        }
        let detail = Detail::of(&frame.cache_view);
        let request = TexelRequest {
            textures: &[SOILS_LOW, SOILS_HIGH, MARKS, RELIEF],
            key: look,
            journal: frame.map.journal(),
            detail,
            tiles: Mesh::on_screen(frame.cache_view, detail.cell_tiles).tiles(),
            reach: EDIT_REACH,
        };
        self.window.advance(gpu, request, |gpu, piece, at: UVec2| {
            self.relief.survey(frame.map, piece, detail.texel_tiles, look.lit);
            self.texels.gather(frame, piece, detail.texel_tiles, look, &self.relief);
            gpu.upload_texels(RELIEF, at, piece.size(), self.relief.texels())?;
            gpu.upload_texels(SOILS_LOW, at, piece.size(), &self.texels.soils_low)?;
            gpu.upload_texels(SOILS_HIGH, at, piece.size(), &self.texels.soils_high)?;
            gpu.upload_texels(MARKS, at, piece.size(), &self.texels.marks)
        })?;
        Ok(Work::Idle)
    }
}
