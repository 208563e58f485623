//! The part of the JSON of `ringfort bench` that every engine prints.

use serde::{Deserialize, Serialize};

/// What one process measured.
#[derive(Debug, Deserialize, Serialize)]
pub struct Report {
    pub adapter: String,
    pub scenes: Vec<SceneReport>,
}

#[derive(Debug, Deserialize, Serialize)]
pub struct SceneReport {
    pub name: String,
    pub frames: u32,
    pub frame_ms: FrameTimes,
    /// To open the device, make the map and draw one frame.
    pub first_frame_ms: f64,
    /// Only Ringfort has them.
    #[serde(default, skip_serializing)]
    pub passes: Vec<PassTimes>,
}

#[derive(Debug, Deserialize)]
pub struct PassTimes {
    pub name: String,
    pub cpu_ms: f64,
    pub gpu_ms: Option<f64>,
}

#[derive(Debug, Deserialize, Serialize)]
pub struct FrameTimes {
    pub median: f64,
}

/// The middle value, or the mean of the middle two. There must be at least one.
pub fn median(values: impl IntoIterator<Item = f64>) -> f64 {
    let mut sorted: Vec<f64> = values.into_iter().collect();
    sorted.sort_by(f64::total_cmp);
    sorted[(sorted.len() - 1) / 2].midpoint(sorted[sorted.len() / 2])
}
