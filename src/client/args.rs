//! The command line.

use std::path::{Path, PathBuf};

use crate::output::note;
use anyhow::{Result, bail, ensure};
use clap::builder::PossibleValuesParser;
use clap::{Parser, Subcommand, ValueEnum, value_parser};
use glam::{UVec2, Vec2};
use ringfort::map::{self, Caveat, DEFAULT_MAP, Format, ImportOptions, Opened};
use ringfort::scene::SceneFile;
use ringfort::sim::{FileKind, Mode, Strength};
use ringfort::{Camera, Map, passes};

pub const DEFAULT_SIZE: UVec2 = UVec2::new(1920, 1080);

/// A renderer for 2.5D tile strategy games. With no command, it plays.
#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true)]
pub struct Args {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub play: crate::play::Play,
}

#[derive(Subcommand)]
pub enum Command {
    /// Play a game in a window
    Play(crate::play::Play),
    /// Make or change a map, in a window
    Edit(crate::edit::Edit),
    /// Draw one frame of a map or a scene file to a PNG, without a window
    Render(Render),
    /// Take one frame apart: a folder with every pass's picture, times, a report and the scene
    Capture(Capture),
    /// Name the first pass in which two captures differ, and draw the difference
    Diff(Diff),
    /// Time frames and passes
    Bench(Bench),
    /// Describe a map
    Info(Info),
    /// Save any map as .rfmap or .field
    Convert(Convert),
    /// Make a random map
    Generate(Generate),
    /// Let the AI play a game, without a window or a GPU
    Simulate(crate::simulate::Simulate),
    /// Watch a recorded game, or check that it plays out as recorded
    Replay(crate::replay::Replay),
    /// Print the bundled rules, to copy and change
    Rules,
    /// Find the shortest routes for a Moving AI scenario file
    Path(crate::path::Args),
}

