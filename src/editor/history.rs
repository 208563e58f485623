//! The strokes that can be undone and redone, within a bound on memory.

use std::collections::VecDeque;
use std::sync::Arc;

use super::patches::Patch;
use crate::map::{Landmarks, Map, Revision, Tile, TileImage};

/// How much history an editor keeps. Past it the oldest strokes are dropped, but never the last one.
pub const HISTORY_BYTES: usize = 256 << 20;

/// What a stroke replaced. Applying it trades that for what is there now, which makes it its own opposite.
pub(super) enum Change {
    Cells {
        tiles: Vec<Patch<Tile>>,
        heights: Vec<Patch<f32>>,
        layers: Vec<(usize, Patch<TileImage>)>,
        landmarks: Option<Box<Landmarks>>,
    },
    Whole(Arc<Map>),
}

struct Entry {
    change: Change,
    bytes: usize,
    /// Of the map once the change is applied.
    state: Revision,
}

pub(super) struct History {
    done: VecDeque<Entry>,
    undone: Vec<Entry>,
    state: Revision,
    bytes: usize,
    most_bytes: usize,
}

impl History {
    pub fn new(most_bytes: usize) -> Self {
        Self { done: VecDeque::new(), undone: Vec::new(), state: Revision::unique(), bytes: 0, most_bytes }
    }

    pub fn add(&mut self, change: Change) {
        let bytes = change.bytes();
        self.bytes = self.bytes + bytes - self.undone.drain(..).map(|entry| entry.bytes).sum::<usize>();
        self.done.push_back(Entry { change, bytes, state: std::mem::replace(&mut self.state, Revision::unique()) });
        while self.bytes > self.most_bytes && self.done.len() > 1 {
            self.bytes -= self.done.pop_front().map_or(0, |entry| entry.bytes);
        }
    }

    pub fn undo(&mut self, map: &mut Arc<Map>) -> bool {
        let entry = self.done.pop_back().map(|entry| self.apply(entry, map));
        entry.map(|entry| self.undone.push(entry)).is_some()
    }

    pub fn redo(&mut self, map: &mut Arc<Map>) -> bool {
        let entry = self.undone.pop().map(|entry| self.apply(entry, map));
        entry.map(|entry| self.done.push_back(entry)).is_some()
    }

    pub fn state(&self) -> Revision {
        self.state
    }

    pub fn depth(&self) -> (usize, usize) {
        (self.done.len(), self.undone.len())
    }

    pub fn bytes(&self) -> usize {
        self.bytes
    }

    fn apply(&mut self, mut entry: Entry, map: &mut Arc<Map>) -> Entry {
        entry.change.apply(map);
        std::mem::swap(&mut entry.state, &mut self.state);
        let bytes = entry.change.bytes();
        self.bytes = self.bytes + bytes - entry.bytes;
        Entry { bytes, ..entry }
    }
}

impl Change {
    fn apply(&mut self, map: &mut Arc<Map>) {
        match self {
            Self::Whole(other) => std::mem::swap(other, map),
            Self::Cells { tiles, heights, layers, landmarks } => {
                let map = Arc::make_mut(map);
                for patch in heights {
                    map.edit_heights(patch.bounds, patch.swapper()).expect("the map has held these heights");
                }
                for patch in tiles {
                    let (bounds, mut swap) = (patch.bounds, patch.swapper());
                    map.edit_tiles(bounds, |at, tile| *tile = swap(at, *tile));
                }
                layers.iter_mut().for_each(|(layer, patch)| map.edit_layer(*layer, patch.bounds, patch.swapper()));
                if let Some(other) = landmarks {
                    std::mem::swap(&mut **other, &mut map.landmarks);
                }
            }
        }
    }

    fn bytes(&self) -> usize {
        size_of::<Entry>()
            + match self {
                Self::Cells { tiles, heights, layers, landmarks } => {
                    let patches = tiles.iter().map(Patch::bytes).chain(heights.iter().map(Patch::bytes));
                    patches
                        .chain(layers.iter().map(|(_, patch)| patch.bytes()))
                        .chain(landmarks.as_deref().map(landmark_bytes))
                        .sum()
                }
                Self::Whole(map) => {
                    let art = map.tile_layers();
                    let cell = size_of::<Tile>() + 2 * size_of::<f32>() + art.layers.len() * size_of::<TileImage>();
                    let pictures: usize = art.pictures.iter().map(|picture| picture.pixels.len()).sum();
                    map.heights().cells().len() * cell + pictures + landmark_bytes(&map.landmarks)
                }
            }
    }
}

fn landmark_bytes(Landmarks { starts, route, placed, amounts }: &Landmarks) -> usize {
    // With a name's text, and a tree's nodes.
    size_of_val(&starts[..]) + size_of_val(&route[..]) + 2 * size_of_val(&placed[..]) + 24 * amounts.iter().count()
}
