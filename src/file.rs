//! Writing a file so that a failure leaves any older one whole.

use std::io;
use std::path::Path;

use atomic_write_file::AtomicWriteFile;

/// A file that takes the place of `path` once it is committed. A link is written through, not replaced.
pub(crate) fn replacing(path: &Path) -> io::Result<AtomicWriteFile> {
    AtomicWriteFile::open(path.canonicalize().as_deref().unwrap_or(path))
}
