//! `ringfort replay`: checks a recording, or shows it in the window.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use glam::{UVec2, vec2};
use ringfort::sim::{Knowledge, Mode, Playback, PlayerId, Recording, Stock, TICKS_PER_SECOND, Tick, World};
use ringfort::view::{Framing, PlayerView};
use ringfort::{Art, Camera, Map, Scene};

use crate::args::WindowOptions;
use crate::output::note;
use crate::play::{self, Controls, Show, add_plaque};
use crate::simulate::{Clock, verdict};

const TICK: Duration = Duration::from_millis(1000 / TICKS_PER_SECOND as u64);
/// Played before the first tick that is shown, so that those who have just died lie there.
const RUN_UP_TICKS: u32 = 100;
/// How long each snapshot is shown, where the game between them cannot be.
const SLIDE: Duration = Duration::from_secs(3);

#[derive(clap::Args)]
pub struct Replay {
    /// A file written by `simulate --record`
    file: PathBuf,
    /// Play it through without a window, and check every tick
    #[arg(long, conflicts_with_all = ["from", "player", "screenshot"])]
    verify: bool,
    /// With --verify, print one JSON object
    #[arg(long, requires = "verify")]
    json: bool,
    /// The tick to start watching at
    #[arg(long, value_name = "TICK")]
    from: Option<u32>,
    /// Whose fog to watch through, from 0; F lifts it
    #[arg(long, value_name = "N", default_value_t = 0)]
    player: u8,
    #[command(flatten)]
    window: WindowOptions,
}

pub fn run(args: &Replay) -> Result<()> {
    let recording = Recording::open(&args.file)?;
    let failure = || format!("cannot replay {}", args.file.display());
    let playback = Playback::new(recording).with_context(failure)?;
    if args.verify {
        return verify(playback, args.json).with_context(failure);
    }
    play::open(Box::new(Watching::new(playback, args).with_context(failure)?), &args.file, &args.window)
}

fn verify(mut playback: Playback, json: bool) -> Result<()> {
    playback.check_rules()?;
    let mut clock = Clock::new(playback.recording().last_tick().0 - playback.world().tick().0);
    while !playback.is_finished() {
        clock.time(|| playback.step())?;
    }
    clock.report(playback.world(), json)
}

struct Watching {
    playback: Playback,
    player: PlayerId,
    view: PlayerView,
    art: Art,
    since_tick: Duration,
    has_failed: bool,
}

impl Watching {
    fn new(mut playback: Playback, args: &Replay) -> Result<Self> {
        let (player, seats) = (PlayerId(args.player), playback.world().overview().players().count());
        ensure!(player.index() < seats, "it has players 0 to {}, and no player {}", seats - 1, args.player);
        if let Err(reason) = playback.check_rules() {
            note(format_args!("{}: {reason}", args.file.display()));
        }
        let (first, last) = (playback.recording().first_tick().0, playback.recording().last_tick().0);
        let from = args.from.unwrap_or(first);
        ensure!((first..=last).contains(&from), "it runs from tick {first} to {last}, and has no tick {from}");
        let art = Art::bundled();
        let mut view = PlayerView::new(&playback.world().overview(), &art)?;
        let run_up = if playback.check_rules().is_ok() { from.saturating_sub(RUN_UP_TICKS) } else { from };
        playback.seek(Tick(run_up))?;
        while playback.check_rules().is_ok() && !playback.is_finished() && playback.world().tick().0 < from {
            playback.step()?;
            view.notice(&known(playback.world(), Some(player)));
        }
        Ok(Self { playback, player, view, art, since_tick: TICK, has_failed: false })
    }

    fn play_on(&mut self, elapsed: Duration, viewer: Option<PlayerId>) -> Result<()> {
        self.since_tick += elapsed;
        let has_slides = self.playback.check_rules().is_err();
        let period = if has_slides { SLIDE } else { TICK };
        while self.since_tick > period && !self.playback.is_finished() && !self.has_failed {
            self.since_tick -= period;
            if has_slides {
                let mut ticks = self.playback.recording().snapshots().iter().map(|snapshot| snapshot.tick());
                let next = ticks.find(|&tick| tick > self.playback.world().tick());
                self.playback.seek(next.unwrap_or(Tick(u32::MAX)))?;
            } else {
                self.playback.step()?;
            }
            self.view.notice(&known(self.playback.world(), viewer));
        }
        Ok(())
    }

    fn holdings(&self) -> String {
        let known = known(self.playback.world(), Some(self.player));
        let (Stock { wood, gold, iron }, units) = (known.stock(), known.population());
        let player = format!("Player {}   ·   {units} units", self.player.0);
        let town = format!("{player}   ·   {wood} wood, {gold} gold, {iron} iron");
        match known.mode() {
            Mode::Battle { .. } => player,
            Mode::Skirmish => town,
            Mode::Defence => {
                format!("{town}   ·   {} of {} waves", known.raid().waves_sent, known.rules().defence.waves.len())
            }
        }
    }

    fn caption(&self) -> String {
        let clock = |tick: Tick| format!("{}:{:02}", tick.0 / TICKS_PER_SECOND / 60, tick.0 / TICKS_PER_SECOND % 60);
        let world = self.playback.world();
        let time = format!("{} of {}", clock(world.tick()), clock(self.playback.recording().last_tick()));
        match self.playback.check_rules() {
            _ if self.has_failed => format!("{time}   ·   Stopped: this is no longer the recorded game"),
            Err(_) => format!("{time}   ·   Snapshots only: the rules have changed since"),
            Ok(()) if self.playback.is_finished() => format!("{time}   ·   {}", verdict(world)),
            Ok(()) => time,
        }
    }
}

impl Show for Watching {
    fn map(&self) -> &Map {
        self.view.map()
    }

    fn art(&self) -> &Art {
        &self.art
    }

    fn opening_scene(&self) -> Scene {
        let home = match (self.playback.world().overview().mode(), &self.map().landmarks.starts[..]) {
            (Mode::Battle { .. }, &[west, east]) => Some((west + east) / 2),
            (_, starts) => starts.get(self.player.index()).copied(),
        };
        Scene::new(
            home.map_or_else(|| Camera::home(self.map()), |home| Camera::new(home.as_vec2(), Camera::DEFAULT_ZOOM)),
        )
    }

    fn advance(&mut self, elapsed: Duration, controls: &mut Controls, scene: &mut Scene, size: UVec2, scale: f32) {
        let viewer = Some(self.player).filter(|_| !controls.fog_lifted);
        if let Err(error) = self.play_on(elapsed, viewer) {
            note(format_args!("cannot replay any further: {error}"));
            self.has_failed = true;
        }
        let is_over = self.playback.world().outcome().is_some();
        let framing = Framing {
            tiles: scene.view(self.map(), size).tiles_in_sight(0.0),
            between_ticks: self.since_tick.div_duration_f32(TICK).min(if is_over { f32::MAX } else { 1.0 }),
            with_rings: controls.shows_rings(),
        };
        scene.clear();
        self.view.show(&known(self.playback.world(), viewer), framing, scene);
        for (line, row) in [self.caption(), self.holdings()].iter().zip(0_u8..) {
            let width = 30.0 + 6.4 * line.chars().count() as f32;
            add_plaque(scene, line, vec2(12.0 + width / 2.0, 26.0 + 34.0 * f32::from(row)) * scale, width, scale);
        }
    }
}

fn known(world: &World, viewer: Option<PlayerId>) -> Knowledge<'_> {
    viewer.and_then(|player| world.known_to(player)).unwrap_or_else(|| world.overview())
}
