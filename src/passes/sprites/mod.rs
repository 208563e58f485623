//! `fences` and `objects`: sprites, culled, sorted far to near and drawn from one atlas.

mod batches;
mod gather;
mod hidden;
mod pose;
mod quad;
mod shadows;
mod silhouettes;
mod sort;
mod standing;

pub(super) use gather::{Layer, scenery_opacity};
pub(super) use quad::{CRISP, Quad, SHADER, SpriteAtlas};
pub(super) use shadows::{SCENERY_SHADOWS, SHADOW_ATLAS, SHADOW_SHADER, Shadows, add_scenery_shadows};

use super::atlas::{Row, atlas_texture};
use super::{FOG, FRAME, Frame, Pass, PassError};
use crate::art::Role;
use crate::graph::{Declaration, Draw, GraphError, Prepare, TextureId, Work};
use batches::Batches;
use gather::{Placed, Placer};
use hidden::Coverage;
use quad::{Paint, Pictured};
use silhouettes::Silhouettes;
use sort::DepthSort;

pub(super) struct SpritePass {
    layer: Layer,
    atlas: SpriteAtlas,
    stages: Stages,
}

/// What each stage of a frame leaves for the next.
#[derive(Default)]
struct Stages {
    placed: Vec<Placed>,
    /// Of the pieces of the map's own layers.
    piece_depths: Vec<f32>,
    /// One for each placed sprite, then for each of those pieces.
    pictured: Vec<Option<Pictured>>,
    sort: DepthSort,
    /// Those in the picture, near to far, each with where its pieces end.
    sorted: Vec<(Pictured, u32)>,
    coverage: Coverage,
    pieces: Vec<Quad>,
    silhouettes: Silhouettes,
    batches: Batches,
}

fn names(layer: Layer) -> (&'static str, TextureId) {
    match layer {
        Layer::Low => ("fences", TextureId("fences.atlas")),
        Layer::Standing => ("objects", TextureId("objects.atlas")),
    }
}

impl SpritePass {
    pub fn new(layer: Layer) -> Self {
        Self { layer, atlas: SpriteAtlas::new(names(layer).1), stages: Stages::default() }
    }
}

impl Pass for SpritePass {
    fn declare(&self) -> Declaration {
        let (name, atlas) = names(self.layer);
        Declaration::new(name).uploads(atlas_texture(atlas)).reads([atlas, FOG]).draws(FRAME)
    }

    fn prepare(&mut self, gpu: &mut Prepare, frame: &Frame) -> Result<Work, PassError> {
        let Stages { placed, piece_depths, pictured, .. } = &mut self.stages;
        let (placer, size) = (Placer::on_screen(frame), frame.view.size());
        placed.clear();
        placer.each_sprite(self.layer, |sprite| placed.push(sprite));
        placer.each_object(self.layer, |object| placed.push(object));
        let has_pieces = self.layer == Layer::Standing && frame.map.layer_facts().any_stand;
        if placed.is_empty() && !has_pieces {
            return Ok(Work::Idle);
        }
        self.atlas.fill(gpu, Some(frame), |atlas| {
            pictured.clear();
            for sprite in &*placed {
                pictured.push(quad::picture(atlas, frame.art, size, sprite)?);
            }
            piece_depths.clear();
            if has_pieces {
                standing::each_standing_piece(frame, atlas, |depth, piece| {
                    piece_depths.push(depth);
                    pictured.push(Some(piece));
                })?;
            }
            Ok(())
        })?;
        if has_pieces {
            gpu.set_params(&standing::fog_params(frame))?;
        }
        self.stages.sort_and_cut(frame, self.atlas.rows());
        self.stages.upload(gpu, frame)?;
        Ok(Work::draw_if(!self.stages.pieces.is_empty()))
    }

    fn draw(&self, draw: &mut Draw) {
        self.stages.batches.draw(draw);
    }
}

impl Stages {
    fn sort_and_cut(&mut self, frame: &Frame, rows: &[Row]) {
        // Gathering in a loop of its own lets the processor wait for many cache misses at once.
        let near_to_far = self.sort.order(&self.placed, &self.piece_depths).iter().rev();
        self.sorted.clear();
        self.sorted.extend(near_to_far.filter_map(|&index| Some((self.pictured[index as u32 as usize]?, 0))));
        self.pieces.clear();
        if frame.fill_is_slow {
            self.coverage.clear(frame.view.size());
        }
        for (sprite, end) in &mut self.sorted {
            if frame.fill_is_slow {
                self.coverage.cut(sprite, rows, &mut self.pieces)
            } else {
                self.pieces.push(sprite.quad)
            }
            *end = self.pieces.len() as u32;
        }
    }

    fn upload(&mut self, gpu: &mut Prepare, frame: &Frame) -> Result<(), GraphError> {
        let any = |test: fn(&Pictured) -> bool| self.sorted.iter().any(|(sprite, _)| test(sprite));
        let has_silhouettes = any(|sprite| sprite.role == Role::Cover) && any(|sprite| sprite.role == Role::Unit);
        let paint = self.sorted.first().map_or(Paint { crisp: true, fogged: false }, |(sprite, _)| sprite.paint);
        if !has_silhouettes && self.sorted.iter().all(|(sprite, _)| sprite.paint == paint) {
            self.pieces.reverse();
            return self.batches.upload_alike(gpu, &self.pieces, paint);
        }
        self.batches.begin(frame.view.size());
        self.silhouettes.begin(frame.view.size());
        for (index, (sprite, end)) in self.sorted.iter().enumerate().rev() {
            let start = index.checked_sub(1).map_or(0, |nearer| self.sorted[nearer].1);
            let pieces = &self.pieces[start as usize..*end as usize];
            pieces.iter().for_each(|&piece| self.batches.add_quad(piece, sprite.paint));
            self.silhouettes.pass(sprite, pieces, |found| self.batches.add_silhouette(found, found.is_exact()));
        }
        self.batches.upload(gpu)
    }
}
