//! Shadows never darken twice. Those of a map's scenery are kept in the terrain's light, where the darkest wins.
//! The rest are gathered in the frame's alpha, less what that light has taken already, and then applied once.

use glam::UVec2;

use super::gather::{Layer, Placed, Placer};
use super::pose::Pose;
use super::quad::{self, QUAD_WGSL, Quad, SMOOTH, SpriteAtlas};
use crate::art::{Art, Stance};
use crate::gpu::{Blend, Pipeline, Shader, wgsl};
use crate::graph::{Draw, Prepare, TextureId, VertexBuffer};
use crate::map::Rect;
use crate::passes::atlas::Full;
use crate::passes::{Frame, PRELUDE, PassError};

pub const SHADOW_ATLAS: TextureId = TextureId("shadow_fog.atlas");

pub const SHADOW_SHADER: Shader = Shader { label: "shadows", parts: &[PRELUDE, QUAD_WGSL, wgsl!("shadows.wgsl")] };

const CARVE_SMOOTH: Pipeline = Pipeline {
    label: "shadows.carve_smooth",
    shader: &SHADOW_SHADER,
    vertex: "place",
    fragment: "carve_smooth",
    blend: Blend::Carve,
    ..SMOOTH
};
const CARVE_CRISP: Pipeline = Pipeline { label: "shadows.carve_crisp", fragment: "carve_crisp", ..CARVE_SMOOTH };
const RESOLVE: Pipeline =
    Pipeline { label: "shadows.resolve", fragment: "resolve", blend: Blend::Resolve, ..CARVE_SMOOTH };
pub const SCENERY_SHADOWS: Pipeline =
    Pipeline { label: "shadows.scenery", vertex: "place_still", fragment: "still", blend: Blend::Heal, ..CARVE_SMOOTH };

const LAYERS: [Layer; 2] = [Layer::Low, Layer::Standing];

/// The shadows of the scene's sprites.
pub struct Shadows {
    atlas: SpriteAtlas,
    placed: Vec<Placed>,
    quads: Vec<Quad>,
    all_exact: bool,
    buffer: VertexBuffer<Quad>,
}

impl Default for Shadows {
    fn default() -> Self {
        let (placed, quads, all_exact, buffer) = Default::default();
        Self { atlas: SpriteAtlas::new(SHADOW_ATLAS), placed, quads, all_exact, buffer }
    }
}

impl Shadows {
    /// Returns whether there are any.
    pub fn prepare(&mut self, gpu: &mut Prepare, frame: &Frame) -> Result<bool, PassError> {
        self.placed.clear();
        if frame.art.has_shadows() && !frame.scene.plain {
            for layer in LAYERS {
                Placer::on_screen(frame).each_sprite(layer, |sprite| self.placed.extend(shadow_of(frame.art, sprite)));
            }
        }
        self.atlas.fill(gpu, Some(frame), |atlas| {
            self.quads.clear();
            for shadow in &self.placed {
                self.quads
                    .extend(quad::picture(atlas, frame.art, frame.view.size(), shadow)?.map(|shadow| shadow.quad));
            }
            Ok(())
        })?;
        self.all_exact = self.quads.iter().all(Quad::is_exact);
        gpu.upload_vertices(&mut self.buffer, &self.quads)?;
        Ok(!self.quads.is_empty())
    }

    pub fn draw(&self, draw: &mut Draw) {
        draw.elements(if self.all_exact { &CARVE_CRISP } else { &CARVE_SMOOTH }, &self.buffer, self.buffer.all());
        draw.elements(&RESOLVE, &self.buffer, self.buffer.all());
    }
}

/// Adds the shadows of the map's objects over some `world` pixels of the terrain's light, which lie `at` a texel of it.
pub fn add_scenery_shadows(
    frame: &Frame,
    world: Rect,
    at: UVec2,
    atlas: &mut SpriteAtlas,
    quads: &mut Vec<Quad>,
) -> Result<(), Full> {
    let placer = Placer { frame, view: frame.cache_view.over(world), fog: None };
    let mut outcome = Ok(());
    for layer in LAYERS {
        placer.each_object(layer, |object| {
            match shadow_of(frame.art, object).map(|shadow| quad::picture(atlas, frame.art, world.size(), &shadow)) {
                Some(Ok(Some(shadow))) => {
                    quads.push(Quad { corner_px: shadow.quad.corner_px + at.as_vec2(), ..shadow.quad })
                }
                Some(Err(full)) => outcome = Err(full),
                Some(Ok(None)) | None => {}
            }
        });
    }
    outcome
}

fn shadow_of(art: &Art, sprite: Placed) -> Option<Placed> {
    let image = art.get(sprite.image)?;
    let pose = if image.stance == Stance::Joins { sprite.pose } else { Pose::UPRIGHT };
    Some(Placed { image: image.shadow?, team: None, altitude_px: 0, pose, ..sprite })
}
