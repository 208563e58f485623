//! `ringfort path`: shortest routes for a file of scenarios.

use std::io::{Write, stdout};
use std::path::PathBuf;
use std::time::Instant;

use anyhow::Result;
use ringfort::path::{Length, Scenario, Searcher, Walkable};

use crate::args::Import;

#[derive(clap::Args)]
pub struct Routes {
    /// A map file, or the name of a bundled map
    map: PathBuf,
    /// The starts and goals, as a Moving AI scenario file
    #[arg(long, value_name = "FILE.scen")]
    scenarios: PathBuf,
    /// Print one JSON object, with every length
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    import: Import,
}

pub fn run(args: &Routes) -> Result<()> {
    let map = args.import.open(&args.map)?.map;
    let scenarios = Scenario::read_all(&args.scenarios, map.size())?;

    let (walkable, prepare_ms) = timed(|| Walkable::of_map(&map));
    let mut searcher = Searcher::default();
    let find = |scenario: &Scenario| Some(searcher.shortest(&walkable, scenario.from, scenario.to)?.length());
    let (lengths, search_ms) = timed(|| Vec::from_iter(scenarios.iter().map(find)));

    if args.json {
        let lengths = Vec::from_iter(lengths.iter().map(|length| length.map(Length::tiles)));
        let report = serde_json::json!({ "lengths": lengths, "prepare_ms": prepare_ms, "search_ms": search_ms });
        return Ok(writeln!(stdout(), "{report}")?);
    }
    let count = scenarios.len();
    let found = || scenarios.iter().zip(&lengths).filter_map(|(scenario, &length)| Some((scenario, length?)));
    let matching = found().filter(|(scenario, length)| scenario.agrees_with(*length)).count();
    let (no_route, each_us) = (count - found().count(), search_ms * 1e3 / count.max(1) as f64);
    writeln!(stdout(), "{matching} of {count} routes have the listed length; {no_route} cannot be walked")?;
    Ok(writeln!(stdout(), "prepared in {prepare_ms:.1} ms, searched in {search_ms:.1} ms ({each_us:.1} µs a route)")?)
}

/// The outcome, and the milliseconds that it took.
fn timed<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let start = Instant::now();
    (work(), start.elapsed().as_secs_f64() * 1e3)
}
