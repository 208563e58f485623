//! What a `Walkable` answers by itself.

use glam::{IVec2, ivec2};
use rand::RngExt;
use rand_pcg::Pcg32;
use ringfort::map::{self, Access, Grid, MAX_SIDE, Rect};
use ringfort::path::{Searcher, Walkable};

use crate::oracle;
use crate::support::{grids, open_field, tile_near};

const FAR_OFF: [IVec2; 5] = [IVec2::MIN, IVec2::MAX, ivec2(i32::MIN, 5), ivec2(7, i32::MAX), ivec2(-900, 2000)];

pub fn assert_regions_are_right(walkable: &Walkable, grid: &Grid<bool>, rng: &mut Pcg32, seed: u64) {
    let from = tile_near(grid.size(), rng);
    let distances = oracle::distances(grid, from);
    for tile in grid.bounds().pad(2).cells() {
        assert_eq!(walkable.is_open(tile), oracle::is_open(grid, tile), "seed {seed}: {tile}");
        assert_eq!(walkable.is_connected(from, tile), distances.get(tile).flatten().is_some(), "seed {seed}: {tile}");
    }
    for goal in (0..12).map(|_| tile_near(grid.size(), rng)).chain(FAR_OFF) {
        assert_eq!(walkable.nearest_reachable(from, goal), oracle::nearest(&distances, goal), "seed {seed}: {goal}");
    }
    assert_eq!(walkable.largest_region(), oracle::largest_region(grid), "seed {seed}");
}

#[test]
fn regions_and_nearest_tiles_are_those_of_a_flood() {
    for (seed, grid, mut rng) in grids(210) {
        assert_regions_are_right(&Walkable::new(&grid), &grid, &mut rng, seed);
    }
}

#[test]
fn a_line_is_clear_when_every_tile_that_it_touches_is_open() {
    for (seed, grid, mut rng) in grids(105) {
        let walkable = Walkable::new(&grid);
        for _ in 0..300 {
            let from = tile_near(grid.size(), &mut rng);
            let near = from + IVec2::ZERO.map(|_| rng.random_range(-6..=6));
            for to in [near, tile_near(grid.size(), &mut rng)] {
                assert_eq!(walkable.is_clear(from, to), oracle::is_clear(&grid, from, to), "seed {seed}: {from} {to}");
            }
        }
    }
}

#[test]
fn a_map_is_open_wherever_it_is_not_blocked() {
    let map = map::open("ford", &Default::default()).unwrap().map;
    let walkable = Walkable::of_map(&map);
    assert_eq!(walkable.bounds(), map.bounds());
    assert!(map.bounds().cells().all(|tile| walkable.is_open(tile) == (map.tiles()[tile].access != Access::Blocked)));
}

#[test]
fn no_tile_area_or_size_is_too_wild() {
    let mut searcher = Searcher::default();
    for (width, height) in [(0, 0), (0, 9), (9, 0), (1, 1), (MAX_SIDE + 70, 2)] {
        let mut walkable = Walkable::new(&open_field(width, height));
        assert_eq!(walkable.bounds().size().x, width.min(MAX_SIDE));
        for (far, near) in FAR_OFF.map(|far| (far, IVec2::ZERO)) {
            assert!(!walkable.is_open(far) && !walkable.is_connected(far, far) && !walkable.is_clear(near, far));
            assert_eq!(searcher.shortest(&walkable, near, far), None);
            assert_eq!(searcher.way(&walkable, far, near), None);
            assert_eq!(searcher.way(&walkable, near, far).is_some(), width * height > 0);
            assert_eq!(searcher.outward(&walkable, far).count(), 0);
            walkable.set_open(Rect::cell(far), false);
        }
        walkable.set_open(Rect::new(IVec2::MAX, IVec2::MIN), false);
        assert_eq!(walkable.largest_region().is_some(), width * height > 0);
        walkable.set_open(Rect::new(IVec2::MIN, IVec2::MAX), false);
        assert_eq!(walkable.largest_region(), None);
    }
}
