//! The game, and all the work whose cost goes by the whole world. It is done on another thread.

use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use ringfort::Art;
use ringfort::net::{Lockstep, Stepped};
use ringfort::sim::{Action, Event, FileKind, Game, Knowledge, Playback, PlayerId, Point, Target, Tick, Ticks, World};
use ringfort::view::Minimap;

use super::census::Census;
use crate::archive::Keeper;
use crate::shell::notice::Notice;

const BETWEEN_AUTOSAVES: Ticks = Ticks::seconds(60);
const BETWEEN_SURVEYS: Ticks = Ticks(4);
/// After this long at ticks, what there is so far is shown.
const LONGEST_STINT: Duration = Duration::from_millis(40);
/// Played before a tick that is jumped to, so that those who have just died lie there.
const RUN_UP_TICKS: u32 = 100;

pub enum Source {
    Game(Box<Game>),
    Network(Box<Lockstep>),
    Replay(Box<Playback>),
}

pub enum Chore {
    Save(String),
    QuickSave,
    Seek(Tick),
    Watch(Option<PlayerId>),
    SizeMinimap(u32),
}

/// What has happened since it was last taken.
#[derive(Default)]
pub struct News {
    pub has_jumped: bool,
    pub events: Vec<(Tick, Event)>,
    pub blows: Vec<Point>,
    pub notices: Vec<Notice>,
    pub census: Option<Census>,
}

pub struct Table {
    pub source: Source,
    pub viewer: Option<PlayerId>,
    pub minimap: Minimap,
    /// Until it is, the minimap has no fog.
    pub is_surveyed: bool,
    pub news: News,
    pub keeper: Option<Keeper>,
    /// Whether an order has been given since the last autosave, or that one failed.
    pub is_unsaved: bool,
    /// Whether it has ever been saved by itself. A game that was only glanced at never is.
    is_under_way: bool,
    art: Arc<Art>,
    surveyed_at: Tick,
    /// When its files were last written, or that was tried.
    kept_at: Tick,
    has_diverged: bool,
}

impl Source {
    pub fn world(&self) -> &World {
        match self {
            Self::Game(game) => game.world(),
            Self::Network(lockstep) => lockstep.game.world(),
            Self::Replay(playback) => playback.world(),
        }
    }

    /// One that is being played.
    pub fn game(&self) -> Option<&Game> {
        match self {
            Self::Game(game) => Some(game),
            Self::Network(lockstep) => Some(&lockstep.game),
            Self::Replay(_) => None,
        }
    }

    /// The player's orders that are not yet carried out.
    pub fn waiting(&self) -> Vec<&Action> {
        match self {
            Self::Game(game) => game.waiting(game.own_seat).collect(),
            Self::Network(lockstep) => lockstep.waiting().collect(),
            Self::Replay(_) => Vec::new(),
        }
    }

    pub fn take_orders(&mut self, actions: Vec<Action>, groups: Vec<Vec<Target>>) {
        match self {
            Self::Game(game) => {
                actions.into_iter().for_each(|action| game.order(game.own_seat, action));
                game.groups = groups;
            }
            Self::Network(lockstep) => {
                actions.into_iter().for_each(|action| lockstep.order(action));
                lockstep.game.groups = groups;
            }
            Self::Replay(_) => {}
        }
    }

    pub fn known_to(&self, viewer: Option<PlayerId>) -> Knowledge<'_> {
        viewer.and_then(|player| self.world().known_to(player)).unwrap_or_else(|| self.world().overview())
    }
}

impl Table {
    pub fn new(source: Source, viewer: PlayerId, keeper: Option<Keeper>, art: Arc<Art>) -> Self {
        let (minimap, tick) = (Minimap::new(source.world().map(), &art, 1), source.world().tick());
        let (viewer, news) = (Some(viewer), News::default());
        Self {
            source,
            viewer,
            minimap,
            is_surveyed: false,
            news,
            keeper,
            is_unsaved: false,
            is_under_way: false,
            art,
            surveyed_at: tick,
            kept_at: tick,
            has_diverged: false,
        }
    }

