//! Shadows never darken twice. Those of a map's scenery are kept in the terrain's light, where the darkest wins.
//! The rest are gathered in the frame's alpha, less what that light has taken already, and then applied once.

use glam::UVec2;

use super::found::{Finder, Found};
use super::gather::{Layer, Placed, Placer};
use super::pose::Pose;
use super::quad::{QUAD_WGSL, Quad, SMOOTH, SpriteAtlas};
use crate::art::{Art, Stance};
use crate::gpu::{Blend, Filter, Pipeline, Shader, wgsl};
use crate::graph::{Draw, Prepare, TextureId, VertexBuffer};
use crate::map::Rect;
use crate::passes::atlas::Full;
use crate::passes::spans::{SPAN_VERTICES, SPAN_WGSL, Spans};
use crate::passes::{Frame, PRELUDE, PassError};

pub const SHADOW_ATLAS: TextureId = TextureId("shadow_fog.atlas");

pub const SHADOW_SHADER: Shader =
    Shader { label: "shadows", parts: &[PRELUDE, QUAD_WGSL, SPAN_WGSL, wgsl!("shadows.wgsl")] };

const GATHER_SMOOTH: Pipeline = Pipeline {
    label: "shadows.gather_smooth",
    shader: &SHADOW_SHADER,
    vertex: "place",
    fragment: "gather",
    blend: Blend::Heal,
    filter: Filter::Smooth,
    ..SMOOTH
};
const GATHER_CRISP: Pipeline = Pipeline { label: "shadows.gather_crisp", filter: Filter::Crisp, ..GATHER_SMOOTH };
const BEGIN: Pipeline = Pipeline {
    label: "shadows.begin",
    vertex: "place_span",
    fragment: "unshaded",
    vertices: SPAN_VERTICES,
    blend: Blend::Carve,
    ..GATHER_SMOOTH
};
const APPLY: Pipeline = Pipeline { label: "shadows.apply", fragment: "apply", blend: Blend::Within, ..BEGIN };
pub const SCENERY_SHADOWS: Pipeline = Pipeline {
    label: "shadows.scenery",
    vertex: "place_still",
    fragment: "still",
    blend: Blend::Carve,
    ..GATHER_SMOOTH
};

const LAYERS: [Layer; 2] = [Layer::Low, Layer::Standing];

/// The shadows of the scene's sprites.
pub struct Shadows {
    atlas: SpriteAtlas,
    found: Found,
    quads: Vec<Quad>,
    all_exact: bool,
    buffer: VertexBuffer<Quad>,
    spans: Spans<32>,
}

impl Default for Shadows {
    fn default() -> Self {
        let (found, quads, all_exact, buffer, spans) = Default::default();
        Self { atlas: SpriteAtlas::new(SHADOW_ATLAS), found, quads, all_exact, buffer, spans }
    }
}

impl Shadows {
    /// Returns whether there are any.
    pub fn prepare(&mut self, gpu: &mut Prepare, frame: &Frame) -> Result<bool, PassError> {
        self.quads.clear();
        if frame.art.has_shadows() && !frame.scene.plain {
            let placer = Placer::on_screen(frame);
            let load = LAYERS.iter().map(|layer| layer.sprites(frame.scene).len()).sum();
            self.atlas.fill(gpu, Some(frame), |atlas| {
                self.found.fill(&placer, atlas, load, |portion, finder| {
                    for layer in LAYERS {
                        placer.each_sprite(layer, portion, |sprite| offer_shadow(finder, frame.art, sprite));
                    }
                })
            })?;
            self.quads.extend(quads(&self.found));
        }
        self.all_exact = self.quads.iter().all(Quad::is_exact);
        self.spans.cover(gpu, frame.view.size(), self.quads.iter().map(Quad::pixels))?;
        gpu.upload_vertices(&mut self.buffer, &self.quads)?;
        Ok(!self.quads.is_empty())
    }

    pub fn draw(&self, draw: &mut Draw) {
        self.spans.draw(draw, &BEGIN);
        draw.elements(if self.all_exact { &GATHER_CRISP } else { &GATHER_SMOOTH }, &self.buffer, self.buffer.all());
        self.spans.draw(draw, &APPLY);
    }
}

/// The shadows of the map's objects, for the terrain's light.
#[derive(Default)]
pub struct SceneryShadows {
    found: Found,
    pub quads: Vec<Quad>,
}

impl SceneryShadows {
    /// Adds those over some `world` pixels of the light, which lie `at` a texel of it.
    pub fn add(&mut self, frame: &Frame, world: Rect, at: UVec2, atlas: &mut SpriteAtlas) -> Result<(), Full> {
        let placer = Placer { frame, view: frame.cache_view.over(world), fog: None };
        self.found.fill(&placer, atlas, placer.load_of_objects(), |portion, finder| {
            for layer in LAYERS {
                placer.each_object(layer, portion, |object| offer_shadow(finder, frame.art, object));
            }
        })?;
        self.quads.extend(quads(&self.found).map(|quad| Quad { corner_px: quad.corner_px + at.as_vec2(), ..quad }));
        Ok(())
    }
}

fn quads(found: &Found) -> impl Iterator<Item = Quad> {
    found.all().map(|shown| found.look(shown).quad(shown))
}

fn offer_shadow(finder: &mut Finder, art: &Art, sprite: Placed) {
    if let Some(image) = art.get(sprite.image)
        && let Some(shadow) = image.shadow
    {
        let pose = if image.stance == Stance::Joins { sprite.pose } else { Pose::UPRIGHT };
        finder.offer(Placed { image: shadow, team: None, altitude_px: 0, pose, ..sprite });
    }
}
