//! Plays a recording out again, and checks each tick against it.

use super::measure::Tick;
use super::recording::Recording;
use super::stored::StoredProblem;
use super::world::{RULES_VERSION, StateHash, World};

/// Why a recording cannot be played on.
#[derive(Debug, thiserror::Error)]
#[expect(missing_docs, reason = "the messages say it all")]
pub enum PlaybackError {
    #[error("it diverges at tick {}: the recorded hash is {recorded}, and playing it gives {found}", tick.0)]
    Diverged { tick: Tick, recorded: StateHash, found: StateHash },
    #[error(
        "it was recorded under version {0} of the game's rules, and this Ringfort has version {RULES_VERSION}, so its \
         orders would play out a different game: only its snapshots can be shown"
    )]
    OtherRules(u32),
    #[error(transparent)]
    Snapshot(#[from] StoredProblem),
}

/// A recording, and the world at some tick of it.
pub struct Playback {
    recording: Recording,
    world: World,
}

impl Playback {
    /// At the recording's first tick.
    ///
    /// # Errors
    /// If its first snapshot is damaged.
    pub fn new(recording: Recording) -> Result<Self, PlaybackError> {
        Ok(Self { world: recording.restore(&recording.snapshots()[0])?, recording })
    }

    /// The world now.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// What is being played.
    pub fn recording(&self) -> &Recording {
        &self.recording
    }

    /// Whether the recording has no more ticks.
    pub fn is_finished(&self) -> bool {
        self.world.tick() >= self.recording.last_tick() || self.world.outcome().is_some()
    }

    /// Whether [`step`](Self::step) can be used.
    ///
    /// # Errors
    /// If the rules have changed since it was recorded. [`seek`](Self::seek) still shows its snapshots.
    pub fn check_rules(&self) -> Result<(), PlaybackError> {
        let version = self.recording.rules_version();
        if version == RULES_VERSION { Ok(()) } else { Err(PlaybackError::OtherRules(version)) }
    }

    /// Plays one tick, unless it is finished.
    ///
    /// # Errors
    /// If the rules have changed, or the world is no longer the one recorded.
    pub fn step(&mut self) -> Result<(), PlaybackError> {
        self.check_rules()?;
        if self.is_finished() {
            return Ok(());
        }
        self.world.step(self.recording.orders_at(self.world.tick()));
        let (tick, found) = (self.world.tick(), self.world.hash());
        let recorded = self.recording.hash_at(tick).filter(|&recorded| recorded != found);
        recorded.map_or(Ok(()), |recorded| Err(PlaybackError::Diverged { tick, recorded, found }))
    }

    /// Goes to a tick or, if the rules have changed, to the last snapshot that is not after it.
    ///
    /// # Errors
    /// If the snapshot is damaged, or playing on from it diverges.
    pub fn seek(&mut self, tick: Tick) -> Result<(), PlaybackError> {
        let snapshots = self.recording.snapshots();
        let snapshot = &snapshots[snapshots.partition_point(|snapshot| snapshot.tick() <= tick).saturating_sub(1)];
        if !(snapshot.tick()..=tick).contains(&self.world.tick()) {
            self.world.return_to(snapshot)?;
        }
        while self.world.tick() < tick && !self.is_finished() && self.check_rules().is_ok() {
            self.step()?;
        }
        Ok(())
    }
}
