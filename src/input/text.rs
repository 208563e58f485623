//! Bytes as text: UTF-8, or UTF-16 after a byte order mark, as Windows PowerShell writes it.

use std::borrow::Cow;
use std::io;
use std::path::Path;

use super::Limit;

pub(crate) const TEXT_BYTES: Limit = Limit::new(1 << 30, "bytes of text");

/// Reads a text file as Ringfort reads its own: UTF-8, or UTF-16 with a byte order mark.
///
/// # Errors
/// If it is missing, not an ordinary file, too long, or in another encoding.
pub fn read_text(path: impl AsRef<Path>) -> io::Result<String> {
    decode(&super::read(super::open(path.as_ref())?, TEXT_BYTES)?)
}

pub(crate) fn decode(bytes: &[u8]) -> io::Result<String> {
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(bytes);
    if !is_malformed {
        return Ok(text.into_owned());
    }
    let line = text.split(char::REPLACEMENT_CHARACTER).next().unwrap_or_default().split('\n').count();
    Err(io::Error::new(io::ErrorKind::InvalidData, format!("line {line} is not UTF-8 text: save the file as UTF-8")))
}

/// For formats in which only ASCII means anything.
pub(crate) fn decode_lossy(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}
