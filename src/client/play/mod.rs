//! `ringfort play`: the game.
//!
//! Input goes to a [`session`], whose [`command`] makes orders of it. The [`hud`] and the [`menu`] are drawn over the
//! session's scene, and [`client`] joins those.

pub mod client;
mod command;
mod hud;
mod menu;
pub mod session;
#[cfg(test)]
mod tests;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, ensure};
use clap::value_parser;
use ringfort::Art;
use ringfort::sim::{FileKind, PlayerId, Rules, Tick};

use self::client::Client;
use self::session::{MapChoice, NewGame, Opener, Session, default_map};
use crate::archive::Archive;
use crate::args::{Import, ModeName, NetworkOptions, StrengthName, WindowOptions, open_rules};
use crate::shell::{self, Steering};

#[derive(clap::Args)]
pub struct Play {
    /// A map file, the name of a bundled map, a saved game or a replay [default: ford, or gauntlet for defence]
    map: Option<PathBuf>,
    #[arg(long, value_enum, default_value = "skirmish")]
    mode: ModeName,
    /// For all luck in the game
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// How many play a skirmish or a network game, you among them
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
    network: NetworkOptions,
    #[command(flatten)]
    import: Import,
}

pub fn run(args: &Play) -> Result<()> {
    let (mode, rules) = (args.mode.into(), open_rules(args.rules.as_deref())?);
    let is_stored = args.map.as_ref().is_some_and(|path| FileKind::of(path).is_some());
    ensure!(!is_stored || !args.network.is_wanted(), "a network game begins on a map, and not from a save or a replay");
    let path = args.map.clone().unwrap_or(default_map(mode).into());
    let map = MapChoice::Named(if is_stored { default_map(mode).into() } else { path.clone() });
    let new = NewGame { map, mode, opponents: args.players - 1, strength: args.ai.into(), seed: args.seed };
    launch(
        &args.window,
        rules,
        args.import.clone(),
        new.clone(),
        Some(&args.network).filter(|network| network.is_wanted()),
        |opener| opener.open(&path, &new),
    )
}

pub fn watch(path: &Path, player: PlayerId, from: Option<Tick>, args: &WindowOptions) -> Result<()> {
    launch(args, Rules::bundled(), Import::default(), NewGame::default(), None, |opener| {
        opener.watch(path, player, from)
    })
}

fn launch(
    args: &WindowOptions,
    rules: Rules,
    import: Import,
    new: NewGame,
    network: Option<&NetworkOptions>,
    open: impl FnOnce(&Opener) -> Result<Session>,
) -> Result<()> {
    let opener = Opener { art: Arc::new(Art::bundled()), archive: Archive::for_window(args)?, rules, import };
    let mut session = open(&opener)?;
    session.steering = Steering::new(args.camera(session.steering.camera));
    session.pace.is_paused = args.paused || session.pace.is_paused && args.screenshot.is_none();
    shell::launch(args, |shell| {
        let mut client = Client::new(shell, session, opener, new);
        client.is_zoom_chosen = args.zoom.is_some();
        match network {
            Some(options) => client.connect(options)?,
            None => client.offer_last_save(),
        }
        if args.screenshot.is_some() {
            (client.patience, client.session.keeps_ranges) = (Duration::MAX, true);
        }
        Ok(client)
    })
}
