//! Units keep their distance by pushing one another. Nothing but the ground is solid, so nothing can lock up.

use glam::{IVec2, ivec2};

use super::World;
use super::acting::Intent;
use super::halves::in_halves;
use crate::path::Walkable;
use crate::sim::entities::{Activity, UnitId};
use crate::sim::measure::{Length, Point, shorten};
use crate::sim::rules::Rules;

const SPACING: Length = Length(Length::TILE.0 * 3 / 4);
/// Pushes are the dearest part of a tick, so each is used for this many, or for longer by a unit at rest.
const PUSH_TICKS: u32 = 2;
/// Bounds the cost of a crush.
const MOST_NEIGHBOURS_ON_A_TILE: usize = 6;
/// A walker waits outside a tile that has this many walkers in it,
const FULL_TILE: usize = 2;
/// but never for longer than this.
const PATIENCE_TICKS: u32 = 128;
/// A unit that stands ignores a push weaker than this, so that a crowd comes to rest.
const INERTIA: Length = Length(9);

impl World {
    /// Works out how their neighbours push the units whose turn it is.
    pub(super) fn jostle(&mut self) {
        let push = |slot| {
            if !self.state.tick.is_turn(slot, PUSH_TICKS) {
                return None;
            }
            let id = self.state.units.id_at(slot)?;
            let body = &self.state.units[id].body;
            let heading = if body.activity == Activity::Walking { body.facing } else { IVec2::ZERO };
            let is_due = body.step != IVec2::ZERO || self.state.tick.is_turn(slot, 3 * PUSH_TICKS);
            is_due.then(|| (id, self.push_on(slot, body.at, heading)))
        };
        let pushes = in_halves(self.state.units.slot_count(), |slots| Vec::from_iter(slots.filter_map(push)));
        pushes.into_iter().flatten().for_each(|(id, push)| self.state.units[id].push = push);
    }

    /// The step that a unit really takes.
    pub(super) fn step_in_crowd(&mut self, rules: &Rules, id: UnitId, intent: Intent) -> IVec2 {
        let body = self.state.units[id].body;
        let stride = rules[body.kind].stride.0;
        let (wish, most_push) = match intent {
            Intent::March(wish) => (wish, rough_length(wish) * 3 / 4),
            Intent::Charge(wish) => (wish, stride * 5 / 4),
            Intent::Stand => (IVec2::ZERO, stride / 2),
            Intent::Fight(_) | Intent::Work(_) => (IVec2::ZERO, stride / 8),
        };
        let push = self.state.units[id].push;
        if wish == IVec2::ZERO && rough_length(push) < INERTIA.0 {
            return IVec2::ZERO;
        }
        let step = shorten(wish + shorten(push, Length(most_push)), Length(rough_length(wish).max(most_push)));
        let ground = &self.land.walkable;
        if let Some(step) = [step, wish].into_iter().find(|&step| can_step(ground, body.at, step)) {
            return if self.must_queue(id, body.at, step, wish) { IVec2::ZERO } else { step };
        }
        // It has met a wall, and slides along it.
        if let Some(walk) = &mut self.state.units[id].walk {
            walk.is_doubtful = true;
        }
        let slide = wish.signum() * rough_length(wish);
        let (across, down) = (slide.with_y(0), slide.with_x(0));
        let slides = if wish.x.abs() >= wish.y.abs() { [across, down] } else { [down, across] };
        slides.into_iter().find(|&step| can_step(ground, body.at, step)).unwrap_or_default()
    }

    /// Only those going the same way make a unit wait, so two columns pass through each other on a bridge.
    fn must_queue(&self, id: UnitId, at: Point, step: IVec2, wish: IVec2) -> bool {
        let next = Point(at.0 + step).tile();
        let is_ahead = |&(slot, _): &(u32, _)| {
            let other = self.state.units.id_at(slot).map(|other| &self.state.units[other].body);
            other.is_some_and(|other| other.activity == Activity::Walking && other.facing.dot(wish) > 0)
        };
        next != at.tile()
            && !self.state.tick.is_turn(id.slot(), PATIENCE_TICKS)
            && self.crowd.on(next).filter(is_ahead).nth(FULL_TILE - 1).is_some()
    }

    fn push_on(&self, slot: u32, at: Point, wish: IVec2) -> IVec2 {
        let (area, mut push) = (at.tiles_within(SPACING).intersect(self.land.map.bounds()), IVec2::ZERO);
        for y in area.min.y..area.max.y {
            for x in area.min.x..area.max.x {
                for (other, resident) in self.crowd.on(ivec2(x, y)).take(MOST_NEIGHBOURS_ON_A_TILE) {
                    let away = at.0 - resident.at.0;
                    if other != slot && away.length_squared() < SPACING.0 * SPACING.0 {
                        push += push_from(if away == IVec2::ZERO { parting(slot, other) } else { away }, wish);
                    }
                }
            }
        }
        push
    }
}

fn push_from(away: IVec2, wish: IVec2) -> IVec2 {
    let distance = rough_length(away);
    let push = (away * ((SPACING.0 - distance).max(0) * 128 / distance)) / 256;
    if wish == IVec2::ZERO {
        // Any more would overshoot while the push is in use, and a crowd would never stop shuffling.
        return push / 3;
    } else if wish.dot(away) >= 0 {
        return push;
    }
    // The other is in front: go round it, on the side that is nearer.
    push + if push.perp().dot(wish) >= 0 { push.perp() } else { -push.perp() }
}

/// Which way two units on the same point part.
fn parting(slot: u32, other: u32) -> IVec2 {
    let way = [ivec2(8, 0), ivec2(6, 6), ivec2(0, 8), ivec2(-6, 6)][(slot ^ other) as usize % 4];
    if slot < other { way } else { -way }
}

/// Within 7% of the true length, and never zero unless that is.
fn rough_length(vector: IVec2) -> i32 {
    vector.abs().max_element() + vector.abs().min_element() * 3 / 8
}

fn can_step(ground: &Walkable, from: Point, step: IVec2) -> bool {
    let (from, to) = (from.tile(), Point(from.0 + step).tile());
    from == to || [to, to.with_x(from.x), to.with_y(from.y)].into_iter().all(|tile| ground.is_open(tile))
}
