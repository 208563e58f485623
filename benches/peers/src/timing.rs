//! The one timing loop that every peer runs under.

use std::fs;
use std::time::Instant;

use anyhow::{Context, Result};
use image::{DynamicImage, RgbaImage};

use crate::common::WARM_UP_FRAMES;
use crate::job::Job;
use crate::report::{FrameTimes, Report, SceneReport, median};

/// What changes from frame to frame. Positions are in tiles, x right and y down.
pub struct Frame<'a> {
    pub center: [f32; 2],
    pub px_per_tile: f32,
    pub feet: &'a [[f32; 2]],
}

/// An engine with a scene's map and art loaded.
pub trait Peer {
    /// The name of the device that draws.
    fn adapter(&self) -> String;

    /// Culls, sorts and draws, and returns once the GPU has finished.
    fn draw(&mut self, frame: &Frame) -> Result<()>;

    /// Reads back what the last `draw` left in the target.
    fn picture(&mut self) -> Result<RgbaImage>;
}

/// Loads a peer, times the job's frames, writes the last one's picture and prints the report.
pub fn run<P: Peer>(job: &Job, load: impl FnOnce() -> Result<P>) -> Result<()> {
    let began = Instant::now();
    let mut peer = load()?;
    let (loading_ms, frames) = (milliseconds_since(began), time_frames(&mut peer, job)?);
    save_picture(peer.picture()?, job)?;
    let scene = SceneReport {
        name: job.scene.name.into(),
        frames: job.workload.frames,
        frame_ms: FrameTimes { median: median(frames[WARM_UP_FRAMES as usize..].iter().copied()) },
        first_frame_ms: loading_ms + frames[0],
        passes: Vec::new(),
    };
    println!("{}", serde_json::to_string(&Report { adapter: peer.adapter(), scenes: vec![scene] })?);
    Ok(())
}

fn time_frames(peer: &mut impl Peer, job: &Job) -> Result<Vec<f64>> {
    let scene = job.sized_scene();
    let mut frame_ms = Vec::new();
    for number in 0..WARM_UP_FRAMES + job.workload.frames {
        let feet: Vec<_> = scene.feet(number, job.workload.size).collect();
        let frame = Frame { center: scene.center(number), px_per_tile: scene.zoom.at(number), feet: &feet };
        let start = Instant::now();
        peer.draw(&frame)?;
        frame_ms.push(milliseconds_since(start));
    }
    Ok(frame_ms)
}

fn milliseconds_since(start: Instant) -> f64 {
    start.elapsed().as_secs_f64() * 1000.0
}

fn save_picture(picture: RgbaImage, job: &Job) -> Result<()> {
    let path = job.picture_path();
    let failure = || format!("cannot write {}", path.display());
    fs::create_dir_all(&job.pictures).with_context(failure)?;
    // Engines leave different things in the target's alpha, and a screen shows none of them.
    DynamicImage::from(picture).into_rgb8().save(&path).with_context(failure)
}
