//! What is laid tile by tile: roads, dig sites, fences and deposits.

use glam::IVec2;

use super::Editor;
use crate::map::{Object, Overlay, Rect, WADING_DEPTH};

/// Something to lay on a tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Laid {
    /// It clears objects away. A road through deep water gets a ford.
    Overlay(Overlay),
    /// It takes the place of a road. An amount is for a deposit, in place of what the game would give it.
    Object(Object, Option<u32>),
    /// Takes away any overlay, fence or ore.
    Nothing,
}

impl Editor {
    /// Tiles off the map are passed over.
    pub fn lay(&mut self, laid: Laid, tiles: impl IntoIterator<Item = IVec2>) {
        let (symmetry, size) = (self.symmetry, self.map.size());
        for cell in tiles.into_iter().flat_map(|tile| symmetry.areas(size, Rect::cell(tile))) {
            if Rect::of_size(size).contains(cell.min) {
                self.keeping_access(&[cell], |editor| editor.lay_one(laid, cell));
            }
        }
    }

    fn lay_one(&mut self, laid: Laid, cell: Rect) {
        self.write_tiles(cell, |_, tile| {
            (tile.overlay, tile.object) = match laid {
                Laid::Overlay(overlay) => (overlay, Object::None),
                Laid::Object(object, _) => (Overlay::None, object),
                Laid::Nothing if tile.object.is_ore() || tile.object == Object::Fence => (Overlay::None, Object::None),
                Laid::Nothing => (Overlay::None, tile.object),
            }
        });
        match (laid, self.map.tiles()[cell.min].water.level()) {
            (Laid::Overlay(Overlay::Road), Some(level)) => {
                self.write_heights(Rect::new(cell.min, cell.max + 1), |_, old| old.max(level - WADING_DEPTH / 2.0))
            }
            (Laid::Object(_, amount), _) => self.write_landmarks().amounts.set(cell.min, amount),
            _ => {}
        }
    }
}