#[derive(Clone, Copy, ValueEnum)]
pub enum ModeName {
    Skirmish,
    Defence,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum StrengthName {
    Easy,
    Normal,
    Hard,
}

impl From<ModeName> for Mode {
    fn from(name: ModeName) -> Self {
        match name {
            ModeName::Skirmish => Self::Skirmish,
            ModeName::Defence => Self::Defence,
        }
    }
}

impl From<StrengthName> for Strength {
    fn from(name: StrengthName) -> Self {
        match name {
            StrengthName::Easy => Self::Easy,
            StrengthName::Normal => Self::Normal,
            StrengthName::Hard => Self::Hard,
        }
    }
}

#[derive(clap::Args)]
pub struct WindowOptions {
    /// The window's size in pixels [default: 1440x900 times the display's scale, if that fits]
    #[arg(long, value_name = "WxH", value_parser = size)]
    pub size: Option<UVec2>,
    /// The ground point in the middle of the window at first, in tiles
    #[arg(long, value_name = "X,Y", value_parser = point)]
    pub center: Option<Vec2>,
    /// The width of a tile in pixels at first
    #[arg(long, value_name = "PX", value_parser = zoom)]
    pub zoom: Option<f32>,
    /// Stop the game and all animation, but not input
    #[arg(long)]
    pub paused: bool,
    /// Write the opening view, with rings showing, to a PNG in place of opening a window
    #[arg(long, value_name = "OUT.png")]
    pub screenshot: Option<PathBuf>,
    /// Where F12 writes its captures, each in a numbered folder
    #[arg(long, value_name = "DIR", default_value = "captures")]
    pub captures: PathBuf,
    /// On closing, write the last 3600 frames' CPU and GPU spans, for Perfetto
    #[arg(long, value_name = "OUT.json", conflicts_with = "screenshot")]
    pub trace: Option<PathBuf>,
    /// Draw with the WGSL files in this folder, named as in the project's `shaders`, and follow them as they are saved
    #[arg(long, value_name = "DIR")]
    pub shaders: Option<PathBuf>,
}

impl WindowOptions {
    /// The camera to open with, in place of the `usual` one.
    pub fn camera(&self, usual: Camera) -> Camera {
        Camera::new(self.center.unwrap_or(usual.center), self.zoom.unwrap_or(usual.zoom))
    }
}

#[derive(clap::Args)]
pub struct Render {
    /// The PNG to write; for a clip, an animated PNG or a GIF
    #[arg(short, long, value_name = "OUT.png")]
    pub output: PathBuf,
    /// Write a clip of this length, at 20 frames a second
    #[arg(long, value_name = "SECONDS", value_parser = clip_seconds)]
    pub clip: Option<f32>,
    /// How far the camera moves during a clip, in tiles
    #[arg(long, value_name = "X,Y", value_parser = point, allow_hyphen_values = true, requires = "clip")]
    pub pan: Option<Vec2>,
    /// Write the frame graph as Graphviz source too
    #[arg(long, value_name = "OUT.dot")]
    pub graph: Option<PathBuf>,
    /// Write CPU and GPU spans too, for Perfetto: a first frame, then usual ones
    #[arg(long, value_name = "OUT.json")]
    pub trace: Option<PathBuf>,
    #[command(flatten)]
    pub view: ViewOptions,
}

#[derive(clap::Args)]
pub struct Capture {
    /// The folder to write. It must be empty, or not yet exist
    #[arg(short, long, value_name = "DIR")]
    pub output: PathBuf,
    /// Have RenderDoc record the frame too, as frame.rdc. The program must be started under it
    #[arg(long)]
    pub renderdoc: bool,
    /// Write CPU and GPU spans here too. The folder has them as trace.json
    #[arg(long, value_name = "OUT.json")]
    pub trace: Option<PathBuf>,
    #[command(flatten)]
    pub view: ViewOptions,
}

#[derive(clap::Args)]
pub struct Diff {
    /// The folder of one capture
    pub first: PathBuf,
    /// The folder of the other
    pub second: PathBuf,
    /// The picture to write, if they differ
    #[arg(short, long, value_name = "OUT.png", default_value = "diff.png")]
    pub output: PathBuf,
    /// Print one JSON object
    #[arg(long)]
    pub json: bool,
}

/// What to draw, for the commands that open no window.
#[derive(clap::Args)]
pub struct ViewOptions {
    /// A map file, the name of a bundled map, or a .json scene file
    #[arg(default_value = DEFAULT_MAP, value_name = "MAP|SCENE")]
    pub input: PathBuf,
    /// The picture's size in pixels [default: the scene's, or 1920x1080]
    #[arg(long, value_name = "WxH", value_parser = size)]
    pub size: Option<UVec2>,
    /// The ground point in the middle of the picture, in tiles
    #[arg(long, value_name = "X,Y", value_parser = point, allow_hyphen_values = true)]
    pub center: Option<Vec2>,
    /// The width of a tile in pixels
    #[arg(long, value_name = "PX", value_parser = zoom)]
    pub zoom: Option<f32>,
    /// Fit the whole map into the picture
    #[arg(long, conflicts_with_all = ["center", "zoom"])]
    pub whole_map: bool,
    /// Draw only these passes, over black
    #[arg(long, value_name = "PASS,...", value_delimiter = ',', value_parser = PossibleValuesParser::new(passes::NAMES))]
    pub only: Vec<String>,
    /// Draw tile art with no light, height, water or fog; with --whole-map and no size, at its own pixel size
    #[arg(long)]
    pub plain: bool,
    /// Let the AI play on the map for some minutes, and show its town, rings and fog
    #[arg(long)]
    pub populate: bool,
    /// Draw with the WGSL files in this folder, named as in the project's `shaders`
    #[arg(long, value_name = "DIR")]
    pub shaders: Option<PathBuf>,
    #[command(flatten)]
    pub import: Import,
}

#[derive(clap::Args)]
pub struct Bench {
    /// scroll, overview, zoom, skirmish, horde, swarm, spread, rings-N, rings-mixed-N, full, full-zoom, a .json
    /// scene file, or a map to scroll over [default: all the named ones]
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

#[derive(clap::Args)]
pub struct Info {
    /// A map file, or the name of a bundled map
    #[arg(default_value = DEFAULT_MAP)]
    pub map: PathBuf,
    /// Print one JSON object
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub import: Import,
}

#[derive(clap::Args)]
pub struct Convert {
    /// A map file, or the name of a bundled map
    pub input: PathBuf,
    /// The .rfmap or .field file to write
    pub output: PathBuf,
    /// A PNG of the map's size that is black where nothing may be built
    #[arg(long, value_name = "FILE.png")]
    pub mask: Option<PathBuf>,
    #[command(flatten)]
    pub import: Import,
}

#[derive(clap::Args)]
pub struct Generate {
    /// The same seed and options give the same map
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub seed: u64,
    /// The map's size in tiles
    #[arg(long, value_name = "WxH", value_parser = size, default_value = "160x160")]
    pub size: UVec2,
    /// How many start positions
    #[arg(long, value_name = "N", default_value_t = 2, value_parser = value_parser!(u32).range(2..=8))]
    pub players: u32,
    /// Make a tower-defence map, with one long road
    #[arg(long)]
    pub defence: bool,
    /// The .rfmap file to write
    #[arg(short, long, value_name = "OUT.rfmap")]
    pub output: PathBuf,
}

#[derive(clap::Args, Clone, Default)]
#[command(next_help_heading = "For PNG heightmaps (each is chosen from the data if left out)")]
pub struct Import {
    /// Tiles from the lowest point to the highest
    #[arg(long, value_name = "TILES")]
    relief: Option<f32>,
    /// The sea's height, from 0 (no sea) to 1 (the highest point)
    #[arg(long, value_name = "SHARE")]
    sea_level: Option<f32>,
    /// Where snow begins, from 0 to 1
    #[arg(long, value_name = "SHARE")]
    snow_line: Option<f32>,
}

impl Import {
    pub fn options(&self) -> ImportOptions {
        ImportOptions { relief: self.relief, sea_level: self.sea_level, snow_line: self.snow_line }
    }

