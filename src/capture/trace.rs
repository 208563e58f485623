//! Timed frames as a trace that Perfetto opens: Chrome's JSON format.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use crate::graph::PassTiming;

const CPU: u32 = 1;
const GPU: u32 = 2;

/// The last [`Trace::MOST_FRAMES`] frames from [`Renderer::render_timed`](crate::Renderer::render_timed).
#[derive(Debug, Default)]
pub struct Trace {
    frames: VecDeque<(String, Vec<PassTiming>)>,
}

impl Trace {
    /// A minute at 60 frames a second.
    pub const MOST_FRAMES: usize = 3600;

    /// Adds a frame, whose span will have this `name`.
    pub fn add_frame(&mut self, name: impl Into<String>, passes: Vec<PassTiming>) {
        if self.frames.len() == Self::MOST_FRAMES {
            self.frames.pop_front();
        }
        self.frames.push_back((name.into(), passes));
    }

    /// A track for the CPU and one for the GPU. The two clocks are not tied, so a frame's GPU spans are placed to
    /// begin where its CPU spans end. Without timestamps, the GPU's track is empty.
    pub fn to_json(&self) -> String {
        let track = |id, name| json!({"ph": "M", "name": "thread_name", "pid": 1, "tid": id, "args": {"name": name}});
        let mut events = vec![
            json!({"ph": "M", "name": "process_name", "pid": 1, "args": {"name": "Ringfort"}}),
            track(CPU, "CPU"),
            track(GPU, "GPU"),
        ];
        let origin = self.frames.iter().flat_map(|(_, passes)| passes).find_map(|pass| pass.starts.prepare);
        if let Some(origin) = origin {
            self.frames.iter().for_each(|(name, passes)| add_spans(&mut events, origin, name, passes));
        }
        json!({"displayTimeUnit": "ms", "traceEvents": events}).to_string()
    }
}

fn add_spans(events: &mut Vec<Value>, origin: Instant, frame: &str, passes: &[PassTiming]) {
    let mut cpu = Vec::new();
    for pass in passes {
        let recording = pass.starts.record.map_or(Duration::ZERO, |(_, length)| length);
        cpu.extend(
            pass.starts.prepare.map(|start| ("prepare", pass, start - origin, pass.cpu.saturating_sub(recording))),
        );
        cpu.extend(pass.starts.record.map(|(start, length)| ("record", pass, start - origin, length)));
    }
    let Some(begin) = cpu.iter().map(|&(.., start, _)| start).min() else { return };
    let end = cpu.iter().map(|&(.., start, length)| start + length).fold(begin, Duration::max);
    let gpu = passes.iter().filter_map(|pass| Some(("gpu", pass, end + pass.starts.gpu?, pass.gpu?)));

    // Whole microseconds, rounded at both ends, cannot overlap where the true times do not.
    let span = |track, category, name: &str, start: Duration, length: Duration| {
        let (from, to) = (start.as_micros() as u64, (start + length).as_micros() as u64);
        json!({"ph": "X", "pid": 1, "tid": track, "cat": category, "name": name, "ts": from, "dur": to - from})
    };
    events.push(span(CPU, "frame", frame, begin, end - begin));
    for (category, pass, start, length) in cpu.iter().copied().chain(gpu) {
        let mut event = span(if category == "gpu" { GPU } else { CPU }, category, pass.name, start, length);
        event["args"] =
            json!({"draws": pass.draws, "triangles": pass.triangles, "bytes_uploaded": pass.bytes_uploaded});
        events.push(event);
    }
}
