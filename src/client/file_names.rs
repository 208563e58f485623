//! The parts of a file's name, and the names that every platform takes.

use std::path::Path;

use anyhow::{Result, ensure};

const BANNED: &str = r#"/ \ : * ? " < > |"#;

pub fn ends_in(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|found| found.eq_ignore_ascii_case(extension))
}

pub fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into()
}

/// Windows is the strictest. Its rules hold everywhere, so that a save can be carried from one machine to another.
pub fn check_portable(name: &str) -> Result<()> {
    ensure!(!name.is_empty(), "It needs a name");
    let is_banned = |letter: char| letter.is_control() || letter != ' ' && BANNED.contains(letter);
    ensure!(!name.contains(is_banned), "A name cannot hold any of {BANNED}");
    ensure!(!name.starts_with('.'), "A name that begins with a dot would be hidden");
    let first = name.split('.').next().unwrap_or_default().trim_end().to_ascii_uppercase();
    let is_device = matches!(
        first.as_bytes(),
        b"CON" | b"PRN" | b"AUX" | b"NUL" | [b'C', b'O', b'M', b'0'..=b'9'] | [b'L', b'P', b'T', b'0'..=b'9']
    );
    ensure!(!is_device, "Windows keeps the name {first} for a device");
    Ok(())
}
