//! The map being edited, and the file that it is saved in.

use std::path::{Path, PathBuf, absolute};
use std::time::SystemTime;

use anyhow::{Context, Result, ensure};
use glam::UVec2;
use ringfort::Map;
use ringfort::editor::Editor;
use ringfort::map::{self, Format, GenerateOptions, Revision};

use super::recovery::Leftover;
use crate::archive::written;
use crate::file_names::{ends_in, stem};
use crate::play::session::Opener;

#[derive(Clone)]
pub enum Origin {
    /// Or a bundled map.
    File(PathBuf),
    Blank(UVec2, Option<PathBuf>),
    Generated(GenerateOptions),
    Recovered(Leftover),
}

pub struct Document {
    pub editor: Editor,
    /// Where it will be saved.
    pub path: PathBuf,
    /// When the file at `path` was written, if it is this map's own. Any other is replaced only after asking.
    own_file: Option<SystemTime>,
    /// The file that it was imported from, which is never written.
    import: Option<PathBuf>,
    /// The editor's state when there was last nothing to lose.
    saved: Option<Revision>,
}

impl Document {
    pub fn open(origin: &Origin, opener: &Opener) -> Result<Self> {
        let fresh = |map, path| {
            let editor = Editor::new(map);
            Self { saved: Some(editor.state()), editor, path, own_file: None, import: None }
        };
        Ok(match origin {
            Origin::File(path) => {
                let opened = opener.import.open(path)?;
                match opened.format {
                    _ if !path.is_file() => fresh(opened.map, unused_path(opener, &format!("my {}", stem(path)))),
                    Format::Rfmap if ends_in(path, "rfmap") => {
                        Self { own_file: written(path), ..fresh(opened.map, absolute(path)?) }
                    }
                    _ => Self {
                        import: path.canonicalize().ok(),
                        ..fresh(opened.map, absolute(path.with_extension("rfmap"))?)
                    },
                }
            }
            Origin::Blank(size, path) => {
                fresh(Map::new(*size)?, path.as_ref().map_or(Ok(unused_path(opener, "new map")), absolute)?)
            }
            Origin::Generated(options) => fresh(map::generate(options)?, unused_path(opener, "new map")),
            Origin::Recovered(leftover) => Self {
                saved: None,
                own_file: written(&leftover.meant_for).filter(|_| !leftover.is_outdated() && leftover.is_own_file),
                ..fresh(map::open(&leftover.map, &Default::default())?.map, leftover.meant_for.clone())
            },
        })
    }

    pub fn is_unsaved(&self) -> bool {
        self.saved != Some(self.editor.state())
    }

    /// Whether saving there would replace a file that is not this map's.
    pub fn would_replace(&self, path: &Path) -> bool {
        path.exists() && (path != self.path || written(path) != self.own_file)
    }

    /// Why saving there is asked about.
    pub fn objection(&self, path: &Path) -> Option<&'static str> {
        let is_own = path == self.path && self.own_file.is_some();
        self.would_replace(path).then_some(if is_own {
            "Something else has changed this file since you opened it"
        } else {
            "Another file of this name is there already"
        })
    }

    /// Whether `path` is in the map's own folder, which the first save makes if need be.
    pub fn is_beside(&self, path: &Path) -> bool {
        path.parent() == self.path.parent()
    }

    pub fn save(&mut self, path: PathBuf) -> Result<()> {
        ensure!(
            self.import.is_none() || path.canonicalize().ok() != self.import,
            "{} is the file that was imported, so it is not saved over",
            path.display()
        );
        self.editor.end_stroke();
        if let Some(folder) = path.parent().filter(|_| self.is_beside(&path)) {
            std::fs::create_dir_all(folder).with_context(|| format!("cannot save {}", path.display()))?;
        }
        map::save(self.editor.map(), &path)?;
        (self.own_file, self.path, self.saved) = (written(&path), path, Some(self.editor.state()));
        Ok(())
    }
}

/// Among the maps that a new game offers.
fn unused_path(opener: &Opener, name: &str) -> PathBuf {
    let folder = opener.archive.as_ref().map(|archive| archive.maps_folder()).unwrap_or_default();
    let names = [name.into()].into_iter().chain((2..).map(|number| format!("{name} {number}")));
    names.map(|name| folder.join(format!("{name}.rfmap"))).find(|path| !path.exists()).unwrap_or_default()
}
