//! A place for each town: the map's own, and then roomy ones as far from the rest as can be.

use glam::IVec2;

use super::SetupError;
use crate::map::{Grid, Map, Rect};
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
    let is_free = |starts: &[IVec2], tile: IVec2| {
        starts.iter().all(|start| start.chebyshev_distance(tile) >= 2 * u32::from(least_room))
            && Rect::cell(tile).pad(i32::from(least_room) - 1).cells().all(|near| ground.is_open(near))
    };

    let mut starts = Vec::new();
    for &given in map.landmarks.starts.iter().filter(|&&given| map.bounds().contains(given)) {
        let near = Rect::cell(given).pad(LEEWAY).cells().filter(|&tile| is_free(&starts, tile));
        starts.extend(near.min_by_key(|tile| tile.distance_squared(given)));
        if starts.len() == wanted {
            return Ok(starts);
        }
    }

    let to_build = room(map, |tile| Obstacle::on_map(map, rules, keep, tile).is_none());
    let mainland = starts.first().copied().or_else(|| ground.largest_region()).unwrap_or_default();
    while starts.len() < wanted {
        let merit = |tile: IVec2| {
            let nearest = starts.iter().map(|start| start.distance_squared(tile)).min();
            let apart = nearest.unwrap_or(tile.distance_squared(map.size().as_ivec2() / 2)) + 1;
            i64::from(apart) * (i64::from(to_build[tile]) + 1).pow(3)
        };
        // The slow questions are asked only of a tile that would be the best so far.
        let best = map.bounds().cells().fold(None, |best: Option<(i64, IVec2)>, tile| {
            let merit = merit(tile);
            let is_better = best.is_none_or(|(most, _)| merit >= most);
            if is_better && ground.is_connected(mainland, tile) && is_free(&starts, tile) {
                Some((merit, tile))
            } else {
                best
            }
        });
        let no_room = SetupError::NoRoomForTowns { wanted, found: starts.len(), side: 2 * i32::from(least_room) - 1 };
        starts.push(best.ok_or(no_room)?.1);
    }
    Ok(starts)
}

/// For each tile, how many steps it is to the nearest that is not `good`, up to [`AMPLE_ROOM`].
fn room(map: &Map, good: impl Fn(IVec2) -> bool + Sync) -> Grid<u8> {
    let mut room = Grid::from_fn_in_parallel(map.size(), |tile| if good(tile) { AMPLE_ROOM } else { 0 });
    let (width, cells) = (map.size().x as usize, room.cells_mut());
    // Reversing the cells turns the map half round, so one sweep serves for both directions.
    for _ in 0..2 {
        // With a place off the map at each end.
        let mut above = vec![0; width + 2];
        for row in cells.chunks_exact_mut(width) {
            let mut left = 0;
            for (cell, above) in row.iter_mut().zip(above.windows(3)) {
                *cell = (*cell).min(left.min(above[0]).min(above[1]).min(above[2]) + 1);
                left = *cell;
            }
            above[1..=width].copy_from_slice(row);
        }
        cells.reverse();
    }
    room
}
