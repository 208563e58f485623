//! A process's peak resident memory, watched from outside so that every engine is measured alike.

use std::time::Duration;
use std::{fs, iter, thread};

/// Shorter than writing a picture takes, which is the last thing that a run does.
const INTERVAL: Duration = Duration::from_millis(10);

/// Waits for the process to end and gives its peak in MiB, or nothing where there is no `/proc`.
pub fn watch(process_id: u32) -> Option<f64> {
    iter::from_fn(|| peak_so_far_mib(process_id)).inspect(|_| thread::sleep(INTERVAL)).last()
}

fn peak_so_far_mib(process_id: u32) -> Option<f64> {
    let status = fs::read_to_string(format!("/proc/{process_id}/status")).ok()?;
    let field = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?;
    let kib: f64 = field.split_whitespace().next()?.parse().ok()?;
    Some(kib / 1024.0)
}
