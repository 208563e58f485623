//! What each pass cost.

use std::time::Duration;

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

    /// Waits for the frame, and reports each span's pass and length.
    pub fn read(self, gpu: &Gpu, mut report: impl FnMut(usize, Option<Duration>)) -> Result<(), GpuError> {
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
        for (pass, [begin, end]) in self.spans.into_iter().zip(ticks) {
            // Some Apple GPUs answer with zeros.
            let ticks = end.checked_sub(begin).filter(|_| begin != 0);
            report(pass, ticks.map(|ticks| Duration::from_secs_f64(ticks as f64 * seconds_per_tick)));
        }
        Ok(())
    }
}
