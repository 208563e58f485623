//! Why a Tiled map cannot be opened.

use std::path::PathBuf;

use crate::TooMuch;

/// What is wrong with a Tiled map, or with a file that it needs.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the messages say it all")]
pub enum TiledProblem {
    #[error("{0}")]
    Read(std::io::Error),
    #[error("line {line} is not well-formed XML: {cause}")]
    Xml { line: usize, cause: String },
    #[error("{0}")]
    Json(crate::JsonError),
    #[error("it does not begin with `<` or `{{`, as Tiled's XML and JSON do")]
    NotMarkup,
    #[error("it is not a Tiled {0}")]
    NotA(&'static str),
    #[error("it is a Tiled {0}; open the map that uses it")]
    NotAMap(String),
    #[error("{0}")]
    Invalid(String),
    #[error("it is a {0} map, and Ringfort draws orthogonal, isometric and staggered isometric ones")]
    Orientation(&'static str),
    #[error("the {kind} {}, named by {}, cannot be used: {cause}", path.display(), named_by.display())]
    Named { kind: &'static str, path: PathBuf, named_by: PathBuf, cause: String },
    #[error("layer `{layer}`: {cause}")]
    Layer { layer: String, cause: String },
    #[error(transparent)]
    TooMuch(#[from] TooMuch),
}

impl TiledProblem {
    pub(super) fn invalid(cause: impl ToString) -> Self {
        Self::Invalid(cause.to_string())
    }
}
