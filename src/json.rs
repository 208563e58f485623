//! Reads the JSON that people write, with errors that name the field.

use serde::de::DeserializeOwned;

/// Where a JSON file is wrong, and how.
#[derive(Debug, thiserror::Error)]
#[error("{field}{cause}{hint}")]
pub struct JsonError {
    field: String,
    cause: serde_json::Error,
    hint: &'static str,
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
        let not_finite = cause.is_syntax() && (rest.starts_with("NaN") || rest.starts_with("Infinity"));
        JsonError { field, cause, hint: if not_finite { " (NaN and Infinity are not allowed)" } else { "" } }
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
