//! What stands on the ground: trees in stands of one kind, and a thin scatter of smaller things.

use super::fields::ease;
use super::{Habitat, Site, WADING_DEPTH, Zone};
use crate::map::Object;
use crate::map::noise::{Noise, Seed};

pub(super) struct Scenery {
    dice: Seed,
    stands: Noise,
}

impl Scenery {
    pub fn new(seed: Seed) -> Self {
        Self { dice: seed.named("scenery"), stands: seed.named("stands").noise(30.0) }
    }

    pub fn object(&self, site: &Site, habitat: Habitat) -> Object {
        let dice = self.dice.at(site.tile);
        let chances = Chances::of(site, habitat);
        let may_block = if site.zone.must_stay_open() { 0.0 } else { 1.0 };
        let choices = [
            (Object::Oak, chances.tree * may_block),
            (Object::Rock, chances.rock * may_block),
            (Object::Bush, chances.bush),
            (Object::Reeds, chances.reeds),
            (Object::Flowers, chances.flowers),
        ];
        let mut roll = dice.fraction();
        let chosen = choices.into_iter().find(|(_, chance)| {
            roll -= chance;
            roll < 0.0
        });
        match chosen {
            Some((tree, _)) if tree.is_tree() => self.species(site, dice.nth(1)),
            Some((object, _)) => object,
            None => Object::None,
        }
    }

    /// Pines hold the heights and birches the waterside. The dice mix the edges of stands.
    fn species(&self, site: &Site, dice: Seed) -> Object {
        let hardiness = self.stands.at(site.point) + 0.9 * (site.altitude - 0.35) + dice.between(-0.14, 0.14);
        let birch_share = 0.06 + 0.7 * ease(0.15, 0.6, site.moisture);
        if hardiness > 0.08 {
            Object::Pine
        } else if dice.nth(1).fraction() < birch_share {
            Object::Birch
        } else {
            Object::Oak
        }
    }
}

/// The share of tiles that hold each thing.
#[derive(Default)]
struct Chances {
    tree: f32,
    rock: f32,
    bush: f32,
    reeds: f32,
    flowers: f32,
}

impl Chances {
    fn of(site: &Site, habitat: Habitat) -> Self {
        let none = Self::default();
        let in_clump = ease(0.15, 0.55, site.mottle);
        match habitat {
            _ if site.zone == Zone::Town => none,
            _ if site.zone == Zone::Thicket => Self { tree: 0.85, bush: 1.0, ..none },
            _ if site.zone == Zone::Boulders => Self { rock: 1.0, ..none },

            Habitat::Water if site.height < -0.6 * WADING_DEPTH => none,
            Habitat::Water if site.zone == Zone::Marsh => Self { reeds: 0.25 * in_clump, ..none },
            Habitat::Water => Self { reeds: 0.6 * in_clump * ease(0.2, 0.6, site.moisture), ..none },
            Habitat::Marsh => Self { reeds: 0.08 + 0.3 * in_clump, ..none },
            Habitat::Beach => Self { rock: 0.012, ..none },
            Habitat::Forest => Self { tree: 0.48 + 0.2 * ease(0.0, 0.2, site.woodedness), bush: 0.04, ..none },
            // Gentle rock needs boulders to show that it cannot be crossed.
            Habitat::Crag if site.zone == Zone::Crag => Self { rock: 0.03 + 0.2 * ease(0.6, 0.25, site.slope), ..none },
            Habitat::Crag => Self { rock: 0.02, ..none },
            Habitat::Snow => none,
            Habitat::Meadow => {
                let by_a_wood = ease(-0.16, 0.0, site.woodedness);
                Self {
                    tree: 0.003 + 0.06 * by_a_wood,
                    rock: 0.002 + 0.04 * ease(0.35, 0.7, site.slope),
                    bush: 0.005 + 0.1 * by_a_wood,
                    flowers: 0.003 + 0.14 * ease(-0.4, -0.7, site.mottle) * ease(-0.3, 0.1, site.moisture),
                    ..none
                }
            }
        }
    }
}
