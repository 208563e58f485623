//! `fences` and `objects`: sprites, culled, sorted far to near and drawn from one atlas.

mod gather;
mod hidden;
mod quad;
mod shadows;
mod silhouettes;
mod sort;

pub(super) use gather::{Layer, scenery_opacity};
pub(super) use quad::{CRISP, Quad, SHADER};
pub(super) use shadows::{SHADOW_ATLAS, Shadows};

use super::atlas::atlas_texture;
use super::{FRAME, Frame, Pass, PassError};
use crate::graph::{Declaration, Draw, Prepare, TextureId, VertexBuffer, Work};
use gather::Placed;
use hidden::Coverage;
use quad::{Pictured, SMOOTH, SpriteAtlas};
use silhouettes::{SILHOUETTE, Silhouette, Silhouettes};
use sort::DepthSort;

pub(super) struct SpritePass {
    layer: Layer,
    atlas: SpriteAtlas,
    placed: Vec<Placed>,
    sort: DepthSort,
    pictured: Vec<Pictured>,
    coverage: Coverage,
    silhouettes: Silhouettes,
    quads: Vec<Quad>,
    all_crisp: bool,
    quad_buffer: VertexBuffer<Quad>,
    silhouette_buffer: VertexBuffer<Silhouette>,
}

fn names(layer: Layer) -> (&'static str, TextureId) {
    match layer {
        Layer::Low => ("fences", TextureId("fences.atlas")),
        Layer::Standing => ("objects", TextureId("objects.atlas")),
    }
}

impl SpritePass {
    pub fn new(layer: Layer) -> Self {
        let (placed, sort, pictured, coverage, silhouettes, quads, all_crisp, quad_buffer, silhouette_buffer) =
            Default::default();
        let atlas = SpriteAtlas::new(names(layer).1);
        Self {
            layer,
            atlas,
            placed,
            sort,
            pictured,
            coverage,
            silhouettes,
            quads,
            all_crisp,
            quad_buffer,
            silhouette_buffer,
        }
    }
}

impl Pass for SpritePass {
    fn declare(&self) -> Declaration {
        let (name, atlas) = names(self.layer);
        Declaration::new(name).uploads(atlas_texture(atlas)).reads([atlas]).draws(FRAME)
    }

    fn prepare(&mut self, gpu: &mut Prepare, frame: &Frame) -> Result<Work, PassError> {
        self.placed.clear();
        gather::each_in_sight(frame, self.layer, |placed| self.placed.push(placed));
        if self.placed.is_empty() {
            return Ok(Work::Idle);
        }
        let far_to_near = self.sort.order(&self.placed);
        self.atlas.fill(gpu, Some(frame.art.revision()), |atlas| {
            self.pictured.clear();
            for &index in far_to_near {
                self.pictured.extend(quad::picture(atlas, frame, &self.placed[index as u32 as usize])?);
            }
            Ok(())
        })?;
        self.silhouettes.find(frame.view.size(), &self.pictured);
        self.coverage.crop_hidden(frame.view.size(), &mut self.pictured, self.atlas.rows());
        self.all_crisp = self.pictured.iter().all(|sprite| sprite.quad.is_crisp());
        self.quads.clear();
        self.quads.extend(self.pictured.iter().map(|sprite| sprite.quad).filter(Quad::shows));
        self.silhouettes.renumber(&self.pictured);
        gpu.upload_vertices(&mut self.quad_buffer, &self.quads)?;
        gpu.upload_vertices(&mut self.silhouette_buffer, self.silhouettes.all())?;
        Ok(Work::draw_if(!self.quads.is_empty()))
    }

    fn draw(&self, draw: &mut Draw) {
        let pipeline = if self.all_crisp { &CRISP } else { &SMOOTH };
        let mut drawn = 0;
        for batch in self.silhouettes.batches() {
            draw.elements(pipeline, &self.quad_buffer, drawn..batch.after_sprites);
            draw.elements(&SILHOUETTE, &self.silhouette_buffer, batch.silhouettes.clone());
            drawn = batch.after_sprites;
        }
        draw.elements(pipeline, &self.quad_buffer, drawn..self.quad_buffer.all().end);
    }
}
