//! Following a route from corner to corner.

use glam::IVec2;

use super::World;
use super::acting::Intent;
use crate::map::{Overlay, Rect};
use crate::sim::entities::UnitId;
use crate::sim::measure::{Length, Point};
use crate::sim::rules::{ARMS_LENGTH, Rules};
use crate::sim::walk::Walk;

/// This near a corner, a unit makes for the next as soon as it can, or a crowd would queue for one tile.
const CORNER_TILES: u32 = 5;
/// A goal that moves less than this keeps its route until the last leg.
const DRIFT_TILES: u32 = 3;

pub(super) enum Progress {
    Going(Intent),
    Arrived,
    /// It is as near as it can get.
    FellShort,
}

impl World {
    pub(super) fn walk_to(&mut self, rules: &Rules, id: UnitId, goal: Point) -> Progress {
        let (unit, ground) = (&mut self.state.units[id], &self.land.walkable);
        let (at, tile) = (unit.body.at, unit.body.at.tile());
        if !ground.is_open(tile) {
            return Progress::FellShort;
        }
        let still_serves = |walk: &Walk| {
            walk.goal == goal.tile()
                || !walk.later().is_empty() && walk.goal.chebyshev_distance(goal.tile()) < DRIFT_TILES
        };
        unit.walk.take_if(|walk| !still_serves(walk));
        if unit.walk.is_none() {
            unit.walk = self.router.plan(ground, tile, goal.tile());
        }
        let Some(walk) = &mut unit.walk else { return Progress::Going(Intent::Stand) };

        let may_cut = self.state.tick.is_turn(id.slot(), 4) && walk.corner().chebyshev_distance(tile) <= CORNER_TILES;
        if tile == walk.corner() || may_cut && walk.later().last().is_some_and(|&next| ground.is_clear(tile, next)) {
            walk.pass_corner();
        }
        if walk.is_doubtful && !self.router.mend(ground, tile, walk) {
            unit.walk = None;
            return Progress::Going(Intent::Stand);
        }

        let (corner, is_last) = (walk.corner(), walk.later().is_empty());
        let aim = if is_last && corner == goal.tile() { goal } else { Point::middle_of(corner) };
        let mut stride = rules[unit.body.kind].stride;
        if is_last && at.is_within(stride + stride, aim) {
            unit.walk = None;
            return if aim == goal { Progress::Arrived } else { Progress::FellShort };
        }
        if self.land.scenery(tile).overlay == Overlay::Road {
            stride = Length(stride.0 * rules.road_speed_percent / 100);
        }
        Progress::Going(Intent::March(at.step_towards(aim, stride)))
    }

    /// Walks until some tiles are within arm's length.
    pub(super) fn walk_up_to(&mut self, rules: &Rules, id: UnitId, area: Rect) -> Progress {
        let unit = &mut self.state.units[id];
        let at = unit.body.at;
        let is_beside = |tile: IVec2| area.pad(1).contains(tile);
        if at.is_within(ARMS_LENGTH, at.nearest_in(area)) {
            unit.walk = None;
            return Progress::Arrived;
        }
        let ground = &self.land.walkable;
        let chosen = unit.walk.as_ref().map(|walk| walk.goal).filter(|&goal| is_beside(goal));
        let goal = chosen.or_else(|| self.land.tile_beside(area, at, |tile| ground.is_connected(at.tile(), tile)));
        let goal = Point::middle_of(goal.unwrap_or(Point::center_of(area).tile()));
        // The middle of a tile is nearly out of reach, so go to its inner half.
        match self.walk_to(
            rules,
            id,
            Point(goal.0 + goal.step_towards(goal.nearest_in(area), Length(Length::TILE.0 * 2 / 5))),
        ) {
            Progress::Arrived => {
                Progress::Going(Intent::March(at.step_towards(at.nearest_in(area), Length(Length::TILE.0 / 16))))
            }
            progress => progress,
        }
    }
}
