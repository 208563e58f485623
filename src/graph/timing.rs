//! What each pass cost.

use std::ops::Range;
use std::time::{Duration, Instant};

use crate::gpu::{Gpu, GpuError};

/// The cost of one pass in one frame.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PassTiming {
    /// The pass.
    pub name: &'static str,
    /// Time spent preparing and recording it.
    pub cpu: Duration,
    /// Time that its copies and draws took. `None` where the frame was not timed or the adapter cannot tell.
    pub gpu: Option<Duration>,
    /// Draw calls and copies.
    pub draws: u32,
    /// Triangles drawn.
    pub triangles: u64,
    /// Bytes sent to buffers and textures.
    pub bytes_uploaded: u64,
    pub(crate) starts: Starts,
}

/// When the parts of a pass's work began, for traces.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Starts {
    pub prepare: Option<Instant>,
    /// With how much of its CPU time that took.
    pub record: Option<(Instant, Duration)>,
    /// From the frame's first timestamp.
    pub gpu: Option<Duration>,
}

impl PassTiming {
    /// What the pass `name` cost in a `frame`, together with its helpers such as `name.cache`.
    pub fn with_helpers(name: &'static str, frame: &[Self]) -> Self {
        let none = Self {
            name,
            gpu: frame.iter().any(|pass| pass.gpu.is_some()).then_some(Duration::ZERO),
            ..Self::default()
        };
        frame.iter().filter(|part| part.name.split('.').next() == Some(name)).fold(none, |sum, part| Self {
            cpu: sum.cpu + part.cpu,
            gpu: sum.gpu.zip(part.gpu).map(|(sum, part)| sum + part),
            draws: sum.draws + part.draws,
            triangles: sum.triangles + part.triangles,
            bytes_uploaded: sum.bytes_uploaded + part.bytes_uploaded,
            ..sum
        })
    }
}

/// The timestamps of one frame.
pub(super) struct Timestamps {
    queries: wgpu::QuerySet,
    /// The pass that each pair of queries belongs to.
    spans: Vec<usize>,
}

impl Timestamps {
    pub fn new(device: &wgpu::Device, most_spans: usize) -> Option<Self> {
        let descriptor = wgpu::QuerySetDescriptor {
            label: Some("timestamps"),
            ty: wgpu::QueryType::Timestamp,
            count: most_spans as u32 * 2,
        };
        let supported = device.features().contains(wgpu::Features::TIMESTAMP_QUERY);
        supported.then(|| Self { queries: device.create_query_set(&descriptor), spans: Vec::new() })
    }

    /// Reserves two queries for `pass`, and returns the set and the first of them.
    pub fn span(&mut self, pass: usize) -> (&wgpu::QuerySet, u32) {
        self.spans.push(pass);
        (&self.queries, self.spans.len() as u32 * 2 - 2)
    }

    /// Waits for the frame, and reports each span's pass and times, counted from the first.
    pub fn read(self, gpu: &Gpu, mut report: impl FnMut(usize, Option<Range<Duration>>)) -> Result<(), GpuError> {
        if self.spans.is_empty() {
            return Ok(());
        }
        let count = self.spans.len() as u32 * 2;
        let buffer = |label, usage| {
            let size = u64::from(count * wgpu::QUERY_SIZE);
            gpu.device.create_buffer(&wgpu::BufferDescriptor {
                label: Some(label),
                size,
                usage,
                mapped_at_creation: false,
            })
        };
        let resolved = buffer("timestamps.resolved", wgpu::BufferUsages::QUERY_RESOLVE | wgpu::BufferUsages::COPY_SRC);
        let readable = buffer("timestamps.read_back", wgpu::BufferUsages::MAP_READ | wgpu::BufferUsages::COPY_DST);
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        encoder.resolve_query_set(&self.queries, 0..count, &resolved, 0);
        encoder.copy_buffer_to_buffer(&resolved, 0, &readable, 0, None);
        gpu.queue.submit([encoder.finish()]);
        let ticks: Vec<[u64; 2]> = gpu.read_buffer(&readable, bytemuck::pod_collect_to_vec)?;
        let seconds_per_tick = f64::from(gpu.queue.get_timestamp_period()) * 1e-9;
        let first = ticks[0][0];
        let time = |tick: u64| Duration::from_secs_f64(tick.saturating_sub(first) as f64 * seconds_per_tick);
        for (pass, [begin, end]) in self.spans.into_iter().zip(ticks) {
            // Some Apple GPUs answer with zeros.
            report(pass, (begin != 0 && begin <= end).then(|| time(begin)..time(end)));
        }
        Ok(())
    }
}
