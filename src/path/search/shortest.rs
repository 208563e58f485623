//! A* over the jump-point graph.
//!
//! Costs are counted as *detours*: how much longer the route through a tile is, at best, than one over open ground.

use std::iter;

use glam::IVec2;

use super::agenda::Agenda;
use crate::path::jumps::{JumpGraph, Link, Sweep};
use crate::path::length::Cost;
use crate::path::{Length, Route, Walkable};

/// Stands for the start of the route, which is not on the agenda.
const START: u32 = u32::MAX;

#[derive(Clone, Copy, Default)]
struct Visit {
    link: Link,
    detour: Cost,
    /// Read when the visit is planned, so that the wait for memory overlaps other work.
    reach: i32,
    /// Its number on the agenda.
    previous: u32,
}

#[derive(Clone, Default)]
pub struct AStar {
    frontier: Frontier,
    swept: Vec<Link>,
    pub expansions: u64,
}

impl AStar {
    pub fn run(&mut self, map: &Walkable, from: IVec2, to: IVec2) -> Option<Route> {
        let last = if map.board.is_direct(from, to) { Some(START) } else { self.last_visit(map, from, to) }?;
        let agenda = &self.frontier.agenda;
        let visits = iter::successors(agenda.get(last), |visit| agenda.get(visit.previous));
        let stops = Vec::from_iter(iter::once(to).chain(visits.map(|visit| visit.link.tile.as_ivec2())));
        Some(Route::through(from, stops.into_iter().rev()))
    }

    /// The number of the visit from which a shortest route goes directly to `to`.
    fn last_visit(&mut self, Walkable { board, graph, .. }: &Walkable, from: IVec2, to: IVec2) -> Option<u32> {
        self.frontier.reset(graph.corner_limit(), to);
        Sweep::new(board, graph, from, i32::MAX, &mut self.swept).all_round();
        self.frontier.follow(graph, &self.swept, from, 0, START);
        self.expansions += 1;

        // A band of the agenda is in no order, so the first route found may not be the best.
        let (mut last, mut least_detour) = (None, Cost::MAX);
        while let Some((number, Visit { link, detour, reach, .. })) = self.frontier.agenda.pop(least_detour) {
            if detour >= least_detour || detour > self.frontier.detours[link.jump.corner()] {
                continue;
            }
            let tile = link.tile.as_ivec2();
            if (to - tile).abs().max_element() <= reach && board.is_direct(tile, to) {
                (last, least_detour) = (Some(number), detour);
            } else {
                self.frontier.follow(graph, graph.links(board, link, &mut self.swept), tile, detour, number);
                self.expansions += 1;
            }
        }
        last
    }
}

#[derive(Clone, Default)]
struct Frontier {
    goal: IVec2,
    agenda: Agenda<Visit>,
    /// The least detour to each corner that is on the agenda, and the maximum for the rest.
    detours: Vec<Cost>,
}

impl Frontier {
    fn reset(&mut self, corner_limit: usize, goal: IVec2) {
        self.agenda.all().for_each(|visit| self.detours[visit.link.jump.corner()] = Cost::MAX);
        self.agenda.clear();
        self.detours.resize(self.detours.len().max(corner_limit), Cost::MAX);
        self.goal = goal;
    }

    #[inline(always)]
    fn follow(&mut self, graph: &JumpGraph, links: &[Link], from: IVec2, detour_so_far: Cost, previous: u32) {
        let cost = |from, to| Length::between(from, to).cost();
        let left_before = cost(from, self.goal);
        for &link in links {
            let tile = link.tile.as_ivec2();
            let detour = detour_so_far + cost(from, tile) + cost(tile, self.goal) - left_before;
            let least = &mut self.detours[link.jump.corner()];
            if detour < *least {
                *least = detour;
                self.agenda.push(detour, Visit { link, detour, reach: graph.reach(link.jump), previous });
            }
        }
    }
}
