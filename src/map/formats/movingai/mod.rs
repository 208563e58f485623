//! Moving AI `.map`: four header lines, then a letter for each tile.

mod landscape;

use std::io::{BufRead, Read};

use super::FileProblem;
use crate::map::{Grid, MAX_SIDE, Map};

const BYTE_ORDER_MARK: &[u8] = b"\xef\xbb\xbf";
/// Long enough to report a row's true length, and short enough that a wrong file is not read whole.
const LONGEST_LINE: u64 = 8 * MAX_SIDE as u64;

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
    fn from_letter(letter: u8) -> Option<Self> {
        match letter {
            b'.' | b'G' => Some(Self::Ground),
            b'S' => Some(Self::Shallows),
            b'T' => Some(Self::Trees),
            b'W' => Some(Self::Water),
            b'@' | b'O' => Some(Self::Obstacle),
            _ => None,
        }
    }

    fn is_blocked(self) -> bool {
        !matches!(self, Self::Ground | Self::Shallows)
    }
}

pub(super) fn has_header(start: &[u8]) -> bool {
    trim(start).strip_prefix(b"type").is_some_and(|rest| rest.trim_ascii_start().starts_with(b"octile"))
}

pub(super) fn read(mut file: impl BufRead) -> Result<Map, FileProblem> {
    if !has_header(file.fill_buf()?) {
        return Err(FileProblem::WrongHeader("a Moving AI map (`type octile`) or a KaM map"));
    }
    let mut lines = Lines { file, text: Vec::new(), number: 0 };
    lines.header("type octile", |words| (words == ["type", "octile"]).then_some(()))?;
    let height = lines.header("height NUMBER", |words| number_after("height", words))?;
    let width = lines.header("width NUMBER", |words| number_after("width", words))?;
    lines.header("map", |words| (words == ["map"]).then_some(()))?;
    let size = Map::check_size(width, height)?;

    // This grows with the rows that are really there, whatever the header says.
    let mut cells = Vec::new();
    for found in 0..size.y as usize {
        lines.advance()?;
        let (line, row) = (lines.number, trim(&lines.text));
        if row.len() < size.x as usize && lines.file.fill_buf()?.trim_ascii().is_empty() {
            return Err(FileProblem::TooFewRows { found, stated: size.y });
        }
        for (column, &letter) in (1..).zip(row) {
            cells.push(Cell::from_letter(letter).ok_or(FileProblem::Letter { line, column, letter })?);
        }
        if row.len() != size.x as usize {
            return Err(FileProblem::RowLength { line, found: row.len(), stated: size.x });
        }
    }
    if lines.advance()? {
        return Err(FileProblem::TooManyRows { line: lines.number, stated: size.y });
    }
    let cells = Grid::from_fn(size, move |at| cells[(at.y * size.x as i32 + at.x) as usize]);
    Ok(landscape::build(&cells)?)
}

struct Lines<R> {
    file: R,
    text: Vec<u8>,
    number: usize,
}

impl<R: BufRead> Lines<R> {
    /// Moves to the next line that is not blank, and says whether there was one.
    fn advance(&mut self) -> Result<bool, FileProblem> {
        loop {
            self.text.clear();
            self.number += 1;
            let bytes = self.file.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut self.text)?;
            if bytes == 0 || !trim(&self.text).is_empty() {
                return Ok(bytes > 0);
            }
        }
    }

    fn header<T>(&mut self, expected: &'static str, parse: impl Fn(&[&str]) -> Option<T>) -> Result<T, FileProblem> {
        if !self.advance()? {
            return Err(FileProblem::CutOff);
        }
        let text = String::from_utf8_lossy(trim(&self.text));
        parse(&Vec::from_iter(text.split_whitespace())).ok_or_else(|| {
            let found = text.escape_debug().take(40).collect();
            FileProblem::HeaderLine { line: self.number, expected, found }
        })
    }
}

fn number_after(key: &str, words: &[&str]) -> Option<u64> {
    match words {
        [first, number] if *first == key => number.parse().ok(),
        _ => None,
    }
}

fn trim(text: &[u8]) -> &[u8] {
    text.strip_prefix(BYTE_ORDER_MARK).unwrap_or(text).trim_ascii()
}
