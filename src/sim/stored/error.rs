//! Why a save or a replay cannot be opened or written.

use std::io;
use std::path::PathBuf;

use crate::map::FileProblem;
use crate::sim::rules::RulesProblem;

/// A failure to open or write. Its message is complete: it names the file and the cause.
#[derive(Debug, thiserror::Error)]
#[expect(missing_docs, reason = "the messages say it all")]
pub enum StoredError {
    #[error("cannot open {}: {problem}", path.display())]
    Open { path: PathBuf, problem: StoredProblem },
    #[error("cannot save {}: {problem}", path.display())]
    Save { path: PathBuf, problem: StoredProblem },
}

/// The cause of a [`StoredError`].
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the messages say it all")]
pub enum StoredProblem {
    #[error("{0}")]
    Io(#[from] io::Error),
    #[error("the file is empty")]
    Empty,
    #[error("it does not start as {0} does")]
    WrongHeader(&'static str),
    #[error("it is {found}, not {wanted}")]
    OtherKind { found: &'static str, wanted: &'static str },
    #[error("something that is not {0} is there, and would be lost: move it, or choose another name")]
    WouldReplace(&'static str),
    #[error("its format is version {found}, and this Ringfort reads version {known}")]
    Version { found: u32, known: u32 },
    #[error("a file of format version {0} is there, from a newer Ringfort: move it, or choose another name")]
    WouldReplaceNewer(u32),
    #[error(transparent)]
    TooMuch(#[from] crate::TooMuch),
    #[error("the file is cut off, in `{0}`")]
    CutOff(&'static str),
    #[error("the file is damaged, in `{field}`: {cause}")]
    Damaged { field: String, cause: String },
    #[error("in `map`: {0}")]
    Map(FileProblem),
    #[error("in `rules`: {0}")]
    Rules(#[from] RulesProblem),
}

impl StoredProblem {
    pub(in crate::sim) fn damaged(field: &str, cause: impl ToString) -> Self {
        Self::Damaged { field: field.into(), cause: cause.to_string() }
    }
}
