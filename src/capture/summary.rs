//! `timings.json`: what a capture knows besides pictures and its scene.

use std::time::Duration;

use glam::UVec2;
use serde::{Deserialize, Serialize};

use super::Capture;
use crate::graph::PassTiming;

pub(super) const FILE: &str = "timings.json";
pub(super) const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
pub(super) struct Summary {
    pub version: u32,
    pub ringfort: String,
    pub title: String,
    pub adapter: String,
    pub backend: String,
    pub driver: String,
    pub software: bool,
    pub size: UVec2,
    /// Every pass that ran, helpers too, in order.
    pub passes: Vec<PassSummary>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct PassSummary {
    pub name: String,
    pub cpu_ms: f64,
    pub gpu_ms: Option<f64>,
    pub draws: u32,
    pub triangles: u64,
    pub bytes_uploaded: u64,
    /// The frame after it, unless it is a helper that draws elsewhere.
    pub picture: Option<String>,
}

impl Summary {
    pub fn of(capture: &Capture) -> Self {
        let milliseconds = |time: Duration| time.as_nanos() as f64 / 1e6;
        let pass = |&PassTiming { name, cpu, gpu, draws, triangles, bytes_uploaded, .. }| {
            let number = capture.after_passes.iter().position(|after| after.pass == name);
            let picture = number.map(|index| format!("passes/{:02}-{}.png", index + 1, file_name(name)));
            PassSummary {
                name: name.into(),
                cpu_ms: milliseconds(cpu),
                gpu_ms: gpu.map(milliseconds),
                draws,
                triangles,
                bytes_uploaded,
                picture,
            }
        };
        let adapter = &capture.adapter;
        Self {
            version: VERSION,
            ringfort: env!("CARGO_PKG_VERSION").into(),
            title: capture.title.clone(),
            adapter: adapter.name.clone(),
            backend: adapter.backend.to_str().into(),
            driver: format!("{} {}", adapter.driver, adapter.driver_info).trim().into(),
            software: adapter.device_type == wgpu::DeviceType::Cpu,
            size: capture.size,
            passes: capture.timings.iter().map(pass).collect(),
        }
    }

    /// The name and the file of each pass that has a picture.
    pub fn pictures(&self) -> impl Iterator<Item = (&str, &str)> {
        self.passes.iter().filter_map(|pass| Some((pass.name.as_str(), pass.picture.as_deref()?)))
    }
}

/// A user's pass or texture may be called anything.
pub(super) fn file_name(name: &str) -> String {
    name.replace(|letter: char| !letter.is_ascii_alphanumeric() && !"._-".contains(letter), "_")
}
