//! Keeps a copy of unsaved work, and finds the copies that editors which were killed have left.
//!
//! A copy is a `.rfmap` and a `.json` note. Its editor holds a lock on the note for as long as it lives.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use anyhow::{Context, Result};
use ringfort::map::{self, Revision};
use serde::{Deserialize, Serialize};

use super::document::{Document, written};
use crate::output::ends_in;
use crate::shell::errand::{Errand, POLL};

const VERSION: u32 = 1;
const LEAST_DELAY: Duration = Duration::from_millis(500);
/// A large map takes long to write, and is copied if it is edited meanwhile.
const TILES_PER_SECOND_OF_DELAY: f32 = 1e6;

#[derive(Serialize, Deserialize)]
struct Note {
    version: u32,
    meant_for: String,
    is_own_file: bool,
}

#[derive(Clone, Debug)]
pub struct Leftover {
    pub map: PathBuf,
    pub meant_for: PathBuf,
    /// Whether a file there was the one being edited.
    pub is_own_file: bool,
    pub written: SystemTime,
}

impl Leftover {
    /// Newest first.
    pub fn all(folder: &Path) -> Vec<Self> {
        let maps = fs::read_dir(folder)
            .into_iter()
            .flatten()
            .flatten()
            .map(|file| file.path())
            .filter(|path| ends_in(path, "rfmap"));
        let mut all = Vec::from_iter(maps.filter_map(|map| {
            let note = map.with_extension("json");
            if File::open(&note).is_ok_and(|note| note.try_lock().is_err()) {
                return None;
            }
            let note = fs::read_to_string(note).ok().and_then(|text| ringfort::parse_json::<Note>(&text).ok());
            let is_own_file = note.as_ref().is_some_and(|note| note.is_own_file);
            let meant_for = note
                .map_or_else(|| folder.with_file_name("maps").join("recovered.rfmap"), |note| note.meant_for.into());
            Some(Self { written: map.metadata().ok()?.modified().ok()?, map, meant_for, is_own_file })
        }));
        all.sort_by_key(|leftover| std::cmp::Reverse(leftover.written));
        all
    }

    /// Whether its file has been saved since.
    pub fn is_outdated(&self) -> bool {
        written(&self.meant_for).is_some_and(|saved| saved > self.written)
    }

    pub fn discard(&self) {
        remove(&self.map);
    }
}

pub struct Recovery {
    /// With none, nothing is written.
    folder: Option<PathBuf>,
    /// The copy, and its locked note.
    copy: Option<(PathBuf, File)>,
    /// The leftover that the work came from. It goes when there is something newer.
    forerunner: Option<Leftover>,
    kept: Option<Revision>,
    waited: Duration,
    errand: Option<Errand<Result<()>>>,
}

impl Recovery {
    pub fn new(folder: Option<PathBuf>) -> Self {
        Self { folder, copy: None, forerunner: None, kept: None, waited: Duration::ZERO, errand: None }
    }

    pub fn leftovers(&self) -> Vec<Leftover> {
        self.folder.as_deref().map(Leftover::all).unwrap_or_default()
    }

    /// To be called between strokes. Returns how soon to call it again.
    pub fn tend(&mut self, document: &Document, elapsed: Duration, patience: Duration) -> Result<Duration> {
        self.finish(patience)?;
        let delay = LEAST_DELAY
            + Duration::from_secs_f32(
                document.editor.map().size().element_product() as f32 / TILES_PER_SECOND_OF_DELAY,
            );
        if self.errand.is_some() {
            return Ok(POLL);
        } else if !document.is_unsaved() {
            self.clear();
            return Ok(Duration::MAX);
        } else if self.kept == Some(document.editor.state()) {
            return Ok(Duration::MAX);
        }
        self.waited += elapsed;
        if self.waited < delay {
            return Ok(delay - self.waited);
        }
        self.begin(document).map(|()| POLL)
    }

    /// The leftover stands as the copy until the work changes.
    pub fn adopt(&mut self, leftover: Leftover, document: &Document) {
        (self.forerunner, self.kept) = (Some(leftover), Some(document.editor.state()));
    }

    pub fn keep_now(&mut self, document: &Document) -> Result<()> {
        Errand::finish(&mut self.errand, Duration::MAX);
        if document.is_unsaved() {
            self.begin(document)?;
        }
        self.finish(Duration::MAX)
    }

    /// The work is saved, or given up.
    pub fn clear(&mut self) {
        Errand::finish(&mut self.errand, Duration::MAX);
        self.copy.take().into_iter().for_each(|(path, _)| remove(&path));
        self.forerunner.take().iter().for_each(Leftover::discard);
        (self.kept, self.waited) = (None, Duration::ZERO);
    }

    fn begin(&mut self, document: &Document) -> Result<()> {
        (self.kept, self.waited) = (Some(document.editor.state()), Duration::ZERO);
        let Some(folder) = &self.folder else { return Ok(()) };
        if self.copy.is_none() {
            self.copy = Some(
                claim(folder, document)
                    .with_context(|| format!("unsaved work cannot be kept in {}", folder.display()))?,
            );
        }
        let (map, path) = (Arc::clone(document.editor.map()), self.copy.as_ref().map(|(path, _)| path.clone()));
        self.errand = path
            .map(|path| Errand::begin(move || map::save(&map, path).map(drop).context("unsaved work was not kept")));
        Ok(())
    }

    fn finish(&mut self, patience: Duration) -> Result<()> {
        if let Some(outcome) = Errand::finish(&mut self.errand, patience) {
            outcome?;
            self.forerunner.take().iter().for_each(Leftover::discard);
        }
        Ok(())
    }
}

fn claim(folder: &Path, document: &Document) -> Result<(PathBuf, File)> {
    fs::create_dir_all(folder)?;
    let path = folder.join(format!("{}-{}.rfmap", SystemTime::UNIX_EPOCH.elapsed()?.as_micros(), std::process::id()));
    let mut note = File::create_new(path.with_extension("json"))?;
    note.lock()?;
    note.write_all(&serde_json::to_vec(&Note {
        version: VERSION,
        meant_for: document.path.to_string_lossy().into(),
        is_own_file: !document.would_replace(&document.path),
    })?)?;
    Ok((path, note))
}

/// A copy that cannot be removed is only offered again.
fn remove(map: &Path) {
    fs::remove_file(map).ok();
    fs::remove_file(map.with_extension("json")).ok();
}
