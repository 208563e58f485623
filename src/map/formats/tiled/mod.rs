//! Maps made in the Tiled editor, as XML or as JSON.
//!
//! Both forms are first read into one tree of elements. [`gather`] mends what the `tiled` crate would refuse, and takes
//! the layers' cells out, since the crate would unpack them without limit. The crate then reads the rest, and
//! [`convert`] makes a map of it.

mod cells;
mod convert;
mod decals;
mod element;
mod gather;
mod grid;
mod json;
mod marks;
mod object;
mod pictures;
mod problem;
mod zones;

use std::path::Path;

pub use self::grid::TiledGrid;
pub use self::object::TiledObject;
pub use self::problem::TiledProblem;
use super::{FileProblem, Opened};

pub(super) fn has_header(start: &str) -> bool {
    ["<?xml", "<map "].iter().any(|tag| start.trim_start().starts_with(tag))
}

pub(super) fn read(path: &Path) -> Result<Opened, FileProblem> {
    convert::convert(gather::gather(path)?)
}
