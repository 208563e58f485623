//! The [`Pass`] trait, and the nine passes that make a frame.

mod atlas;
mod blit;
mod cursors;
mod fog;
mod frame;
mod ground;
mod pieces;
mod rings;
mod shadow_fog;
mod shapes;
mod spans;
mod sprites;
mod terrain;
mod ui;
mod water;

pub use blit::Blit;
pub use fog::{FOG, FOG_WGSL};
pub(crate) use frame::Globals;
pub use frame::{FRAME, Frame, PRELUDE, Pass, PassError};
pub use ground::{CELL_WGSL, GROUND_WGSL, GroundCover};
pub use terrain::TERRAIN_TEXTURES;
pub(crate) use terrain::{SCRATCH_TEXTURES, reach_in_tiles, tiles_per_texel};
pub use ui::Overlay;

use crate::gpu::Shader;

/// The passes that draw into the frame, in order.
pub const NAMES: [&str; 9] =
    ["terrain", "water", "shadow_fog", "fences", "ground_cursor", "rings", "objects", "overlay_cursor", "ui"];

/// Every built-in shader, for tools that check or show them.
pub const SHADERS: [&Shader; 11] = [
    &crate::graph::LENS_SHADER,
    &blit::SHADER,
    &fog::SHADER,
    &rings::SHADER,
    &shadow_fog::SHADER,
    &shapes::SHADER,
    &sprites::SHADER,
    &sprites::SHADOW_SHADER,
    &terrain::SHADER,
    &terrain::LIGHT_SHADER,
    &water::SHADER,
];

/// The nine passes, each after the helpers that it needs.
pub(crate) fn built_in() -> Vec<Box<dyn Pass>> {
    vec![
        Box::new(terrain::WindowPass::default()),
        Box::new(terrain::NoisePass::default()),
        Box::new(terrain::LightPass::default()),
        Box::new(terrain::CachePass::default()),
        Box::new(fog::FogUploadPass::default()),
        Box::new(fog::FogPicturePass::default()),
        Box::new(terrain::TerrainPass::default()),
        Box::new(water::WaterPass::default()),
        Box::new(shadow_fog::ShadowFogPass::default()),
        Box::new(sprites::SpritePass::new(sprites::Layer::Low)),
        Box::new(cursors::CursorPass::new("ground_cursor", |scene| &scene.ground_cursors)),
        Box::new(rings::RingsPass::default()),
        Box::new(sprites::SpritePass::new(sprites::Layer::Standing)),
        Box::new(cursors::CursorPass::new("overlay_cursor", |scene| &scene.overlay_cursors)),
        Box::new(ui::UiPass::default()),
    ]
}
