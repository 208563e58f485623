//! A* over the jump-point graph.
//!
//! Costs are counted as *detours*: how much longer the route through a tile is, at best, than one over open ground.

use std::{iter, mem};

use glam::IVec2;

use super::agenda::Agenda;
use crate::path::jumps::{Link, Sweep};
use crate::path::length::Cost;
use crate::path::{Length, Route, Walkable};

/// The number of the visit that the start of the route does not have.
const START: u32 = u32::MAX;

#[derive(Clone, Copy, Default)]
struct Visit {
    link: Link,
    detour: Cost,
    previous: u32,
}

#[derive(Clone, Default)]
pub struct AStar {
    agenda: Agenda<Visit>,
    /// The least detour so far to each corner. All are the maximum between searches.
    detours: Vec<Cost>,
    swept: Vec<Link>,
    pub expansions: u64,
}

impl AStar {
    pub fn run(&mut self, map: &Walkable, from: IVec2, to: IVec2) -> Option<Route> {
        if map.board.is_direct(from, to) {
            return Some(Route::through(from, iter::once(to)));
        }
        self.detours.resize(self.detours.len().max(map.graph.corner_limit()), Cost::MAX);
        let mut swept = mem::take(&mut self.swept);
        let mut best = Visit { detour: Cost::MAX, ..Visit::default() };

        Sweep::new(&map.board, &map.graph, from, i32::MAX, &mut swept).all_round();
        self.expand(map, to, (START, from, 0), &swept, &mut best);
        while let Some((number, Visit { link, detour, .. })) = self.agenda.pop(best.detour) {
            if detour == self.detours[link.jump.corner()] && detour < best.detour {
                let links = map.graph.links(&map.board, link, &mut swept);
                self.expand(map, to, (number, link.tile.as_ivec2(), detour), links, &mut best);
            }
        }

        let visits = iter::successors(Some(best), |visit| self.agenda.get(visit.previous));
        let stops: Vec<_> = iter::once(to).chain(visits.map(|visit| visit.link.tile.as_ivec2())).collect();
        let route = (best.detour != Cost::MAX).then(|| Route::through(from, stops.into_iter().rev()));
        self.agenda.all().for_each(|visit| self.detours[visit.link.jump.corner()] = Cost::MAX);
        self.agenda.clear();
        self.swept = swept;
        route
    }

    #[inline(always)]
    fn expand(&mut self, map: &Walkable, goal: IVec2, from: (u32, IVec2, Cost), links: &[Link], best: &mut Visit) {
        let (previous, from, so_far) = from;
        let left_before = Length::between(from, goal).cost();
        self.expansions += 1;
        for &link in links {
            let tile = link.tile.as_ivec2();
            let left = Length::between(tile, goal);
            let detour = so_far + Length::between(from, tile).cost() + left.cost() - left_before;
            if detour >= self.detours[link.jump.corner()] {
                continue;
            }
            let (visit, outlook) = (Visit { link, detour, previous }, map.graph.outlook(link.jump));
            let is_in_reach = (left.straight + left.diagonal) as i32 <= outlook.reach();
            if is_in_reach && detour < best.detour && map.board.is_direct(tile, goal) {
                *best = visit;
            } else if !outlook.is_dead_end() {
                self.detours[link.jump.corner()] = detour;
                self.agenda.push(detour, visit);
            }
        }
    }
}
