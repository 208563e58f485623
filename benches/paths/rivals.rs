//! The same routes by the `pathfinding` and `grid_pathfinding` crates, with everyone's preparation counted.

use grid_util::{Point, ValueGrid};
use ringfort::glam::{IVec2, ivec2};
use ringfort::path::{Length, Searcher, Walkable};

use crate::case::Case;
use crate::{print_heading, quickest};

pub fn print_table(cases: &[Case]) {
    print_heading("Map | Routes | Ringfort, ms | `pathfinding`, ms | Ratio | `grid_pathfinding`, ms | Ratio | Shorter");
    cases.iter().for_each(print_row);
}

fn print_row(case: &Case) {
    let (ours, our_ms) = quickest(|| by_ringfort(case));
    let (a_star, a_star_ms) = quickest(|| by_pathfinding(case));
    assert!(ours == a_star, "{}: the lengths differ from A*'s", case.label());
    let settings = [false, true].map(|pruning| quickest(|| by_grid_pathfinding(case, pruning)));
    let (jps, jps_ms) = settings.into_iter().min_by(|a, b| a.1.total_cmp(&b.1)).unwrap();
    let shorter = jps.iter().zip(&ours).filter(|(theirs, ours)| theirs < ours).count();
    let (label, count, over_a_star, over_jps) = (case.label(), ours.len(), a_star_ms / our_ms, jps_ms / our_ms);
    print!("| {label} | {count} | {our_ms:.1} | {a_star_ms:.0} | {over_a_star:.0} ");
    println!("| {jps_ms:.0} | {over_jps:.1} | {}% |", 100 * shorter / count);
}

fn length_between(from: IVec2, to: IVec2) -> Length {
    let offset = (to - from).abs().as_uvec2();
    Length { straight: offset.x.abs_diff(offset.y), diagonal: offset.min_element() }
}

fn length_through(tiles: &[IVec2]) -> Length {
    tiles.windows(2).map(|leg| length_between(leg[0], leg[1])).sum()
}

fn by_ringfort(case: &Case) -> Vec<Option<Length>> {
    let (walkable, mut searcher) = (Walkable::new(&case.open), Searcher::default());
    case.trips.iter().map(|&(from, to)| Some(searcher.shortest(&walkable, from, to)?.length())).collect()
}

fn by_pathfinding(case: &Case) -> Vec<Option<Length>> {
    // 47321 / 33461 is √2 closely enough for routes of 33,460 steps.
    let cost = |length: Length| length.straight * 33_461 + length.diagonal * 47_321;
    let is_open = |tile| case.open.get(tile) == Some(true);
    let steps = [(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1)].map(IVec2::from);
    let steps = steps.map(|step| (step, cost(length_between(IVec2::ZERO, step))));
    let successors = |&tile: &IVec2| {
        let is_allowed =
            move |next: IVec2| is_open(next) && is_open(ivec2(tile.x, next.y)) && is_open(ivec2(next.x, tile.y));
        steps.iter().map(move |&(step, cost)| (tile + step, cost)).filter(move |&(next, _)| is_allowed(next))
    };
    let find = |&(from, to): &(IVec2, IVec2)| {
        let estimate = |&tile: &IVec2| cost(length_between(tile, to));
        let (tiles, _) = pathfinding::prelude::astar(&from, successors, estimate, |&tile| tile == to)?;
        is_open(from).then(|| length_through(&tiles))
    };
    case.trips.iter().map(find).collect()
}

/// It always cuts corners, and has no setting against that, so its routes may be shorter than ours.
fn by_grid_pathfinding(case: &Case, improved_pruning: bool) -> Vec<Option<Length>> {
    let mut grid = grid_pathfinding::PathingGrid::new(case.open.size().x as usize, case.open.size().y as usize, true);
    case.open.bounds().cells().for_each(|tile| grid.grid.set(tile.x, tile.y, !case.open[tile]));
    grid.improved_pruning = improved_pruning;
    grid.initialize();
    grid.generate_components();
    let find = |&(from, to): &(IVec2, IVec2)| {
        let points = grid.get_waypoints_single_goal(Point::new(from.x, from.y), Point::new(to.x, to.y), false)?;
        Some(length_through(&Vec::from_iter(points.iter().map(|point| ivec2(point.x, point.y)))))
    };
    case.trips.iter().map(find).collect()
}
