//! The file that holds a save or a replay: a header, then the map, the rules and the game, each with its own checksum.
//!
//! `docs/formats.md` gives the layout.

mod error;
mod lists;
mod packing;

use std::io::Write;
use std::path::Path;
use std::sync::{Arc, OnceLock};

use atomic_write_file::AtomicWriteFile;
use serde::Serialize;
use serde::de::DeserializeOwned;

pub use error::{StoredError, StoredProblem};
pub(super) use lists::{entities, list};
pub(super) use packing::{UNPACKED_BYTES, from_bytes, pack, to_bytes, unpack};

use super::rules::{RULES_BYTES, Rules};
use crate::input::{self, Limit};
use crate::map::{self, Map};

const VERSION: u32 = 1;
const HEADER_BYTES: usize = 16;
const FILE_BYTES: Limit = Limit::new(2 << 30, "bytes");

/// One of the game's two kinds of file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    /// Usually `.rfsave`.
    Save,
    /// Usually `.rfplay`.
    Replay,
}

impl FileKind {
    /// The kind of a file, by its first bytes.
    pub fn of(path: impl AsRef<Path>) -> Option<Self> {
        Self::from_header(&input::start::<8>(path.as_ref())?)
    }

    /// Checks, before a long game, that it could be saved at `path`.
    ///
    /// # Errors
    /// If the folder cannot be written to, or a file is there that is neither of this kind nor named as one, or that
    /// a newer Ringfort wrote.
    pub fn check_destination(self, path: impl AsRef<Path>) -> Result<(), StoredError> {
        let path = path.as_ref();
        self.create(path).map(drop).map_err(|problem| StoredError::Save { path: path.into(), problem })
    }

    fn create(self, path: &Path) -> Result<AtomicWriteFile, StoredProblem> {
        let extension = if self == Self::Save { "rfsave" } else { "rfplay" };
        let is_like =
            Self::of(path).map_or(path.extension().is_some_and(|found| found == extension), |kind| kind == self);
        if !is_like && path.metadata().is_ok_and(|old| old.len() > 0) {
            return Err(StoredProblem::WouldReplace(self.name()));
        }
        match input::start::<HEADER_BYTES>(path).map(|header| self.read_header(&mut &header[..])) {
            Some(Err(StoredProblem::Version { found, .. })) if found > VERSION => {
                Err(StoredProblem::WouldReplaceNewer(found))
            }
            _ => Ok(crate::file::replacing(path)?),
        }
    }

    /// Returns the rules' version.
    fn read_header(self, file: &mut &[u8]) -> Result<u32, StoredProblem> {
        match Self::from_header(file) {
            Some(found) if found == self => *file = &file[self.magic().len()..],
            Some(found) => return Err(StoredProblem::OtherKind { found: found.name(), wanted: self.name() }),
            None if file.is_empty() => return Err(StoredProblem::Empty),
            None => return Err(StoredProblem::WrongHeader(self.name())),
        }
        match u32::from_le_bytes(take("header", file)?) {
            VERSION => Ok(u32::from_le_bytes(take("header", file)?)),
            found => Err(StoredProblem::Version { found, known: VERSION }),
        }
    }

    fn from_header(file: &[u8]) -> Option<Self> {
        [Self::Save, Self::Replay].into_iter().find(|kind| file.starts_with(kind.magic()))
    }

    /// As in PNG, the line ending shows up a transfer in text mode.
    fn magic(self) -> &'static [u8; 8] {
        match self {
            Self::Save => b"RFSAVE\r\n",
            Self::Replay => b"RFPLAY\r\n",
        }
    }

    fn name(self) -> &'static str {
        match self {
            Self::Save => "a saved game",
            Self::Replay => "a replay",
        }
    }
}

pub(super) struct Stored<T> {
    pub rules_version: u32,
    pub map: Arc<Map>,
    /// The map never changes, and packing a large one would hold up every autosave.
    pub packed_map: Arc<OnceLock<Vec<u8>>>,
    pub rules: Arc<Rules>,
    pub game: T,
}

