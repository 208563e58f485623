//! `ringfort simulate`: the AI plays every side, and the ticks are timed.

mod network;

use std::io::{Write, stdout};
use std::path::{PathBuf, absolute};

use anyhow::{Context, Result, ensure};
use clap::value_parser;
use ringfort::Art;
use ringfort::map::DEFAULT_MAP;
use ringfort::net::Lobby;
use ringfort::sim::{FileKind, Game, Mode, Rules, Seat, Setup, TICKS_PER_SECOND, Tick};
use ringfort::view::PlayerView;

use crate::archive::{Archive, Keeper};
use crate::args::{Import, ModeName, NetworkOptions, StrengthName, open_rules};
use crate::output::note;
use crate::tick_timer::TickTimer;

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
    network: NetworkOptions,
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
    let mut timer = TickTimer::new(args.ticks);
    while timer.ticks() < args.ticks && game.world().outcome().is_none() {
        timer.time(|| game.step());
    }
    args.write_outputs(&game)?;
    timer.report(game.world(), args.json)
}

pub fn print_rules() -> Result<()> {
    Ok(stdout().write_all(Rules::bundled().text().as_bytes())?)
}

impl Simulate {
    fn new_game(&self) -> Result<Game> {
        let rules = open_rules(self.rules.as_deref())?;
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
        let address = self.network.host.as_ref().or(self.network.join.as_ref());
        let mut timer = TickTimer::new(self.ticks);
        let failure = || format!("the game at {} failed", address.map_or("", String::as_str));
        let (game, outcome) =
            network::simulate(&pump, own_game, self.ai[0].into(), self.seed, &mut timer).with_context(failure)?;
        drop(pump);
        self.write_outputs(&game)?;
        if outcome.is_err() {
            let mut keeper = Keeper::new(Archive::of_user()?, "network game", game.own_seat);
            keeper.keep(&game, true)?;
            note(format_args!("the game so far is in {}", keeper.archive.root().display()));
        }
        outcome.with_context(failure)?;
        timer.report(game.world(), self.json)
    }

    /// Each is tried, whatever becomes of the other.
    fn write_outputs(&self, game: &Game) -> Result<()> {
        let saved = self.save.as_ref().map_or(Ok(()), |path| game.save(path));
        let recorded = self.record.as_ref().map_or(Ok(()), |path| game.save_replay(path));
        Ok(saved.and(recorded)?)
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
