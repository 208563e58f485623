//! Gives each town gold, iron and trees, where the map has none within a short walk.

use glam::IVec2;

use crate::map::{Access, Map, Object, Overlay, Rect, Water};
use crate::path::{Searcher, Walkable};
use crate::sim::measure::Point;
use crate::sim::stock::Resource;

/// The tiles nearest a town that count as its own: about 22 each way, on open ground.
const HOME_TILES: usize = 1500;
/// New deposits go on the first good ground after this many of them.
const YARD_TILES: usize = 260;
const SUPPLIES: [(Resource, Object, usize); 3] =
    [(Resource::Gold, Object::GoldOre, 5), (Resource::Iron, Object::IronOre, 4), (Resource::Wood, Object::Oak, 24)];
/// Of a town's tiles, more than this many must be beside a tree. One tree has eight, and would not last a minute.
const TILES_BY_TREES: usize = 48;

/// Nothing is laid on or beside a plot that is `taken`.
pub fn supply(map: &mut Map, ground: &mut Walkable, keeps: &[Rect], taken: &[Rect]) {
    let mut searcher = Searcher::default();
    for &keep in keeps {
        let mut home = home(&mut searcher, ground, Point::center_of(keep).tile());
        let yard = YARD_TILES.min(home.len() / 2);
        home.rotate_left(yard);
        for (resource, object, count) in SUPPLIES {
            if lacks(map, &home, resource) {
                lay(map, ground, taken, &home, object, count);
            }
        }
    }
}

pub fn home(searcher: &mut Searcher, ground: &Walkable, start: IVec2) -> Vec<IVec2> {
    searcher.outward(ground, start).take(HOME_TILES).collect()
}

pub fn lacks(map: &Map, home: &[IVec2], resource: Resource) -> bool {
    let holds_it = |tile| map.tiles().get(tile).is_some_and(|tile| Resource::in_object(tile.object) == Some(resource));
    let found = home.iter().filter(|&&tile| Rect::cell(tile).pad(1).cells().any(holds_it)).count();
    found <= if resource == Resource::Wood { TILES_BY_TREES } else { 0 }
}

fn lay(map: &mut Map, ground: &mut Walkable, taken: &[Rect], home: &[IVec2], object: Object, count: usize) {
    // With open ground all round it, a tree cuts nothing off.
    let is_free = |map: &Map, ground: &Walkable, tile: IVec2| {
        let here = map.tiles()[tile];
        (here.water, here.overlay, Resource::in_object(here.object)) == (Water::NONE, Overlay::None, None)
            && taken.iter().all(|plot| !plot.pad(1).contains(tile))
            && !map.landmarks.route.contains(&tile)
            && (!object.is_tree() || Rect::cell(tile).pad(1).cells().all(|near| ground.is_open(near)))
    };
    let is_apart = |tile: IVec2| Rect::cell(tile).pad(4).cells().all(|near| !map.tiles().clamped(near).object.is_ore());
    let free = || home.iter().copied().filter(|&tile| is_free(map, ground, tile));
    let Some(site) = free().find(|&tile| is_apart(tile)).or_else(|| free().next()) else { return };

    let mut places = home.to_vec();
    places.sort_by_key(|tile| tile.distance_squared(site));
    let mut places = places.into_iter();
    for _ in 0..count {
        let Some(tile) = places.find(|&tile| is_free(map, ground, tile)) else { return };
        let access = if object.is_tree() { Access::Blocked } else { Access::NoBuild };
        map.edit_tiles(Rect::cell(tile), |_, tile| (tile.object, tile.access) = (object, access));
        ground.set_open(Rect::cell(tile), access != Access::Blocked);
    }
}
