//! A sheet's animations: its tags or, without any, its runs of numbered frames.

use std::collections::BTreeMap;

use super::document::{Direction, Frame, Tag};
use super::limits::STEPS;
use crate::art::{Animation, ArtError, SpriteId};

const DEFAULT_MILLISECONDS: u32 = 100;

/// `frames` are numbered from `first`, and `lists` names some of them.
pub(super) fn animations(
    frames: &[&Frame],
    first: SpriteId,
    tags: &[Tag],
    lists: &BTreeMap<String, Vec<String>>,
) -> Result<BTreeMap<String, Animation>, ArtError> {
    let mut runs = if tags.is_empty() { numbered_runs(frames) } else { BTreeMap::new() };
    let (mut steps, mut uses) = (STEPS.allowance(), BTreeMap::<&str, usize>::new());
    for tag in tags {
        if tag.from > tag.to || tag.to >= frames.len() {
            return Err(ArtError::Tag { name: tag.name.clone(), frames: frames.len() });
        }
        steps.spend((tag.to - tag.from + 1) as u64)?;
        // Aseprite lets tags share a name.
        let (count, mut name) = (uses.entry(&tag.name).or_insert(1), tag.name.clone());
        while runs.contains_key(&name) {
            *count += 1;
            name = format!("{} {count}", tag.name);
        }
        runs.insert(name, in_order(tag));
    }
    let indexes: BTreeMap<&String, usize> = frames.iter().map(|frame| &frame.filename).zip(0..).collect();
    for (name, list) in lists {
        let missing = |frame: &String| ArtError::NoSuchFrame { frame: name.clone(), missing: frame.clone() };
        let run = list.iter().map(|frame| indexes.get(frame).copied().ok_or_else(|| missing(frame)));
        runs.insert(name.clone(), run.collect::<Result<_, _>>()?);
    }
    let timed =
        |index: usize| (SpriteId(first.0 + index as u32), frames[index].duration.unwrap_or(DEFAULT_MILLISECONDS));
    Ok(runs.into_iter().filter_map(|(name, run)| Some((name, Animation::new(run.into_iter().map(timed))?))).collect())
}

fn in_order(tag: &Tag) -> Vec<usize> {
    let mut run: Vec<usize> = (tag.from..=tag.to).collect();
    if matches!(tag.direction, Direction::Reverse | Direction::PingpongReverse) {
        run.reverse();
    }
    if matches!(tag.direction, Direction::Pingpong | Direction::PingpongReverse) {
        run.extend(run.clone().into_iter().skip(1).rev().skip(1));
    }
    run
}

/// `walk_01.png`, `walk 2.aseprite` and `walk/3` all belong to `walk`.
fn numbered_runs(frames: &[&Frame]) -> BTreeMap<String, Vec<usize>> {
    let mut numbered: Vec<(&str, u64, usize)> = Vec::new();
    for (index, Frame { filename, .. }) in frames.iter().enumerate() {
        let is_extension = |(_, end): &(&str, &str)| end.bytes().all(|byte| byte.is_ascii_alphabetic());
        let stem = filename.rsplit_once('.').filter(is_extension).map_or(filename.as_str(), |(stem, _)| stem);
        let name = stem.trim_end_matches(|letter: char| letter.is_ascii_digit());
        if let Ok(number) = stem[name.len()..].parse() {
            numbered.push((name.trim_end_matches([' ', '_', '-', '/', ':', '.']), number, index));
        }
    }
    numbered.sort_unstable();
    let runs = numbered.chunk_by(|a, b| a.0 == b.0);
    runs.map(|run| (run[0].0.to_owned(), run.iter().map(|&(.., index)| index).collect())).collect()
}
