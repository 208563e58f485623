//! `ringfort edit`: the map editor. The edits themselves are the library's.

mod document;
mod hand;
mod marks;
mod overlays;
mod pages;
mod panels;
mod recovery;
#[cfg(test)]
mod tests;
mod tool;
mod workshop;

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Result;
use glam::UVec2;
use ringfort::Art;
use ringfort::map::DEFAULT_MAP;
use ringfort::view::Roster;

use self::document::{Document, Origin};
use self::workshop::Workshop;
use crate::archive::Archive;
use crate::args::{self, Import, WindowOptions};
use crate::file_names::ends_in;
use crate::play::session::Opener;
use crate::shell::{self, Steering};

#[derive(clap::Args)]
pub struct Edit {
    /// A map file, the name of a bundled map, or a .rfmap that is not there yet
    #[arg(default_value = DEFAULT_MAP)]
    map: PathBuf,
    /// The size in tiles of a map that is not there yet
    #[arg(long, value_name = "WxH", value_parser = args::size, default_value = "128x128")]
    tiles: UVec2,
    /// A rules file, whose units and buildings can then be placed
    #[arg(long, value_name = "FILE.json")]
    rules: Option<PathBuf>,
    #[command(flatten)]
    window: WindowOptions,
    #[command(flatten)]
    import: Import,
}

pub fn run(args: &Edit) -> Result<()> {
    let (rules, archive) = (args::open_rules(args.rules.as_deref())?, Archive::for_window(&args.window)?);
    let opener = Opener { art: Arc::new(Art::bundled()), archive, rules, import: args.import.clone() };
    let is_new = !args.map.exists() && ends_in(&args.map, "rfmap");
    let origin =
        if is_new { Origin::Blank(args.tiles, Some(args.map.clone())) } else { Origin::File(args.map.clone()) };
    let (document, roster) = (Document::open(&origin, &opener)?, Roster::new(&opener.rules, &opener.art)?);
    shell::launch(&args.window, |shell| {
        let mut workshop = Workshop::new(shell, document, opener, roster);
        workshop.steering = Steering::new(args.window.camera(workshop.steering.camera));
        workshop.is_zoom_chosen = args.window.zoom.is_some();
        Ok(workshop)
    })
}
