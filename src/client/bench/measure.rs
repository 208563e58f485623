//! Draws a scene for one round, and keeps the times.

use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use glam::UVec2;
use indicatif::ProgressBar;
use ringfort::capture::Trace;
use ringfort::graph::PassTiming;
use ringfort::{Gpu, Offscreen, Renderer};

use super::common::WARM_UP_FRAMES;
use super::workload::{Recipe, Workload};
use crate::args::Bench;
use crate::output::save_png;

/// Passes are timed on at most this many further frames.
const FRAMES_BY_PASS: u32 = 30;

/// What every scene is run on.
pub struct Bed<'a> {
    pub gpu: &'a Gpu,
    pub target: Offscreen,
    pub args: &'a Bench,
    pub size: UVec2,
    pub frames: u32,
    /// How long the device took to open.
    pub opening: Duration,
    pub trace: Option<Trace>,
}

/// The times of one scene. The first two hold one round after another.
#[derive(Default)]
pub struct Samples {
    pub frames: Vec<Duration>,
    pub cpu: Vec<Duration>,
    pub by_pass: Vec<Vec<PassTiming>>,
    /// To open the device, make the map and the renderer and draw one frame, in each round.
    pub first_frames: Vec<Duration>,
}

impl Bed<'_> {
    pub fn frames_in_all(&self) -> u32 {
        WARM_UP_FRAMES + self.frames + self.frames.min(FRAMES_BY_PASS)
    }

    pub fn measure(&mut self, recipe: &Recipe, samples: &mut Samples, progress: &ProgressBar) -> Result<()> {
        let began = Instant::now();
        let Workload { map, art, mut scene, mut advance } = recipe.build(self.size, self.args.map_side)?;
        scene.literal_rings |= self.args.literal_rings;
        let (mut renderer, target) = (Renderer::new(self.gpu), self.target.texture());
        crate::shaders::apply(self.args.shaders.as_deref(), &mut renderer)?;
        recipe.passes_off().iter().try_for_each(|pass| renderer.set_enabled(pass, false))?;
        let end = WARM_UP_FRAMES + self.frames;
        for frame in 0..end {
            advance(frame, &mut scene);
            let started = Instant::now();
            renderer.render(&map, &art, &scene, target)?;
            let cpu_time = started.elapsed();
            self.gpu.finish()?;
            if frame == 0 {
                samples.first_frames.push(self.opening + began.elapsed());
            }
            if frame >= WARM_UP_FRAMES {
                samples.frames.push(started.elapsed());
                samples.cpu.push(cpu_time);
            }
            progress.inc(1);
        }
        if let Some(folder) = &self.args.pictures {
            std::fs::create_dir_all(folder).with_context(|| folder.display().to_string())?;
            let stem = Path::new(&recipe.name).file_stem().unwrap_or_default();
            save_png(&self.target.read()?, &folder.join(stem).with_added_extension("png"))?;
        }
        for frame in end..self.frames_in_all() {
            advance(frame, &mut scene);
            let timings = renderer.render_timed(&map, &art, &scene, target)?;
            self.trace.iter_mut().for_each(|trace| trace.add_frame(&recipe.name, timings.clone()));
            samples.by_pass.push(timings);
            progress.inc(1);
        }
        Ok(())
    }
}