impl<T> Stored<T> {
    /// Something else on the same map, under the same rules.
    pub fn with<U>(&self, game: U) -> Stored<U> {
        let (map, packed_map, rules) = (self.map.clone(), self.packed_map.clone(), self.rules.clone());
        Stored { rules_version: self.rules_version, map, packed_map, rules, game }
    }

    /// A failure leaves any older file as it was.
    pub fn write(&self, kind: FileKind, path: &Path) -> Result<(), StoredError>
    where
        T: Serialize,
    {
        let write = || {
            let mut file = kind.create(path)?;
            self.write_to(kind, &mut file)?;
            Ok(file.commit()?)
        };
        write().map_err(|problem| StoredError::Save { path: path.into(), problem })
    }

    pub fn write_to(&self, kind: FileKind, file: &mut impl Write) -> Result<(), StoredProblem>
    where
        T: Serialize,
    {
        file.write_all(&[&kind.magic()[..], &VERSION.to_le_bytes(), &self.rules_version.to_le_bytes()].concat())?;
        // What could not be opened again is not written.
        let map = match self.packed_map.get() {
            Some(packed) => packed,
            None => {
                let packed = map::to_rfmap(&self.map).map_err(StoredProblem::Map)?;
                self.packed_map.get_or_init(|| packed)
            }
        };
        let game = to_bytes(&self.game);
        UNPACKED_BYTES.check(game.len() as u64)?;
        let parts = [map, &pack(self.rules.text().as_bytes()), &pack(&game)];
        FILE_BYTES.check(parts.iter().fold(HEADER_BYTES, |bytes, part| bytes + size_of::<u64>() + part.len()) as u64)?;
        for part in parts {
            file.write_all(&(part.len() as u64).to_le_bytes())?;
            file.write_all(part)?;
        }
        Ok(())
    }

    /// Reads a file, and has `finish` check it and make something of it.
    pub fn read<U>(
        kind: FileKind,
        path: &Path,
        finish: impl FnOnce(Self) -> Result<U, StoredProblem>,
    ) -> Result<U, StoredError>
    where
        T: DeserializeOwned,
    {
        let read = || {
            // A large file of another kind is not read whole.
            input::start::<HEADER_BYTES>(path).map(|header| kind.read_header(&mut &header[..])).transpose()?;
            finish(Self::parse(kind, &input::read(input::open(path)?, FILE_BYTES)?)?)
        };
        read().map_err(|problem| StoredError::Open { path: path.into(), problem })
    }

    pub fn parse(kind: FileKind, mut file: &[u8]) -> Result<Self, StoredProblem>
    where
        T: DeserializeOwned,
    {
        let rules_version = kind.read_header(&mut file)?;
        let map = map::from_rfmap(part("map", &mut file)?).map_err(StoredProblem::Map)?;
        let rules = Rules::parse(&input::decode(&unpack("rules", part("rules", &mut file)?, RULES_BYTES)?)?)?;
        let game = from_bytes("game", &unpack("game", part("game", &mut file)?, UNPACKED_BYTES)?)?;
        if !file.is_empty() {
            return Err(StoredProblem::damaged("game", "there is more after its end"));
        }
        Ok(Self { rules_version, map: Arc::new(map), packed_map: Arc::default(), rules: Arc::new(rules), game })
    }
}

fn take<const N: usize>(name: &'static str, file: &mut &[u8]) -> Result<[u8; N], StoredProblem> {
    let (bytes, rest) = file.split_first_chunk().ok_or(StoredProblem::CutOff(name))?;
    *file = rest;
    Ok(*bytes)
}

fn part<'a>(name: &'static str, file: &mut &'a [u8]) -> Result<&'a [u8], StoredProblem> {
    let length = usize::try_from(u64::from_le_bytes(take(name, file)?)).unwrap_or(usize::MAX);
    file.split_off(..length).ok_or(StoredProblem::CutOff(name))
}

pub(super) fn require(holds: bool, field: &str, cause: &str) -> Result<(), StoredProblem> {
    if holds { Ok(()) } else { Err(StoredProblem::damaged(field, cause)) }
}
