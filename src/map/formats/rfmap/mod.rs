//! `.rfmap`, the native format: a short header, then the whole map as one checksummed zstd frame.
//!
//! `docs/formats.md` gives the layout.

mod body;
mod planes;

use std::io::{self, BufRead, Read, Seek, SeekFrom, Write};
use std::path::Path;

use self::body::Summary;
use super::{FileProblem, check_length, read_bytes};
use crate::map::Map;

/// As in PNG, the line ending shows up a transfer in text mode.
pub(super) const MAGIC: &[u8; 8] = b"RFMAP\r\n\0";
const VERSION: u32 = 2;
const LENGTH_OFFSET: u64 = 12;
const BODY_OFFSET: u64 = 20;
const COMPRESSION_LEVEL: i32 = 3;

pub(super) fn read(mut file: impl BufRead + Seek, length: u64) -> Result<Map, FileProblem> {
    match read_version(&mut file)? {
        VERSION => {}
        found => return Err(FileProblem::Version { found, known: VERSION }),
    }
    check_length(length, u64::from_le_bytes(read_bytes(&mut file)?))?;

    // zstd checks its sum at the very end. Unpacking twice is cheap, and no damaged size is ever believed.
    let mut body = zstd::Decoder::with_buffer(&mut file)?;
    let summary = Summary::read(&mut body)?;
    let stated = summary.bytes_after();
    if io::copy(&mut body.take(stated + 1), &mut io::sink()).map_err(FileProblem::damaged)? != stated {
        return Err(FileProblem::damaged("its contents are not the size that it states"));
    }
    drop(summary);
    file.seek(SeekFrom::Start(BODY_OFFSET))?;
    body::read(zstd::Decoder::with_buffer(file)?)
}

pub(super) fn write(map: &Map, file: &mut (impl Write + Seek)) -> Result<(), FileProblem> {
    file.write_all(MAGIC)?;
    file.write_all(&VERSION.to_le_bytes())?;

    file.seek(SeekFrom::Start(BODY_OFFSET))?;
    let mut packer = zstd::Encoder::new(&mut *file, COMPRESSION_LEVEL)?;
    packer.include_checksum(true)?;
    body::write(map, &mut packer)?;
    let length = packer.finish()?.stream_position()?;

    file.seek(SeekFrom::Start(LENGTH_OFFSET))?;
    Ok(file.write_all(&length.to_le_bytes())?)
}

/// Fails if a map is there that a newer Ringfort wrote.
pub(super) fn check_replaceable(path: &Path) -> Result<(), FileProblem> {
    match crate::input::open(path).ok().and_then(|mut file| read_version(&mut file).ok()) {
        Some(found) if found > VERSION => Err(FileProblem::WouldReplaceNewer(found)),
        _ => Ok(()),
    }
}

fn read_version(file: &mut impl Read) -> Result<u32, FileProblem> {
    if read_bytes(file)? != *MAGIC {
        return Err(FileProblem::WrongHeader("a .rfmap file"));
    }
    Ok(u32::from_le_bytes(read_bytes(file)?))
}
