//! Which sprites show a map's objects.

use super::{Art, SpriteId, SpriteImage};
use crate::map::Object;

const NAMES: [(Object, &str); 10] = [
    (Object::Oak, "oak"),
    (Object::Pine, "pine"),
    (Object::Birch, "birch"),
    (Object::Bush, "bush"),
    (Object::Rock, "rock"),
    (Object::Reeds, "reeds"),
    (Object::Flowers, "flowers"),
    (Object::GoldOre, "gold_ore"),
    (Object::IronOre, "iron_ore"),
    (Object::Fence, "fence"),
];

#[derive(Clone, Debug, Default)]
pub(crate) struct Scenery {
    looks: [Vec<SpriteId>; NAMES.len() + 1],
    reach: f32,
}

impl Scenery {
    pub(super) fn new(art: &Art) -> Self {
        let mut scenery = Self::default();
        for (object, name) in NAMES {
            scenery.looks[object as usize] = art.sequence(name);
        }
        let pictures = scenery.looks.iter().flatten().filter_map(|&id| art.get(id));
        let with_shadows = pictures.flat_map(|picture| [Some(picture), picture.shadow.and_then(|id| art.get(id))]);
        scenery.reach = with_shadows.flatten().map(SpriteImage::reach).fold(0.0, f32::max);
        scenery
    }

    /// How far any of it, or its shadow, reaches from its pivot, in tile widths.
    pub fn reach(&self) -> f32 {
        self.reach
    }

    pub fn all(&self) -> impl Iterator<Item = SpriteId> {
        self.looks.iter().flatten().copied()
    }

    /// One of the looks of `object`. A fence's `choice` has a bit for each neighbour: north, east, south, west.
    pub fn look(&self, object: Object, choice: u32) -> Option<SpriteId> {
        let looks = &self.looks[object as usize];
        (choice as usize).checked_rem(looks.len()).map(|index| looks[index])
    }
}
