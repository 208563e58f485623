//! The folders of saves and replays, and the names of the files in them.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Context, Result, ensure};
use ringfort::sim::{FileKind, Game, PlayerId};

use crate::args::WindowOptions;
use crate::shell::data_folder;
use crate::shell::notice::player_name;

/// Of each game.
const AUTOSAVES: u32 = 3;

#[derive(Clone)]
pub struct Archive(pub PathBuf);

pub struct Entry {
    pub path: PathBuf,
    pub written: SystemTime,
}

impl Archive {
    /// A screenshot leaves the player's files alone, and has none.
    pub fn for_window(args: &WindowOptions) -> Result<Option<Self>> {
        args.screenshot.is_none().then(|| data_folder().map(Self)).transpose()
    }

    pub fn folder(&self, kind: FileKind) -> PathBuf {
        self.0.join(if kind == FileKind::Save { "saves" } else { "replays" })
    }

    pub fn path(&self, kind: FileKind, name: &str) -> Result<PathBuf> {
        const BANNED: &str = r#"/ \ : * ? " < > |"#;
        let name = name.trim();
        ensure!(!name.is_empty(), "It needs a name");
        ensure!(
            !name.chars().any(|letter| letter != ' ' && BANNED.contains(letter)),
            "A name cannot hold any of {BANNED}"
        );
        Ok(self.folder(kind).join(format!("{name}.{}", if kind == FileKind::Save { "rfsave" } else { "rfplay" })))
    }

    /// Newest first.
    pub fn list(&self, kind: FileKind) -> Vec<Entry> {
        let files = std::fs::read_dir(self.folder(kind)).into_iter().flatten().flatten();
        let entries =
            files.filter_map(|file| Some(Entry { written: file.metadata().ok()?.modified().ok()?, path: file.path() }));
        let mut entries = Vec::from_iter(entries.filter(|entry| !stem(&entry.path).starts_with('.')));
        entries.sort_by_key(|entry| std::cmp::Reverse(entry.written));
        entries
    }

    pub fn maps_folder(&self) -> PathBuf {
        self.0.join("maps")
    }

    /// The player's own, by name.
    pub fn maps(&self) -> Vec<PathBuf> {
        let mut maps = Vec::from_iter(
            std::fs::read_dir(self.maps_folder()).into_iter().flatten().flatten().map(|file| file.path()),
        );
        maps.retain(|path| path.is_file());
        maps.sort();
        maps
    }

    pub fn write(&self, kind: FileKind, name: &str, game: &Game) -> Result<()> {
        let (folder, path) = (self.folder(kind), self.path(kind, name)?);
        std::fs::create_dir_all(&folder).with_context(|| format!("{} cannot be made", folder.display()))?;
        Ok(if kind == FileKind::Save { game.save(path) } else { game.save_replay(path) }?)
    }
}

/// Writes one game's replay and autosaves.
pub struct Keeper {
    pub archive: Archive,
    name: String,
    autosaves: u32,
}

impl Keeper {
    pub fn new(archive: Archive, title: &str, seat: PlayerId) -> Self {
        // Several players of one game may share a folder.
        let whose = if seat.0 == 0 { String::new() } else { format!(", {}", player_name(seat)) };
        let title = title.replace(|letter: char| !letter.is_alphanumeric() && !" -_".contains(letter), "_");
        Self {
            archive,
            name: format!("{title} ({}{whose})", jiff::ZonedDateTime::now().strftime("%F %H.%M.%S")),
            autosaves: 0,
        }
    }

    pub fn replay(&self) -> Result<PathBuf> {
        self.archive.path(FileKind::Replay, &self.name)
    }

    /// The newest.
    pub fn autosave(&self) -> Option<PathBuf> {
        self.archive.path(FileKind::Save, &self.autosave_name(self.autosaves.checked_sub(1)?)).ok()
    }

    /// For the same game, from a new recording on.
    pub fn next_part(&mut self) {
        self.name.push('+');
    }

    fn autosave_name(&self, number: u32) -> String {
        format!("{} auto {}", self.name, number % AUTOSAVES + 1)
    }

    pub fn quick_save_name(&self) -> String {
        format!("{} quick", self.name)
    }

    pub fn keep(&mut self, game: &Game, with_save: bool) -> Result<()> {
        if with_save {
            self.archive.write(FileKind::Save, &self.autosave_name(self.autosaves), game)?;
            self.autosaves += 1;
        }
        self.archive.write(FileKind::Replay, &self.name, game)
    }
}

pub fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into()
}

/// A file's name, without what a [`Keeper`] added.
pub fn title(path: &Path) -> String {
    stem(path).split(" (").next().unwrap_or_default().into()
}
