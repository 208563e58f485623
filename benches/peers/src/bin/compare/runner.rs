//! Runs engines as processes, taking turns so that a drift in the machine's speed hits them all.

use std::fs;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::thread;

use anyhow::{Context, Result, ensure};
use image::RgbImage;
use ringfort_peers::common::CommonScene;
use ringfort_peers::job::{Job, Workload};
use ringfort_peers::report::{Report, SceneReport, median};
use serde::Serialize;

use crate::engine::Engine;
use crate::peak_memory;

pub struct Runner {
    pub ringfort: PathBuf,
    pub pictures: PathBuf,
    pub workload: Workload,
    pub rounds: u32,
}

/// An engine, and the side of its map where that is not the scene's own.
pub type Entrant = (Engine, Option<u32>);

/// All the rounds of one entrant.
#[derive(Serialize)]
pub struct Measurement {
    pub engine: Engine,
    pub adapter: String,
    /// The median of `round_ms`.
    pub frame_ms: f64,
    /// Each round's median frame.
    pub round_ms: Vec<f64>,
    pub first_frame_ms: f64,
    /// Under `xvfb-run` this is the wrapper's, so only the map-size test reports it.
    #[serde(skip)]
    pub peak_mib: Option<f64>,
    #[serde(skip)]
    pub last_frame: RgbImage,
}

/// One process's results.
struct Run {
    adapter: String,
    frame_ms: f64,
    first_frame_ms: f64,
    peak_mib: Option<f64>,
}

impl Runner {
    pub fn take_turns<const N: usize>(&self, scene: CommonScene, entrants: [Entrant; N]) -> Result<[Measurement; N]> {
        let mut entries = entrants.map(|entrant| (entrant.0, self.job(scene, entrant), Vec::new()));
        for round in 1..=self.rounds {
            for (engine, job, runs) in &mut entries {
                let label = format!("{} on `{}`, map {}", engine.name(), scene.name, job.sized_scene().map_side);
                let run = self.run(*engine, job).with_context(|| label.clone())?;
                eprintln!("round {round}/{}: {label}: {:.2} ms", self.rounds, run.frame_ms);
                runs.push(run);
            }
        }
        let measurements: Result<Vec<_>> =
            entries.iter().map(|(engine, job, runs)| sum_up(*engine, job, runs)).collect();
        measurements?.try_into().ok().context("an entrant has no measurement")
    }

    /// One run of the scene and options in `line`, with no check of its picture.
    pub fn report(&self, engine: Engine, line: &str, workload: Workload) -> Result<SceneReport> {
        let (mut command, pictures) = (engine.command(&self.ringfort)?, self.pictures.join("own-scenes"));
        fs::create_dir_all(&pictures)?;
        command.args(line.split(' ')).args(workload.to_arguments()).arg("--pictures").arg(pictures);
        let mut report: Report = serde_json::from_slice(&output_and_peak_mib(&mut command)?.0)?;
        report.scenes.pop().context("its report has no scene")
    }

    fn job(&self, scene: CommonScene, (engine, map_side): Entrant) -> Job {
        let mut pictures = self.pictures.join(engine.name());
        pictures.extend(map_side.map(|side| format!("map-{side}")));
        Job { scene, workload: self.workload, map_side, pictures }
    }

    fn run(&self, engine: Engine, job: &Job) -> Result<Run> {
        let mut command = engine.command(&self.ringfort)?;
        fs::create_dir_all(&job.pictures).with_context(|| format!("cannot create {}", job.pictures.display()))?;
        // An old picture must not pass for this run's.
        fs::remove_file(job.picture_path()).ok();

        let (stdout, peak_mib) = output_and_peak_mib(command.args(job.to_arguments()))?;
        let report: Report = serde_json::from_slice(&stdout).context("its output is not a report")?;
        let SceneReport { frame_ms, first_frame_ms, .. } = report.scenes.first().context("its report has no scene")?;
        Ok(Run { adapter: report.adapter, frame_ms: frame_ms.median, first_frame_ms: *first_frame_ms, peak_mib })
    }
}

fn output_and_peak_mib(command: &mut Command) -> Result<(Vec<u8>, Option<f64>)> {
    let started = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn();
    let child = started.with_context(|| format!("cannot start {}", command.get_program().display()))?;
    let process_id = child.id();
    let watcher = thread::spawn(move || peak_memory::watch(process_id));
    let output = child.wait_with_output()?;
    ensure!(output.status.success(), "{}\n{}", output.status, String::from_utf8_lossy(&output.stderr).trim_end());
    Ok((output.stdout, watcher.join().ok().flatten()))
}

fn sum_up(engine: Engine, job: &Job, runs: &[Run]) -> Result<Measurement> {
    let path = job.picture_path();
    let last_frame = image::open(&path).with_context(|| format!("cannot read {}", path.display()))?.into_rgb8();
    ensure!(last_frame.dimensions() == job.workload.size.into(), "{} is not of the size asked for", path.display());
    let round_ms: Vec<_> = runs.iter().map(|run| run.frame_ms).collect();
    Ok(Measurement {
        engine,
        adapter: runs[0].adapter.clone(),
        frame_ms: median(round_ms.iter().copied()),
        round_ms,
        first_frame_ms: median(runs.iter().map(|run| run.first_frame_ms)),
        peak_mib: runs.iter().map(|run| run.peak_mib).collect::<Option<Vec<_>>>().map(median),
        last_frame,
    })
}
