//! What all readers of files share: opening, decoding and limits. `docs/limits.md` states the limits.

mod limit;
pub(crate) mod packed;
pub(crate) mod picture;
mod text;

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

pub use limit::TooMuch;
pub(crate) use limit::{Allowance, Limit};
pub use text::read_text;
pub(crate) use text::{TEXT_BYTES, decode, decode_lossy};

/// Opens an ordinary file. A device may never end, and a pipe may never begin.
pub(crate) fn open(path: &Path) -> io::Result<File> {
    match path.metadata()? {
        found if found.is_file() => File::open(path),
        found if found.is_dir() => Err(io::Error::new(io::ErrorKind::IsADirectory, "it is a folder")),
        _ => Err(io::Error::new(io::ErrorKind::InvalidInput, "it is a device or a pipe, not a file")),
    }
}

/// All of a file. One that is known to be too long is not read at all.
pub(crate) fn read(file: File, limit: Limit) -> io::Result<Vec<u8>> {
    let stated = file.metadata()?.len();
    limit.check(stated)?;
    let mut bytes = Vec::new();
    bytes.try_reserve_exact(stated as usize)?;
    limit.check(file.take(limit.most + 1).read_to_end(&mut bytes)? as u64)?;
    Ok(bytes)
}

/// The first `N` bytes of a file, if it has so many.
pub(crate) fn start<const N: usize>(path: &Path) -> Option<[u8; N]> {
    let mut start = [0; N];
    open(path).and_then(|mut file| file.read_exact(&mut start)).ok().map(|()| start)
}
