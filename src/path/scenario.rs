//! Moving AI `.scen` files: a `version` line, then a line for each route to find.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use glam::{IVec2, UVec2, ivec2, uvec2};

use super::Length;
use crate::input::{self, Limit};
use crate::map::Rect;

/// Files give two decimals or six significant digits, at worst.
const TOLERANCE: f64 = 0.006;
const FILE_BYTES: Limit = Limit::new(64 << 20, "bytes");

/// Two tiles, and the length that is listed for the shortest route between them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Scenario {
    /// Where the route starts.
    pub from: IVec2,
    /// Where it ends.
    pub to: IVec2,
    /// In tiles, rounded as in the file.
    pub listed: f64,
}

/// A scenario file that cannot be used.
#[derive(Debug, thiserror::Error)]
#[error("{}{}: {problem}", path.display(), line.map(|line| format!(", line {line}")).unwrap_or_default())]
pub struct ScenarioError {
    /// The file.
    pub path: PathBuf,
    /// The line at fault, from 1, if one is.
    pub line: Option<usize>,
    /// What is wrong.
    pub problem: ScenarioProblem,
}

/// What is wrong with a scenario file.
#[derive(Debug, thiserror::Error)]
#[expect(missing_docs, reason = "the messages say it all")]
pub enum ScenarioProblem {
    #[error("it cannot be read: {0}")]
    Unreadable(io::Error),
    #[error("the file is empty")]
    Empty,
    #[error("a scenario file begins with `version 1`, and this has `{0}`")]
    Header(String),
    #[error("a scenario has 9 columns (bucket, map, width, height, start x, y, goal x, y, length), and this has {0}")]
    Columns(usize),
    #[error("the {column} is `{found}`, which is not {expected}")]
    Number { column: &'static str, found: String, expected: &'static str },
    #[error("the scenario is for a {}x{} map, but the map's size is {}x{}", stated.x, stated.y, real.x, real.y)]
    Size { stated: UVec2, real: UVec2 },
    #[error("the {end} ({}, {}) is outside the {}x{} map", tile.x, tile.y, size.x, size.y)]
    Outside { end: &'static str, tile: IVec2, size: UVec2 },
}

impl Scenario {
    /// Reads all the scenarios of a file, which must be for a map of `size`.
    ///
    /// # Errors
    ///
    /// If the file cannot be read, is empty, or has a line that is not a scenario on such a map.
    pub fn read_all(path: &Path, size: UVec2) -> Result<Vec<Self>, ScenarioError> {
        let error = |line, problem| ScenarioError { path: path.to_owned(), line, problem };
        let bytes = File::open(path).and_then(|file| input::read(file, FILE_BYTES));
        let bytes = bytes.map_err(|cause| error(None, ScenarioProblem::Unreadable(cause)))?;
        let text = input::decode_lossy(&bytes);
        let lines = text.lines().map(str::trim);
        let mut lines = (1..).zip(lines).filter(|(_, line)| !line.is_empty());

        let (number, header) = lines.next().ok_or_else(|| error(None, ScenarioProblem::Empty))?;
        if !matches!(Vec::from_iter(header.split_whitespace())[..], ["version", "1" | "1.0"]) {
            return Err(error(Some(number), ScenarioProblem::Header(excerpt(header))));
        }
        lines.map(|(number, line)| Self::parse(line, size).map_err(|problem| error(Some(number), problem))).collect()
    }

    /// Whether `length` is the listed one, but for rounding.
    #[expect(clippy::float_arithmetic, reason = "no route depends on it")]
    pub fn agrees_with(&self, length: Length) -> bool {
        (length.tiles() - self.listed).abs() <= TOLERANCE
    }

    fn parse(line: &str, size: UVec2) -> Result<Self, ScenarioProblem> {
        // Columns are counted from the end, because the map's name may have spaces in it.
        let words = Vec::from_iter(line.split_whitespace());
        let [bucket, _name, .., width, height, from_x, from_y, to_x, to_y, length] = words[..] else {
            return Err(ScenarioProblem::Columns(words.len()));
        };
        whole::<u32>("bucket", bucket)?;
        let stated = uvec2(whole("width", width)?, whole("height", height)?);
        let from = ivec2(whole("start x", from_x)?, whole("start y", from_y)?);
        let to = ivec2(whole("goal x", to_x)?, whole("goal y", to_y)?);
        let listed = length.parse().ok().filter(|listed: &f64| listed.is_finite());
        let listed = listed.ok_or_else(|| bad_number("length", length, "a number"))?;

        if stated != size {
            return Err(ScenarioProblem::Size { stated, real: size });
        }
        match [("start", from), ("goal", to)].into_iter().find(|&(_, tile)| !Rect::of_size(size).contains(tile)) {
            Some((end, tile)) => Err(ScenarioProblem::Outside { end, tile, size }),
            None => Ok(Self { from, to, listed }),
        }
    }
}

fn whole<T: FromStr>(column: &'static str, word: &str) -> Result<T, ScenarioProblem> {
    word.parse().map_err(|_| bad_number(column, word, "a whole number in range"))
}

fn bad_number(column: &'static str, word: &str, expected: &'static str) -> ScenarioProblem {
    ScenarioProblem::Number { column, found: excerpt(word), expected }
}

fn excerpt(text: &str) -> String {
    text.escape_debug().take(40).collect()
}
