//! Moving AI `.map`: four header lines, then a letter for each tile.

mod landscape;

use std::path::Path;

use super::FileProblem;
use crate::input::{self, Limit};
use crate::map::{Grid, Map};

/// The largest map fits, also as UTF-16.
const FILE_BYTES: Limit = Limit::new(256 << 20, "bytes");

/// What a letter stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Cell {
    Ground,
    Shallows,
    Trees,
    Water,
    Obstacle,
}

impl Cell {
    fn from_letter(letter: char) -> Option<Self> {
        match letter {
            '.' | 'G' => Some(Self::Ground),
            'S' => Some(Self::Shallows),
            'T' => Some(Self::Trees),
            'W' => Some(Self::Water),
            '@' | 'O' => Some(Self::Obstacle),
            _ => None,
        }
    }

    fn is_blocked(self) -> bool {
        !matches!(self, Self::Ground | Self::Shallows)
    }
}

pub(super) fn has_header(start: &str) -> bool {
    start.trim_start().strip_prefix("type").is_some_and(|rest| rest.trim_start().starts_with("octile"))
}

pub(super) fn read(path: &Path) -> Result<Map, FileProblem> {
    let cells = parse(&input::decode_lossy(&input::read(input::open(path)?, FILE_BYTES)?))?;
    Ok(landscape::build(&cells)?)
}

fn parse(text: &str) -> Result<Grid<Cell>, FileProblem> {
    if !has_header(text) {
        return Err(FileProblem::WrongHeader("a Moving AI map (`type octile`, in UTF-8) or a KaM map"));
    }
    let mut lines = (1..).zip(text.lines().map(str::trim)).filter(|(_, line)| !line.is_empty()).peekable();
    header(lines.next(), "type octile", |words| (words == ["type", "octile"]).then_some(()))?;
    let height = header(lines.next(), "height NUMBER", |words| number_after("height", words))?;
    let width = header(lines.next(), "width NUMBER", |words| number_after("width", words))?;
    header(lines.next(), "map", |words| (words == ["map"]).then_some(()))?;
    let size = Map::check_size(width, height)?;

    // This grows with the rows that are really there, whatever the header says.
    let mut cells = Vec::new();
    for found in 0..size.y as usize {
        let row = lines.next().filter(|(_, row)| row.len() >= size.x as usize || lines.peek().is_some());
        let (line, row) = row.ok_or(FileProblem::TooFewRows { found, stated: size.y })?;
        for (column, letter) in (1..).zip(row.chars()) {
            cells.push(Cell::from_letter(letter).ok_or(FileProblem::Letter { line, column, letter })?);
        }
        if row.len() != size.x as usize {
            return Err(FileProblem::RowLength { line, found: row.len(), stated: size.x });
        }
    }
    if let Some((line, _)) = lines.next() {
        return Err(FileProblem::TooManyRows { line, stated: size.y });
    }
    Ok(Grid::from_fn(size, |at| cells[(at.y * size.x as i32 + at.x) as usize]))
}

fn header<T>(
    line: Option<(usize, &str)>,
    expected: &'static str,
    parse: impl Fn(&[&str]) -> Option<T>,
) -> Result<T, FileProblem> {
    let (line, text) = line.ok_or(FileProblem::CutOff)?;
    let wrong = || FileProblem::HeaderLine { line, expected, found: text.escape_debug().take(40).collect() };
    parse(&Vec::from_iter(text.split_whitespace().take(3))).ok_or_else(wrong)
}

fn number_after(key: &str, words: &[&str]) -> Option<u64> {
    match words {
        [first, number] if *first == key => number.parse().ok(),
        _ => None,
    }
}
