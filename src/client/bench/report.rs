//! The figures of a benchmark run, as a table or as JSON.

use std::fmt;
use std::time::Duration;

use glam::UVec2;
use ringfort::graph::PassTiming;
use ringfort::{Gpu, passes};
use serde::{Deserialize, Serialize};

use super::baseline::{Comparison, range};
use super::measure::Samples;
use crate::args::Bench;
use crate::timings::{Spread, median, milliseconds};

pub const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
pub struct Report {
    version: u32,
    pub adapter: String,
    pub backend: String,
    software: bool,
    pub size: UVec2,
    pub literal_rings: bool,
    pub map_side: Option<u32>,
    pub scenes: Vec<SceneReport>,
}

#[derive(Serialize, Deserialize)]
pub struct SceneReport {
    pub name: String,
    pub frames: u32,
    pub frame_ms: Spread,
    pub cpu_ms: Spread,
    pub first_frame_ms: f64,
    /// The median frame of each round.
    pub round_ms: Vec<f64>,
    pub passes: Vec<PassReport>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub baseline: Option<Comparison>,
}

/// Medians over the frames, with a pass's helpers counted in.
#[derive(Serialize, Deserialize)]
pub struct PassReport {
    pub name: String,
    cpu_ms: f64,
    gpu_ms: Option<f64>,
    draws: u64,
    triangles: u64,
    bytes_uploaded: u64,
}

impl Report {
    pub fn new(gpu: &Gpu, size: UVec2, args: &Bench) -> Self {
        let info = gpu.device.adapter_info();
        Self {
            version: VERSION,
            literal_rings: args.literal_rings,
            map_side: args.map_side,
            adapter: info.name,
            backend: info.backend.to_str().into(),
            software: gpu.is_software(),
            size,
            scenes: Vec::new(),
        }
    }

    pub fn heading(&self) -> String {
        let warning = if self.software {
            "This is a software adapter: its \"GPU\" times are CPU work, far above a real GPU's.\n"
        } else {
            ""
        };
        format!("{} ({}), {}x{}\n{warning}", self.adapter, self.backend, self.size.x, self.size.y)
    }
}

impl SceneReport {
    pub fn of(name: &str, frames: u32, samples: &Samples) -> Self {
        Self {
            name: name.into(),
            frames,
            frame_ms: Spread::of(samples.frames.clone()),
            cpu_ms: Spread::of(samples.cpu.clone()),
            first_frame_ms: milliseconds(median(samples.first_frames.iter().copied())),
            round_ms: samples
                .frames
                .chunks(frames as usize)
                .map(|round| milliseconds(median(round.iter().copied())))
                .collect(),
            passes: passes::NAMES.map(|pass| PassReport::of(pass, &samples.by_pass)).into(),
            baseline: None,
        }
    }
}

impl PassReport {
    fn of(name: &'static str, frames: &[Vec<PassTiming>]) -> Self {
        let timings = || frames.iter().map(|frame| PassTiming::with_helpers(name, frame));
        let gpu: Option<Vec<Duration>> = timings().map(|timing| timing.gpu).collect();
        Self {
            name: name.into(),
            cpu_ms: milliseconds(median(timings().map(|timing| timing.cpu))),
            gpu_ms: gpu.map(median).map(milliseconds),
            draws: median(timings().map(|timing| timing.draws.into())),
            triangles: median(timings().map(|timing| timing.triangles)),
            bytes_uploaded: median(timings().map(|timing| timing.bytes_uploaded)),
        }
    }

    pub fn total_ms(&self) -> f64 {
        self.cpu_ms + self.gpu_ms.unwrap_or(0.0)
    }
}

impl fmt::Display for SceneReport {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Self { name, frames, frame_ms, cpu_ms, first_frame_ms, round_ms, passes, baseline } = self;
        writeln!(out, "\n{name}: {:.2} ms a frame, {:.0} frames a second", frame_ms.median, 1e3 / frame_ms.median)?;
        writeln!(
            out,
            "  median of {frames}; mean {:.2} ms, p99 {:.2} ms; {:.2} ms to prepare and submit; {first_frame_ms:.0} ms to the first frame",
            frame_ms.mean, frame_ms.p99, cpu_ms.median
        )?;
        if round_ms.len() > 1 {
            let [low, high] = range(round_ms);
            writeln!(out, "  {} rounds, with medians from {low:.2} to {high:.2} ms", round_ms.len())?;
        }
        baseline.iter().try_for_each(|comparison| writeln!(out, "  {comparison}"))?;
        writeln!(
            out,
            "  {:<15}{:>9}{:>9}{:>7}{:>11}{:>12}",
            "pass", "CPU ms", "GPU ms", "draws", "triangles", "upload KiB"
        )?;
        for PassReport { name, cpu_ms, gpu_ms, draws, triangles, bytes_uploaded } in passes {
            let gpu_ms = gpu_ms.map_or("n/a".into(), |time| format!("{time:.2}"));
            writeln!(
                out,
                "  {name:<15}{cpu_ms:>9.2}{gpu_ms:>9}{draws:>7}{triangles:>11}{:>12}",
                bytes_uploaded.div_ceil(1024)
            )?;
        }
        Ok(())
    }
}
