//! Shadows never darken twice. Those of a map's scenery are kept in the terrain's light, where the darkest wins.
//! The rest are gathered in the frame's alpha, less what that light has taken already, and then applied once.

use glam::UVec2;

use super::gather::{Layer, Placed, Placer};
use super::looks::Looks;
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
    looks: Looks,
    quads: Vec<Quad>,
    all_exact: bool,
    buffer: VertexBuffer<Quad>,
    spans: Spans<32>,
}

impl Default for Shadows {
    fn default() -> Self {
        let (looks, quads, all_exact, buffer, spans) = Default::default();
        Self { atlas: SpriteAtlas::new(SHADOW_ATLAS), looks, quads, all_exact, buffer, spans }
    }
}

impl Shadows {
    /// Returns whether there are any.
    pub fn prepare(&mut self, gpu: &mut Prepare, frame: &Frame) -> Result<bool, PassError> {
        self.quads.clear();
        if frame.art.has_shadows() && !frame.scene.plain {
            self.atlas.fill(gpu, Some(frame), |atlas| {
                self.quads.clear();
                self.looks.clear(frame.art);
                let placer = Placer::on_screen(frame);
                let mut add = |sprite| add_shadow(&placer, sprite, atlas, &mut self.looks, &mut self.quads);
                LAYERS.into_iter().try_for_each(|layer| placer.each_sprite(layer, &mut add))
            })?;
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
    looks: Looks,
    pub quads: Vec<Quad>,
}

impl SceneryShadows {
    pub fn clear(&mut self, art: &Art) {
        self.looks.clear(art);
        self.quads.clear();
    }

    /// Adds those over some `world` pixels of the light, which lie `at` a texel of it.
    pub fn add(&mut self, frame: &Frame, world: Rect, at: UVec2, atlas: &mut SpriteAtlas) -> Result<(), Full> {
        let (placer, first) = (Placer { frame, view: frame.cache_view.over(world), fog: None }, self.quads.len());
        let mut add = |object| add_shadow(&placer, object, atlas, &mut self.looks, &mut self.quads);
        LAYERS.into_iter().try_for_each(|layer| placer.each_object(layer, &mut add))?;
        self.quads[first..].iter_mut().for_each(|quad| quad.corner_px += at.as_vec2());
        Ok(())
    }
}

fn add_shadow(
    placer: &Placer,
    sprite: Placed,
    atlas: &mut SpriteAtlas,
    looks: &mut Looks,
    quads: &mut Vec<Quad>,
) -> Result<(), Full> {
    let Some(shadow) = shadow_of(placer.frame.art, sprite) else { return Ok(()) };
    let shown = looks.show(atlas, placer.frame.art, placer.view.size(), &shadow)?;
    quads.extend(shown.map(|shown| looks.of(&shown).quad(&shown)));
    Ok(())
}

fn shadow_of(art: &Art, sprite: Placed) -> Option<Placed> {
    let image = art.get(sprite.image)?;
    let pose = if image.stance == Stance::Joins { sprite.pose } else { Pose::UPRIGHT };
    Some(Placed { image: image.shadow?, team: None, altitude_px: 0, pose, ..sprite })
}
