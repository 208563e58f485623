//! Opening the map that a command names, and saying what it is if it is no map.

use std::path::Path;

use anyhow::{Result, bail, ensure};
use ringfort::Map;
use ringfort::map::{self, Caveat, Format, ImportOptions, Opened};
use ringfort::scene::SceneFile;
use ringfort::sim::FileKind;

use crate::output::note;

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
        if let Some(mask) = mask {
            map::apply_mask(&mut map, mask)?;
        }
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
