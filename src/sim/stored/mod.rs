//! The file that holds a save or a replay: a header, then the map, the rules and the game, each with its own checksum.
//!
//! `docs/game.md` gives the layout byte by byte.

mod error;

use std::fs::{self, File};
use std::io::{Read, Write};
use std::path::Path;
use std::sync::Arc;

use atomic_write_file::AtomicWriteFile;
use serde::Serialize;
use serde::de::DeserializeOwned;

pub use error::{StoredError, StoredProblem};

use super::rules::Rules;
use crate::map::{self, Map};

const VERSION: u32 = 1;
const MOST_UNPACKED_BYTES: u64 = 1 << 30;
const COMPRESSION_LEVEL: i32 = 1;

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
        let mut start = [0; 8];
        File::open(path).and_then(|mut file| file.read_exact(&mut start)).ok()?;
        Self::from_header(&start)
    }

    /// Checks, before a long game, that it could be saved at `path`.
    ///
    /// # Errors
    /// If the folder cannot be written to, or a file is there that is neither of this kind nor named as one.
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
        Ok(crate::file::replacing(path)?)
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
    pub rules: Arc<Rules>,
    pub game: T,
}

impl<T> Stored<T> {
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
        for part in [map::to_rfmap(&self.map)?, pack(self.rules.text().as_bytes()), pack(&to_bytes(&self.game))] {
            file.write_all(&(part.len() as u64).to_le_bytes())?;
            file.write_all(&part)?;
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
        let read = || finish(Self::parse(kind, &fs::read(path)?)?);
        read().map_err(|problem| StoredError::Open { path: path.into(), problem })
    }

    pub fn parse(kind: FileKind, mut file: &[u8]) -> Result<Self, StoredProblem>
    where
        T: DeserializeOwned,
    {
        match FileKind::from_header(file) {
            Some(found) if found == kind => file = &file[kind.magic().len()..],
            Some(found) => return Err(StoredProblem::OtherKind { found: found.name(), wanted: kind.name() }),
            None if file.is_empty() => return Err(StoredProblem::Empty),
            None => return Err(StoredProblem::WrongHeader(kind.name())),
        }
        match u32::from_le_bytes(take("header", &mut file)?) {
            VERSION => {}
            found => return Err(StoredProblem::Version { found, newest: VERSION }),
        }
        let rules_version = u32::from_le_bytes(take("header", &mut file)?);
        let map = map::from_rfmap(part("map", &mut file)?).map_err(StoredProblem::Map)?;
        let rules = Rules::parse(&String::from_utf8_lossy(&unpack("rules", part("rules", &mut file)?)?))?;
        let game = from_bytes("game", &unpack("game", part("game", &mut file)?)?)?;
        if !file.is_empty() {
            return Err(StoredProblem::damaged("game", "there is more after its end"));
        }
        Ok(Self { rules_version, map: Arc::new(map), rules: Arc::new(rules), game })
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

pub(super) fn to_bytes(value: &impl Serialize) -> Vec<u8> {
    postcard::to_stdvec(value).expect("every list here knows its length")
}

pub(super) fn from_bytes<T: DeserializeOwned>(name: &str, bytes: &[u8]) -> Result<T, StoredProblem> {
    postcard::from_bytes(bytes).map_err(|error| StoredProblem::damaged(name, error))
}

pub(super) fn pack(bytes: &[u8]) -> Vec<u8> {
    let pack = || {
        let mut packer = zstd::bulk::Compressor::new(COMPRESSION_LEVEL)?;
        packer.include_checksum(true)?;
        packer.compress(bytes)
    };
    pack().expect("compressing from memory to memory cannot fail")
}

pub(super) fn unpack(name: &str, packed: &[u8]) -> Result<Vec<u8>, StoredProblem> {
    let mut bytes = Vec::new();
    let unpacker = zstd::Decoder::with_buffer(packed)?;
    match unpacker.take(MOST_UNPACKED_BYTES).read_to_end(&mut bytes) {
        Ok(length) if (length as u64) < MOST_UNPACKED_BYTES => Ok(bytes),
        Ok(_) => Err(StoredProblem::damaged(name, "it unpacks to more than 1 GiB")),
        Err(error) => Err(StoredProblem::damaged(name, error)),
    }
}

pub(super) fn require(holds: bool, field: &str, cause: &str) -> Result<(), StoredProblem> {
    if holds { Ok(()) } else { Err(StoredProblem::damaged(field, cause)) }
}
