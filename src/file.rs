//! Writing a file so that a failure, or a kill, leaves any older one whole.

use std::io;
use std::path::Path;

pub use atomic_write_file::AtomicWriteFile;
use image::DynamicImage;
use image::codecs::png::PngEncoder;

/// A file that takes the place of `path` once it is committed. A link is written through, not replaced.
///
/// Until then it has no name on most of Linux's file systems. Elsewhere it is a [draft](is_draft), which a kill leaves.
///
/// # Errors
/// If its folder cannot be written to, or `path` is a folder, a device or a pipe.
pub fn replacing(path: &Path) -> io::Result<AtomicWriteFile> {
    if path.metadata().is_ok_and(|old| !old.is_file()) {
        return Err(io::Error::new(io::ErrorKind::InvalidInput, "it is a folder, a device or a pipe, and not a file"));
    }
    AtomicWriteFile::open(path.canonicalize().as_deref().unwrap_or(path))
}

/// Whether `path` is named as [`replacing`] names an unfinished file: `.NAME.EXTENSION.` and six random signs.
pub fn is_draft(path: &Path, extension: &str) -> bool {
    let name = path.file_name().and_then(|name| name.to_str()?.strip_prefix('.'));
    let Some((meant_for, signs)) = name.and_then(|name| name.rsplit_once('.')) else { return false };
    // A person's `.backup` or `.270104` is far likelier than such a throw of the dice.
    let is_random = signs.len() == 6
        && signs.bytes().all(|sign| sign.is_ascii_alphanumeric())
        && signs.bytes().skip(1).any(|sign| sign.is_ascii_uppercase());
    is_random && Path::new(meant_for).extension().is_some_and(|found| found == extension)
}

/// The image crate's own `save` says nothing if the disk fills during its last write.
pub(crate) fn write_png(path: impl AsRef<Path>, picture: impl Into<DynamicImage>) -> io::Result<()> {
    let mut png = Vec::new();
    picture.into().write_with_encoder(PngEncoder::new(&mut png)).map_err(io::Error::other)?;
    std::fs::write(path, png)
}
