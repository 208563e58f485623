//! The commands that work on map files and need no GPU.

use std::io::{Write, stdout};
use std::path::Path;

use anyhow::Result;
use ringfort::Map;
use ringfort::map::{self, Access, GenerateOptions, Layout, Opened, Tile};

use crate::args::{Convert, Generate, Info};
use crate::output::note;

pub fn info(args: &Info) -> Result<()> {
    let Opened { map, format, .. } = args.import.open(&args.map)?;
    let count = |counts: fn(&Tile) -> bool| map.tiles().cells().iter().filter(|tile| counts(tile)).count();
    let heights = || map.heights().cells().iter().map(|&height| (f64::from(height) * 1e3).round() / 1e3);
    let facts = serde_json::json!({
        "format": format.name(),
        "width": map.size().x,
        "height": map.size().y,
        "lowest": heights().fold(f64::INFINITY, f64::min),
        "highest": heights().fold(f64::NEG_INFINITY, f64::max),
        "water_tiles": count(|tile| tile.water.level().is_some()),
        "blocked_tiles": count(|tile| tile.access == Access::Blocked),
        "trees": count(|tile| tile.object.is_tree()),
        "tile_layers": map.tile_layers().layers.len(),
        "starts": map.landmarks.starts,
    });
    if args.json {
        return Ok(writeln!(stdout(), "{facts}")?);
    }
    for (name, value) in facts.as_object().into_iter().flatten() {
        let value = value.as_str().map_or_else(|| value.to_string(), str::to_owned);
        writeln!(stdout(), "{:<14} {value}", name.replace('_', " "))?;
    }
    Ok(())
}

pub fn convert(args: &Convert) -> Result<()> {
    save(&args.import.open_masked(&args.input, args.mask.as_deref())?, &args.output)
}

pub fn generate(args: &Generate) -> Result<()> {
    let layout = if args.defence { Layout::Defence } else { Layout::Skirmish };
    save(
        &map::generate(&GenerateOptions { seed: args.seed, size: args.size, players: args.players, layout })?,
        &args.output,
    )
}

fn save(map: &Map, path: &Path) -> Result<()> {
    let left_out: Vec<String> = map::save(map, path)?.left_out.iter().map(ToString::to_string).collect();
    if !left_out.is_empty() {
        note(format_args!(
            "{} has no place for the map's {}; .rfmap keeps everything",
            path.display(),
            left_out.join(", ")
        ));
    }
    Ok(())
}
