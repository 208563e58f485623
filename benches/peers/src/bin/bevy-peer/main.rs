//! Draws a common scene offscreen with Bevy.

mod app;
mod batcher;
mod camera;
mod sprites;
mod texture;
mod tilemap;
mod world_space;

use anyhow::Result;
use clap::Parser;
use ringfort_peers::job::Job;
use ringfort_peers::timing;

use crate::app::BevyPeer;
use crate::sprites::SpritePath;
use crate::tilemap::Tilemap;

/// Times a common scene in Bevy and prints the result as JSON.
#[derive(Parser)]
struct Arguments {
    /// What draws the tiles
    #[arg(long)]
    tilemap: Tilemap,
    /// What draws the sprites
    #[arg(long, default_value = "batcher")]
    sprites: SpritePath,
    #[command(flatten)]
    job: Job,
}

fn main() -> Result<()> {
    let Arguments { tilemap, sprites, job } = Arguments::parse();
    timing::run(&job, || BevyPeer::load(&job, tilemap, sprites))
}
