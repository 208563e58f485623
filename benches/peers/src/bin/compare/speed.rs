//! One scene in every engine.

use anyhow::Result;
use ringfort_peers::common::CommonScene;
use serde::Serialize;

use crate::engine::Engine;
use crate::picture::Difference;
use crate::runner::{Measurement, Runner};

#[derive(Serialize)]
pub struct SceneResult {
    pub name: &'static str,
    pub ringfort: Measurement,
    pub peers: Vec<PeerResult>,
    /// The faster Bevy's time over Ringfort's.
    pub speedup_over_bevy: f64,
    /// The fastest peer's time over Ringfort's.
    pub speedup_over_fastest: f64,
}

#[derive(Serialize)]
pub struct PeerResult {
    #[serde(flatten)]
    pub measurement: Measurement,
    pub picture: Difference,
}

pub fn measure(runner: &Runner, scene: CommonScene) -> Result<SceneResult> {
    let [ringfort, peers @ ..] = runner.take_turns(scene, Engine::ALL.map(|engine| (engine, None)))?;
    let speedup_over = |counts: fn(Engine) -> bool| {
        let times = peers.iter().filter(|peer| counts(peer.engine)).map(|peer| peer.frame_ms);
        times.fold(f64::INFINITY, f64::min) / ringfort.frame_ms
    };
    let with_picture = |measurement: Measurement| PeerResult {
        picture: Difference::between(&ringfort.last_frame, &measurement.last_frame, scene.zoom),
        measurement,
    };
    Ok(SceneResult {
        name: scene.name,
        speedup_over_bevy: speedup_over(Engine::is_bevy),
        speedup_over_fastest: speedup_over(|_| true),
        peers: peers.map(with_picture).into(),
        ringfort,
    })
}
