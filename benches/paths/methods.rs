//! What each method costs by itself.

use std::time::Instant;

use ringfort::glam::IVec2;
use ringfort::map::Rect;
use ringfort::path::{Searcher, Walkable};

use crate::case::Case;
use crate::{print_heading, quickest};

pub fn print_table(cases: &[Case]) {
    print_heading("Map | `new`, ms | `shortest` | `way` | `way`, unreachable | `outward`, ns | Edit 1x1 | Edit 4x4");
    cases.iter().for_each(print_row);
}

fn print_row(case: &Case) {
    let ((mut walkable, prepare_ms), mut searcher) = (quickest(|| Walkable::new(&case.open)), Searcher::default());
    let each_us = |work: &mut dyn FnMut(IVec2, IVec2) -> usize| {
        quickest(|| case.trips.iter().map(|&(from, to)| work(from, to)).sum::<usize>()).1 * 1e3
            / case.trips.len() as f64
    };
    let shortest = each_us(&mut |from, to| searcher.shortest(&walkable, from, to).iter().len());
    let way = each_us(&mut |from, to| searcher.way(&walkable, from, to).iter().len());
    let outward_ns = each_us(&mut |from, _| searcher.outward(&walkable, from).take(250).count()) * 1e3 / 250.0;

    // The same trips, each to the nearest tile that it cannot reach: a blocked one, or one of another region.
    let cut_off = |&(from, to): &(IVec2, IVec2)| {
        let mut round_goal = (0..).flat_map(|margin| Rect::cell(to).pad(margin).cells());
        (from, round_goal.find(|&tile| !walkable.is_connected(from, tile)).unwrap())
    };
    let trips = Vec::from_iter(case.trips.iter().map(cut_off));
    let (_, ms) = quickest(|| trips.iter().filter_map(|&(from, goal)| searcher.way(&walkable, from, goal)).count());
    let unreachable = ms * 1e3 / trips.len() as f64;

    let [tree, building] = [1, 4].map(|side| time_edits(case, &mut walkable, side));
    print!("| {} | {prepare_ms:.1} | {shortest:.1} | {way:.1} | {unreachable:.1} ", case.label());
    println!("| {outward_ns:.0} | {tree} | {building} |");
}

/// The median and the 99th percentile, in microseconds, of blocking `side` by `side` tiles and of opening them again.
fn time_edits(case: &Case, walkable: &mut Walkable, side: i32) -> String {
    let mut areas = Vec::from_iter(case.trips.iter().map(|&(tile, _)| Rect::new(tile, tile + side)));
    areas.retain(|area| area.cells().all(|tile| walkable.is_open(tile)));
    let mut times = Vec::from_iter(areas.iter().flat_map(|&area| [(area, false), (area, true)]).map(|(area, open)| {
        let start = Instant::now();
        walkable.set_open(area, open);
        start.elapsed().as_micros()
    }));
    times.sort_unstable();
    [50, 99].map(|share| times.get(times.len() * share / 100).map_or("-".to_owned(), u128::to_string)).join(" / ")
}
