//! Lays all of egui's textures in one of the frame graph's.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::sync::Arc;

use egui::ColorImage;
use glam::{USizeVec2, UVec2, uvec2};
use ringfort::graph::{Allocation, GraphError, Prepare, TextureId};

use super::paint::Textures;

pub const ATLAS: TextureId = TextureId("panels.atlas");
/// As wide as egui's glyphs get.
const LEAST_WIDTH: u32 = 2048;

#[derive(Default)]
pub struct Atlas {
    allocation: Option<Allocation>,
    places: BTreeMap<egui::TextureId, Place>,
}

pub struct Place {
    pub corner: UVec2,
    pub size: UVec2,
    holds: Option<Arc<ColorImage>>,
}

impl Atlas {
    pub fn place(&self, id: egui::TextureId) -> Option<&Place> {
        self.places.get(&id)
    }

    /// Uploads those of `textures` that have changed or moved.
    pub fn update(&mut self, gpu: &mut Prepare, textures: &Textures) -> Result<(), GraphError> {
        let sizes = textures.iter().map(|(&id, texture)| (id, USizeVec2::from(texture.image.resolution()).as_uvec2()));
        if !sizes.clone().eq(self.places.iter().map(|(&id, place)| (id, place.size))) {
            self.places = on_shelves(sizes.collect());
        }
        let needed = self.places.values().fold(UVec2::ONE, |size, place| size.max(place.corner + place.size));
        let allocation = gpu.allocate(ATLAS, needed.map(u32::next_power_of_two).max(gpu.size_of(ATLAS)))?;
        let is_new = self.allocation.replace(allocation) != Some(allocation);
        for (place, texture) in self.places.values_mut().zip(textures.values()) {
            let held = place.holds.replace(texture.image.clone());
            if is_new || held.is_none_or(|held| !Arc::ptr_eq(&held, &texture.image)) {
                gpu.upload_texels(ATLAS, place.corner, place.size, texture.image.pixels())?;
            }
        }
        Ok(())
    }
}

fn on_shelves(mut sizes: Vec<(egui::TextureId, UVec2)>) -> BTreeMap<egui::TextureId, Place> {
    sizes.sort_by_key(|(_, size)| Reverse(size.y));
    let (mut next, mut bottom) = (UVec2::ZERO, 0);
    let place = |(id, size): (_, UVec2)| {
        let corner = if next.x + size.x > LEAST_WIDTH { uvec2(0, bottom) } else { next };
        (next, bottom) = (corner + size.with_y(0), bottom.max(corner.y + size.y));
        (id, Place { corner, size, holds: None })
    };
    sizes.into_iter().map(place).collect()
}
