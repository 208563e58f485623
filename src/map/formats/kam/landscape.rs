//! Land for KaM's cells. There, water is only a picture on the ground; here it gets a level and a bed below that.

use glam::IVec2;

use super::Cell;
use super::classes::{self, Class};
use crate::map::dressing::fields::{blur, corners_of, distance_to, middle, tiles_round};
use crate::map::dressing::landforms::Landforms;
use crate::map::noise::Seed;
use crate::map::{Access, Grid, Map, MapError, Material, Object, Overlay, Tile, Water};

const STEPS_PER_TILE: f32 = 33.333;
/// KaM draws steep ground with little shading, so its heights would look rougher here than they do there.
const SMOOTHING: u32 = 1;
/// Land this near to water, in tiles, is eased down to it.
const BANK_WIDTH: f32 = 2.0;

pub(super) fn build(cells: &Grid<Cell>) -> Result<Map, MapError> {
    let (corners, size) = (cells.size(), cells.size() - 1);
    let class = |at: IVec2| cells[at.clamp(IVec2::ZERO, size.as_ivec2() - 1)].class;
    let wet_tiles = |corner| tiles_round(corner).into_iter().filter(|&at| class(at) == Class::Water).count();
    let (to_land, to_water) =
        (distance_to(corners, |at| wet_tiles(at) < 3), distance_to(corners, |at| wet_tiles(at) > 0));
    let inland = |at| to_water[at].min(40.0) - to_land[at].min(40.0) + [0.3, 0.0, -0.45, -0.2, -0.2][wet_tiles(at)];
    let inland = blur(Grid::from_fn(corners, inland), 1);
    let ground = blur(Grid::from_fn(corners, |at| f32::from(cells[at].height) / STEPS_PER_TILE), SMOOTHING);
    let levels = water_levels(&ground, |at| wet_tiles(at) > 1);

    let is_wet = |at| corners_of(&inland, at).iter().any(|&inland| inland < 0.0);
    let water = Grid::from_fn(size, |at| if is_wet(at) { Water::at_level(levels[at]) } else { Water::NONE });
    let landforms = Landforms::new(Seed::new(0));
    let heights = Grid::from_fn(corners, |at| {
        let level = tiles_round(at).map(|at| water.clamped(at)).into_iter().max().and_then(Water::level);
        let shore = level.unwrap_or(levels[at]) + landforms.shore(at.as_vec2(), inland[at], 0.0);
        match level {
            Some(_) => shore,
            None if inland[at] < BANK_WIDTH + 1.0 => shore.midpoint(ground[at]),
            None => ground[at],
        }
    });

    let woods = blur(Grid::from_fn(size, |at| f32::from(classes::scenery(cells[at].object, class(at)).is_tree())), 2);
    let dryness = Seed::new(0).noise(13.0);
    let tiles = Grid::from_fn(size, |at| {
        let cell = cells[at];
        let is_bridge = cell.class == Class::Built && classes::is_walkable(cell.tile);
        let is_masonry = cell.class == Class::Built && !is_bridge;
        let material = match cell.class {
            Class::Grass if woods[at] > 0.22 => Material::FOREST_FLOOR,
            Class::Grass if dryness.fractal(middle(at), 2) > 0.62 => Material::DRY_GRASS,
            Class::Dirt if woods[at] > 0.16 => Material::FOREST_FLOOR,
            class => class.material(),
        };
        let object = if is_masonry { Object::Rock } else { classes::scenery(cell.object, cell.class) };
        let overlay = if is_bridge { Overlay::Road } else { cell.overlay };
        Tile { material, water: water[at], overlay, object, access: access(cells, at, object), blocks_sight: false }
    });
    Map::from_grids(tiles, heights)
}

/// The mean height of the water near each corner. Map makers leave lakes bumpy and let rivers run downhill.
fn water_levels(ground: &Grid<f32>, is_wet: impl Fn(IVec2) -> bool) -> Grid<f32> {
    const PASSES: u32 = 12;
    let weight = |at| if is_wet(at) { 1.0 } else { 1e-4 };
    let sums = blur(Grid::from_fn(ground.size(), |at| ground[at] * weight(at)), PASSES);
    let weights = blur(Grid::from_fn(ground.size(), weight), PASSES);
    Grid::from_fn(ground.size(), |at| sums[at] / weights[at])
}

fn access(cells: &Grid<Cell>, at: IVec2, object: Object) -> Access {
    let [north_west, north_east, south_west, south_east] =
        [at, at + IVec2::X, at + IVec2::Y, at + 1].map(|corner| cells[corner].height);
    let gentle =
        [(north_west, north_east), (north_west, south_west), (north_west, south_east), (south_west, south_east)];
    let is_steep = gentle.iter().any(|(a, b)| a.abs_diff(*b) >= 25)
        || [south_east, south_west].iter().any(|corner| corner.abs_diff(north_east) >= 50);
    let cell = cells[at];
    if is_steep || !classes::is_walkable(cell.tile) || classes::blocks_tile(cell.object) {
        Access::Blocked
    } else if object.is_tree()
        || !matches!(cell.class, Class::Grass | Class::Parched | Class::Sand | Class::Dirt | Class::Snow)
    {
        Access::NoBuild
    } else {
        Access::Open
    }
}
