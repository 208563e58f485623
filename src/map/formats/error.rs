//! Why a map file cannot be opened or saved.

use std::io;
use std::path::PathBuf;

use glam::{IVec2, UVec2};
use image::ImageError;

use crate::TooMuch;
use crate::map::{MapError, bundled_names};

/// A failure to open or save. Its message is complete: it names the file and the cause.
#[derive(Debug, thiserror::Error)]
#[expect(missing_docs, reason = "the messages say it all")]
pub enum FileError {
    #[error("cannot open {}: {problem}", path.display())]
    Open { path: PathBuf, problem: FileProblem },
    #[error("cannot save {}: {problem}", path.display())]
    Save { path: PathBuf, problem: FileProblem },
}

impl FileError {
    /// The cause alone.
    pub fn problem(&self) -> &FileProblem {
        let (Self::Open { problem, .. } | Self::Save { problem, .. }) = self;
        problem
    }
}

/// The cause of a [`FileError`].
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the messages say it all")]
pub enum FileProblem {
    #[error("there is no such file")]
    Missing,
    #[error("there is no such file, and the bundled maps are {}", Vec::from_iter(bundled_names()).join(", "))]
    UnknownName,
    #[error("the file is empty")]
    Empty,
    #[error("{0}")]
    Io(io::Error),
    #[error("it is not a .rfmap, a .field, a Tiled map, a KaM or Moving AI .map, or a PNG heightmap")]
    UnknownFormat,
    #[error("it does not start as {0} does")]
    WrongHeader(&'static str),
    #[error("maps are saved as .rfmap or .field, and the name ends in neither")]
    NotSavable,
    #[error("the file is cut off")]
    CutOff,
    #[error("the file is cut off: it has {found} bytes, and its header calls for {stated}")]
    TooShort { found: u64, stated: u64 },
    #[error("the file is too long: it has {found} bytes, and its header calls for {stated}")]
    TooLong { found: u64, stated: u64 },
    #[error("the file is damaged: {0}")]
    Damaged(String),
    #[error("it is a version {found} .rfmap, and this Ringfort reads version {known}")]
    Version { found: u32, known: u32 },
    #[error("a version {0} .rfmap is there, from a newer Ringfort: move it, or choose another name")]
    WouldReplaceNewer(u32),
    #[error("it is from revision {0} of KaM Remake, whose cells are laid out in a way that Ringfort does not know")]
    KamRevision(u32),
    #[error("a start, a route, a building, a unit or a deposit is at {},{}, far off the map", .0.x, .0.y)]
    FarLandmark(IVec2),
    #[error("line {line} should be `{expected}`, and is `{found}`")]
    HeaderLine { line: usize, expected: &'static str, found: String },
    #[error("line {line} has {found} letters, and the header gives a width of {stated}")]
    RowLength { line: usize, found: usize, stated: u32 },
    #[error("the file is cut off: it has {found} whole rows, and the header gives a height of {stated}")]
    TooFewRows { found: usize, stated: u32 },
    #[error("line {line} is an extra row: the header gives a height of {stated}")]
    TooManyRows { line: usize, stated: u32 },
    #[error("line {line}, column {column} is `{}`, and a cell must be one of . G S T W @ O", letter.escape_debug())]
    Letter { line: usize, column: usize, letter: char },
    #[error("the pixel at {x},{y} is coloured, and a heightmap must be grey")]
    Coloured { x: u32, y: u32 },
    #[error("the picture is {width}x{height} pixels, one for each tile corner, so {problem}")]
    PictureSize { width: u32, height: u32, problem: MapError },
    #[error("the mask is {}x{} pixels, and must be {}x{}, like the map, or a whole number of times that", found.x, found.y, map.x, map.y)]
    MaskSize { found: UVec2, map: UVec2 },
    #[error("the {option} is {value}, and must be from 0 to {most}")]
    Option { option: &'static str, value: f32, most: f32 },
    #[error(transparent)]
    TooMuch(#[from] TooMuch),
    #[error(transparent)]
    Map(#[from] MapError),
    #[error(transparent)]
    Tiled(#[from] super::TiledProblem),
}

impl From<io::Error> for FileProblem {
    fn from(error: io::Error) -> Self {
        if error.kind() == io::ErrorKind::UnexpectedEof { Self::CutOff } else { Self::Io(error) }
    }
}

impl From<ImageError> for FileProblem {
    fn from(error: ImageError) -> Self {
        match error {
            ImageError::IoError(error) => error.into(),
            other => Self::damaged(other),
        }
    }
}

impl FileProblem {
    pub(super) fn damaged(cause: impl ToString) -> Self {
        Self::Damaged(cause.to_string())
    }
}
