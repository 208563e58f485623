//! What `ringfort bench` is told.

use std::path::PathBuf;

use clap::value_parser;
use glam::UVec2;
use ringfort::map;

use super::values::size;

#[derive(clap::Args)]
pub struct Bench {
    /// scroll, overview, zoom, skirmish, horde, swarm, spread, million, rings-N, rings-mixed-N, full, full-zoom, a
    /// .json scene file, or a map to scroll over [default: all the named ones but million]
    #[arg(value_name = "NAME|SCENE|MAP")]
    pub scenes: Vec<String>,
    /// The picture's size in pixels [default: 1920x1080, or a lone scene file's own]
    #[arg(long, value_name = "WxH", value_parser = size)]
    pub size: Option<UVec2>,
    /// How many frames of each scene to time, in each round [default: 120]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=1_000_000))]
    pub frames: Option<u32>,
    /// Run the scenes this many times in turn, to tell noise from change [default: 1, or 5 with --save or --baseline]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=100))]
    pub rounds: Option<u32>,
    /// Keep the figures in a file, as a baseline
    #[arg(long, value_name = "OUT.json")]
    pub save: Option<PathBuf>,
    /// Compare with figures kept by --save [default scenes, size and frames: the baseline's]
    #[arg(long, value_name = "FILE")]
    pub baseline: Option<PathBuf>,
    /// Write a page of charts
    #[arg(long, value_name = "OUT.html")]
    pub html: Option<PathBuf>,
    /// Write the CPU and GPU spans of the frames that are timed by pass, for Perfetto
    #[arg(long, value_name = "OUT.json")]
    pub trace: Option<PathBuf>,
    /// Draw rings as three draws of whole discs: the baseline
    #[arg(long)]
    pub literal_rings: bool,
    /// Use a map of this many tiles a side in place of the scene's own
    #[arg(long, value_name = "TILES", value_parser = value_parser!(u32).range(128..=i64::from(map::MAX_SIDE)))]
    pub map_side: Option<u32>,
    /// Write each scene's last timed frame to DIR/NAME.png
    #[arg(long, value_name = "DIR")]
    pub pictures: Option<PathBuf>,
    /// Draw with the WGSL files in this folder, named as in the project's `shaders`
    #[arg(long, value_name = "DIR")]
    pub shaders: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    pub json: bool,
}
