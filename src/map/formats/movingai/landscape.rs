//! Land for a grid that only says what is blocked. Obstacles rise into ridges and hills or sink into lakes, and every
//! open cell stays gentle and clear.

use glam::IVec2;

use super::Cell;
use crate::map::dressing::fields::{
    SIDES, blur, corners_of, distance_to, ease, flood_fill, level_off, middle, tiles_round,
};
use crate::map::dressing::landforms::Landforms;
use crate::map::dressing::{Climate, Zone, dress};
use crate::map::noise::Seed;
use crate::map::{Access, Grid, Map, MapError};

/// An obstacle's core is what lies further inside it than this. Thin walls have none, so they never become water.
const RIM_WIDTH: f32 = 4.0;
const SMALLEST_LAKE_CORE: usize = 500;
const RIDGE_SLOPE: f32 = 0.85;
const SNOW_HEIGHT: f32 = 11.5;

pub(super) fn build(cells: &Grid<Cell>) -> Result<Map, MapError> {
    let seed = Seed::new(0);
    let cells = &with_lakes(cells, seed.named("lakes"));
    let into_rock = blur(distance_to_corners(cells, |cell| cell != Cell::Obstacle), 1);
    let heights = heights(cells, &into_rock, seed);
    let zones = zones(cells, &into_rock, &heights, seed);
    let mut tiles = dress(&heights, &zones, &Climate { seed, has_water: true, snow_height: SNOW_HEIGHT });
    for (tile, cell) in tiles.cells_mut().iter_mut().zip(cells.cells()) {
        if cell.is_blocked() {
            tile.access = Access::Blocked;
        }
    }
    Map::from_grids(tiles, heights)
}

/// Turns the largest obstacle, and about half of the other large ones, into water.
fn with_lakes(cells: &Grid<Cell>, seed: Seed) -> Grid<Cell> {
    let depth = distance_to(cells.size(), |at| cells[at] != Cell::Obstacle);
    let mut unvisited = Grid::from_fn(cells.size(), |at| depth[at] > RIM_WIDTH);
    let mut cores = Vec::new();
    for start in cells.bounds().cells() {
        let mut area = 0;
        flood_fill(cells.bounds(), start, |at| {
            area += usize::from(unvisited[at]);
            std::mem::take(&mut unvisited[at])
        });
        if area >= SMALLEST_LAKE_CORE {
            cores.push((start, area));
        }
    }

    let largest = cores.iter().map(|&(_, area)| area).max();
    let mut is_lake = Grid::<bool>::zeroed(cells.size());
    for (start, area) in cores {
        if Some(area) == largest || seed.at(start).fraction() < 0.5 {
            flood_fill(cells.bounds(), start, |at| depth[at] > RIM_WIDTH && !std::mem::replace(&mut is_lake[at], true));
        }
    }
    let to_lake = distance_to(cells.size(), |at| is_lake[at]);
    let is_flooded = |at| cells[at] == Cell::Obstacle && to_lake[at] <= RIM_WIDTH + 2.0;
    Grid::from_fn(cells.size(), |at| if is_flooded(at) { Cell::Water } else { cells[at] })
}

/// How far each tile corner is from the nearest cell that is `wanted`.
fn distance_to_corners(cells: &Grid<Cell>, wanted: impl Fn(Cell) -> bool) -> Grid<f32> {
    distance_to(cells.size() + 1, |corner| tiles_round(corner).iter().any(|&tile| wanted(cells.clamped(tile))))
}

fn zones(cells: &Grid<Cell>, into_rock: &Grid<f32>, heights: &Grid<f32>, seed: Seed) -> Grid<Zone> {
    let woods = seed.named("hill woods").noise(17.0);
    let is_wooded = |at: IVec2| {
        woods.fractal(middle(at), 2) > 0.05 + ease(3.0, 0.5, into_rock[at]) + 1.2 * ease(6.0, 22.0, into_rock[at])
    };
    let is_beside_open = |at: IVec2| SIDES.iter().any(|&side| !cells.clamped(at + side).is_blocked());
    let is_dry = |at| corners_of(heights, at).iter().all(|&height| height >= 0.0);
    let is_low = |at| corners_of(into_rock, at).iter().all(|&depth| depth < 0.3);
    Grid::from_fn(cells.size(), |at| match cells[at] {
        Cell::Ground => Zone::Open,
        Cell::Shallows => Zone::Marsh,
        Cell::Trees if is_beside_open(at) => Zone::Thicket,
        Cell::Trees => Zone::Forest,
        Cell::Water if is_dry(at) => Zone::Boulders,
        Cell::Water => Zone::Wild,
        Cell::Obstacle if is_low(at) && is_beside_open(at) => Zone::Boulders,
        Cell::Obstacle if is_wooded(at) => Zone::Forest,
        Cell::Obstacle => Zone::Crag,
    })
}

fn heights(cells: &Grid<Cell>, into_rock: &Grid<f32>, seed: Seed) -> Grid<f32> {
    let is_wet = |cell| matches!(cell, Cell::Water | Cell::Shallows);
    let to_land = distance_to_corners(cells, |cell| !is_wet(cell));
    let to_water = distance_to_corners(cells, is_wet);
    let inland = blur(Grid::from_fn(to_land.size(), |at| to_water[at].min(40.0) - to_land[at].min(40.0)), 2);
    drop(to_water);
    let to_shallows = distance_to_corners(cells, |cell| cell == Cell::Shallows);
    let landforms = Landforms::new(seed);
    let sandbanks = seed.named("sandbanks").noise(9.0);
    let summits = seed.named("summits").noise(26.0);

    Grid::from_fn(to_land.size(), |at| {
        let point = at.as_vec2();
        // Smoothing the shore must not wet a cell that the file says is dry.
        let inland = if to_land[at] == 0.0 { inland[at].max(0.0) } else { inland[at] };
        let shallowness = ease(6.0, 0.0, to_shallows[at]);
        let shore = landforms.shore(point, inland, shallowness);
        if inland < 0.0 {
            return shore * (1.0 + shallowness * (sandbanks.fractal(point, 2) - 0.15).clamp(-0.75, 0.0));
        }
        let rock = match into_rock[at] {
            0.0 => 0.0,
            depth => {
                let summit = 4.5 + 11.0 * ease(2.0, 18.0, depth) * (0.9 - summits.at(point).abs());
                landforms.crags(point, level_off(depth * RIDGE_SLOPE, summit))
            }
        };
        shore + 0.7 * landforms.hills(point, inland) + rock
    })
}