    pub fn open_masked(&self, path: &Path, mask: Option<&Path>) -> Result<Map> {
        let mut map = self.open(path)?.map;
        mask.map(|mask| map::apply_mask(&mut map, mask)).transpose()?;
        Ok(map)
    }

    pub fn open(&self, path: &Path) -> Result<Opened> {
        match FileKind::of(path) {
            Some(FileKind::Replay) => {
                bail!("{0} is a replay, not a map: `ringfort replay {0}` shows it", path.display())
            }
            Some(FileKind::Save) => {
                bail!(
                    "{0} is a saved game, not a map: `ringfort play {0}` or `ringfort simulate --load {0}` goes on with it",
                    path.display()
                )
            }
            None => {}
        }
        let opened = map::open(path, &self.options());
        let is_scene = opened.is_err()
            && path.is_file()
            && SceneFile::is_named_by(path)
            && SceneFile::open(path, &self.options()).is_ok();
        ensure!(!is_scene, "{0} is a scene file, not a map: `ringfort render {0} -o OUT.png` draws it", path.display());
        let opened = opened?;
        warn_of(&opened.caveats, path);
        if opened.format != Format::Heightmap && self.options() != ImportOptions::default() {
            note(format_args!(
                "warning: {} is not a PNG heightmap, so the options for those change nothing",
                path.display()
            ));
        }
        Ok(opened)
    }
}

/// Names, in one line, what a file holds that is not drawn as it was meant.
pub fn warn_of(caveats: &[Caveat], path: &Path) {
    if !caveats.is_empty() {
        let caveats: Vec<String> = caveats.iter().map(Caveat::to_string).collect();
        note(format_args!("warning: {} has what Ringfort does not draw: {}", path.display(), caveats.join("; ")));
    }
}

fn pair<T: std::str::FromStr>(text: &str, separators: &[char]) -> Option<[T; 2]> {
    let (first, second) = text.split_once(separators)?;
    Some([first.trim().parse().ok()?, second.trim().parse().ok()?])
}

pub fn size(text: &str) -> Result<UVec2, &'static str> {
    let size = pair(text, &['x', 'X', '×']).map(UVec2::from).filter(|size| size.min_element() > 0);
    size.ok_or("write two whole numbers above zero, as in 1920x1080")
}

fn point(text: &str) -> Result<Vec2, &'static str> {
    pair(text, &[',']).map(Vec2::from).filter(|point| point.is_finite()).ok_or("write two numbers, as in 64,48.5")
}

fn clip_seconds(text: &str) -> Result<f32, &'static str> {
    text.parse().ok().filter(|seconds| (0.1..=60.0).contains(seconds)).ok_or("write a number from 0.1 to 60")
}

fn zoom(text: &str) -> Result<f32, String> {
    let (least, most) = (Camera::MIN_ZOOM, Camera::MAX_ZOOM);
    text.parse()
        .ok()
        .filter(|zoom| (least..=most).contains(zoom))
        .ok_or(format!("write a number from {least} to {most}"))
}
