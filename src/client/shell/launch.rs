//! Starts a program.

use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result};
use egui::RawInput;
use ringfort::{Gpu, Offscreen, Renderer};

use super::settings::SettingsFile;
use super::{Program, Shell, Shown, window};
use crate::args::WindowOptions;
use crate::output::save_png;

/// egui measures a panel in one frame, and shows it in the next.
const SETTLING_FRAMES: u32 = 3;

/// Runs a program in a window, or writes its first frame to a file.
pub fn launch<P: Program + 'static>(args: &WindowOptions, program: impl FnOnce(Shell) -> Result<P>) -> Result<()> {
    if let Some(path) = &args.screenshot {
        return screenshot(program(Shell::new(SettingsFile::default()))?, args, path);
    }
    let folder = dirs::config_dir().context("there is no home folder to keep settings in")?;
    let settings = SettingsFile::open(folder.join("ringfort").join("settings.json"));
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
