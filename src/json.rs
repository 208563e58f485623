//! Reads the JSON that people write, with errors that name the field.

use serde::Deserialize;
use serde::de::DeserializeOwned;

/// Where a JSON file is wrong, and how.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the messages say it all")]
pub enum JsonError {
    #[error("{field}{cause}{hint}")]
    Content { field: String, cause: serde_json::Error, hint: &'static str },
    #[error("it is of version {found}, and this Ringfort reads version {known}")]
    Version { found: u32, known: u32 },
}

/// Reads JSON as Ringfort reads its own files.
///
/// # Errors
/// If it is not a `T`. The error names the field and the line.
pub fn parse<T: DeserializeOwned>(text: &str) -> Result<T, JsonError> {
    let text = text.trim_start_matches('\u{feff}');
    let explain = |field, cause: serde_json::Error| {
        let line = text.lines().nth(cause.line().saturating_sub(1)).unwrap_or_default();
        let rest = line.get(cause.column().saturating_sub(1)..).unwrap_or_default();
        let hint = HINTS.iter().find(|(starts, _)| cause.is_syntax() && starts.iter().any(|one| rest.starts_with(one)));
        JsonError::Content { field, cause, hint: hint.map_or("", |&(_, hint)| hint) }
    };
    let mut reader = serde_json::Deserializer::from_str(text);
    let value = serde_path_to_error::deserialize(&mut reader).map_err(|error| {
        let path = error.path().to_string();
        let field = if matches!(path.as_str(), "." | "?") { String::new() } else { format!("in `{path}`: ") };
        explain(field, error.into_inner())
    })?;
    reader.end().map_err(|cause| explain(String::new(), cause))?;
    Ok(value)
}

/// The same for an object whose `version`, if it has one, must be the `known` one.
///
/// # Errors
/// As [`parse`]. A file of another version is refused for that, and not for a field that the version added.
pub fn parse_versioned<T: DeserializeOwned>(text: &str, known: u32) -> Result<T, JsonError> {
    #[derive(Deserialize)]
    #[serde(expecting = "an object")]
    struct Header {
        version: Option<u32>,
    }
    match parse::<Header>(text)?.version {
        Some(found) if found != known => Err(JsonError::Version { found, known }),
        _ => parse(text),
    }
}

/// For what stands at the place of an error, where serde's own message does not say what is wrong.
const HINTS: [(&[&str], &str); 4] = [
    (&["NaN", "Infinity"], " (NaN and Infinity are not allowed)"),
    (&["//", "/*", "#"], " (JSON has no comments)"),
    (&["'", "“", "”"], " (JSON takes only straight double quotes)"),
    (&["\0"], " (save the file as UTF-8)"),
];
