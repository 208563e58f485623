//! What a large map costs: the `scroll` scene on a small one and on a large one.

use anyhow::{Error, Result};
use ringfort_peers::job::parse_scene;
use serde::Serialize;

use crate::engine::Engine;
use crate::picture::Difference;
use crate::runner::Runner;

const SMALL_SIDE: u32 = 256;
const LARGE_SIDE: u32 = 4096;
/// bevy_ecs_tilemap, with an entity for each tile, needs many times its memory.
const LEANER_BEVY: Engine = Engine::BevyChunk;

#[derive(Serialize)]
pub struct MapSizeResult {
    pub runs: [MapCost; 3],
    /// Ringfort's time on the large map over its time on the small one.
    pub time_ratio: f64,
    /// Ringfort's peak memory over Bevy's, on the large map.
    pub memory_ratio: Option<f64>,
    /// The same for the time to the first frame.
    pub first_frame_ratio: f64,
    /// Bevy's picture of the large map against Ringfort's.
    pub picture: Difference,
}

#[derive(Serialize)]
pub struct MapCost {
    pub engine: Engine,
    pub adapter: String,
    pub map_side: u32,
    pub frame_ms: f64,
    pub first_frame_ms: f64,
    pub peak_mib: Option<f64>,
}

pub fn measure(runner: &Runner) -> Result<MapSizeResult> {
    let entrants = [(Engine::Ringfort, SMALL_SIDE), (Engine::Ringfort, LARGE_SIDE), (LEANER_BEVY, LARGE_SIDE)];
    let scroll = parse_scene("scroll").map_err(Error::msg)?;
    let measurements = runner.take_turns(scroll, entrants.map(|(engine, side)| (engine, Some(side))))?;
    let [small, large, bevy] = &measurements;
    Ok(MapSizeResult {
        runs: std::array::from_fn(|index| {
            let ((engine, map_side), run) = (entrants[index], &measurements[index]);
            MapCost {
                engine,
                adapter: run.adapter.clone(),
                map_side,
                frame_ms: run.frame_ms,
                first_frame_ms: run.first_frame_ms,
                peak_mib: run.peak_mib,
            }
        }),
        time_ratio: large.frame_ms / small.frame_ms,
        memory_ratio: large.peak_mib.zip(bevy.peak_mib).map(|(ours, theirs)| ours / theirs),
        first_frame_ratio: large.first_frame_ms / bevy.first_frame_ms,
        picture: Difference::between(&large.last_frame, &bevy.last_frame, scroll.zoom),
    })
}
