//! What a window runs. A program needs no window itself: events go in, and a scene and the panels' shapes come out.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result};
use egui::{PlatformOutput, RawInput};
use glam::UVec2;
use ringfort::{Art, Gpu, Map, Offscreen, Renderer, Scene};

use super::settings::SettingsFile;
use super::{Shell, window};
use crate::args::WindowOptions;
use crate::output::save_png;

/// egui measures a panel in one frame, and shows it in the next.
const SETTLING_FRAMES: u32 = 3;
const NO_HOME: &str = "there is no home folder to keep settings and games in";

pub trait Program {
    fn shell(&mut self) -> &mut Shell;
    /// Takes the events since the last frame, lets `elapsed` pass, and makes a frame of `size` pixels.
    fn frame(&mut self, input: RawInput, size: UVec2, elapsed: Duration) -> Outcome;
    fn shown(&self) -> Shown<'_>;
    /// Called in place of `frame` while the window is hidden. Returns whether to go on calling it.
    fn pass_unseen(&mut self, elapsed: Duration) -> bool;
    /// Quits, unless that would lose work.
    fn quit(&mut self);
    fn has_quit(&self) -> bool;
    /// Writes what would be lost, when there is no window left to ask in.
    fn rescue(&mut self) -> Result<()>;
}

pub struct Outcome {
    pub platform: PlatformOutput,
    /// When the picture will next change with no input.
    pub next_frame: Duration,
}

pub struct Shown<'a> {
    pub map: &'a Map,
    pub art: &'a Art,
    pub scene: &'a Scene,
    pub title: &'a str,
}

/// For saves, replays and maps.
pub fn data_folder() -> Result<PathBuf> {
    Ok(dirs::data_dir().context(NO_HOME)?.join("ringfort"))
}

/// Runs a program in a window, or writes its first frame to a file.
pub fn launch<P: Program + 'static>(args: &WindowOptions, program: impl FnOnce(Shell) -> Result<P>) -> Result<()> {
    if let Some(path) = &args.screenshot {
        return screenshot(program(Shell::new(SettingsFile::default()))?, args, path);
    }
    let settings = SettingsFile::open(dirs::config_dir().context(NO_HOME)?.join("ringfort").join("settings.json"));
    window::run(Box::new(program(Shell::new(settings))?), args)
}

fn screenshot(mut program: impl Program, args: &WindowOptions, path: &Path) -> Result<()> {
    let (mut renderer, size) = (Renderer::new(&Gpu::headless()?), args.size.unwrap_or(window::USUAL_SIZE));
    let target = Offscreen::new(renderer.gpu(), size)?;
    (0..SETTLING_FRAMES).for_each(|_| drop(program.frame(RawInput::default(), size, Duration::ZERO)));
    crate::shaders::apply(args.shaders.as_deref(), &mut renderer)?;
    program.shell().hand_over(&mut renderer)?;
    let Shown { map, art, scene, .. } = program.shown();
    renderer.render(map, art, scene, target.texture())?;
    save_png(&target.read()?, path)
}
