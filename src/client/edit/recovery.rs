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

use super::document::Document;
use crate::archive::{files_in, is_abandoned, written};
use crate::file_names::ends_in;
use crate::shell::errand::{Errand, POLL};

const VERSION: u32 = 1;
const LEAST_DELAY: Duration = Duration::from_millis(500);
/// After a failure, as on a full disk.
const RETRY_DELAY: Duration = Duration::from_secs(10);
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
        let maps = files_in(folder).filter(|path| ends_in(path, "rfmap"));
        let mut all = Vec::from_iter(maps.filter_map(|map| {
            let note = map.with_extension("json");
            if is_held(&note) {
                return None;
            }
            let note = fs::read_to_string(note).ok().and_then(|text| ringfort::parse_json::<Note>(&text).ok());
            let is_own_file = note.as_ref().is_some_and(|note| note.is_own_file);
            let meant_for = note
                .map_or_else(|| folder.with_file_name("maps").join("recovered.rfmap"), |note| note.meant_for.into());
            Some(Self { written: written(&map)?, map, meant_for, is_own_file })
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
    claim: Option<Claim>,
    /// The leftover that the work came from. It goes when there is something newer.
    forerunner: Option<Leftover>,
    /// The state that the copy holds, or is about to.
    kept: Option<Revision>,
    /// Only the first of a row of failures is told.
    is_failing: bool,
    waited: Duration,
    errand: Option<Errand<Result<()>>>,
}

/// Where this editor's copy goes.
struct Claim {
    map: PathBuf,
    _locked_note: File,
}

impl Recovery {
    pub fn new(folder: Option<PathBuf>) -> Self {
        if let Some(folder) = &folder {
            remove_lone_notes(folder);
        }
        Self {
            folder,
            claim: None,
            forerunner: None,
            kept: None,
            is_failing: false,
            waited: Duration::ZERO,
            errand: None,
        }
    }

    pub fn leftovers(&self) -> Vec<Leftover> {
        self.folder.as_deref().map(Leftover::all).unwrap_or_default()
    }

    /// To be called between strokes. Returns how soon to call it again.
    pub fn tend(&mut self, document: &Document, elapsed: Duration, patience: Duration) -> Result<Duration> {
        let was_failing = self.is_failing;
        match self.finish(patience).and_then(|()| self.begin_if_due(document, elapsed)) {
            Err(_) if was_failing => Ok(RETRY_DELAY),
            outcome => outcome,
        }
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
        if let Some(claim) = self.claim.take() {
            remove(&claim.map);
        }
        self.discard_forerunner();
        (self.kept, self.is_failing, self.waited) = (None, false, Duration::ZERO);
    }

    fn begin_if_due(&mut self, document: &Document, elapsed: Duration) -> Result<Duration> {
        if self.errand.is_some() {
            return Ok(POLL);
        } else if !document.is_unsaved() {
            self.clear();
            return Ok(Duration::MAX);
        } else if self.kept == Some(document.editor.state()) {
            return Ok(Duration::MAX);
        }
        let tiles = document.editor.map().size().element_product() as f32;
        let least = if self.is_failing { RETRY_DELAY } else { LEAST_DELAY };
        let delay = least + Duration::from_secs_f32(tiles / TILES_PER_SECOND_OF_DELAY);
        self.waited += elapsed;
        if self.waited < delay {
            return Ok(delay - self.waited);
        }
        self.begin(document).map(|()| POLL)
    }

    fn begin(&mut self, document: &Document) -> Result<()> {
        (self.kept, self.waited) = (Some(document.editor.state()), Duration::ZERO);
        let Some(folder) = self.folder.clone() else { return Ok(()) };
        let claim = self.claim.take().map_or_else(|| Claim::new(&folder, document), Ok);
        let claim = claim
            .inspect_err(|_| self.fail())
            .with_context(|| format!("unsaved work cannot be kept in {}", folder.display()))?;
        let (map, path) = (Arc::clone(document.editor.map()), self.claim.insert(claim).map.clone());
        self.errand = Some(Errand::begin(move || map::save(&map, path).map(drop).context("unsaved work was not kept")));
        Ok(())
    }

    fn finish(&mut self, patience: Duration) -> Result<()> {
        if let Some(outcome) = Errand::finish(&mut self.errand, patience) {
            outcome.inspect_err(|_| self.fail())?;
            self.is_failing = false;
            self.discard_forerunner();
        }
        Ok(())
    }

    fn fail(&mut self) {
        (self.kept, self.is_failing) = (None, true);
    }

    fn discard_forerunner(&mut self) {
        if let Some(forerunner) = self.forerunner.take() {
            forerunner.discard();
        }
    }
}

impl Claim {
    fn new(folder: &Path, document: &Document) -> Result<Self> {
        let text = serde_json::to_vec(&Note {
            version: VERSION,
            meant_for: document.path.to_string_lossy().into(),
            is_own_file: !document.would_replace(&document.path),
        })?;
        fs::create_dir_all(folder)?;
        let map =
            folder.join(format!("{}-{}.rfmap", SystemTime::UNIX_EPOCH.elapsed()?.as_micros(), std::process::id()));
        let mut note = File::create_new(map.with_extension("json"))?;
        note.lock().and_then(|()| note.write_all(&text)).inspect_err(|_| remove(&map))?;
        Ok(Self { map, _locked_note: note })
    }
}

/// Whether a living editor has the note.
fn is_held(note: &Path) -> bool {
    File::open(note).is_ok_and(|note| note.try_lock().is_err())
}

/// An editor that is killed before its first copy is whole leaves only the note.
fn remove_lone_notes(folder: &Path) {
    for note in files_in(folder).filter(|path| ends_in(path, "json")) {
        if !note.with_extension("rfmap").exists() && is_abandoned(&note) && !is_held(&note) {
            fs::remove_file(note).ok();
        }
    }
}

/// A copy that cannot be removed is only offered again.
fn remove(map: &Path) {
    fs::remove_file(map).ok();
    fs::remove_file(map.with_extension("json")).ok();
}
