//! `fences` and `objects`: sprites, culled, sorted far to near and drawn from one atlas.

mod batches;
mod footing;
mod found;
mod gather;
mod hidden;
mod looks;
mod order;
mod pose;
mod quad;
mod shadows;
mod silhouettes;
mod sort;
mod stamps;
mod standing;

pub(super) use gather::{Layer, scenery_opacity};
pub(super) use quad::{CRISP, Quad, SHADER, SpriteAtlas};
pub(super) use shadows::{SCENERY_SHADOWS, SHADOW_ATLAS, SHADOW_SHADER, SceneryShadows, Shadows};

use super::atlas::{Full, Row, atlas_texture};
use super::{FOG, FRAME, Frame, Pass, PassError};
use crate::art::Role;
use crate::graph::{Declaration, Draw, GraphError, Prepare, TextureId, Work};
use batches::Batches;
use found::Found;
use gather::Placer;
use hidden::Coverage;
use order::Order;
use quad::Paint;
use silhouettes::Silhouettes;
use stamps::{Stamp, stamp_texture};

pub(super) struct SpritePass {
    layer: Layer,
    atlas: SpriteAtlas,
    stages: Stages,
}

/// What each stage of a frame leaves for the next.
struct Stages {
    /// The sprites and the pieces of the map's own layers that are in the picture.
    found: Found,
    order: Order,
    coverage: Coverage,
    /// What is left of the stamps among those, far to near.
    stamps: Vec<Stamp>,
    /// How many of `stamps` each sprite has. Empty if none was cut, so that each has one.
    stamp_counts: Vec<u32>,
    silhouettes: Silhouettes,
    batches: Batches,
}

struct Names {
    pass: &'static str,
    atlas: TextureId,
    stamps: TextureId,
}

fn names(layer: Layer) -> Names {
    match layer {
        Layer::Low => Names { pass: "fences", atlas: TextureId("fences.atlas"), stamps: TextureId("fences.stamps") },
        Layer::Standing => {
            Names { pass: "objects", atlas: TextureId("objects.atlas"), stamps: TextureId("objects.stamps") }
        }
    }
}

impl SpritePass {
    pub fn new(layer: Layer) -> Self {
        let (found, order, coverage, stamps, stamp_counts, silhouettes) = Default::default();
        let batches = Batches::new(names(layer).stamps);
        let stages = Stages { found, order, coverage, stamps, stamp_counts, silhouettes, batches };
        Self { layer, atlas: SpriteAtlas::new(names(layer).atlas), stages }
    }
}

impl Pass for SpritePass {
    fn declare(&self) -> Declaration {
        let Names { pass, atlas, stamps } = names(self.layer);
        Declaration::new(pass)
            .uploads(atlas_texture(atlas))
            .uploads(stamp_texture(stamps))
            .reads([atlas, FOG, stamps])
            .draws(FRAME)
    }

    fn prepare(&mut self, gpu: &mut Prepare, frame: &Frame) -> Result<Work, PassError> {
        let has_pieces = self.layer == Layer::Standing && frame.map.layer_facts().any_stand;
        if self.layer.sprites(frame.scene).is_empty() && !frame.map.contents().objects && !has_pieces {
            return Ok(Work::Idle);
        }
        self.atlas.fill(gpu, Some(frame), |atlas| self.stages.gather(frame, self.layer, has_pieces, atlas))?;
        if has_pieces {
            gpu.set_params(&standing::fog_params(frame))?;
        }
        self.stages.order.sort(&self.stages.found);
        self.stages.cut(frame, self.atlas.rows());
        self.stages.upload(gpu, frame)?;
        Ok(Work::draw_if(self.stages.found.count() > 0))
    }

    fn draw(&self, draw: &mut Draw) {
        self.stages.batches.draw(draw);
    }
}

impl Stages {
    fn gather(&mut self, frame: &Frame, layer: Layer, has_pieces: bool, atlas: &mut SpriteAtlas) -> Result<(), Full> {
        let placer = Placer::on_screen(frame);
        let load = layer.sprites(frame.scene).len() + placer.load_of_objects();
        self.found.fill(&placer, atlas, load, |portion, finder| {
            placer.each_sprite(layer, portion, |sprite| finder.offer(sprite));
            placer.each_object(layer, portion, |object| finder.offer(object));
        })?;
        if has_pieces {
            standing::each_standing_piece(frame, atlas, |depth, piece| self.found.add(depth, piece))?;
        }
        Ok(())
    }

    fn cut(&mut self, frame: &Frame, rows: &[Row]) {
        let Self { found, order, coverage, stamps, stamp_counts, .. } = self;
        stamp_counts.clear();
        if frame.fill_is_slow && found.looks().any(|look| look.paint == Paint::Stamp && look.is_worth_cutting()) {
            stamps.clear();
            coverage.clear(frame.view.size());
            for shown in order.far_to_near().rev() {
                let (look, before) = (found.look(shown), stamps.len());
                if look.paint == Paint::Stamp {
                    coverage.cut(look.stamp(shown), &rows[look.first_row as usize..], stamps);
                }
                stamp_counts.push((stamps.len() - before) as u32);
            }
            stamps.reverse();
            stamp_counts.reverse();
        } else {
            order.map_into(stamps, |shown| found.look(shown).stamp(shown));
        }
    }

    fn upload(&mut self, gpu: &mut Prepare, frame: &Frame) -> Result<(), GraphError> {
        let Self { found, order, stamps, stamp_counts, silhouettes, batches, .. } = self;
        let any = |role| found.looks().any(|look| look.role == role);
        let has_silhouettes = any(Role::Cover) && any(Role::Unit);
        let paint = found.looks().next().map_or(Paint::Stamp, |look| look.paint);
        if !has_silhouettes && found.looks().all(|look| look.paint == paint) {
            return match paint {
                Paint::Stamp => batches.upload_only_stamps(gpu, stamps, found.any_is_tinted()),
                _ => batches
                    .upload_alike(gpu, paint, |quads| order.map_into(quads, |shown| found.look(shown).quad(shown))),
            };
        }
        batches.begin(frame.view.size());
        silhouettes.begin(frame.view.size());
        let mut stamps = &stamps[..];
        for (shown, &count) in order.far_to_near().zip(stamp_counts.iter().chain(std::iter::repeat(&1))) {
            let (look, parts) =
                (found.look(shown), stamps.split_off(..count as usize).expect("the stamps were counted"));
            let parts = if look.paint == Paint::Stamp {
                parts.iter().for_each(|&part| batches.add_stamp(part));
                Some(parts)
            } else {
                batches.add_quad(look.quad(shown), look.pixels(shown), look.paint);
                None
            };
            if has_silhouettes {
                silhouettes.pass(look, shown, parts, |silhouette| batches.add_silhouette(silhouette));
            }
        }
        batches.upload(gpu)
    }
}
