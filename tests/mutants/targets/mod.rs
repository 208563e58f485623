//! Each parser with sound inputs to start from. Whatever a parser accepts is then used, since data that opens and
//! panics later is the same fault. `tests/fuzz` runs these too.

mod art;
mod games;
mod maps;
#[expect(dead_code, reason = "several suites share it")]
#[path = "../../stored/wrappers.rs"]
mod wrappers;

use std::path::{Path, PathBuf};

/// One parser.
pub struct Target {
    pub name: &'static str,
    pub seeds: fn(&Folder) -> Vec<Vec<u8>>,
    /// `None` if the input was refused.
    pub run: fn(&Folder, &[u8]) -> Option<()>,
}

pub fn all() -> impl Iterator<Item = &'static Target> {
    [maps::TARGETS, art::TARGETS, games::TARGETS].into_iter().flatten()
}

/// Where inputs are written, beside the files that the seeds name.
pub struct Folder(tempfile::TempDir);

impl Folder {
    pub fn new() -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        folder.write("farm-tiles.png", include_bytes!("../../../examples/assets/farm-tiles.png"));
        folder.write("tree.png", include_bytes!("../../../examples/assets/tree.png"));
        folder.write("squire.png", include_bytes!("../../../examples/assets/squire.png"));
        folder.write("squire.json", art::SQUIRE);
        folder.write("2.rfmap", maps::RFMAP);
        folder
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> PathBuf {
        let path = self.path().join(name);
        std::fs::write(&path, bytes).unwrap();
        path
    }

    fn path(&self) -> &Path {
        self.0.path()
    }
}
