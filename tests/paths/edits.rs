//! An edited map answers exactly as one built afresh.

use glam::ivec2;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use ringfort::map::{Grid, Rect};
use ringfort::path::{Searcher, Walkable};

use crate::ground::assert_regions_are_right;
use crate::searches::assert_routes_are_shortest;
use crate::support::{area_near, fill, grids, open_field, tile_near};

fn edit_and_compare(mut grid: Grid<bool>, rounds: usize, veteran: &mut Searcher, rng: &mut Pcg32, seed: u64) {
    let mut edited = Walkable::new(&grid);
    for _ in 0..rounds {
        for _ in 0..rng.random_range(1..6) {
            let (area, open) = (area_near(grid.size(), rng), rng.random_bool(0.4));
            fill(&mut grid, area, open);
            edited.set_open(area, open);
        }
        let fresh = Walkable::new(&grid);
        assert_eq!(edited.largest_region(), fresh.largest_region(), "seed {seed}");
        for _ in 0..25 {
            let (from, to, mut novice) =
                (tile_near(grid.size(), rng), tile_near(grid.size(), rng), Searcher::default());
            assert_eq!(veteran.shortest(&edited, from, to), novice.shortest(&fresh, from, to), "seed {seed}");
            assert_eq!(veteran.way(&edited, from, to), novice.way(&fresh, from, to), "seed {seed}");
            assert!(veteran.outward(&edited, from).take(30).eq(novice.outward(&fresh, from).take(30)), "seed {seed}");
        }
    }
    assert_regions_are_right(&edited, &grid, rng, seed);
    assert_routes_are_shortest(&edited, &grid, rng, seed);
}

#[test]
fn neither_edits_nor_earlier_searches_leave_a_trace() {
    let mut veteran = Searcher::default();
    for (seed, grid, mut rng) in grids(210) {
        edit_and_compare(grid, 12, &mut veteran, &mut rng, seed);
    }
}

#[test]
fn edits_are_felt_across_wide_open_ground() {
    edit_and_compare(open_field(420, 380), 40, &mut Searcher::default(), &mut Pcg32::seed_from_u64(1), 1);
}

#[test]
fn a_gate_parts_and_joins_two_lands() {
    let (mut walkable, west, east) = (Walkable::new(&open_field(100, 60)), ivec2(0, 0), ivec2(99, 0));
    walkable.set_open(Rect::new(ivec2(40, 0), ivec2(41, 60)), false);
    for open in [true, false, true, false] {
        walkable.set_open(Rect::cell(ivec2(40, 31)), open);
        assert_eq!(walkable.is_connected(west, east), open);
        assert_eq!(walkable.largest_region(), Some(if open { west } else { ivec2(41, 0) }));
        assert_eq!(walkable.nearest_reachable(west, east), Some(if open { east } else { ivec2(39, 0) }));
    }
}
