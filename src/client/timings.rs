//! Many times, summed up in a few figures.

use std::time::Duration;

use serde::{Deserialize, Serialize};

/// In milliseconds.
#[derive(Default, Serialize, Deserialize)]
pub struct Spread {
    pub median: f64,
    pub mean: f64,
    pub p99: f64,
}

impl Spread {
    pub fn of(mut times: Vec<Duration>) -> Self {
        if times.is_empty() {
            return Self::default();
        }
        let mean = milliseconds(times.iter().sum::<Duration>() / times.len() as u32);
        Self { median: milliseconds(percentile(&mut times, 50)), mean, p99: milliseconds(percentile(&mut times, 99)) }
    }
}

pub fn median<T: Ord + Copy>(values: impl IntoIterator<Item = T>) -> T {
    percentile(&mut Vec::from_iter(values), 50)
}

fn percentile<T: Ord + Copy>(values: &mut [T], percent: usize) -> T {
    *values.select_nth_unstable((values.len() * percent).div_ceil(100) - 1).1
}

pub fn milliseconds(time: Duration) -> f64 {
    time.as_nanos() as f64 / 1e6
}
