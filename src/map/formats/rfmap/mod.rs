//! `.rfmap`, the native format: a short header, then the whole map as one checksummed zstd frame.
//!
//! `docs/maps.md` gives the layout byte by byte.

mod body;
mod planes;

use std::io::{self, BufRead, Read, Seek, SeekFrom, Write};

use super::{FileProblem, check_length, read_bytes};
use crate::map::Map;

/// As in PNG, the line ending shows up a transfer in text mode.
pub(super) const MAGIC: &[u8; 8] = b"RFMAP\r\n\0";
const VERSION: u32 = 2;
const LENGTH_OFFSET: u64 = 12;
const BODY_OFFSET: u64 = 20;
const COMPRESSION_LEVEL: i32 = 3;

pub(super) fn read(mut file: impl BufRead + Seek, length: u64) -> Result<Map, FileProblem> {
    if read_bytes(&mut file)? != *MAGIC {
        return Err(FileProblem::WrongHeader("a .rfmap file"));
    }
    let version = u32::from_le_bytes(read_bytes(&mut file)?);
    match version {
        0 => return Err(FileProblem::damaged("there is no version 0")),
        1..=VERSION => {}
        found => return Err(FileProblem::NewerVersion { found, newest: VERSION }),
    }
    check_length(length, u64::from_le_bytes(read_bytes(&mut file)?))?;

    // zstd checks its sum at the very end. Unpacking twice is cheap, and no damaged size is ever believed.
    let unpacked = io::copy(&mut zstd::Decoder::with_buffer(&mut file)?, &mut io::sink());
    let unpacked = unpacked.map_err(FileProblem::damaged)?;
    file.seek(SeekFrom::Start(BODY_OFFSET))?;
    body::read(zstd::Decoder::with_buffer(file)?.take(unpacked), version)
}

pub(super) fn write(map: &Map, file: &mut (impl Write + Seek)) -> io::Result<()> {
    file.write_all(MAGIC)?;
    file.write_all(&VERSION.to_le_bytes())?;

    file.seek(SeekFrom::Start(BODY_OFFSET))?;
    let mut packer = zstd::Encoder::new(&mut *file, COMPRESSION_LEVEL)?;
    packer.include_checksum(true)?;
    body::write(map, &mut packer)?;
    let length = packer.finish()?.stream_position()?;

    file.seek(SeekFrom::Start(LENGTH_OFFSET))?;
    file.write_all(&length.to_le_bytes())
}
