//! The figures of a benchmark run, as a table or as JSON.

use std::fmt;
use std::time::Duration;

use glam::UVec2;
use ringfort::graph::PassTiming;
use ringfort::{Gpu, passes};
use serde::Serialize;

#[derive(Serialize)]
pub struct Report {
    adapter: String,
    backend: &'static str,
    software: bool,
    size: UVec2,
    pub scenes: Vec<SceneReport>,
}

#[derive(Serialize)]
pub struct SceneReport {
    pub name: String,
    pub frames: u32,
    pub frame_ms: Spread,
    pub cpu_ms: Spread,
    pub passes: Vec<PassReport>,
}

#[derive(Serialize)]
pub struct Spread {
    median: f64,
    mean: f64,
    p99: f64,
}

/// Medians over the frames, with a pass's helpers counted in.
#[derive(Serialize)]
pub struct PassReport {
    name: &'static str,
    cpu_ms: f64,
    gpu_ms: Option<f64>,
    draws: u64,
    triangles: u64,
    bytes_uploaded: u64,
}

impl Report {
    pub fn new(gpu: &Gpu, size: UVec2) -> Self {
        let info = gpu.device.adapter_info();
        Self {
            adapter: info.name,
            backend: info.backend.to_str(),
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

impl Spread {
    pub fn of(mut times: Vec<Duration>) -> Self {
        let mean = milliseconds(times.iter().sum::<Duration>() / times.len() as u32);
        Self { median: milliseconds(percentile(&mut times, 50)), mean, p99: milliseconds(percentile(&mut times, 99)) }
    }
}

pub fn passes(frames: &[Vec<PassTiming>]) -> Vec<PassReport> {
    let report = |name: &'static str| {
        let parts = || frames.iter().map(|frame| frame.iter().filter(|part| part.name.split('.').next() == Some(name)));
        let count = |of: fn(&PassTiming) -> u64| median(parts().map(|parts| parts.map(of).sum()).collect());
        let gpu: Option<Vec<Duration>> = parts().map(|parts| parts.map(|part| part.gpu).sum()).collect();
        PassReport {
            name,
            cpu_ms: milliseconds(median(parts().map(|parts| parts.map(|part| part.cpu).sum()).collect())),
            gpu_ms: gpu.map(median).map(milliseconds),
            draws: count(|part| part.draws.into()),
            triangles: count(|part| part.triangles),
            bytes_uploaded: count(|part| part.bytes_uploaded),
        }
    };
    passes::NAMES.map(report).into()
}

fn median<T: Ord + Copy>(mut values: Vec<T>) -> T {
    percentile(&mut values, 50)
}

fn percentile<T: Ord + Copy>(values: &mut [T], percent: usize) -> T {
    *values.select_nth_unstable((values.len() * percent).div_ceil(100) - 1).1
}

fn milliseconds(time: Duration) -> f64 {
    time.as_nanos() as f64 / 1e6
}

impl fmt::Display for SceneReport {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Self { name, frames, frame_ms, cpu_ms, passes } = self;
        writeln!(out, "\n{name}: {:.2} ms a frame, {:.0} frames a second", frame_ms.median, 1e3 / frame_ms.median)?;
        writeln!(
            out,
            "  median of {frames}; mean {:.2} ms, p99 {:.2} ms; {:.2} ms to prepare and submit",
            frame_ms.mean, frame_ms.p99, cpu_ms.median
        )?;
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
