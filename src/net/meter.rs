//! Measures a link's round trip and loss, from numbers that ride on every packet.

use std::time::Duration;

use serde::{Deserialize, Serialize};

/// The weight of one packet in the averages: they follow the last few seconds.
const SMOOTHING: f32 = 0.015;

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Stamp {
    number: u8,
    /// The newest number that has come, and for how many milliseconds it has been here.
    echo: Option<(u8, u8)>,
}

pub struct Meter {
    pub round_trip: Option<Duration>,
    /// Of what comes in, from 0 to 1.
    pub loss: f32,
    next: u8,
    sent_at: [Duration; 256],
    newest: Option<(u8, Duration)>,
}

impl Default for Meter {
    fn default() -> Self {
        Self { round_trip: None, loss: 0.0, next: 0, sent_at: [Duration::ZERO; 256], newest: None }
    }
}

impl Meter {
    pub fn stamp(&mut self, now: Duration) -> Stamp {
        self.next = self.next.wrapping_add(1);
        self.sent_at[usize::from(self.next)] = now;
        Stamp {
            number: self.next,
            echo: self.newest.and_then(|(number, at)| Some((number, (now - at).as_millis().try_into().ok()?))),
        }
    }

    pub fn note(&mut self, stamp: Stamp, now: Duration) {
        let ahead = self
            .newest
            .filter(|&(_, at)| now - at < Duration::from_secs(1))
            .map_or(1, |(newest, _)| stamp.number.wrapping_sub(newest) as i8);
        if ahead <= 0 {
            // It was overtaken, and counted as lost.
            self.loss = (self.loss - SMOOTHING).max(0.0);
            return;
        }
        self.newest = Some((stamp.number, now));
        self.loss = (1.0 - (1.0 - self.loss) * (1.0 - SMOOTHING).powi(i32::from(ahead) - 1)) * (1.0 - SMOOTHING);
        if let Some((number, held)) = stamp.echo {
            let sample = (now - self.sent_at[usize::from(number)]).saturating_sub(Duration::from_millis(held.into()));
            self.round_trip = Some(
                self.round_trip
                    .map_or(sample, |mean| mean.mul_f32(1.0 - 3.0 * SMOOTHING) + sample.mul_f32(3.0 * SMOOTHING)),
            );
        }
    }
}
