//! Which sprites show a map's objects.

use super::SpriteId;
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
pub(crate) struct Scenery([Vec<SpriteId>; NAMES.len() + 1]);

impl Scenery {
    pub(super) fn new(sequence: impl Fn(&str) -> Vec<SpriteId>) -> Self {
        let mut scenery = Self::default();
        for (object, name) in NAMES {
            scenery.0[object as usize] = sequence(name);
        }
        scenery
    }

    /// One of the looks of `object`. A fence's `choice` has a bit for each neighbour: north, east, south, west.
    pub fn look(&self, object: Object, choice: u32) -> Option<SpriteId> {
        let looks = &self.0[object as usize];
        (choice as usize).checked_rem(looks.len()).map(|index| looks[index])
    }
}
