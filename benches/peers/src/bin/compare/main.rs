//! Runs Ringfort and its peers in turn on the common scenes, and compares their times and pictures.

mod chart;
mod engine;
mod map_size;
mod markdown;
mod own_scenes;
mod peak_memory;
mod picture;
mod runner;
mod speed;

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::{Parser, value_parser};
use ringfort_peers::common::{CommonScene, SCENES};
use ringfort_peers::job::{Workload, parse_scene};
use serde::Serialize;

use crate::map_size::MapSizeResult;
use crate::runner::Runner;
use crate::speed::SceneResult;

const DEFAULT_RINGFORT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../target/release/ringfort");
const DEFAULT_PICTURES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/target/pictures");

/// Times Ringfort against Bevy and macroquad. Fails if a peer's picture disagrees with Ringfort's.
#[derive(Parser)]
struct Arguments {
    /// The scenes to time [default: all seven, the map-size test and Ringfort's own scenes]
    #[arg(value_name = "SCENE", value_parser = parse_scene)]
    scenes: Vec<CommonScene>,
    /// Run the map-size test, and only those scenes that are named
    #[arg(long)]
    map_size: bool,
    /// Run `full` and the ring scenes, and only those others that are named
    #[arg(long)]
    own_scenes: bool,
    #[command(flatten)]
    workload: Workload,
    /// How many times each engine runs each scene
    #[arg(long, default_value_t = 3, value_parser = value_parser!(u32).range(1..))]
    rounds: u32,
    /// Ringfort's program, built for release
    #[arg(long, value_name = "FILE", default_value = DEFAULT_RINGFORT)]
    ringfort: PathBuf,
    /// The folder that gets every engine's pictures
    #[arg(long, value_name = "DIR", default_value = DEFAULT_PICTURES)]
    pictures: PathBuf,
    /// Write a chart of the scenes' times
    #[arg(long, value_name = "OUT.svg")]
    chart: Option<PathBuf>,
    /// Print JSON in place of Markdown
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Results {
    size: [u32; 2],
    frames: u32,
    rounds: u32,
    scenes: Vec<SceneResult>,
    map_size: Option<MapSizeResult>,
    own_scenes: Vec<own_scenes::Comparison>,
}

fn main() -> Result<()> {
    let Arguments { mut scenes, mut map_size, mut own_scenes, workload, rounds, ringfort, pictures, chart, json } =
        Arguments::parse();
    if scenes.is_empty() && !map_size && !own_scenes {
        (scenes, map_size, own_scenes) = (SCENES.to_vec(), true, true);
    }
    let runner = Runner { ringfort, pictures, workload, rounds };
    let results = Results {
        size: workload.size,
        frames: workload.frames,
        rounds,
        scenes: scenes.into_iter().map(|scene| speed::measure(&runner, scene)).collect::<Result<_>>()?,
        map_size: map_size.then(|| map_size::measure(&runner)).transpose()?,
        own_scenes: if own_scenes { own_scenes::measure(&runner)? } else { Vec::new() },
    };
    println!("{}", if json { serde_json::to_string_pretty(&results)? } else { markdown::render(&results) });
    if let Some(path) = chart {
        std::fs::write(&path, chart::render(&results.scenes, results.size))
            .with_context(|| path.display().to_string())?;
    }
    ensure!(results.pictures_agree(), "some pictures disagree; they are in {}", runner.pictures.display());
    Ok(())
}

impl Results {
    fn pictures_agree(&self) -> bool {
        let of_scenes = self.scenes.iter().flat_map(|scene| &scene.peers).map(|peer| &peer.picture);
        let of_large_map = self.map_size.iter().map(|result| &result.picture);
        of_scenes.chain(of_large_map).all(|difference| difference.agrees)
    }
}
