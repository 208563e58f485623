//! `ringfort simulate`: the AI plays every side, and the ticks are timed.

use std::io::{Write, stdout};
use std::path::{PathBuf, absolute};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use clap::value_parser;
use indicatif::{ProgressBar, ProgressStyle};
use ringfort::Art;
use ringfort::map::DEFAULT_MAP;
use ringfort::net::Lobby;
use ringfort::sim::{FileKind, Game, Mode, Outcome, Rules, Seat, Setup, TICKS_PER_SECOND, Tick, World};
use ringfort::view::PlayerView;

use crate::args::{Import, ModeName, StrengthName};
use crate::network;
use crate::output::note;
use crate::play::archive::{Archive, Keeper};
use crate::shell::data_folder;
use crate::timings::Spread;

const AN_HOUR: u32 = 3600 * TICKS_PER_SECOND;

#[derive(clap::Args)]
pub struct Simulate {
    /// A map file, or the name of a bundled map
    #[arg(default_value = DEFAULT_MAP)]
    map: PathBuf,
    /// The same seed and options give the same game
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Stop after this many ticks, of 20 a second, if no side has won
    #[arg(long, value_name = "N", default_value_t = AN_HOUR)]
    ticks: u32,
    #[arg(long, value_enum, default_value = "skirmish")]
    mode: ModeName,
    /// How many players [default: one for each --ai if there are several; else 2, or 1 in defence]
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(1..=8))]
    players: Option<u8>,
    /// How well each player plays; the list is repeated for the rest
    #[arg(long, value_enum, value_name = "STRENGTH,...", value_delimiter = ',', default_value = "normal")]
    ai: Vec<StrengthName>,
    /// In place of towns, start two armies of this many units in all
    #[arg(long, value_name = "N", conflicts_with_all = ["mode", "players"])]
    units: Option<u32>,
    /// A rules file, such as a changed copy of what `ringfort rules` prints
    #[arg(long, value_name = "FILE.json")]
    rules: Option<PathBuf>,
    /// A PNG of the map's size that is black where nothing may be built
    #[arg(long, value_name = "FILE.png")]
    mask: Option<PathBuf>,
    /// Go on with a saved game
    #[arg(long, value_name = "FILE", conflicts_with_all = ["map", "seed", "mode", "players", "ai", "units", "rules", "mask", "network"])]
    load: Option<PathBuf>,
    /// Write the game as it ends, for --load
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Write a replay
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    network: network::Options,
    #[command(flatten)]
    import: Import,
}

pub fn run(args: &Simulate) -> Result<()> {
    args.check_outputs()?;
    if args.network.is_wanted() {
        return args.over_network();
    }
    let mut game = match &args.load {
        Some(path) => Game::load(path)?,
        None => args.new_game()?,
    };
    if let Some(rules) = args.rules.as_ref().filter(|_| args.record.is_some())
        && let Err(missing) = PlayerView::new(&game.world().overview(), &Art::bundled())
    {
        note(format_args!("warning: the replay cannot be watched, because in {} {missing}", rules.display()));
    }
    let mut clock = Clock::new(args.ticks);
    while clock.ticks() < args.ticks && game.world().outcome().is_none() {
        clock.time(|| game.step());
    }
    args.record.iter().try_for_each(|path| game.save_replay(path))?;
    args.save.iter().try_for_each(|path| game.save(path))?;
    clock.report(game.world(), args.json)
}

pub fn print_rules() -> Result<()> {
    Ok(stdout().write_all(Rules::bundled().text().as_bytes())?)
}

