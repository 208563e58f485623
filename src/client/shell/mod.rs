//! What the game and the editor share: the window, the settings, the panels' look, and the camera.

mod display;
pub mod errand;
pub mod input;
pub mod keys;
mod launch;
pub mod notice;
mod program;
#[cfg(test)]
pub mod rig;
pub mod settings;
mod steering;
mod tools;
pub mod ui;
mod window;

use std::time::Duration;

use anyhow::Result;
use egui::{Context, FullOutput, Order, Pos2, RawInput, ViewportId};
use glam::{UVec2, Vec2, vec2};
use ringfort::{RenderError, Renderer};

pub use self::launch::launch;
pub use self::program::{Outcome, Program, Shown};
pub use self::steering::Steering;

use self::input::{Input, Translator};
use self::notice::Notice;
use self::settings::SettingsFile;
use self::ui::{Messages, Paint, PanelsPass, theme};

/// In a window smaller than this many points, the panels shrink.
const LEAST_ROOM: Vec2 = vec2(910.0, 560.0);
/// A longer gap between frames, as after a stall, moves things on only this far.
pub const LONGEST_STEP: Duration = Duration::from_millis(250);

/// The picture that the camera fills.
#[derive(Clone, Copy, Default)]
pub struct Canvas {
    pub size: UVec2,
    /// Pixels to a point of the panels.
    pub scale: f32,
}

#[derive(Default)]
pub struct Shell {
    pub context: Context,
    pub settings: SettingsFile,
    pub paint: Paint,
    pub messages: Messages,
    pub canvas: Canvas,
    display_scale: f32,
    translator: Translator,
    pointer: Option<Pos2>,
    was_moving: bool,
}

/// The start of a frame.
pub struct Begun {
    /// One for each event. Presses and scrolling over a panel mean nothing.
    pub inputs: Vec<Option<Input>>,
    /// Of the frame that those were made on.
    pub seen_size: UVec2,
    /// How far to move things on.
    pub step: Duration,
}

impl Shell {
    pub fn new(settings: SettingsFile) -> Self {
        let mut shell = Self { settings, ..Self::default() };
        theme::apply(&shell.context);
        if let Some(fault) = &shell.settings.fault {
            shell.messages.add(Notice::Fault(fault.clone()));
        }
        shell
    }

    /// Reads the events, and fits the panels to a frame of `size` pixels.
    pub fn begin(&mut self, raw: &mut RawInput, size: UVec2, elapsed: Duration) -> Begun {
        self.display_scale = raw.viewport().native_pixels_per_point.unwrap_or(1.0);
        self.messages.pass(elapsed);
        let px_per_point = self.context.zoom_factor() * self.display_scale;
        let inputs = Vec::from_iter(raw.events.iter().map(|event| {
            if let egui::Event::PointerMoved(pos) | egui::Event::PointerButton { pos, .. } = *event {
                self.pointer = Some(pos);
            }
            let is_free = self.is_pointing();
            self.translator.translate(event, &self.settings.now.keys, px_per_point, is_free)
        }));

        let fitting = (size.as_vec2() / LEAST_ROOM).min_element();
        let scale = (self.display_scale * self.settings.now.ui_scale).min(fitting).max(0.25);
        let seen_size = std::mem::replace(&mut self.canvas, Canvas { size, scale }).size.max(UVec2::ONE);
        self.context.options_mut(|options| options.zoom_factor = scale / self.display_scale);
        raw.screen_rect = Some(egui::Rect::from_min_size(Pos2::ZERO, (size.as_vec2() / scale).to_array().into()));
        // If nothing was moving, the time before this frame's input does not count.
        Begun { inputs, seen_size, step: if self.was_moving { elapsed.min(LONGEST_STEP) } else { Duration::ZERO } }
    }

    /// `changes_in` is how soon the program's own picture will change with no input.
    pub fn end(&mut self, output: FullOutput, changes_in: Duration) -> Outcome {
        (self.paint.shapes, self.paint.px_per_point) = (output.shapes, output.pixels_per_point);
        self.paint.change_textures(output.textures_delta);
        let kept = self.settings.keep();
        let soonest = if kept.is_err() { Duration::ZERO } else { changes_in };
        self.report(kept);
        self.was_moving = changes_in.is_zero();
        let asked = output.viewport_output.get(&ViewportId::ROOT).map_or(Duration::MAX, |window| window.repaint_delay);
        Outcome { platform: output.platform_output, next_frame: asked.min(soonest) }
    }

    /// The display's scale, as far as the window has room for it.
    pub fn magnification(&self) -> f32 {
        self.display_scale.min(self.canvas.scale).max(1.0)
    }

    /// Whether the pointer is clear of every panel.
    pub fn is_pointing(&self) -> bool {
        self.pointer
            .and_then(|point| self.context.layer_id_at(point))
            .is_none_or(|layer| layer.order == Order::Background)
    }

    pub fn report(&mut self, outcome: Result<()>) {
        if let Err(error) = outcome {
            self.messages.add(Notice::fault(&error));
        }
    }

    pub fn hand_over(&mut self, renderer: &mut Renderer) -> Result<(), RenderError> {
        PanelsPass::hand_over(&self.context, &mut self.paint, renderer)
    }
}
