//! Shadows are gathered in the frame's alpha and then applied once, so where they overlap they do not darken twice.

use super::gather::{self, Layer, Placed};
use super::quad::{self, CRISP, Quad, SMOOTH, SpriteAtlas};
use crate::gpu::{Blend, Pipeline};
use crate::graph::{Draw, Prepare, TextureId, VertexBuffer};
use crate::passes::{Frame, PassError};

pub const SHADOW_ATLAS: TextureId = TextureId("shadow_fog.atlas");

const CARVE_SMOOTH: Pipeline =
    Pipeline { label: "shadows.carve_smooth", fragment: "smooth_shadow", blend: Blend::Carve, ..SMOOTH };
const CARVE_CRISP: Pipeline =
    Pipeline { label: "shadows.carve_crisp", fragment: "crisp_shadow", blend: Blend::Carve, ..CRISP };
const RESOLVE_SMOOTH: Pipeline =
    Pipeline { label: "shadows.resolve_smooth", fragment: "shade", blend: Blend::Resolve, ..SMOOTH };
const RESOLVE_CRISP: Pipeline =
    Pipeline { label: "shadows.resolve_crisp", fragment: "shade", blend: Blend::Resolve, ..CRISP };

pub struct Shadows {
    atlas: SpriteAtlas,
    casters: Vec<Placed>,
    quads: Vec<Quad>,
    all_crisp: bool,
    buffer: VertexBuffer<Quad>,
}

impl Default for Shadows {
    fn default() -> Self {
        let (casters, quads, all_crisp, buffer) = Default::default();
        Self { atlas: SpriteAtlas::new(SHADOW_ATLAS), casters, quads, all_crisp, buffer }
    }
}

impl Shadows {
    /// Returns whether there are any.
    pub fn prepare(&mut self, gpu: &mut Prepare, frame: &Frame) -> Result<bool, PassError> {
        self.casters.clear();
        if frame.art.has_shadows() && !frame.scene.plain {
            for layer in [Layer::Low, Layer::Standing] {
                gather::each_in_sight(frame, layer, |sprite| {
                    let shadow = frame.art.get(sprite.image).and_then(|image| image.shadow);
                    self.casters.extend(shadow.map(|image| Placed {
                        image,
                        team: None,
                        altitude_px: 0.0,
                        lean: 0.0,
                        ..sprite
                    }));
                });
            }
        }
        self.atlas.fill(gpu, Some(frame.art.revision()), |atlas| {
            self.quads.clear();
            for caster in &self.casters {
                self.quads.extend(quad::picture(atlas, frame, caster)?.map(|shadow| shadow.quad));
            }
            Ok(())
        })?;
        self.all_crisp = self.quads.iter().all(Quad::is_crisp);
        gpu.upload_vertices(&mut self.buffer, &self.quads)?;
        Ok(!self.quads.is_empty())
    }

    pub fn draw(&self, draw: &mut Draw) {
        for pipeline in if self.all_crisp { [&CARVE_CRISP, &RESOLVE_CRISP] } else { [&CARVE_SMOOTH, &RESOLVE_SMOOTH] } {
            draw.elements(pipeline, &self.buffer, self.buffer.all());
        }
    }
}
