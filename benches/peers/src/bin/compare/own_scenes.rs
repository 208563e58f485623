//! The scenes that only Ringfort draws, each against its own yardstick.

use anyhow::{Context, Result};
use ringfort_peers::report::{SceneReport, median};
use serde::Serialize;

use crate::engine::Engine;
use crate::runner::Runner;

/// Whole discs take seconds a frame.
const MOST_RING_FRAMES: u32 = 10;

#[derive(Clone, Copy)]
enum Timed {
    Frame,
    RingsPass,
}

const ENTRANTS: [(Engine, &str, Timed); 8] = [
    (Engine::BevyChunk, "skirmish", Timed::Frame),
    (Engine::BevyEcsTilemap, "skirmish", Timed::Frame),
    (Engine::Ringfort, "full", Timed::Frame),
    (Engine::Ringfort, "full-zoom", Timed::Frame),
    (Engine::Ringfort, "rings-1000", Timed::RingsPass),
    (Engine::Ringfort, "rings-1000 --literal-rings", Timed::RingsPass),
    (Engine::Ringfort, "rings-mixed-1000", Timed::RingsPass),
    (Engine::Ringfort, "rings-mixed-1000 --literal-rings", Timed::RingsPass),
];

#[derive(Serialize)]
pub struct Comparison {
    pub what: &'static str,
    pub ms: f64,
    pub against: &'static str,
    pub against_ms: f64,
}

pub fn measure(runner: &Runner) -> Result<Vec<Comparison>> {
    let mut times = ENTRANTS.map(|_| Vec::new());
    for round in 1..=runner.rounds {
        for ((engine, line, timed), times) in ENTRANTS.into_iter().zip(&mut times) {
            let ms = time(runner, engine, line, timed).with_context(|| format!("{} on `{line}`", engine.name()))?;
            eprintln!("round {round}/{}: {} on `{line}`: {ms:.2} ms", runner.rounds, engine.name());
            times.push(ms);
        }
    }
    let [chunk, ecs, full, full_zoom, crowds, literal_crowds, mixed, literal_mixed] = times.map(median);
    let rows = [
        ("`full`", full, "The faster Bevy's `skirmish`", chunk.min(ecs)),
        ("`full-zoom`", full_zoom, "`full`", full),
        ("The rings pass of `rings-1000`", crowds, "`--literal-rings`", literal_crowds),
        ("The rings pass of `rings-mixed-1000`", mixed, "`--literal-rings`", literal_mixed),
    ];
    Ok(rows.map(|(what, ms, against, against_ms)| Comparison { what, ms, against, against_ms }).into())
}

fn time(runner: &Runner, engine: Engine, line: &str, timed: Timed) -> Result<f64> {
    let mut workload = runner.workload;
    if let Timed::RingsPass = timed {
        workload.frames = workload.frames.min(MOST_RING_FRAMES);
    }
    let SceneReport { frame_ms, passes, .. } = runner.report(engine, line, workload)?;
    match timed {
        Timed::Frame => Ok(frame_ms.median),
        Timed::RingsPass => {
            let rings = passes.iter().find(|pass| pass.name == "rings").context("its report has no rings pass")?;
            Ok(rings.cpu_ms + rings.gpu_ms.context("the adapter has no timestamps")?)
        }
    }
}
