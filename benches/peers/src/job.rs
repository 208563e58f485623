//! One run of one engine, in the arguments that `ringfort bench` takes.

use std::ffi::OsString;
use std::path::PathBuf;

use clap::{Args, value_parser};

use crate::common::CommonScene;

/// A scene to time, and where its picture goes.
#[derive(Args, Clone, Debug)]
pub struct Job {
    /// The name of a common scene
    #[arg(value_parser = parse_scene)]
    pub scene: CommonScene,
    #[command(flatten)]
    pub workload: Workload,
    /// Tiles along a side of the map, in place of the scene's own
    #[arg(long, value_parser = value_parser!(u32).range(1..=8192))]
    pub map_side: Option<u32>,
    /// The folder that gets the last frame, as SCENE.png
    #[arg(long, value_name = "DIR")]
    pub pictures: PathBuf,
}

/// How much each run draws.
#[derive(Args, Clone, Copy, Debug)]
pub struct Workload {
    /// The size of the picture in pixels
    #[arg(long, value_name = "WxH", default_value = "1920x1080", value_parser = parse_size)]
    pub size: [u32; 2],
    /// Timed frames in a run
    #[arg(long, default_value_t = 120, value_parser = value_parser!(u32).range(1..))]
    pub frames: u32,
}

impl Workload {
    /// The arguments that parse back into this.
    pub fn to_arguments(self) -> [OsString; 2] {
        let Self { size: [width, height], frames } = self;
        [format!("--size={width}x{height}").into(), format!("--frames={frames}").into()]
    }
}

impl Job {
    /// The scene on a map of the size asked for.
    pub fn sized_scene(&self) -> CommonScene {
        CommonScene { map_side: self.map_side.unwrap_or(self.scene.map_side), ..self.scene }
    }

    /// Where the last frame is written.
    pub fn picture_path(&self) -> PathBuf {
        self.pictures.join(self.scene.name).with_extension("png")
    }

    /// The arguments that parse back into this job.
    pub fn to_arguments(&self) -> Vec<OsString> {
        let mut arguments: Vec<OsString> = vec![self.scene.name.into()];
        arguments.extend(self.workload.to_arguments());
        arguments.extend(self.map_side.map(|side| format!("--map-side={side}").into()));
        arguments.extend(["--pictures".into(), self.pictures.clone().into()]);
        arguments
    }
}

/// Finds a common scene by name.
pub fn parse_scene(name: &str) -> Result<CommonScene, String> {
    let names = CommonScene::all().map(|scene| scene.name).collect::<Vec<_>>().join(", ");
    CommonScene::all().find(|scene| scene.name == name).ok_or(format!("the scenes are {names}"))
}

fn parse_size(text: &str) -> Result<[u32; 2], &'static str> {
    let side = |digits: &str| digits.parse().ok().filter(|&px| px > 0);
    let size = text.split_once('x').and_then(|(width, height)| Some([side(width)?, side(height)?]));
    size.ok_or("a size looks like 1920x1080")
}
