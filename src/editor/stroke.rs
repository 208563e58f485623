//! The only ways in which the editor writes to its map. Each first remembers what it is about to change.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::IVec2;

use super::Editor;
use super::history::Change;
use super::patches::Originals;
use crate::map::{Landmarks, MAX_HEIGHT, Map, Rect, Tile, TileImage};

#[derive(Default)]
pub(super) struct Stroke {
    tiles: Originals<Tile>,
    heights: Originals<f32>,
    layers: BTreeMap<usize, Originals<TileImage>>,
    landmarks: Option<Landmarks>,
}

impl Stroke {
    pub fn finish(self, map: &Map) -> Option<Change> {
        let layers = self.layers.into_iter().flat_map(|(layer, originals)| {
            let patches = map.tile_layers().layers[layer].cells.as_ref().map(|cells| originals.into_patches(cells));
            patches.into_iter().flatten().map(move |patch| (layer, patch))
        });
        let tiles = self.tiles.into_patches(map.tiles());
        let heights = self.heights.into_patches(map.heights());
        let layers = Vec::from_iter(layers);
        let landmarks = self.landmarks.filter(|before| *before != map.landmarks).map(Box::new);
        let is_empty = tiles.is_empty() && heights.is_empty() && layers.is_empty() && landmarks.is_none();
        (!is_empty).then_some(Change::Cells { tiles, heights, layers, landmarks })
    }
}

impl Editor {
    /// An amount goes with the deposit that it was for.
    pub(super) fn write_tiles(&mut self, area: Rect, mut edit: impl FnMut(IVec2, &mut Tile)) {
        self.stroke.tiles.remember(self.map.tiles(), area);
        let mut replaced = Vec::new();
        Arc::make_mut(&mut self.map).edit_tiles(area, |at, tile| {
            let before = tile.object;
            edit(at, tile);
            replaced.extend((tile.object != before).then_some(at));
        });
        replaced.retain(|&at| self.map.landmarks.amounts.get(at).is_some());
        replaced.into_iter().for_each(|at| self.write_landmarks().amounts.set(at, None));
    }

    pub(super) fn write_heights(&mut self, corners: Rect, mut height: impl FnMut(IVec2, f32) -> f32) {
        self.stroke.heights.remember(self.map.heights(), corners);
        let sound = |at, old| {
            Some(height(at, old)).filter(|new| !new.is_nan()).map_or(old, |new| new.clamp(-MAX_HEIGHT, MAX_HEIGHT))
        };
        Arc::make_mut(&mut self.map).edit_heights(corners, sound).expect("the heights were clamped");
    }

    /// `image` gives pictures of this map. A layer with no cells is passed over.
    pub(super) fn write_layer(&mut self, layer: usize, area: Rect, image: impl FnMut(IVec2, TileImage) -> TileImage) {
        let Some(cells) = self.map.tile_layers().layers.get(layer).and_then(|layer| layer.cells.as_ref()) else {
            return;
        };
        self.stroke.layers.entry(layer).or_default().remember(cells, area);
        Arc::make_mut(&mut self.map).edit_layer(layer, area, image);
    }

    pub(super) fn write_landmarks(&mut self) -> &mut Landmarks {
        self.stroke.landmarks.get_or_insert_with(|| self.map.landmarks.clone());
        &mut Arc::make_mut(&mut self.map).landmarks
    }

    /// As a stroke of its own.
    pub(super) fn write_whole(&mut self, map: Map) {
        self.end_stroke();
        self.history.add(Change::Whole(std::mem::replace(&mut self.map, Arc::new(map))));
    }
}
