//! Slow and plain answers to everything that `path` is asked.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::{IVec2, ivec2};
use ringfort::map::{Grid, Rect};
use ringfort::path::Length;

pub fn is_open(grid: &Grid<bool>, tile: IVec2) -> bool {
    grid.get(tile) == Some(true)
}

/// The length of one step, if it is allowed.
pub fn step(grid: &Grid<bool>, from: IVec2, to: IVec2) -> Option<Length> {
    let is_allowed = (to - from).abs().max_element() == 1
        && [from, to, ivec2(from.x, to.y), ivec2(to.x, from.y)].iter().all(|&tile| is_open(grid, tile));
    let diagonal = u32::from(from.x != to.x && from.y != to.y);
    is_allowed.then_some(Length { straight: 1 - diagonal, diagonal })
}

pub fn distances(grid: &Grid<bool>, from: IVec2) -> Grid<Option<Length>> {
    let mut distances = Grid::from_fn(grid.size(), |_| None);
    let mut heap = BinaryHeap::from_iter(is_open(grid, from).then_some(Reverse((Length::default(), from.to_array()))));
    while let Some(Reverse((length, tile))) = heap.pop() {
        let tile = IVec2::from(tile);
        if distances[tile].is_none() {
            distances[tile] = Some(length);
            let unseen = Rect::cell(tile).pad(1).cells().filter(|&next| distances.get(next) == Some(None));
            heap.extend(unseen.filter_map(|next| Some(Reverse((length + step(grid, tile, next)?, next.to_array())))));
        }
    }
    distances
}

pub fn reached(distances: &Grid<Option<Length>>) -> impl Iterator<Item = IVec2> {
    distances.bounds().cells().filter(|&tile| distances[tile].is_some())
}

pub fn nearest(distances: &Grid<Option<Length>>, goal: IVec2) -> Option<IVec2> {
    let square = |a: i32, b: i32| (i128::from(a) - i128::from(b)).pow(2);
    reached(distances).min_by_key(|tile| square(tile.x, goal.x) + square(tile.y, goal.y))
}

pub fn is_clear(grid: &Grid<bool>, from: IVec2, to: IVec2) -> bool {
    let line = to - from;
    let is_touched = |tile: &IVec2| 2 * line.perp_dot(tile - from).abs() <= line.abs().element_sum();
    Rect::cell(from).union(Rect::cell(to)).cells().filter(is_touched).all(|tile| is_open(grid, tile))
}

pub fn largest_region(grid: &Grid<bool>) -> Option<IVec2> {
    let mut left = grid.clone();
    let regions = grid.bounds().cells().filter_map(|first| {
        let (mut waiting, mut count) = (vec![first], 0);
        while let Some(tile) = waiting.pop() {
            if is_open(&left, tile) {
                left[tile] = false;
                count += 1;
                waiting.extend([IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y].map(|step| tile + step));
            }
        }
        (count > 0).then_some((count, first))
    });
    regions.min_by_key(|&(count, _)| Reverse(count)).map(|(_, first)| first)
}
