//! What egui has asked to be drawn, kept on the CPU so that a lost device loses none of it.

use std::collections::BTreeMap;
use std::sync::Arc;

use egui::epaint::{ClippedShape, ImageDelta};
use egui::{ColorImage, ImageData, TextureFilter, TextureId, TexturesDelta};

/// One frame of the panels.
#[derive(Default)]
pub struct Paint {
    pub shapes: Vec<ClippedShape>,
    pub px_per_point: f32,
    pub(super) textures: Textures,
    /// egui has done with these, but this frame's shapes may still use them.
    freed: Vec<TextureId>,
}

pub(super) type Textures = BTreeMap<TextureId, Texture>;

#[derive(Clone)]
pub(super) struct Texture {
    /// A change to a shared image makes a new one, which is how the atlas knows of it.
    pub image: Arc<ColorImage>,
    pub filter: TextureFilter,
}

impl Paint {
    pub fn change_textures(&mut self, mut changes: TexturesDelta) {
        self.freed.drain(..).for_each(|id| drop(self.textures.remove(&id)));
        self.freed.extend(changes.free.drain());
        for (id, changes) in changes.set.drain() {
            changes.into_iter().for_each(|change| self.change(id, change));
        }
    }

    fn change(&mut self, id: TextureId, change: ImageDelta) {
        let ImageData::Color(image) = change.image;
        let (Some([left, top]), Some(whole)) = (change.pos, self.textures.get_mut(&id)) else {
            self.textures.insert(id, Texture { image, filter: change.options.magnification });
            return;
        };
        let width = whole.image.width();
        let rows = Arc::make_mut(&mut whole.image).pixels_mut().chunks_mut(width).skip(top);
        for (row, patch) in rows.zip(image.pixels().chunks(image.width().max(1))) {
            row[left..][..patch.len()].copy_from_slice(patch);
        }
    }
}
