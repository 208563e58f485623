//! Values in postcard's format, with errors that a person can read.

use postcard::{DecodeError, DeserializerError};
use serde::Deserialize;

/// Why some bytes are not the value that they should be.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Unreadable {
    #[error("it ends too soon")]
    CutOff,
    #[error("{0}")]
    Refused(String),
    #[error("a value is malformed")]
    Malformed,
}

/// The value that `bytes` begin with, and the rest of them.
pub(crate) fn take_value<'a, T: Deserialize<'a>>(bytes: &'a [u8]) -> Result<(T, &'a [u8]), Unreadable> {
    postcard::take_from_bytes(bytes).map_err(|error| match error {
        DeserializerError::Decode(DecodeError::Pop(_)) => Unreadable::CutOff,
        DeserializerError::Custom(cause) => {
            cause.message().map_or(Unreadable::Malformed, |text| Unreadable::Refused(text.into()))
        }
        _ => Unreadable::Malformed,
    })
}

pub(crate) fn value<'a, T: Deserialize<'a>>(bytes: &'a [u8]) -> Result<T, Unreadable> {
    take_value(bytes).map(|(value, _)| value)
}
