//! The commands that work on map files and need no GPU.

use std::io::{Write, stdout};
use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::value_parser;
use glam::UVec2;
use ringfort::Map;
use ringfort::map::{self, Access, DEFAULT_MAP, GenerateOptions, Layout, Opened, Tile};

use crate::args::{Import, size};
use crate::output::note;

#[derive(clap::Args)]
pub struct Info {
    /// A map file, or the name of a bundled map
    #[arg(default_value = DEFAULT_MAP)]
    map: PathBuf,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    import: Import,
}

#[derive(clap::Args)]
pub struct Convert {
    /// A map file, or the name of a bundled map
    input: PathBuf,
    /// The .rfmap or .field file to write
    output: PathBuf,
    /// A PNG of the map's size that is black where nothing may be built
    #[arg(long, value_name = "FILE.png")]
    mask: Option<PathBuf>,
    #[command(flatten)]
    import: Import,
}

#[derive(clap::Args)]
pub struct Generate {
    /// The same seed and options give the same map
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// The map's size in tiles
    #[arg(long, value_name = "WxH", value_parser = size, default_value = "160x160")]
    size: UVec2,
    /// How many start positions
    #[arg(long, value_name = "N", default_value_t = 2, value_parser = value_parser!(u32).range(2..=8))]
    players: u32,
    /// Make a tower-defence map, with one long road
    #[arg(long)]
    defence: bool,
    /// The .rfmap file to write
    #[arg(short, long, value_name = "OUT.rfmap")]
    output: PathBuf,
}

pub fn info(args: &Info) -> Result<()> {
    let Opened { map, format, .. } = args.import.open(&args.map)?;
    let count = |counts: fn(&Tile) -> bool| map.tiles().cells().iter().filter(|tile| counts(tile)).count();
    let extreme = |pick: fn(f32, f32) -> f32| {
        map.heights().cells().iter().copied().reduce(pick).map(|height| (f64::from(height) * 1e3).round() / 1e3)
    };
    let facts = serde_json::json!({
        "format": format.name(),
        "width": map.size().x,
        "height": map.size().y,
        "lowest": extreme(f32::min),
        "highest": extreme(f32::max),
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
