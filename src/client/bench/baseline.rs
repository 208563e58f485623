//! Figures kept from an earlier run, and whether today's really differ from them.

use std::fmt;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use super::report::{Report, SceneReport, VERSION};
use crate::output::note;

/// With fewer rounds on either side, chance alone would often keep them apart.
const LEAST_ROUNDS: usize = 4;
/// Two runs drift apart by about this much even when the rounds of each agree.
const LEAST_CHANGE: f64 = 1.1;

#[derive(Clone, Serialize, Deserialize)]
pub struct Comparison {
    pub median_ms: f64,
    pub round_ms: Vec<f64>,
    /// Today's median over the baseline's.
    pub ratio: f64,
    pub verdict: Verdict,
    /// The pass whose time moved most the same way, and by how many milliseconds.
    pub most_moved: Option<(String, f64)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    Faster,
    Slower,
    WithinNoise,
    TooFewRounds,
}

pub fn open(path: &Path) -> Result<Report> {
    let read = || -> Result<Report> {
        let json: serde_json::Value = serde_json::from_str(&ringfort::read_text(path)?)?;
        let version = json["version"].as_u64().context("it has no version")?;
        ensure!(version == u64::from(VERSION), "it is of version {version}, and this Ringfort reads version {VERSION}");
        let report = Report::deserialize(json)?;
        let is_whole = |scene: &SceneReport| (1..=1_000_000).contains(&scene.frames) && scene.frame_ms.median > 0.0;
        ensure!(!report.scenes.is_empty() && report.scenes.iter().all(is_whole), "its figures are not whole");
        Ok(report)
    };
    read().with_context(|| format!("{} cannot be read as a baseline from `bench --save`", path.display()))
}

pub fn check_comparable(baseline: &Report, today: &Report) -> Result<()> {
    ensure!(
        baseline.size == today.size,
        "the baseline was drawn at {}x{}, so leave out --size or match it",
        baseline.size.x,
        baseline.size.y
    );
    let setting =
        |report: &Report| (report.adapter.clone(), report.backend.clone(), report.literal_rings, report.map_side);
    if setting(baseline) != setting(today) {
        let (adapter, backend, literal_rings, map_side) = setting(baseline);
        let options = format!(
            "{}{}",
            if literal_rings { " --literal-rings" } else { "" },
            map_side.map_or(String::new(), |side| format!(" --map-side {side}"))
        );
        note(format_args!("warning: the baseline was set up differently: {adapter} ({backend}){options}"));
    }
    Ok(())
}

pub fn compare(baseline: &SceneReport, today: &SceneReport) -> Comparison {
    let ratio = today.frame_ms.median / baseline.frame_ms.median;
    let verdict = verdict(&baseline.round_ms, &today.round_ms, ratio);
    let moves = today
        .passes
        .iter()
        .zip(&baseline.passes)
        .map(|(now, then)| (now.name.clone(), now.total_ms() - then.total_ms()));
    let most_moved = moves.max_by(|a, b| (a.1 * (ratio - 1.0)).total_cmp(&(b.1 * (ratio - 1.0))));
    let most_moved = most_moved.filter(|_| matches!(verdict, Verdict::Faster | Verdict::Slower));
    Comparison { median_ms: baseline.frame_ms.median, round_ms: baseline.round_ms.clone(), ratio, verdict, most_moved }
}

/// A change is called only if every round of one run beats every round of the other, and it is large enough.
fn verdict(baseline: &[f64], today: &[f64], ratio: f64) -> Verdict {
    let ([then_low, then_high], [now_low, now_high]) = (range(baseline), range(today));
    match () {
        () if baseline.len().min(today.len()) < LEAST_ROUNDS => Verdict::TooFewRounds,
        () if now_low > then_high && ratio >= LEAST_CHANGE => Verdict::Slower,
        () if now_high < then_low && ratio <= 1.0 / LEAST_CHANGE => Verdict::Faster,
        () => Verdict::WithinNoise,
    }
}

pub fn range(rounds: &[f64]) -> [f64; 2] {
    rounds.iter().fold([f64::INFINITY, 0.0], |[low, high], &round| [low.min(round), high.max(round)])
}

impl fmt::Display for Comparison {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let verdict = match self.verdict {
            Verdict::Faster => "FASTER".into(),
            Verdict::Slower => "SLOWER".into(),
            Verdict::WithinNoise => "within the noise".into(),
            Verdict::TooFewRounds => format!("cannot tell with under {LEAST_ROUNDS} rounds"),
        };
        let [low, high] = range(&self.round_ms);
        write!(
            out,
            "baseline {:.2} ms (rounds {low:.2} to {high:.2}): {:+.1}%, {verdict}",
            self.median_ms,
            (self.ratio - 1.0) * 100.0
        )?;
        self.most_moved.iter().try_for_each(|(pass, by)| write!(out, "; most in {pass} ({by:+.2} ms)"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_large_change_that_every_round_shows_is_called_one() {
        let steady = [10.0, 10.1, 10.2, 10.3];
        assert_eq!(verdict(&steady, &steady.map(|round| round * 1.3), 1.3), Verdict::Slower);
        assert_eq!(verdict(&steady, &steady.map(|round| round * 0.7), 0.7), Verdict::Faster);
        assert_eq!(verdict(&steady, &steady.map(|round| round * 1.05), 1.05), Verdict::WithinNoise);
        assert_eq!(verdict(&steady, &[10.2, 13.0, 13.0, 14.0], 1.3), Verdict::WithinNoise);
        assert_eq!(verdict(&steady, &[20.0], 2.0), Verdict::TooFewRounds);
    }
}
