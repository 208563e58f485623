//! A guest's clock. It keeps just enough turns in hand to ride out late packets, and sets the input delay from that.

use std::time::Duration;

use super::shared::{Quality, Shared};
use crate::sim::{ORDER_DELAY, TICKS_PER_SECOND, Ticks};

const WINDOW: Duration = Duration::from_secs(10);
/// The least that should ever be in hand, in ticks.
const RESERVE: f64 = 1.5;
/// With more than this in hand, it is catching up.
const FAR_BEHIND: f64 = 24.0;
const CATCHING_UP_RATE: f64 = 8.0;
const HURRYING_RATE: f64 = 1.05;
const STARVING: Duration = Duration::from_millis(700);
pub const LONGEST_DELAY: Ticks = Ticks(40);

pub struct Playout {
    in_window: Duration,
    least_in_hand: f64,
    mean_in_hand: f64,
    /// Ticks to be made up by hurrying.
    surplus: f64,
    is_catching_up: bool,
    stalled: Duration,
}

impl Playout {
    pub fn new() -> Self {
        Self {
            in_window: Duration::ZERO,
            least_in_hand: f64::MAX,
            mean_in_hand: RESERVE,
            surplus: 0.0,
            is_catching_up: false,
            stalled: Duration::ZERO,
        }
    }

    pub fn advance(&mut self, shared: &mut Shared, elapsed: Duration) {
        let (horizon, ticks) = (f64::from(shared.horizon().0), elapsed.as_secs_f64() * f64::from(TICKS_PER_SECOND));
        let in_hand = horizon - shared.clock;
        self.is_catching_up = in_hand > FAR_BEHIND || self.is_catching_up && in_hand > self.mean_in_hand + RESERVE;
        let rate = if self.is_catching_up {
            CATCHING_UP_RATE
        } else if self.surplus > 0.0 {
            HURRYING_RATE
        } else {
            1.0
        };
        self.surplus = (self.surplus - ticks * (rate - 1.0)).max(0.0);
        shared.clock = (shared.clock + ticks * rate).min(horizon).min(f64::from(shared.played.0) + FAR_BEHIND);

        self.stalled = if shared.clock < horizon { Duration::ZERO } else { self.stalled + elapsed };
        shared.standing.quality.is_starved = self.stalled > STARVING;
        if self.is_catching_up || self.stalled > STARVING {
            return;
        }
        self.least_in_hand = self.least_in_hand.min(in_hand);
        self.mean_in_hand += (in_hand - self.mean_in_hand) * (elapsed.as_secs_f64() / 2.0).min(1.0);
        self.in_window += elapsed;
        let is_window_over = self.in_window >= WINDOW;
        if is_window_over {
            (self.surplus, self.in_window) = ((self.least_in_hand - RESERVE).max(0.0) / 2.0, Duration::ZERO);
            self.least_in_hand = f64::MAX;
        }
        self.set_delay(&mut shared.standing.quality, is_window_over);
    }

    /// Long enough for an order to reach the host, though a few packets are lost, before the turn that it asks for. It
    /// rises at once, and falls only when it has been far too long.
    fn set_delay(&self, quality: &mut Quality, may_fall: bool) {
        let repeats = f64::from(quality.loss * 8.0);
        let needed =
            (quality.ping.as_secs_f64() * f64::from(TICKS_PER_SECOND) + self.mean_in_hand + repeats).ceil() as u32;
        if needed > quality.input_delay.0 || may_fall && needed + 5 <= quality.input_delay.0 {
            quality.input_delay = Ticks(needed + 1).clamp(ORDER_DELAY, LONGEST_DELAY);
        }
    }
}
