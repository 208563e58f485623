//! Times the ticks of a game without a window, and prints how it ended.

use std::io::{Write, stdout};
use std::time::{Duration, Instant};

use anyhow::Result;
use indicatif::{ProgressBar, ProgressStyle};
use ringfort::sim::{Mode, Outcome, PlayerId, World};

use crate::timings::Spread;
use crate::words::clock;

/// On a terminal, it shows how many ticks have passed.
pub struct TickTimer {
    times: Vec<Duration>,
    progress: ProgressBar,
}

impl TickTimer {
    pub fn new(most_ticks: u32) -> Self {
        let style =
            ProgressStyle::with_template("tick {pos} of at most {len}, {elapsed}").expect("the template is sound");
        Self { times: Vec::new(), progress: ProgressBar::new(most_ticks.into()).with_style(style) }
    }

    pub fn ticks(&self) -> u32 {
        self.times.len() as u32
    }

    pub fn time<T>(&mut self, tick: impl FnOnce() -> T) -> T {
        let start = Instant::now();
        let outcome = tick();
        self.times.push(start.elapsed());
        self.progress.inc(1);
        outcome
    }

    pub fn report(self, world: &World, json: bool) -> Result<()> {
        self.progress.finish_and_clear();
        let tick_ms = Spread::of(self.times);
        let (ticks, hash, alive) = (world.tick().0, world.hash().to_string(), world.unit_count());
        let winner = match world.outcome() {
            Some(Outcome::Won(side)) => Some(side),
            _ => None,
        };
        if json {
            let winner = winner.map(|side| side.index());
            let facts = serde_json::json!({ "ticks": ticks, "hash": hash, "winner": winner, "units_alive": alive, "tick_ms": tick_ms });
            return Ok(writeln!(stdout(), "{facts}")?);
        }

        let mut out = stdout();
        writeln!(out, "{} after {ticks} ticks ({})", verdict(world), clock(ticks))?;
        writeln!(out, "units alive  {alive}\nhash         {hash}")?;
        Ok(writeln!(out, "a tick       {:.3} ms median, {:.3} ms p99", tick_ms.median, tick_ms.p99)?)
    }
}

fn verdict(world: &World) -> String {
    match (world.outcome(), world.overview().mode()) {
        (None, _) => "No winner".into(),
        (Some(Outcome::Drawn), _) => "A draw".into(),
        (Some(Outcome::Won(side)), Mode::Defence) => {
            let defends = world.overview().side_of(PlayerId(0)) == Some(side);
            if defends { "The defenders win" } else { "The raiders win" }.into()
        }
        (Some(Outcome::Won(side)), _) => format!("Side {} wins", side.index()),
    }
}
