//! Finds the parts of the terrain cache in which an animated tile has moved on to its next frame.

use std::convert::Infallible;

use glam::ivec2;

use crate::map::Rect;
use crate::passes::Frame;
use crate::passes::pieces::each_piece;

/// Changes are gathered into one rectangle for each band of this height.
const BAND_PX: i32 = 64;

#[derive(Default)]
pub struct Animation {
    /// For each picture, the frame that the cache holds.
    cached: Vec<usize>,
    bands: Vec<Rect>,
}

impl Animation {
    /// Moves on to the frame's time, and returns the world pixels that change.
    pub fn advance(&mut self, frame: &Frame, with_cells: bool) -> &[Rect] {
        let (layers, facts, view) = (frame.map.tile_layers(), frame.map.layer_facts(), &frame.cache_view);
        let shown = |picture| layers.shown_at(picture, frame.scene.time);
        self.bands.clear();
        if self.cached.len() != layers.pictures.len() {
            self.cached = vec![0; layers.pictures.len()];
        }
        if facts.animated.iter().all(|&picture| self.cached[picture] == shown(picture)) {
            return &self.bands;
        }
        let world = view.world_rect();
        let tiles =
            if with_cells { view.tiles_in_sight(0.0).pad(view.tiles_across(facts.cell_reach)) } else { Rect::EMPTY };
        self.bands.resize(world.size().y.div_ceil(BAND_PX as u32) as usize, Rect::EMPTY);
        for layer in frame.ground_layers() {
            let Ok(()) = each_piece(frame, view, layer, tiles, |piece| {
                if !layers.pictures[piece.picture].frames.is_empty() && piece.shown != self.cached[piece.picture] {
                    // The frame that goes may be larger than the one that comes.
                    let spread =
                        if layers.pictures[self.cached[piece.picture]].place == layers.pictures[piece.shown].place {
                            0.0
                        } else {
                            facts.cell_reach + 1.0
                        };
                    let pixels =
                        view.world_over(view.level_tiles_under(piece.corners()).pad(view.tiles_across(spread))).pad(1);
                    for (band, top) in self.bands.iter_mut().zip((world.min.y..).step_by(BAND_PX as usize)) {
                        let row = Rect::new(ivec2(world.min.x, top), ivec2(world.max.x, top + BAND_PX));
                        *band = band.union(pixels.intersect(row).intersect(world));
                    }
                }
                Ok::<_, Infallible>(())
            });
        }
        facts.animated.iter().for_each(|&picture| self.cached[picture] = shown(picture));
        self.bands.retain(|band| !band.is_empty());
        &self.bands
    }
}
