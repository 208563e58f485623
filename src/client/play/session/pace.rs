//! Which moment is shown, and so how many ticks are due.

use ringfort::sim::{TICKS_PER_SECOND, Tick};

const SPEEDS: [f64; 7] = [0.25, 0.5, 1.0, 2.0, 4.0, 8.0, 16.0];
const USUAL: usize = 2;
/// A game that falls further behind than this slows down, and does not rush to catch up.
const MOST_SECONDS_BEHIND: f64 = 0.25;
/// How long the dying go on falling once there are no more ticks.
const AFTERMATH_TICKS: f64 = 40.0;

pub struct Pace {
    pub is_paused: bool,
    speed: usize,
    /// In ticks.
    moment: f64,
}

impl Pace {
    pub fn new(tick: Tick) -> Self {
        Self { is_paused: false, speed: USUAL, moment: tick.0.into() }
    }

    pub fn speed(&self) -> f64 {
        SPEEDS[self.speed]
    }

    pub fn change_speed(&mut self, steps: isize) {
        self.speed = self.speed.saturating_add_signed(steps).min(SPEEDS.len() - 1);
    }

    pub fn jump_to(&mut self, tick: Tick) {
        self.moment = tick.0.into();
    }

    /// In a network game, the clock is the network's.
    pub fn follow(&mut self, moment: f64) {
        self.moment = moment;
    }

    /// The world has got as far as `reached`.
    pub fn pass(&mut self, seconds: f64, reached: Tick, is_over: bool) {
        let rate = self.speed() * f64::from(TICKS_PER_SECOND);
        let lead = if is_over { AFTERMATH_TICKS } else { 1.0 + MOST_SECONDS_BEHIND * rate };
        self.moment = (self.moment + seconds * rate).min(f64::from(reached.0) + lead);
    }

    pub fn ticks_due(&self, reached: Tick) -> u32 {
        (self.moment.ceil() as u32).saturating_sub(reached.0)
    }

    pub fn is_past_aftermath(&self, last: Tick) -> bool {
        self.moment >= f64::from(last.0) + AFTERMATH_TICKS
    }

    /// From the tick before `seen` (0) to that one (1), and on.
    pub fn between_ticks(&self, seen: Tick) -> f32 {
        (self.moment + 1.0 - f64::from(seen.0)).max(0.0) as f32
    }
}
