//! The host's clock: it gathers orders into turns, checks each guest's hashes, and waits a while for those who lag.

use std::time::Duration;

use super::{Host, Stage};
use crate::net::message::{Breach, Deed, MOST_TURN_WEIGHT, Packed, ToGuest, encode, short};
use crate::net::pipe::MOST_RECORD_BYTES;
use crate::net::playout::LONGEST_DELAY;
use crate::net::shared::{Phase, Shared};
use crate::sim::{Action, Hashes, ORDER_DELAY, PlayerId, TICKS_PER_SECOND, Tick, Ticks};

/// How long the game will wait for one seat. It comes back at a fiftieth of the time that is played.
pub const PATIENCE: Duration = Duration::from_secs(8);
pub const MOST_BACKLOG_BYTES: usize = 4 << 20;
/// The game waits for a guest that has not confirmed a tick this far back.
const WINDOW: Ticks = Ticks(50);
/// And for the host's own game.
const OWN_WINDOW: Ticks = Ticks(10);
const DISPUTE_TIME: Duration = Duration::from_secs(4);
/// An order counts as this many units, besides those that it names.
const WORK_PER_ORDER: u64 = 20;

/// In units named. A guest's further orders wait.
pub fn work_per_second(units: usize) -> f32 {
    6000.0 + 4.0 * units as f32
}

impl Host {
    pub fn order(&mut self, shared: &Shared, action: Action) {
        self.coming.entry(shared.horizon() + ORDER_DELAY).or_default().push((PlayerId(0), Packed::new(action)));
    }

    /// An order is given the seat of the connection that it came by, whatever it names.
    pub(super) fn read_deeds(&mut self, shared: &mut Shared, id: u64) -> Result<(), Breach> {
        let Some(visitor) = self.visitors.get_mut(&id).filter(|_| self.dispute.is_none() && !shared.has_ended()) else {
            return Ok(());
        };
        let (Some(seat), Stage::Playing { checked, last_order, next, .. }) = (visitor.seat, &mut visitor.stage) else {
            return Ok(());
        };
        while let Some(deed) = next.take().map_or_else(|| visitor.link.pipe.read(), |deed| Ok(Some(deed)))? {
            match deed {
                Deed::Hash(theirs) if *checked < shared.played => {
                    *checked = *checked + Ticks(1);
                    if short(shared.hashes_at(*checked).ok_or(Breach)?) != theirs {
                        visitor.link.send(&ToGuest::AskHashes(*checked));
                        self.dispute = Some((*checked, seat, DISPUTE_TIME));
                        break;
                    }
                }
                Deed::Order { ref action, .. } if !action.is_within(2 * self.units as u64 + 1000) => {
                    return Err(Breach);
                }
                Deed::Order { wanted, action }
                    if visitor.work > 0.0 && shared.standing.phase == Phase::Playing && !self.is_over =>
                {
                    visitor.work -= (action.weight() + WORK_PER_ORDER + encode(&action).len() as u64) as f32;
                    *last_order = wanted.clamp(shared.horizon(), shared.horizon() + LONGEST_DELAY).max(*last_order);
                    self.coming.entry(*last_order).or_default().push((seat, action));
                }
                Deed::Order { .. } if self.is_over => {}
                deed => {
                    *next = Some(deed);
                    break;
                }
            }
        }
        Ok(())
    }

    pub(super) fn settle_dispute(&mut self, shared: &mut Shared, seat: PlayerId, theirs: Option<Hashes>) {
        let Some((tick, ..)) = self.dispute.take_if(|&mut (_, other, _)| other == seat) else { return };
        let parts = Vec::from_iter(
            shared.hashes_at(tick).zip(theirs).into_iter().flat_map(|(ours, theirs)| ours.differing(theirs)),
        );
        self.tell_all(&ToGuest::Desync { tick, seat, parts: parts.clone() });
        shared.end_in_desync(tick, seat, parts);
    }

    pub(super) fn awaited(&self, shared: &Shared) -> Vec<PlayerId> {
        let lagging = self.visitors.values().filter(|visitor| matches!(visitor.stage, Stage::Playing { checked, was_in_step: true, .. } if checked + WINDOW < shared.played));
        lagging.filter_map(|visitor| visitor.seat).filter(|seat| !self.seats[seat.index()].patience.is_zero()).collect()
    }

    pub(super) fn seal_turns(&mut self, shared: &mut Shared, elapsed: Duration) {
        self.seats.iter_mut().for_each(|seat| seat.until_next_game = seat.until_next_game.saturating_sub(elapsed));
        self.loading_left = self.loading_left.saturating_sub(elapsed);
        let is_loading = self
            .visitors
            .values()
            .any(|visitor| visitor.seat.is_some() && !matches!(visitor.stage, Stage::Playing { .. }));
        if shared.standing.phase == Phase::Loading && (!is_loading || self.loading_left.is_zero()) {
            shared.standing.phase = Phase::Playing;
        }
        if let Some((_, seat, left)) = &mut self.dispute {
            *left = left.saturating_sub(elapsed);
            let (seat, is_up) = (*seat, left.is_zero());
            if is_up {
                self.settle_dispute(shared, seat, None);
            }
            return;
        }
        if shared.standing.phase != Phase::Playing || self.is_over || self.waits(shared, elapsed) {
            return;
        }
        let furthest = (shared.played + OWN_WINDOW).min(shared.standing.lobby.last_tick.unwrap_or(Tick(u32::MAX)));
        shared.clock = (shared.clock + elapsed.as_secs_f64() * f64::from(TICKS_PER_SECOND)).min(furthest.0.into());
        while f64::from(shared.horizon().0) < shared.clock {
            self.seal(shared);
        }
    }

    fn waits(&mut self, shared: &Shared, elapsed: Duration) -> bool {
        let awaited = self.awaited(shared);
        for visitor in self.visitors.values_mut() {
            let (Some(seat), Stage::Playing { checked, was_in_step, .. }) = (visitor.seat, &mut visitor.stage) else {
                continue;
            };
            let (patience, is_in_step) =
                (&mut self.seats[seat.index()].patience, *checked + Ticks(WINDOW.0 / 2) >= shared.played);
            if awaited.contains(&seat) {
                *patience = patience.saturating_sub(elapsed);
            } else if is_in_step {
                *patience = (*patience + elapsed / 50).min(PATIENCE);
            }
            *was_in_step = is_in_step || *was_in_step && !patience.is_zero();
        }
        !awaited.is_empty()
    }

    fn seal(&mut self, shared: &mut Shared) {
        let (tick, mut bytes, mut weight) = (shared.horizon(), 0, 0);
        let mut turn = self.coming.remove(&tick).unwrap_or_default();
        // What would make the turn too long goes to the front of the next.
        let fitting = turn.iter().take_while(|order| {
            bytes += encode(order).len();
            weight += order.1.unpacked_weight();
            bytes < MOST_RECORD_BYTES - 16 && weight <= MOST_TURN_WEIGHT
        });
        let rest = turn.split_off(fitting.count());
        if !rest.is_empty() {
            self.coming.entry(tick + Ticks(1)).or_default().splice(..0, rest);
        }
        let record = encode(&turn);
        for visitor in self.visitors.values_mut().filter(|visitor| !matches!(visitor.stage, Stage::Waiting)) {
            visitor.link.pipe.write(&record);
            visitor.link.is_urgent = true;
        }
        shared.turns.push_back(turn);
    }
}
