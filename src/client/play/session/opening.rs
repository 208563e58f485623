//! The ways in which a session begins.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use glam::UVec2;
use ringfort::map::{self, GenerateOptions, Layout};
use ringfort::net::{Lobby, Lockstep, Node};
use ringfort::sim::{
    FileKind, Game, Mode, Playback, PlayerId, Recording, Rules, Seat, Setup, SetupError, Strength, Tick,
};
use ringfort::view::PlayerView;
use ringfort::{Art, Map};

use super::Session;
use super::table::{Chore, Source, Table};
use crate::archive::{self, Archive, Keeper};
use crate::args::Import;
use crate::file_names::{ends_in, stem};
use crate::shell::notice::Notice;

/// In both together, where a map has no room for towns.
const BANDS: u32 = 12;

#[derive(Clone, Debug)]
pub enum MapChoice {
    /// A file, or a bundled map.
    Named(PathBuf),
    Random,
    /// One that is being edited, and its name.
    Given(Arc<Map>, String),
}

#[derive(Clone, Debug, PartialEq)]
pub struct NewGame {
    pub map: MapChoice,
    pub mode: Mode,
    pub opponents: u8,
    pub strength: Strength,
    pub seed: u64,
}

/// What every session of a window is opened with.
#[derive(Clone)]
pub struct Opener {
    pub art: Arc<Art>,
    /// With none, nothing is written.
    pub archive: Option<Archive>,
    pub rules: Rules,
    pub import: Import,
}

pub fn default_map(mode: Mode) -> &'static str {
    if mode == Mode::Defence { "gauntlet" } else { map::DEFAULT_MAP }
}

/// A map in memory is compared by identity: it may be very large.
impl PartialEq for MapChoice {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Named(one), Self::Named(other)) => one == other,
            (Self::Given(one, _), Self::Given(other, _)) => Arc::ptr_eq(one, other),
            (one, other) => matches!((one, other), (Self::Random, Self::Random)),
        }
    }
}

impl Default for NewGame {
    fn default() -> Self {
        Self {
            map: MapChoice::Named(map::DEFAULT_MAP.into()),
            mode: Mode::Skirmish,
            opponents: 1,
            strength: Strength::Easy,
            seed: 1,
        }
    }
}

impl NewGame {
    /// With an open seat for each opponent.
    pub fn lobby(&self) -> Lobby {
        Lobby::new(
            &self.map.title(),
            self.mode,
            (self.opponents + 1).min(if self.mode == Mode::Defence { 7 } else { 8 }),
        )
    }
}

impl MapChoice {
    pub fn title(&self) -> String {
        match self {
            Self::Named(path) => stem(path),
            Self::Random => "random".into(),
            Self::Given(_, name) => name.clone(),
        }
    }
}

impl Opener {
    /// A save, a replay, or else a map to play `like` on.
    pub fn open(&self, path: &Path, like: &NewGame) -> Result<Session> {
        let named = |extension: &str| ends_in(path, extension);
        match FileKind::of(path)
            .or(named("rfsave").then_some(FileKind::Save))
            .or(named("rfplay").then_some(FileKind::Replay))
        {
            Some(FileKind::Save) => {
                let mut game = Game::load(path)?;
                game.play_alone(like.strength);
                let mut session = self.seat(game, archive::title(path)).with_context(|| path.display().to_string())?;
                // It may be in the middle of a fight.
                session.pace.is_paused = true;
                Ok(session)
            }
            Some(FileKind::Replay) => self.watch(path, PlayerId(0), None),
            None => self.start(&NewGame { map: MapChoice::Named(path.into()), ..like.clone() }),
        }
    }

    pub fn map(&self, new: &NewGame) -> Result<Map> {
        let (layout, players) = if new.mode == Mode::Defence {
            (Layout::Defence, 2)
        } else {
            (Layout::Skirmish, u32::from(new.opponents) + 1)
        };
        Ok(match &new.map {
            MapChoice::Named(path) => self.import.open(path)?.map,
            MapChoice::Given(map, _) => Map::clone(map),
            MapChoice::Random => map::generate(&GenerateOptions {
                seed: new.seed,
                size: UVec2::splat(96 + 16 * players),
                players,
                layout,
            })?,
        })
    }

    pub fn start(&self, new: &NewGame) -> Result<Session> {
        let begin = |mode, opponents| {
            let seats = Seat::rivals([None].into_iter().chain(vec![Some(new.strength); opponents]));
            anyhow::Ok(Game::new(self.map(new)?, self.rules.clone(), &Setup { seed: new.seed, mode, seats }))
        };
        let (title, opponents) = (new.map.title(), if new.mode == Mode::Defence { 0 } else { new.opponents.into() });
        let (game, excuse) = match begin(new.mode, opponents)? {
            Err(error @ SetupError::NoRoomForTowns { .. }) if opponents <= 1 => {
                match begin(Mode::Battle { units: BANDS }, 1)? {
                    Ok(game) => (
                        Ok(game),
                        Some(Notice::News(format!("{title} has no room for towns, so two bands fight on it"))),
                    ),
                    Err(_) => (Err(error), None),
                }
            }
            game => (game, None),
        };
        let mut session = self.seat(game.with_context(|| format!("cannot start a game on {title}"))?, title)?;
        session.notices.extend(excuse);
        Ok(session)
    }

    pub fn seat(&self, game: Game, title: String) -> Result<Session> {
        self.play(game.own_seat, Source::Game(game.into()), title)
    }

    /// Closes a host's lobby, and begins its game.
    pub fn host(&self, node: Node, new: &NewGame) -> Result<Session> {
        let (map, seats) = (self.map(new)?, node.standing().lobby.seats());
        let game = Game::new(map, self.rules.clone(), &Setup { seed: new.seed, mode: new.mode, seats })?;
        // Once it has been sent, it is too late to fail.
        PlayerView::new(&game.world().overview(), &self.art)?;
        self.connect(Lockstep::begin(node, game)?)
    }

    pub fn connect(&self, lockstep: Lockstep) -> Result<Session> {
        let (seat, title) = (lockstep.game.own_seat, lockstep.node().standing().lobby.title);
        self.play(seat, Source::Network(lockstep.into()), title)
    }

    fn play(&self, seat: PlayerId, source: Source, title: String) -> Result<Session> {
        let keeper = self.archive.clone().map(|archive| Keeper::new(archive, &title, seat));
        Session::new(Table::new(source, seat, keeper, Arc::clone(&self.art)), title, &self.art)
    }

    pub fn watch(&self, path: &Path, player: PlayerId, from: Option<Tick>) -> Result<Session> {
        let recording = Recording::open(path)?;
        let watch = || {
            let first = recording.first_tick().0;
            let last = recording.last_tick().0;
            let playback = Playback::new(recording)?;
            let seats = playback.world().overview().players().count();
            ensure!(player.index() < seats, "it has players 0 to {}, and no player {}", seats - 1, player.0);
            let tick = from.map_or(first, |from| from.0);
            ensure!((first..=last).contains(&tick), "it runs from tick {first} to {last}, and has no tick {tick}");
            let excuse =
                playback.check_rules().err().map(|reason| Notice::Fault(format!("{}: {reason}", path.display())));
            let table = Table::new(Source::Replay(playback.into()), player, None, Arc::clone(&self.art));
            let mut session = Session::new(table, archive::title(path), &self.art)?;
            session.chores.extend(from.map(Chore::Seek));
            session.notices.extend(excuse);
            Ok(session)
        };
        watch().with_context(|| format!("cannot replay {}", path.display()))
    }
}