    pub fn known(&self) -> Knowledge<'_> {
        self.source.known_to(self.viewer)
    }

    /// Whether there is no next tick.
    pub fn is_over(&self) -> bool {
        match &self.source {
            Source::Game(_) | Source::Network(_) => self.source.world().outcome().is_some(),
            Source::Replay(playback) => playback.is_finished() || self.has_diverged || playback.check_rules().is_err(),
        }
    }

    /// A network game also has work when someone rejoins.
    pub fn has_errands(&self) -> bool {
        matches!(&self.source, Source::Network(lockstep) if lockstep.has_work())
    }

    pub fn work(&mut self, chores: Vec<Chore>, ticks: u32) {
        let (began, had_chores) = (Instant::now(), !chores.is_empty());
        for chore in chores {
            let outcome = self.attend_to(chore);
            self.report(outcome);
        }
        let ticks = if self.news.has_jumped { 0 } else { ticks };
        for _ in (0..ticks).take_while(|&done| done == 0 || began.elapsed() < LONGEST_STINT) {
            self.step();
        }
        let now = self.source.world().tick();
        if had_chores || self.is_over() || now >= self.surveyed_at + BETWEEN_SURVEYS {
            let known = self.source.known_to(self.viewer);
            self.minimap.update(&known);
            (self.news.census, self.surveyed_at, self.is_surveyed) = (Some(Census::of(&known)), now, true);
        }
        if now >= self.kept_at + BETWEEN_AUTOSAVES || self.is_over() && now != self.kept_at {
            self.is_unsaved = true;
            let outcome = self.keep();
            self.report(outcome);
        }
    }

    /// Writes the replay so far and, if that would lose something, an autosave.
    pub fn keep(&mut self) -> Result<()> {
        let (Some(game), Some(keeper)) = (self.source.game(), &mut self.keeper) else { return Ok(()) };
        let now = game.world().tick();
        if std::mem::replace(&mut self.kept_at, now) != now || self.is_unsaved {
            self.is_under_way |= self.is_unsaved;
            let outcome = keeper.keep(game, self.is_under_way && game.world().outcome().is_none());
            self.is_unsaved = outcome.is_err();
            outcome?;
        }
        Ok(())
    }

    fn attend_to(&mut self, chore: Chore) -> Result<()> {
        match chore {
            Chore::Save(name) => self.save(&name)?,
            Chore::QuickSave => {
                self.keeper.as_ref().map(Keeper::quick_save_name).map_or(Ok(()), |name| self.save(&name))?
            }
            Chore::Seek(tick) => self.seek(tick).context("cannot replay from there")?,
            Chore::Watch(viewer) => (self.viewer, self.news.has_jumped) = (viewer, true),
            Chore::SizeMinimap(side_px) => self.minimap = Minimap::new(self.source.world().map(), &self.art, side_px),
        }
        Ok(())
    }

    fn save(&mut self, name: &str) -> Result<()> {
        let (Some(game), Some(keeper)) = (self.source.game(), &self.keeper) else { return Ok(()) };
        keeper
            .archive
            .write(FileKind::Save, name, game)
            .context("the game was not saved, and any older save is as it was")?;
        self.news.notices.push(Notice::News(format!("Saved as {name}")));
        Ok(())
    }

    fn seek(&mut self, tick: Tick) -> Result<()> {
        let Source::Replay(playback) = &mut self.source else { return Ok(()) };
        let run_up = if playback.check_rules().is_ok() { RUN_UP_TICKS } else { 0 };
        (self.has_diverged, self.news.has_jumped) = (true, true);
        playback.seek(Tick(tick.0.saturating_sub(run_up)))?;
        self.has_diverged = false;
        while self.source.world().tick() < tick && !self.is_over() {
            self.step();
        }
        self.news.blows.clear();
        Ok(())
    }

    fn step(&mut self) {
        if self.is_over() {
            return;
        }
        match &mut self.source {
            Source::Game(game) => game.step(),
            Source::Network(lockstep) => match lockstep.step() {
                Stepped::Tick => {}
                Stepped::Not => return,
                Stepped::Rejoined(before) => return self.rejoin(&before),
            },
            Source::Replay(playback) => {
                let outcome = playback.step().context("cannot replay any further");
                self.has_diverged = outcome.is_err();
                self.report(outcome);
            }
        }
        let known = self.source.known_to(self.viewer);
        self.news.events.extend(known.events().map(|&event| (known.tick(), event)));
        self.news.blows.extend(known.blows_taken());
    }

    /// The recording starts again, so the first part gets a file of its own.
    fn rejoin(&mut self, before: &Game) {
        let outcome = self.keeper.as_mut().map_or(Ok(()), |keeper| {
            let outcome = keeper.keep(before, false);
            keeper.next_part();
            outcome
        });
        self.news.has_jumped = true;
        self.report(outcome);
    }

    fn report(&mut self, outcome: Result<()>) {
        self.news.notices.extend(outcome.err().as_ref().map(Notice::fault));
    }
}
