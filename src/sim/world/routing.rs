//! Finds routes for units, a bounded amount of work in each tick.
//!
//! Units that set out in the same tick from about the same place to about the same place share one search. Nothing here
//! outlives the tick, so none of it is saved.

use glam::IVec2;
use rustc_hash::FxHashMap;

use crate::map::Rect;
use crate::path::{Searcher, Walkable};
use crate::sim::walk::Walk;

/// Starts and goals in one square of 2^this tiles are about the same place.
const SQUAD_BITS: i32 = 4;
/// A straight walk costs 1. Those who find none left wait for the next tick.
const EFFORT_PER_TICK: i32 = 6000;
const EXPANSIONS_PER_EFFORT: u64 = 20;
/// A straight walk this short is free, so that a fight never waits for an army's routes.
const STROLL_TILES: u32 = 12;
/// How many corners at each end of a shared route are tried for getting on or off it.
const JUNCTIONS: usize = 3;

#[derive(Clone, Default)]
pub(super) struct Router {
    pub searcher: Searcher,
    effort_left: i32,
    /// Each with its start.
    shared: FxHashMap<[IVec2; 2], Vec<IVec2>>,
}

impl Router {
    pub fn begin_tick(&mut self) {
        self.effort_left = EFFORT_PER_TICK;
        self.shared.clear();
    }

    /// From an open tile. `None` means to ask again in the next tick.
    pub fn plan(&mut self, ground: &Walkable, from: IVec2, goal: IVec2) -> Option<Walk> {
        if from.chebyshev_distance(goal) <= STROLL_TILES && ground.is_clear(from, goal) {
            return Walk::new(goal, &[goal]);
        }
        let squad = [from >> SQUAD_BITS, goal >> SQUAD_BITS];
        if self.effort_left <= 0 && (self.effort_left <= -EFFORT_PER_TICK || !self.shared.contains_key(&squad)) {
            return None;
        }
        self.effort_left -= 1;
        let end = ground.nearest_reachable(from, goal)?;
        if ground.is_clear(from, end) {
            return Walk::new(goal, &[end]);
        }
        if let Some(corners) = self.join(ground, squad, from, end) {
            return Walk::new(goal, &corners);
        }
        let corners = self.search(ground, from, end)?;
        self.shared.entry(squad).or_insert_with(|| [&[from], &corners[..]].concat());
        Walk::new(goal, &corners)
    }

    /// Finds a way round whatever is between a unit and its next corner. `false` means that it needs a new route.
    pub fn mend(&mut self, ground: &Walkable, from: IVec2, walk: &mut Walk) -> bool {
        let corner = walk.corner();
        walk.is_doubtful = false;
        if ground.is_clear(from, corner) {
            return true;
        }
        let sidesteps = Rect::cell(from).pad(1).cells();
        let sidesteps = sidesteps.filter(|&tile| ground.is_clear(from, tile) && ground.is_clear(tile, corner));
        if let Some(tile) = sidesteps.min_by_key(|tile| tile.distance_squared(corner)) {
            walk.go_first_by(&[tile]);
            return true;
        }
        // A long way round means that the route itself is no longer a good one.
        let detour = (self.effort_left > -EFFORT_PER_TICK).then(|| self.short_way(ground, from, corner)).flatten();
        detour.inspect(|detour| walk.go_first_by(&detour[..detour.len() - 1])).is_some()
    }

    fn join(&mut self, ground: &Walkable, squad: [IVec2; 2], from: IVec2, end: IVec2) -> Option<Vec<IVec2>> {
        let route = self.shared.get(&squad)?;
        let on = route.iter().take(JUNCTIONS).rposition(|&corner| ground.is_clear(from, corner));
        let last = route.len() - 1;
        let exits = route.len().saturating_sub(JUNCTIONS).max(on.unwrap_or(0))..=last;
        let off = exits.into_iter().find(|&exit| ground.is_clear(route[exit], end));
        let mut corners = route[on.unwrap_or(0)..=off.unwrap_or(last)].to_vec();
        if on.is_none() {
            corners.splice(..1, self.short_way(ground, from, corners[0])?);
        }
        match off {
            Some(_) => corners.push(end),
            None => corners.extend(self.short_way(ground, corners[corners.len() - 1], end)?),
        }
        Some(corners)
    }

    /// The corners to `to`, unless they go far out of the way.
    fn short_way(&mut self, ground: &Walkable, from: IVec2, to: IVec2) -> Option<Vec<IVec2>> {
        let near = Rect::cell(from).union(Rect::cell(to)).pad(4);
        let corners = ground.is_connected(from, to).then(|| self.search(ground, from, to))??;
        corners.iter().all(|&corner| near.contains(corner)).then_some(corners)
    }

    fn search(&mut self, ground: &Walkable, from: IVec2, to: IVec2) -> Option<Vec<IVec2>> {
        let before = self.searcher.expansions();
        let corners = self.searcher.way(ground, from, to);
        self.effort_left -= 2 + ((self.searcher.expansions() - before) / EXPANSIONS_PER_EFFORT) as i32;
        corners
    }
}
