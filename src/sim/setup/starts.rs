//! A place for each town: the map's own, and then roomy ones as far from the rest as can be.

use glam::{IVec2, ivec2};

use super::SetupError;
use crate::map::{Grid, Map};
use crate::path::Walkable;
use crate::sim::rules::Rules;
use crate::sim::tables::Obstacle;

/// More room than this, in tiles each way, makes a place no better.
const AMPLE_ROOM: u8 = 8;
/// How far a map's own start is moved to find room for the keep.
const LEEWAY: i32 = 12;

/// In tiles each way: the keep, and a way round it.
pub fn least_room(rules: &Rules) -> u8 {
    rules[rules.start.building].size / 2 + 2
}

pub fn choose(map: &Map, rules: &Rules, ground: &Walkable, wanted: usize) -> Result<Vec<IVec2>, SetupError> {
    let keep = &rules[rules.start.building];
    let least_room = least_room(rules);
    let to_walk = room(map, |tile| ground.is_open(tile));
    let is_free = |starts: &[IVec2], tile: IVec2| {
        to_walk.get(tile).is_some_and(|room| room >= least_room)
            && starts.iter().all(|start| start.chebyshev_distance(tile) >= 2 * u32::from(least_room))
    };

    let mut starts = Vec::new();
    for &given in map.landmarks.starts.iter().filter(|&&given| map.bounds().contains(given)) {
        let near = crate::map::Rect::cell(given).pad(LEEWAY).cells().filter(|&tile| is_free(&starts, tile));
        starts.extend(near.min_by_key(|tile| tile.distance_squared(given)));
        if starts.len() == wanted {
            return Ok(starts);
        }
    }

    let to_build = room(map, |tile| Obstacle::on_map(map, rules, keep, tile).is_none());
    let mainland = starts.first().copied().or_else(|| ground.largest_region()).unwrap_or_default();
    while starts.len() < wanted {
        let merit = |&tile: &IVec2| {
            let nearest = starts.iter().map(|start| start.distance_squared(tile)).min();
            let apart = nearest.unwrap_or(tile.distance_squared(map.size().as_ivec2() / 2)) + 1;
            i64::from(apart) * (i64::from(to_build[tile]) + 1).pow(3)
        };
        let places = map.bounds().cells().filter(|&tile| is_free(&starts, tile) && ground.is_connected(mainland, tile));
        let no_room = SetupError::NoRoomForTowns { wanted, found: starts.len(), side: 2 * i32::from(least_room) - 1 };
        starts.push(places.max_by_key(merit).ok_or(no_room)?);
    }
    Ok(starts)
}

/// For each tile, how many steps it is to the nearest that is not `good`, up to [`AMPLE_ROOM`].
fn room(map: &Map, good: impl Fn(IVec2) -> bool) -> Grid<u8> {
    let mut room = Grid::from_fn(map.size(), |tile| if good(tile) { AMPLE_ROOM } else { 0 });
    for (origin, way) in [(IVec2::ZERO, 1), (map.size().as_ivec2() - 1, -1)] {
        for tile in map.bounds().cells().map(|step| origin + step * way) {
            let done = [ivec2(-1, 0), ivec2(-1, -1), ivec2(0, -1), ivec2(1, -1)];
            room[tile] =
                done.iter().fold(room[tile], |least, &step| least.min(room.get(tile + step * way).unwrap_or(0) + 1));
        }
    }
    room
}
