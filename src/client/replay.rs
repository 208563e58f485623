//! `ringfort replay`: checks a recording, or shows it in the window.

use std::path::PathBuf;

use anyhow::{Context, Result};
use ringfort::sim::{Playback, PlayerId, Recording, Tick};

use crate::args::WindowOptions;
use crate::play;
use crate::tick_timer::TickTimer;

#[derive(clap::Args)]
pub struct Replay {
    /// A game's replay, or a file written by `simulate --record`
    file: PathBuf,
    /// Play it through without a window, and check every tick
    #[arg(long, conflicts_with_all = ["from", "player", "screenshot"])]
    verify: bool,
    /// With --verify, print one JSON object
    #[arg(long, requires = "verify")]
    json: bool,
    /// The tick to start watching at
    #[arg(long, value_name = "TICK")]
    from: Option<u32>,
    /// Whose fog to watch through, from 0
    #[arg(long, value_name = "N", default_value_t = 0)]
    player: u8,
    #[command(flatten)]
    window: WindowOptions,
}

pub fn run(args: &Replay) -> Result<()> {
    if !args.verify {
        return play::watch(&args.file, PlayerId(args.player), args.from.map(Tick), &args.window);
    }
    verify(Recording::open(&args.file)?, args.json).with_context(|| format!("cannot replay {}", args.file.display()))
}

fn verify(recording: Recording, json: bool) -> Result<()> {
    let mut playback = Playback::new(recording)?;
    playback.check_rules()?;
    let mut timer = TickTimer::new(playback.recording().last_tick().0 - playback.world().tick().0);
    while !playback.is_finished() {
        timer.time(|| playback.step())?;
    }
    timer.report(playback.world(), json)
}
