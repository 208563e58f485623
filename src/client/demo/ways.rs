//! Short routes round a town.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::{IVec2, UVec2, ivec2};
use ringfort::Map;
use ringfort::map::{Access, Grid, Overlay, Rect};

/// How far from a town ways go, in tiles.
pub const REACH: i32 = 26;

/// The cheapest way from a site to each tile near it, by road where there is one.
pub struct Ways {
    area: Rect,
    came_from: Grid<Option<IVec2>>,
}

impl Ways {
    pub fn from(map: &Map, site: IVec2) -> Self {
        let area = Rect::cell(site).pad(REACH);
        let is_open = |at| area.contains(at) && map.tiles().get(at).is_some_and(|tile| tile.access != Access::Blocked);
        let mut came_from = Grid::from_fn(UVec2::splat(area.size().x), |_| None);
        let mut frontier = BinaryHeap::from([Reverse((0, site.to_array(), site.to_array()))]);
        while let Some(Reverse((cost, at, from))) = frontier.pop() {
            let at = IVec2::from(at);
            if came_from[at - area.min].is_some() {
                continue;
            }
            came_from[at - area.min] = Some(from.into());
            for to in Rect::cell(at)
                .pad(1)
                .cells()
                .filter(|to| [*to, ivec2(to.x, at.y), ivec2(at.x, to.y)].into_iter().all(is_open))
            {
                let going = if map.tiles()[to].overlay == Overlay::Road { 6 } else { 10 };
                frontier.push(Reverse((cost + going * (1 + to.distance_squared(at)), to.to_array(), at.to_array())));
            }
        }
        Self { area, came_from }
    }

    /// From the site to the tile nearest `goal` that can be reached.
    pub fn towards(&self, goal: IVec2) -> Vec<IVec2> {
        let before = |at: &IVec2| self.came_from[at - self.area.min].filter(|from| from != at);
        let end = self.area.cells().filter(|at| before(at).is_some()).min_by_key(|at| at.distance_squared(goal));
        let mut way: Vec<IVec2> = std::iter::successors(end, before).collect();
        way.reverse();
        way
    }
}
