//! What the ground is made of. Every rule reads smooth fields only, so materials come in patches.

use super::{Habitat, Site, Zone};
use crate::map::Material;

pub(super) fn material(site: &Site, habitat: Habitat) -> Material {
    match habitat {
        Habitat::Water if site.zone == Zone::Marsh && site.mottle > 0.15 => Material::SWAMP,
        Habitat::Water | Habitat::Beach => Material::SAND,
        Habitat::Marsh => Material::SWAMP,
        Habitat::Forest => Material::FOREST_FLOOR,
        Habitat::Crag => Material::ROCK,
        Habitat::Snow => Material::SNOW,
        Habitat::Meadow => meadow(site),
    }
}

fn meadow(site: &Site) -> Material {
    // Slopes drain, which also lays a fringe of dry grass and scree round every crag.
    let dryness = (site.slope - 0.25).max(0.0) - site.moisture;
    match dryness {
        1.05.. if site.zone != Zone::Town => Material::DIRT,
        0.4.. => Material::DRY_GRASS,
        _ => Material::GRASS,
    }
}
