//! What a window runs. A program needs no window itself: events go in, and a scene and the panels' shapes come out.

use std::time::Duration;

use anyhow::Result;
use egui::{PlatformOutput, RawInput};
use glam::UVec2;
use ringfort::{Art, Map, Scene};

use super::Shell;

pub trait Program {
    fn shell(&mut self) -> &mut Shell;
    /// Takes the events since the last frame, lets `elapsed` pass, and makes a frame of `size` pixels.
    fn frame(&mut self, input: RawInput, size: UVec2, elapsed: Duration) -> Outcome;
    fn shown(&self) -> Shown<'_>;
    /// Called in place of `frame` while the window is hidden. Returns whether to go on calling it.
    fn pass_unseen(&mut self, elapsed: Duration) -> bool;
    /// Quits, unless that would lose work.
    fn quit(&mut self);
    fn has_quit(&self) -> bool;
    /// Writes what would be lost, when there is no window left to ask in.
    fn rescue(&mut self) -> Result<()>;
}

pub struct Outcome {
    pub platform: PlatformOutput,
    /// When the picture will next change with no input.
    pub next_frame: Duration,
}

pub struct Shown<'a> {
    pub map: &'a Map,
    pub art: &'a Art,
    pub scene: &'a Scene,
    pub title: &'a str,
}
