//! The folders of saves and replays, and the names of the files in them.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use anyhow::{Context, Result};
use ringfort::file::is_draft;
use ringfort::sim::{FileKind, Game, PlayerId};

use crate::args::WindowOptions;
use crate::file_names::{check_portable, ends_in, stem};
use crate::words::player_name;

/// Of each game.
const AUTOSAVES: u32 = 3;
/// With its date and all else that is added, a name then stays within the 255 bytes that file systems allow.
const MOST_TITLE_LETTERS: usize = 40;
/// A file that has not been written to for this long is not being written by another window.
const LONGEST_PAUSE: Duration = Duration::from_secs(600);
/// What Windows leaves in folders. On macOS and Linux, such names begin with a dot.
const FOLDER_NOTES: [&str; 2] = ["desktop.ini", "Thumbs.db"];

#[derive(Clone)]
pub struct Archive(PathBuf);

pub struct Entry {
    pub path: PathBuf,
    pub written: SystemTime,
}

impl Archive {
    pub fn at(root: impl Into<PathBuf>) -> Self {
        Self(root.into())
    }

    /// In the platform's place for a program's data.
    pub fn of_user() -> Result<Self> {
        Ok(Self::at(dirs::data_dir().context("there is no home folder to keep games in")?.join("ringfort")))
    }

    /// A screenshot leaves the player's files alone, and has none.
    pub fn for_window(args: &WindowOptions) -> Result<Option<Self>> {
        Ok(args.screenshot.is_none().then(Self::of_user).transpose()?.inspect(Self::sweep))
    }

    pub fn root(&self) -> &Path {
        &self.0
    }

    pub fn folder(&self, kind: FileKind) -> PathBuf {
        self.0.join(if kind == FileKind::Save { "saves" } else { "replays" })
    }

    pub fn path(&self, kind: FileKind, name: &str) -> Result<PathBuf> {
        let name = name.trim();
        check_portable(name)?;
        Ok(self.folder(kind).join(format!("{name}.{}", extension(kind))))
    }

    /// Newest first.
    pub fn list(&self, kind: FileKind) -> Vec<Entry> {
        // One that is damaged stays in the list, so that choosing it says what is wrong.
        let is_listed = |path: &Path| ends_in(path, extension(kind)) || FileKind::of(path) == Some(kind);
        let entry = |path: PathBuf| Some(Entry { written: written(&path)?, path });
        let mut entries = Vec::from_iter(
            files_in(&self.folder(kind)).filter(|path| is_shown(path) && is_listed(path)).filter_map(entry),
        );
        entries.sort_by_key(|entry| std::cmp::Reverse(entry.written));
        entries
    }

    pub fn maps_folder(&self) -> PathBuf {
        self.0.join("maps")
    }

    pub fn recovery_folder(&self) -> PathBuf {
        self.0.join("recovery")
    }

    /// The player's own, by name.
    pub fn maps(&self) -> Vec<PathBuf> {
        let mut maps = Vec::from_iter(files_in(&self.maps_folder()).filter(|path| is_shown(path)));
        maps.sort();
        maps
    }

    /// Removes what was being written when a program was killed.
    pub fn sweep(&self) {
        let games = [FileKind::Save, FileKind::Replay].map(|kind| (self.folder(kind), extension(kind)));
        let maps = [self.maps_folder(), self.recovery_folder()].map(|folder| (folder, "rfmap"));
        for (folder, extension) in games.into_iter().chain(maps) {
            for draft in files_in(&folder).filter(|path| is_draft(path, extension) && is_abandoned(path)) {
                // One that cannot be removed only takes up room.
                fs::remove_file(draft).ok();
            }
        }
    }

    pub fn write(&self, kind: FileKind, name: &str, game: &Game) -> Result<()> {
        let (folder, path) = (self.folder(kind), self.path(kind, name)?);
        fs::create_dir_all(&folder).with_context(|| format!("{} cannot be made", folder.display()))?;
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
        let plain = |letter: char| if letter.is_alphanumeric() || " -".contains(letter) { letter } else { '_' };
        let title = String::from_iter(title.chars().take(MOST_TITLE_LETTERS).map(plain));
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
            let name = self.autosave_name(self.autosaves);
            self.archive.write(FileKind::Save, &name, game).context("the game was not saved")?;
            self.autosaves += 1;
        }
        self.archive.write(FileKind::Replay, &self.name, game).context("the replay was not kept")
    }
}

/// A file's name, without what a [`Keeper`] added.
pub fn title(path: &Path) -> String {
    stem(path).split(" (").next().unwrap_or_default().into()
}

/// None, if there is no such folder.
pub fn files_in(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    fs::read_dir(folder).into_iter().flatten().flatten().map(|file| file.path()).filter(|path| path.is_file())
}

pub fn written(path: &Path) -> Option<SystemTime> {
    path.metadata().and_then(|file| file.modified()).ok()
}

pub fn is_abandoned(path: &Path) -> bool {
    written(path).and_then(|time| time.elapsed().ok()).is_some_and(|pause| pause > LONGEST_PAUSE)
}

fn is_shown(path: &Path) -> bool {
    !stem(path).starts_with('.') && !FOLDER_NOTES.iter().any(|note| path.ends_with(note))
}

fn extension(kind: FileKind) -> &'static str {
    if kind == FileKind::Save { "rfsave" } else { "rfplay" }
}
