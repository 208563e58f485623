//! `fences` and `objects`: sprites, culled, sorted far to near and drawn from one atlas.

mod batches;
mod footing;
mod gather;
mod hidden;
mod looks;
mod pose;
mod quad;
mod shadows;
mod silhouettes;
mod sort;
mod stamps;
mod standing;

use std::cmp::Ordering;

pub(super) use gather::{Layer, scenery_opacity};
pub(super) use quad::{CRISP, Quad, SHADER, SpriteAtlas};
pub(super) use shadows::{SCENERY_SHADOWS, SHADOW_ATLAS, SHADOW_SHADER, SceneryShadows, Shadows};

use super::atlas::{Full, Row, atlas_texture};
use super::{FOG, FRAME, Frame, Pass, PassError};
use crate::art::Role;
use crate::graph::{Declaration, Draw, GraphError, Prepare, TextureId, Work};
use batches::Batches;
use gather::{Placed, Placer};
use hidden::Coverage;
use looks::{Looks, Shown};
use quad::Paint;
use silhouettes::Silhouettes;
use sort::DepthSort;
use stamps::{Stamp, stamp_texture};

pub(super) struct SpritePass {
    layer: Layer,
    atlas: SpriteAtlas,
    stages: Stages,
}

/// What each stage of a frame leaves for the next.
struct Stages {
    looks: Looks,
    /// The sprites and the pieces of the map's own layers that are in the picture.
    shown: Vec<Shown>,
    sort: DepthSort,
    /// The same, far to near.
    sorted: Vec<Shown>,
    coverage: Coverage,
    /// What is left of the stamps among those, in the same order.
    stamps: Vec<Stamp>,
    /// How many of `stamps` each of `sorted` has.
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
        let (looks, shown, sort, sorted, coverage, stamps, stamp_counts, silhouettes) = Default::default();
        let batches = Batches::new(names(layer).stamps);
        let stages = Stages { looks, shown, sort, sorted, coverage, stamps, stamp_counts, silhouettes, batches };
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
        self.stages.sort();
        self.stages.cut(frame, self.atlas.rows());
        self.stages.upload(gpu, frame)?;
        Ok(Work::draw_if(!self.stages.sorted.is_empty()))
    }

    fn draw(&self, draw: &mut Draw) {
        self.stages.batches.draw(draw);
    }
}

impl Stages {
    fn gather(&mut self, frame: &Frame, layer: Layer, has_pieces: bool, atlas: &mut SpriteAtlas) -> Result<(), Full> {
        let Self { looks, shown, sort, .. } = self;
        looks.clear(frame.art);
        shown.clear();
        sort.clear();
        let (placer, size) = (Placer::on_screen(frame), frame.view.size());
        placer.each(
            layer,
            #[inline(always)]
            |sprite: Placed| {
                if let Some(seen) = looks.show(atlas, frame.art, size, &sprite)? {
                    shown.push(seen);
                    sort.push(sprite.depth);
                }
                Ok(())
            },
        )?;
        if has_pieces {
            standing::each_standing_piece(frame, atlas, |depth, piece| {
                shown.push(looks.add(piece));
                sort.push(depth);
            })?;
        }
        Ok(())
    }

    /// Content breaks ties, so the order of submission never shows. Pieces come first, in their own order.
    fn sort(&mut self) {
        let content = |index: usize| {
            let shown = &self.shown[index];
            self.looks.of(shown).source.map(|source| (shown.foot_px.to_array(), source, shown.tint))
        };
        let order = self.sort.order(|a, b| content(a).partial_cmp(&content(b)).unwrap_or(Ordering::Equal));
        self.sorted.clear();
        self.sorted.extend(order.map(|index| self.shown[index]));
    }

    fn cut(&mut self, frame: &Frame, rows: &[Row]) {
        let Self { looks, sorted, coverage, stamps, stamp_counts, .. } = self;
        stamps.clear();
        stamp_counts.clear();
        if frame.fill_is_slow && looks.all().iter().any(|look| look.paint == Paint::Stamp && look.is_worth_cutting()) {
            coverage.clear(frame.view.size());
            for shown in sorted.iter().rev() {
                let (look, before) = (looks.of(shown), stamps.len());
                if look.paint == Paint::Stamp {
                    coverage.cut(look.stamp(shown), &rows[look.first_row as usize..], stamps);
                }
                stamp_counts.push((stamps.len() - before) as u32);
            }
            stamps.reverse();
            stamp_counts.reverse();
        } else {
            stamps.extend(sorted.iter().map(|shown| looks.of(shown).stamp(shown)));
            stamp_counts.resize(sorted.len(), 1);
        }
    }

    fn upload(&mut self, gpu: &mut Prepare, frame: &Frame) -> Result<(), GraphError> {
        let Self { looks, sorted, stamps, stamp_counts, silhouettes, batches, .. } = self;
        let any = |role| looks.all().iter().any(|look| look.role == role);
        let has_silhouettes = any(Role::Cover) && any(Role::Unit);
        let paint = looks.all().first().map_or(Paint::Stamp, |look| look.paint);
        if !has_silhouettes && looks.all().iter().all(|look| look.paint == paint) {
            return match paint {
                Paint::Stamp => batches.upload_only_stamps(gpu, stamps),
                _ => batches.upload_alike(gpu, sorted.iter().map(|shown| looks.of(shown).quad(shown)), paint),
            };
        }
        batches.begin(frame.view.size());
        silhouettes.begin(frame.view.size());
        let mut stamps = &stamps[..];
        for (shown, &count) in sorted.iter().zip(&*stamp_counts) {
            let (look, parts) = (looks.of(shown), stamps.split_off(..count as usize).expect("the stamps were counted"));
            let parts = if look.paint == Paint::Stamp {
                parts.iter().for_each(|&part| batches.add_stamp(part));
                Some(parts)
            } else {
                batches.add_quad(look.quad(shown), look.pixels(shown), look.paint);
                None
            };
            if has_silhouettes {
                silhouettes.pass(look, shown, parts, |found| batches.add_silhouette(found));
            }
        }
        batches.upload(gpu)
    }
}
