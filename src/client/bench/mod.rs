//! `ringfort bench`: times whole frames with the passes merged, then each pass apart.

mod common;
mod full;
mod report;
mod workload;

use std::io::{Write, stdout};
use std::time::Instant;

use anyhow::{Context, Result};
use glam::UVec2;
use indicatif::{ProgressBar, ProgressStyle};
use ringfort::{Gpu, Offscreen, Renderer};

use crate::args::{Bench, DEFAULT_SIZE};
use crate::render::save_png;
use common::WARM_UP_FRAMES;
use report::{Report, SceneReport, Spread};
use workload::{Recipe, Workload};

/// Passes are timed on at most this many further frames.
const FRAMES_BY_PASS: u32 = 30;

pub fn run(args: &Bench) -> Result<()> {
    let recipes = Recipe::for_names(&args.scenes)?;
    let own_size = if let [only] = recipes.as_slice() { only.size() } else { None };
    let size = args.size.or(own_size).unwrap_or(DEFAULT_SIZE);
    let gpu = Gpu::headless()?;
    let target = Offscreen::new(&gpu, size)?;
    let mut report = Report::new(&gpu, size);
    if !args.json {
        write!(stdout(), "{}", report.heading())?;
    }
    let count = recipes.len();
    for (recipe, number) in recipes.into_iter().zip(1..) {
        let title = format!("[{number}/{count}] {}", recipe.name);
        let style = ProgressStyle::with_template("{msg} {wide_bar} {pos}/{len} frames")?;
        let frames = WARM_UP_FRAMES + args.frames + args.frames.min(FRAMES_BY_PASS);
        let progress = ProgressBar::new(frames.into()).with_style(style).with_message(title.clone());
        if progress.is_hidden() {
            eprintln!("{title}");
        }
        let name = recipe.name.clone();
        let scene = measure(&gpu, &target, recipe, size, args, &progress).with_context(|| name)?;
        progress.finish_and_clear();
        if !args.json {
            write!(stdout(), "{scene}")?;
        }
        report.scenes.push(scene);
    }
    if args.json {
        writeln!(stdout(), "{}", serde_json::to_string(&report)?)?;
    }
    Ok(())
}

fn measure(
    gpu: &Gpu,
    target: &Offscreen,
    recipe: Recipe,
    size: UVec2,
    args: &Bench,
    progress: &ProgressBar,
) -> Result<SceneReport> {
    let name = recipe.name.clone();
    let Workload { map, art, mut scene, mut advance } = recipe.build(size, args.map_side)?;
    scene.literal_rings = args.literal_rings;
    let mut renderer = Renderer::new(gpu);
    crate::shaders::apply(args.shaders.as_deref(), &mut renderer)?;
    let end = WARM_UP_FRAMES + args.frames;
    let (mut frame_times, mut cpu_times) = (Vec::new(), Vec::new());
    for frame in 0..end {
        advance(frame, &mut scene);
        let started = Instant::now();
        renderer.render(&map, &art, &scene, target.texture())?;
        let cpu_time = started.elapsed();
        gpu.finish()?;
        if frame >= WARM_UP_FRAMES {
            frame_times.push(started.elapsed());
            cpu_times.push(cpu_time);
        }
        progress.inc(1);
    }
    if let Some(folder) = &args.pictures {
        std::fs::create_dir_all(folder).with_context(|| folder.display().to_string())?;
        let stem = std::path::Path::new(&name).file_stem().unwrap_or_default();
        save_png(&target.read()?, &folder.join(stem).with_added_extension("png"))?;
    }
    let mut by_pass = Vec::new();
    for frame in end..end + args.frames.min(FRAMES_BY_PASS) {
        advance(frame, &mut scene);
        by_pass.push(renderer.render_timed(&map, &art, &scene, target.texture())?);
        progress.inc(1);
    }
    let (frame_ms, cpu_ms) = (Spread::of(frame_times), Spread::of(cpu_times));
    Ok(SceneReport { name, frames: args.frames, frame_ms, cpu_ms, passes: report::passes(&by_pass) })
}
