//! Finds what would spoil a game on a map.

use glam::IVec2;
use rustc_hash::FxHashSet;

use super::{deposits, starts};
use crate::map::{Map, Rect};
use crate::path::{Searcher, Walkable};
use crate::sim::rules::Rules;
use crate::sim::stock::Resource;

/// A route must end this near the first start.
const ROUTE_END_TILES: i32 = 20;

/// Something wrong with a map. Seats are counted from 0, and from 1 in the messages.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[expect(missing_docs, reason = "the messages say it all")]
pub enum Flaw {
    #[error("there are {0} of the 2 starts that a skirmish needs, so the game would choose for itself")]
    TooFewStarts(usize),
    #[error("start {} needs {side}x{side} tiles of open ground, clear of other starts", seat + 1)]
    Cramped { seat: usize, side: i32 },
    #[error("start {} cannot be reached from start {}", seat + 1, from + 1)]
    CutOff { seat: usize, from: usize },
    #[error("start {} has too little {resource} within a short walk", seat + 1)]
    Lacks { seat: usize, resource: Resource },
    #[error("the rules have no `{0}`")]
    UnknownKind(String),
    #[error("a {0} stands on ground that is blocked or taken")]
    Misplaced(String),
    #[error("a {kind} belongs to player {}, who has no start", seat + 1)]
    Ownerless { kind: String, seat: usize },
    #[error("the route crosses ground that raiders cannot reach")]
    RouteBlocked,
    #[error("the route ends far from start 1, which raiders attack")]
    RouteAstray,
}

/// What a check of a map found.
pub struct Review {
    /// Each with the tile to look at. A game gets round some of them by itself, but not as the map's maker would.
    pub flaws: Vec<(Flaw, IVec2)>,
    ground: Walkable,
    mainland: Option<IVec2>,
}

impl Review {
    /// It takes as long as preparing [`Walkable`] for the map does.
    pub fn of(map: &Map, rules: &Rules) -> Self {
        let (ground, starts) = (Walkable::of_map(map), &map.landmarks.starts);
        let mainland = starts.iter().copied().find(|&start| ground.is_open(start)).or_else(|| ground.largest_region());
        let mut review = Self { flaws: Vec::new(), ground, mainland };
        let least = if map.landmarks.route.len() > 1 { 1 } else { 2 };
        review.flaws.extend((starts.len() < least).then(|| (Flaw::TooFewStarts(starts.len()), map.bounds().max / 2)));
        (0..starts.len()).for_each(|seat| review.check_start(map, rules, seat));
        review.check_placed(map, rules);
        review.check_route(map);
        review
    }

    /// Whether a tile can be walked on, but not walked to from the first start.
    pub fn is_cut_off(&self, tile: IVec2) -> bool {
        self.ground.is_open(tile) && self.mainland.is_some_and(|mainland| !self.ground.is_connected(mainland, tile))
    }

    fn check_start(&mut self, map: &Map, rules: &Rules, seat: usize) {
        let (all, room) = (&map.landmarks.starts, i32::from(starts::least_room(rules)));
        let (start, yard) = (all[seat], Rect::cell(all[seat]).pad(room - 1));
        if !yard.cells().all(|tile| self.ground.is_open(tile))
            || all[..seat].iter().any(|&other| yard.pad(room).contains(other))
            || yard.is_empty()
        {
            self.flaws.push((Flaw::Cramped { seat, side: 2 * room - 1 }, start));
        }
        if self.is_cut_off(start) {
            self.flaws.push((
                Flaw::CutOff { seat, from: all.iter().position(|&other| Some(other) == self.mainland).unwrap_or(0) },
                start,
            ));
        }
        if self.ground.is_open(start) {
            let home = deposits::home(&mut Searcher::default(), &self.ground, start);
            let lacking = Resource::ALL.into_iter().filter(|&resource| deposits::lacks(map, &home, resource));
            self.flaws.extend(lacking.map(|resource| (Flaw::Lacks { seat, resource }, start)));
        }
    }

    fn check_placed(&mut self, map: &Map, rules: &Rules) {
        let mut taken =
            FxHashSet::from_iter(map.landmarks.starts.iter().flat_map(|&start| rules.plot_at_start(start).cells()));
        for placed in &map.landmarks.placed {
            let (kind, seat, plot) = (placed.kind.clone(), placed.seat.into(), rules.plot_of(placed));
            let blocked = plot.cells().filter(|&tile| !taken.insert(tile) || !self.ground.is_open(tile)).count();
            let flaw = match rules.kind_named(&kind) {
                None => Flaw::UnknownKind(kind),
                Some(_) if blocked > 0 => Flaw::Misplaced(kind),
                Some(_) if seat >= map.landmarks.starts.len() => Flaw::Ownerless { kind, seat },
                Some(_) => continue,
            };
            self.flaws.push((flaw, placed.tile));
        }
    }

    fn check_route(&mut self, map: &Map) {
        let route = &map.landmarks.route;
        let blocked = route.iter().find(|&&tile| !self.ground.is_open(tile) || self.is_cut_off(tile));
        self.flaws.extend(blocked.map(|&tile| (Flaw::RouteBlocked, tile)));
        let astray = route
            .last()
            .zip(map.landmarks.starts.first())
            .filter(|&(&end, &start)| !Rect::cell(start).pad(ROUTE_END_TILES).contains(end));
        self.flaws.extend(astray.map(|(&end, _)| (Flaw::RouteAstray, end)));
    }
}
