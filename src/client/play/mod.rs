//! `ringfort play`: the game in a window.
//!
//! Events pass through [`input`] to a [`session`], whose [`command`] makes orders of them. The [`hud`] and the [`menu`]
//! are drawn over the session's scene. [`client`] joins those, and only [`window`] and [`display`] know of a window.

mod archive;
mod client;
mod command;
mod display;
mod errand;
mod hud;
mod input;
mod keys;
mod menu;
mod notice;
mod session;
mod settings;
#[cfg(test)]
mod tests;
mod tools;
mod ui;
mod window;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result};
use clap::value_parser;
use ringfort::sim::{Mode, PlayerId, Rules, Strength, Tick};
use ringfort::{Art, Camera, Gpu, Renderer};

use self::archive::Archive;
use self::client::Client;
use self::session::{MapChoice, NewGame, Opener, Session, Steering, default_map};
use self::settings::SettingsFile;
use self::ui::PanelsPass;
use crate::args::{Import, ModeName, StrengthName, WindowOptions};
use crate::output::save_png;

/// egui measures a panel in one frame, and shows it in the next.
const SETTLING_FRAMES: u32 = 3;

#[derive(clap::Args)]
pub struct Play {
    /// A map file, the name of a bundled map, a saved game or a replay [default: ford, or gauntlet for defence]
    map: Option<PathBuf>,
    #[arg(long, value_enum, default_value = "skirmish")]
    mode: ModeName,
    /// For all luck in the game
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// How many play a skirmish, you among them
    #[arg(long, value_name = "N", default_value_t = 2, value_parser = value_parser!(u8).range(2..=8))]
    players: u8,
    /// How well the others play
    #[arg(long, value_enum, value_name = "STRENGTH", default_value = "easy")]
    ai: StrengthName,
    /// A rules file, such as a changed copy of what `ringfort rules` prints
    #[arg(long, value_name = "FILE.json")]
    rules: Option<PathBuf>,
    #[command(flatten)]
    window: WindowOptions,
    #[command(flatten)]
    import: Import,
}

pub fn run(args: &Play) -> Result<()> {
    let (mode, rules) = (args.mode.into(), args.rules.as_ref().map_or_else(|| Ok(Rules::bundled()), Rules::open)?);
    let path = args.map.clone().unwrap_or(default_map(mode).into());
    let map = MapChoice::Named(if ringfort::sim::FileKind::of(&path).is_some() {
        default_map(mode).into()
    } else {
        path.clone()
    });
    let new = NewGame { map, mode, opponents: args.players - 1, strength: args.ai.into(), seed: args.seed };
    launch(&args.window, rules, args.import.clone(), new.clone(), |opener| opener.open(&path, &new))
}

pub fn watch(path: &Path, player: PlayerId, from: Option<Tick>, args: &WindowOptions) -> Result<()> {
    let (mode, strength) = (Mode::Skirmish, Strength::Easy);
    let new = NewGame { map: MapChoice::Named(default_map(mode).into()), mode, opponents: 1, strength, seed: 1 };
    launch(args, Rules::bundled(), Import::default(), new, |opener| opener.watch(path, player, from))
}

fn launch(
    args: &WindowOptions,
    rules: Rules,
    import: Import,
    new: NewGame,
    open: impl FnOnce(&Opener) -> Result<Session>,
) -> Result<()> {
    // A screenshot leaves the player's files alone.
    let (archive, settings) = if args.screenshot.is_some() {
        (None, SettingsFile::default())
    } else {
        let (data, config) =
            dirs::data_dir().zip(dirs::config_dir()).context("there is no home folder to keep games in")?;
        (Some(Archive(data.join("ringfort"))), SettingsFile::open(config.join("ringfort").join("settings.json")))
    };
    let opener = Opener { art: Arc::new(Art::bundled()), archive, rules, import };
    let mut session = open(&opener)?;
    let camera = session.steering.camera;
    session.steering =
        Steering::new(Camera::new(args.center.unwrap_or(camera.center), args.zoom.unwrap_or(camera.zoom)));
    session.pace.is_paused = args.paused;
    let mut client = Client::new(session, opener, new, settings);
    client.is_zoom_chosen = args.zoom.is_some();
    match &args.screenshot {
        Some(path) => screenshot(client, args, path),
        None => window::run(client, args),
    }
}

fn screenshot(mut client: Client, args: &WindowOptions, path: &Path) -> Result<()> {
    let (mut renderer, size) = (Renderer::new(&Gpu::headless()?), args.size.unwrap_or(window::USUAL_SIZE));
    ringfort::gpu::check_target_size(renderer.gpu(), size)?;
    (client.patience, client.session.keeps_ranges) = (Duration::MAX, true);
    (0..SETTLING_FRAMES).for_each(|_| drop(client.frame(Default::default(), size, Duration::ZERO)));
    crate::shaders::apply(args.shaders.as_deref(), &mut renderer)?;
    PanelsPass::hand_over(&client.context, &mut client.paint, &mut renderer)?;
    let target = ringfort::Offscreen::new(renderer.gpu(), size)?;
    renderer.render(client.session.view.map(), client.art(), &client.session.scene, target.texture())?;
    save_png(&target.read()?, path)
}