impl Simulate {
    fn new_game(&self) -> Result<Game> {
        let rules = self.rules.as_ref().map_or_else(|| Ok(Rules::bundled()), Rules::open)?;
        let map = self.import.open_masked(&self.map, self.mask.as_deref())?;
        let strengths = self.ai.iter().map(|&name| Some(name.into()));
        let players = |least: usize| self.players.map_or(self.ai.len().max(least), usize::from);
        ensure!(
            self.ai.len() <= players(1).min(8),
            "--ai names {} players, and there are {}",
            self.ai.len(),
            players(1).min(8)
        );
        let (mode, seats) = match (self.units, self.mode) {
            (Some(units), _) => (Mode::Battle { units }, Seat::rivals(strengths.cycle().take(players(2)))),
            (None, ModeName::Skirmish) => (Mode::Skirmish, Seat::rivals(strengths.cycle().take(players(2)))),
            (None, ModeName::Defence) => (
                Mode::Defence,
                Seat::allies(strengths.cycle().take(players(1 + usize::from(self.network.is_wanted())))),
            ),
        };
        Game::new(map, rules, &Setup { seed: self.seed, mode, seats })
            .with_context(|| format!("cannot start a game on {}", self.map.display()))
    }

    fn over_network(&self) -> Result<()> {
        let mut own_game = self.network.host.as_ref().map(|_| self.new_game()).transpose()?;
        let mut lobby = Lobby::new(&self.map.file_stem().unwrap_or_default().to_string_lossy(), Mode::Skirmish, 1);
        if let Some(game) = &mut own_game {
            let known = game.world().overview();
            let seats = known.players().count() - usize::from(known.mode() == Mode::Defence);
            lobby = Lobby { last_tick: Some(Tick(self.ticks)), ..Lobby::new(&lobby.title, known.mode(), seats as u8) };
            known.players().for_each(|seat| game.take_over(seat));
        }
        let (pump, _) = self.network.connect("Player", lobby)?;
        let (address, mut clock) = (self.network.host.as_ref().or(self.network.join.as_ref()), Clock::new(self.ticks));
        let failure = || format!("the game at {} failed", address.map_or("", String::as_str));
        let (game, outcome) =
            network::simulate(&pump, own_game, self.ai[0].into(), self.seed, &mut clock).with_context(failure)?;
        drop(pump);
        self.record.iter().try_for_each(|path| game.save_replay(path))?;
        self.save.iter().try_for_each(|path| game.save(path))?;
        if outcome.is_err() {
            let mut keeper = Keeper::new(Archive(data_folder()?), "network game", game.own_seat);
            keeper.keep(&game, true)?;
            note(format_args!("the game so far is in {}", keeper.archive.0.display()));
        }
        outcome.with_context(failure)?;
        clock.report(game.world(), self.json)
    }

    /// Fails before the game is played.
    fn check_outputs(&self) -> Result<()> {
        if let Some((record, save)) = self.record.as_ref().zip(self.save.as_ref()) {
            ensure!(absolute(record)? != absolute(save)?, "--record and --save both name {}", save.display());
        }
        self.record.iter().try_for_each(|path| FileKind::Replay.check_destination(path))?;
        Ok(self.save.iter().try_for_each(|path| FileKind::Save.check_destination(path))?)
    }
}

/// Times ticks, and shows how many have passed.
pub struct Clock {
    times: Vec<Duration>,
    progress: ProgressBar,
}

impl Clock {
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
        let seconds = ticks / TICKS_PER_SECOND;
        let mut out = stdout();
        writeln!(out, "{} after {ticks} ticks ({}:{:02})", verdict(world), seconds / 60, seconds % 60)?;
        writeln!(out, "units alive  {alive}\nhash         {hash}")?;
        Ok(writeln!(out, "a tick       {:.3} ms median, {:.3} ms p99", tick_ms.median, tick_ms.p99)?)
    }
}

fn verdict(world: &World) -> String {
    match (world.outcome(), world.overview().mode()) {
        (None, _) => "No winner".into(),
        (Some(Outcome::Drawn), _) => "A draw".into(),
        (Some(Outcome::Won(side)), Mode::Defence) => {
            let defends = world.overview().side_of(ringfort::sim::PlayerId(0)) == Some(side);
            if defends { "The defenders win" } else { "The raiders win" }.into()
        }
        (Some(Outcome::Won(side)), _) => format!("Side {} wins", side.index()),
    }
}
