//! Gold and iron: the same beside every town, and more out in the country to fight over.

use std::mem;

use glam::{IVec2, Vec2, ivec2, vec2};

use super::plan::{Feature, Plan};
use crate::map::dressing::fields::flood_fill;
use crate::map::noise::Seed;
use crate::map::{Access, Grid, Material, Object, Overlay, Rect, Tile, Water};

/// The tiles of one deposit, round its middle.
const SEAM: [IVec2; 5] = [ivec2(0, 0), ivec2(1, 0), ivec2(-1, 1), ivec2(0, 1), ivec2(0, -1)];
/// The bare earth round a deposit's middle.
const DIGGINGS_RADIUS: i32 = 2;
/// No country deposit is nearer than this to a start, or than half of it to another deposit.
const HOME_RADIUS: i32 = 34;
const TILES_PER_COUNTRY_DEPOSIT: u32 = 4500;
/// How far a deposit may move from where fairness wants it, to find open ground.
const LEEWAY: i32 = 4;
const ATTEMPTS_PER_SET: usize = 60;

pub(super) fn place(tiles: &mut Grid<Tile>, plan: &Plan, seed: Seed) {
    for patch in &plan.patches {
        if let Feature::Deposit(ore) = patch.feature {
            lay(tiles, patch.center.as_ivec2(), ore);
        }
    }

    let mut country = Country::new(tiles, &plan.starts);
    let wanted_sets =
        plan.size.element_product().div_ceil(TILES_PER_COUNTRY_DEPOSIT * plan.starts.len() as u32) as usize;
    let reach = plan.size.as_vec2().length() / 2.0;
    let offsets = (0..(wanted_sets * ATTEMPTS_PER_SET) as u64)
        .map(|attempt| Vec2::from([0, 1].map(|axis| seed.nth(attempt).nth(axis).between(-reach, reach))));
    let sets = offsets.filter_map(|offset| country.claim_set(offset)).take(wanted_sets);
    for (sites, ore) in sets.zip([Object::GoldOre, Object::IronOre].into_iter().cycle()) {
        sites.into_iter().for_each(|site| lay(tiles, site, ore));
    }
}

/// The ground where a deposit may still go.
struct Country {
    is_free: Grid<bool>,
    hub: Vec2,
    /// From the hub towards each start.
    bearings: Vec<Vec2>,
}

impl Country {
    fn new(tiles: &Grid<Tile>, starts: &[IVec2]) -> Self {
        let mut is_free = Grid::<bool>::zeroed(tiles.size());
        // Steps that cut no corner reach just what side-to-side steps do.
        flood_fill(tiles.bounds(), starts[0], |at| {
            tiles[at].access != Access::Blocked && !mem::replace(&mut is_free[at], true)
        });
        for (is_free, tile) in is_free.cells_mut().iter_mut().zip(tiles.cells()) {
            *is_free &= tile.water == Water::NONE && tile.overlay == Overlay::None;
        }
        let hub = starts.iter().sum::<IVec2>().as_vec2() / starts.len() as f32;
        let bearings = starts.iter().map(|start| (start.as_vec2() - hub).normalize_or(vec2(1.0, 0.0))).collect();
        let mut country = Self { is_free, hub, bearings };
        starts.iter().for_each(|&start| country.reserve(start, HOME_RADIUS));
        country
    }

    /// A site for every start or for none, each at `offset` from the hub as seen from its start.
    fn claim_set(&mut self, offset: Vec2) -> Option<Vec<IVec2>> {
        let mut sites: Vec<IVec2> = Vec::new();
        for bearing in &self.bearings {
            let aim = (self.hub + bearing.rotate(offset)).as_ivec2();
            let has_room = |&site: &IVec2| {
                disc(site, DIGGINGS_RADIUS).all(|at| self.is_free.get(at) == Some(true))
                    && sites.iter().all(|other| other.distance_squared(site) > (HOME_RADIUS / 2).pow(2))
            };
            sites.push(disc(aim, LEEWAY).filter(has_room).min_by_key(|site| site.distance_squared(aim))?);
        }
        sites.iter().for_each(|&site| self.reserve(site, HOME_RADIUS / 2));
        Some(sites)
    }

    fn reserve(&mut self, center: IVec2, radius: i32) {
        let bounds = self.is_free.bounds();
        disc(center, radius).filter(|&at| bounds.contains(at)).for_each(|at| self.is_free[at] = false);
    }
}

fn disc(center: IVec2, radius: i32) -> impl Iterator<Item = IVec2> {
    Rect::cell(center).pad(radius).cells().filter(move |at| at.distance_squared(center) <= radius * (radius + 1))
}

fn lay(tiles: &mut Grid<Tile>, site: IVec2, ore: Object) {
    disc(site, DIGGINGS_RADIUS).for_each(|at| tiles[at].material = Material::DIRT);
    for step in SEAM {
        let tile = &mut tiles[site + step];
        (tile.object, tile.access) = (ore, Access::NoBuild);
    }
}
