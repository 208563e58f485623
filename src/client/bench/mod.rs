//! `ringfort bench`: times whole frames with the passes merged, then each pass apart.

mod baseline;
mod common;
mod full;
mod gait;
mod measure;
mod report;
mod workload;

use std::io::{Write, stdout};
use std::time::Instant;

use anyhow::{Context, Result};
use indicatif::{ProgressBar, ProgressStyle};
use ringfort::capture::Trace;
use ringfort::{Gpu, Offscreen};

use crate::args::{Bench, DEFAULT_SIZE};
use crate::output::{check_writable, note, write_text};
use measure::{Bed, Samples};
use report::{Report, SceneReport};
use workload::Recipe;

const DEFAULT_FRAMES: u32 = 120;
const ROUNDS_TO_COMPARE: u32 = 5;

pub fn run(args: &Bench) -> Result<()> {
    let baseline = args.baseline.as_deref().map(baseline::open).transpose()?;
    let kept_scenes = baseline.iter().flat_map(|baseline| &baseline.scenes);
    let names = if args.scenes.is_empty() {
        kept_scenes.clone().map(|scene| scene.name.clone()).collect()
    } else {
        args.scenes.clone()
    };
    let recipes = Recipe::for_names(&names)?;
    let own_size = if let [only] = recipes.as_slice() { only.size() } else { None };
    let size = args.size.or(baseline.as_ref().map(|baseline| baseline.size)).or(own_size).unwrap_or(DEFAULT_SIZE);
    let frames = args.frames.or(kept_scenes.clone().next().map(|scene| scene.frames)).unwrap_or(DEFAULT_FRAMES);
    let rounds = args.rounds.unwrap_or(if args.save.is_some() || baseline.is_some() { ROUNDS_TO_COMPARE } else { 1 });

    let began = Instant::now();
    let gpu = Gpu::headless()?;
    let mut bed = Bed {
        target: Offscreen::new(&gpu, size)?,
        gpu: &gpu,
        args,
        size,
        frames,
        opening: began.elapsed(),
        trace: args.trace.as_ref().map(|_| Trace::default()),
    };
    let mut report = Report::new(&gpu, size, args);
    if let Some((baseline, path)) = baseline.as_ref().zip(args.baseline.as_deref()) {
        baseline::check_comparable(baseline, &report).with_context(|| path.display().to_string())?;
    }
    let files = || [&args.save, &args.html, &args.trace].into_iter().flatten();
    files().try_for_each(|path| check_writable(path))?;
    // A closed pipe ends the run only if the table is all that it is for.
    let say = |text: String| match args.json {
        true => Ok(()),
        false => write!(stdout(), "{text}").or_else(|error| files().next().map(drop).ok_or(error)),
    };
    say(report.heading())?;

    // Scenes take turns, so that a busy moment on the machine shows as spread and not as one slow scene.
    let mut samples: Vec<Samples> = recipes.iter().map(|_| Samples::default()).collect();
    for round in 1..=rounds {
        for (index, (recipe, samples)) in recipes.iter().zip(&mut samples).enumerate() {
            let of_rounds = if rounds > 1 { format!(", round {round} of {rounds}") } else { String::new() };
            let progress = progress_bar(
                format!("[{}/{}] {}{of_rounds}", index + 1, recipes.len(), recipe.name),
                bed.frames_in_all(),
            )?;
            bed.measure(recipe, samples, &progress).with_context(|| recipe.name.clone())?;
            progress.finish_and_clear();
            if round == rounds {
                let mut scene = SceneReport::of(&recipe.name, frames, samples);
                scene.baseline = kept_scenes
                    .clone()
                    .find(|kept| kept.name == scene.name)
                    .map(|kept| baseline::compare(kept, &scene));
                if baseline.is_some() && scene.baseline.is_none() {
                    note(format_args!("warning: the baseline has no scene `{}`", scene.name));
                }
                say(scene.to_string())?;
                report.scenes.push(scene);
            }
        }
    }
    write_results(args, &report, bed.trace)
}

fn progress_bar(title: String, frames: u32) -> Result<ProgressBar> {
    let style = ProgressStyle::with_template("{msg} {wide_bar} {pos}/{len} frames")?;
    let progress = ProgressBar::new(frames.into()).with_style(style).with_message(title.clone());
    if progress.is_hidden() {
        note(&title);
    }
    Ok(progress)
}

fn write_results(args: &Bench, report: &Report, trace: Option<Trace>) -> Result<()> {
    let json = serde_json::to_string(report)?;
    if args.json {
        writeln!(stdout(), "{json}")?;
    }
    args.save.iter().try_for_each(|path| write_text(path, &json))?;
    // With no `<` in it, no scene's name can end the script.
    args.html.iter().try_for_each(|path| {
        write_text(path, &include_str!("charts.html").replace("{data}", &json.replace('<', "\\u003c")))
    })?;
    args.trace.iter().zip(trace).try_for_each(|(path, trace)| write_text(path, &trace.to_json()))
}
