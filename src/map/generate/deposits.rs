//! Gold and iron: the same beside every town, and more out in the country to fight over.

use glam::{IVec2, ivec2};

use super::homes::Feature;
use super::plan::Plan;
use crate::map::dressing::fields::flood_fill;
use crate::map::noise::Seed;
use crate::map::{Access, Grid, Material, Object, Overlay, Rect, Tile, Water};

/// The tiles of one deposit, round its middle.
const SEAM: [IVec2; 5] = [ivec2(0, 0), ivec2(1, 0), ivec2(-1, 1), ivec2(0, 1), ivec2(0, -1)];
/// No country deposit is nearer to a start than this.
const HOME_RADIUS: i32 = 32;
/// About how far apart country deposits are.
const COUNTRY_SPACING: f32 = 60.0;

pub(super) fn place(tiles: &mut Grid<Tile>, plan: &Plan, seed: Seed) {
    let mut reachable = Grid::<bool>::zeroed(tiles.size());
    flood_fill(tiles.bounds(), plan.starts[0], |at| {
        tiles[at].access != Access::Blocked && !std::mem::replace(&mut reachable[at], true)
    });
    for patch in &plan.patches {
        if let Feature::Deposit(ore) = patch.feature {
            lay(tiles, patch.centre.as_ivec2(), ore);
        }
    }

    // Sites come in sets: one for each start, equally placed but turned about the middle of the starts.
    let starts = Vec::from_iter(plan.starts.iter().map(|start| start.as_vec2()));
    let hub = starts.iter().sum::<glam::Vec2>() / starts.len() as f32;
    let sets = (plan.size.element_product() as f32 / COUNTRY_SPACING.powi(2) / starts.len() as f32).ceil() as usize;
    let is_free = |tiles: &Grid<Tile>, site: IVec2| {
        plan.starts.iter().all(|start| start.distance_squared(site) > HOME_RADIUS.pow(2))
            && Rect::cell(site).pad(2).cells().all(|at| reachable.get(at) == Some(true) && is_bare(tiles[at]))
    };
    let mut laid = 0;
    for attempt in 0..sets as u64 * 40 {
        let seed = seed.nth(attempt);
        let reach = plan.size.as_vec2().length() / 2.0;
        let offset = glam::vec2(seed.nth(0).between(-reach, reach), seed.nth(1).between(-reach, reach));
        let sites = starts.iter().map(|&start| {
            let aim = (hub + (start - hub).normalize_or_zero().rotate(offset)).as_ivec2();
            let near = Rect::cell(aim).pad(4).cells().filter(|&site| is_free(tiles, site));
            near.min_by_key(|site| site.distance_squared(aim))
        });
        let Some(sites) = sites.collect::<Option<Vec<_>>>() else { continue };
        let crowded =
            |(index, site): (usize, &IVec2)| sites[..index].iter().any(|other| other.distance_squared(*site) < 100);
        if sites.iter().enumerate().any(crowded) {
            continue;
        }
        sites.iter().for_each(|&site| lay(tiles, site, [Object::GoldOre, Object::IronOre][laid % 2]));
        laid += 1;
        if laid == sets {
            break;
        }
    }
}

fn is_bare(tile: Tile) -> bool {
    tile.water == Water::NONE
        && tile.overlay == Overlay::None
        && !matches!(tile.object, Object::GoldOre | Object::IronOre)
}

fn lay(tiles: &mut Grid<Tile>, site: IVec2, ore: Object) {
    for at in Rect::cell(site).pad(2).cells().filter(|at| at.distance_squared(site) <= 4) {
        tiles[at].material = Material::DIRT;
    }
    for step in SEAM {
        let tile = &mut tiles[site + step];
        (tile.object, tile.access) = (ore, Access::NoBuild);
    }
}
