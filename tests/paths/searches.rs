//! What a `Searcher` finds.

use std::collections::HashSet;
use std::iter;

use glam::{IVec2, ivec2};
use rand_pcg::Pcg32;
use ringfort::map::{Grid, Rect};
use ringfort::path::{Length, Searcher, Walkable};

use crate::oracle;
use crate::support::{grids, open_field, tile_near};

pub fn assert_routes_are_shortest(walkable: &Walkable, grid: &Grid<bool>, rng: &mut Pcg32, seed: u64) {
    let (mut searcher, from) = (Searcher::default(), tile_near(grid.size(), rng));
    let distances = oracle::distances(grid, from);
    for to in (0..150).map(|_| tile_near(grid.size(), rng)).chain([from]) {
        let route = searcher.shortest(walkable, from, to);
        assert_eq!(route.as_ref().map(|route| route.length()), distances.get(to).flatten(), "seed {seed}: {from} {to}");
        let Some(route) = route else { continue };
        let tiles = Vec::from_iter(route.tiles());
        let walked: Option<Length> = tiles.windows(2).map(|pair| oracle::step(grid, pair[0], pair[1])).sum();
        assert_eq!((tiles[0], tiles[tiles.len() - 1], walked), (from, to, Some(route.length())), "seed {seed}");
        assert!(route.corners().windows(3).all(|at| (at[1] - at[0]).signum() != (at[2] - at[1]).signum()));
    }
}

#[test]
fn routes_are_legal_and_as_short_as_dijkstras() {
    for (seed, grid, mut rng) in grids(630) {
        assert_routes_are_shortest(&Walkable::new(&grid), &grid, &mut rng, seed);
    }
}

#[test]
fn lengths_that_are_all_but_equal_compare_rightly() {
    let (straight, diagonal) =
        (|straight| Length { straight, diagonal: 0 }, |diagonal| Length { straight: 0, diagonal });
    assert!(straight(22_619_537) > diagonal(15_994_428));
    assert!(straight(54_608_393) < diagonal(38_613_965));
}

#[test]
fn a_way_is_taut_and_clear_and_ends_on_the_nearest_tile() {
    let mut searcher = Searcher::default();
    for (seed, grid, mut rng) in grids(210) {
        let (walkable, from) = (Walkable::new(&grid), tile_near(grid.size(), &mut rng));
        let distances = oracle::distances(&grid, from);
        for goal in (0..10).map(|_| tile_near(grid.size(), &mut rng)).chain([from]) {
            let (way, end) = (searcher.way(&walkable, from, goal), oracle::nearest(&distances, goal));
            assert_eq!(way.as_ref().map(|way| way[way.len() - 1]), end, "seed {seed}: {from} {goal}");
            let Some((way, end)) = way.zip(end) else { continue };
            assert_eq!(way.len() == 1, oracle::is_clear(&grid, from, end), "seed {seed}");
            let corners = Vec::from_iter(iter::once(from).chain(way));
            assert!(corners.windows(2).all(|leg| oracle::is_clear(&grid, leg[0], leg[1])), "seed {seed}");
            assert!(corners.windows(3).all(|legs| !oracle::is_clear(&grid, legs[0], legs[2])), "seed {seed}");
            let walked: f64 = corners.windows(2).map(|leg| (leg[1] - leg[0]).as_dvec2().length()).sum();
            assert!(walked <= distances[end].unwrap().tiles() + 1e-6, "seed {seed}");
        }
    }
}

#[test]
fn outward_gives_each_connected_tile_once_and_nearest_first() {
    let mut searcher = Searcher::default();
    for (seed, grid, mut rng) in grids(105) {
        let (walkable, from) = (Walkable::new(&grid), tile_near(grid.size(), &mut rng));
        let distances = oracle::distances(&grid, from);
        let first_few = Vec::from_iter(searcher.outward(&walkable, from).take(20));
        let tiles = Vec::from_iter(searcher.outward(&walkable, from));
        assert!(tiles.starts_with(&first_few) && tiles.is_sorted_by_key(|&tile| distances[tile]), "seed {seed}");
        assert_eq!(tiles.len(), oracle::reached(&distances).count(), "seed {seed}");
        assert_eq!(HashSet::<IVec2>::from_iter(tiles), oracle::reached(&distances).collect(), "seed {seed}");
    }
}

#[test]
fn outward_stays_right_when_its_marks_run_out() {
    let (walkable, mut searcher) = (Walkable::new(&open_field(3, 2)), Searcher::default());
    assert!((0..50_000).all(|_| searcher.outward(&walkable, ivec2(1, 1)).count() == 6));
}

#[test]
fn a_goal_that_is_walled_in_costs_no_more_search_than_the_wall() {
    let (_, grid, _) = grids(4).last().unwrap();
    let (mut walkable, from, yard) = (Walkable::new(&grid), ivec2(2, 2), Rect::new(ivec2(40, 100), ivec2(50, 110)));
    walkable.set_open(Rect::cell(from).pad(2), true);
    walkable.set_open(yard.pad(1), false);
    walkable.set_open(yard, true);
    let work = |search: &dyn Fn(&mut Searcher) -> bool| {
        let mut searcher = Searcher::default();
        (search(&mut searcher), searcher.expansions())
    };

    assert_eq!(work(&|searcher| searcher.shortest(&walkable, from, yard.min).is_some()), (false, 0));
    let outside = walkable.nearest_reachable(from, yard.min).unwrap();
    let to_the_wall = work(&|searcher| searcher.way(&walkable, from, outside).is_some());
    assert!(to_the_wall.1 > 0);
    assert_eq!(work(&|searcher| searcher.way(&walkable, from, yard.min).is_some()), to_the_wall);
}
