//! F3: a plot of frame times, what each pass costs, a switch for each, and other views of the frame.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use glam::{Vec2, vec2};
use ringfort::graph::{Lens, PassTiming};
use ringfort::passes::{NAMES, Overlay};
use ringfort::{Color, RenderError, Renderer};

use super::panel::{DIM, GOLD, Pen, TEXT};
use super::window_view::WindowView;

const CORNER: Vec2 = vec2(12.0, 12.0);
const SIZE: Vec2 = vec2(444.0, 386.0);
const MARGIN: f32 = 12.0;
const ROW: f32 = 20.0;
const PLOT: Vec2 = vec2(420.0, 64.0);
const PLOTTED_FRAMES: usize = 140;
const SUMMED_FRAMES: usize = 30;
/// Timing by pass waits for the GPU, so it is done only this often.
const TIMING_GAP: Duration = Duration::from_millis(400);
const BUTTON: Color = Color::rgb(0x332d24);

#[derive(Clone, Copy, Default, PartialEq)]
enum View {
    #[default]
    Normal,
    Overdraw,
    Stencil,
    TerrainWindow,
}

const VIEWS: [(View, &str, &str); 4] = [
    (View::Normal, "Normal", "Click to switch a pass.  F4: view.  F8: lose device.  F12: capture"),
    (View::Overdraw, "Overdraw", "Draws over the terrain: white 0, yellow 1-2, orange 3-5, red 10"),
    (View::Stencil, "Stencil", "Hold Ctrl.  Cyan: painted.  Blue: stamped, then erased"),
    (View::TerrainWindow, "Terrain window", "The textures as stored: scroll, and they wrap around"),
];

#[derive(Clone, Copy)]
enum Control {
    Pass(usize),
    View(View),
    Background,
}

#[derive(Default)]
pub struct Inspector {
    is_open: bool,
    view: View,
    switched_off: [bool; NAMES.len()],
    frame_times: VecDeque<Duration>,
    last_frame: Option<Instant>,
    next_timing: Option<Instant>,
    timings: [PassTiming; NAMES.len()],
    /// The corners of each in pixels, topmost last.
    controls: Vec<([Vec2; 2], Control)>,
}

impl Inspector {
    /// Closing it puts everything back, so that no pass stays off unnoticed.
    pub fn toggle(&mut self) {
        *self = Self { is_open: !self.is_open, ..Self::default() };
    }

    pub fn is_open(&self) -> bool {
        self.is_open
    }

    pub fn next_view(&mut self) {
        self.is_open = true;
        self.view = VIEWS[(self.view as usize + 1) % VIEWS.len()].0;
    }

    /// Returns whether the click was on the panel.
    pub fn click(&mut self, pointer: Vec2) -> bool {
        let hit = self.controls.iter().rev().find(|([min, max], _)| pointer.clamp(*min, *max) == pointer);
        match hit.map(|&(_, control)| control) {
            Some(Control::Pass(index)) => self.switched_off[index] ^= true,
            Some(Control::View(view)) => self.view = view,
            Some(Control::Background) => {}
            None => return false,
        }
        true
    }

    pub fn apply(&self, renderer: &mut Renderer) -> Result<(), RenderError> {
        NAMES.iter().zip(self.switched_off).try_for_each(|(pass, off)| renderer.set_enabled(pass, !off))?;
        renderer.set_lens(match self.view {
            View::Overdraw => Some(Lens::Overdraw),
            View::Stencil => Some(Lens::Stencil),
            View::Normal | View::TerrainWindow => None,
        });
        renderer.set_enabled(WindowView::NAME, self.view == View::TerrainWindow)
    }

    /// Notes the time, and returns whether this frame should be timed by pass.
    pub fn begin_frame(&mut self) -> bool {
        if !self.is_open {
            return false;
        }
        let now = Instant::now();
        self.frame_times.extend(self.last_frame.replace(now).map(|last| now - last));
        self.frame_times.drain(..self.frame_times.len().saturating_sub(PLOTTED_FRAMES));
        // Timing slows a frame, so those are left out of the plot.
        self.last_frame.take_if(|_| self.next_timing.is_none_or(|next| next <= now)).is_some()
    }

    pub fn set_timings(&mut self, frame: &[PassTiming]) {
        self.timings = NAMES.map(|pass| PassTiming::with_helpers(pass, frame));
        self.next_timing = Some(Instant::now() + TIMING_GAP);
    }

    pub fn show(&mut self, overlay: &mut Overlay, picture: Vec2, scale: f32) {
        self.controls.clear();
        if !self.is_open {
            return;
        }
        if self.view == View::TerrainWindow {
            WindowView::label(&mut Pen { overlay, corner: Vec2::ZERO, scale }, picture / scale);
        }
        let scale = scale.min((picture / (SIZE + 2.0 * CORNER)).min_element()).max(0.25);
        let pen = &mut Pen { overlay, corner: CORNER, scale };
        pen.plaque(SIZE);
        self.add_control(pen, Vec2::ZERO, SIZE, Control::Background);
        self.show_plot(pen);
        self.show_passes(pen, 116.0);
        self.show_views(pen, 330.0);
    }

    fn show_plot(&self, pen: &mut Pen) {
        let mut sorted =
            Vec::from_iter(self.frame_times.iter().rev().take(SUMMED_FRAMES).map(|&time| milliseconds(time)));
        sorted.sort_by(f32::total_cmp);
        let Some((&median, &worst)) = sorted.get(sorted.len() / 2).zip(sorted.last()) else { return };
        pen.text(format!("{median:.1} ms a frame, {:.0} a second", 1e3 / median), vec2(MARGIN, 16.0), 0.0, GOLD);
        pen.text(format!("worst {worst:.1} ms"), vec2(SIZE.x - MARGIN, 16.0), 1.0, DIM);
        let (corner, top) = (vec2(MARGIN, 32.0), (median * 2.2).max(20.0));
        pen.fill(corner, PLOT, Color::rgb(0x100e0c));
        let step = PLOT.x / PLOTTED_FRAMES as f32;
        for (time, age) in self.frame_times.iter().rev().map(|&time| milliseconds(time)).zip(1_u8..) {
            let height = (time / top).min(1.0) * PLOT.y;
            let color = Color::rgb(if time > median * 1.5 { 0xf0785a } else { 0x7dbf6a });
            pen.fill(corner + PLOT - vec2(f32::from(age) * step, height), vec2(step - 1.0, height), color);
        }
        let sixty = corner + vec2(0.0, PLOT.y * (1.0 - 1e3 / 60.0 / top));
        pen.fill(sixty, vec2(PLOT.x, 1.0), TEXT.with_alpha(140));
        pen.text("16.7", sixty + vec2(3.0, -8.0), 0.0, TEXT);
    }

    fn show_passes(&mut self, pen: &mut Pen, top: f32) {
        let row = |pen: &mut Pen, y: f32, name: &str, cells: [String; 5], color| {
            pen.text(name, vec2(MARGIN + 18.0, y), 0.0, color);
            cells
                .into_iter()
                .zip([190.0, 262.0, 312.0, 378.0, SIZE.x - MARGIN])
                .for_each(|(text, x)| pen.text(text, vec2(x, y), 1.0, color));
        };
        row(pen, top, "pass", ["CPU ms", "GPU ms", "draws", "triangles", "KiB up"].map(String::from), DIM);
        for (index, (name, timing)) in NAMES.into_iter().zip(self.timings).enumerate() {
            let (y, is_off) = (top + ROW * (index + 1) as f32, self.switched_off[index]);
            let cells = [
                format!("{:.2}", milliseconds(timing.cpu)),
                timing.gpu.map_or("n/a".into(), |time| format!("{:.2}", milliseconds(time))),
                timing.draws.to_string(),
                timing.triangles.to_string(),
                timing.bytes_uploaded.div_ceil(1024).to_string(),
            ];
            pen.fill(vec2(MARGIN, y - 5.0), Vec2::splat(11.0), if is_off { BUTTON } else { GOLD });
            row(pen, y, name, if is_off { Default::default() } else { cells }, if is_off { DIM } else { TEXT });
            self.add_control(pen, vec2(0.0, y - ROW / 2.0), vec2(SIZE.x, ROW), Control::Pass(index));
        }
    }

    fn show_views(&mut self, pen: &mut Pen, y: f32) {
        let size = vec2(102.0, 24.0);
        for (index, (view, name, hint)) in VIEWS.into_iter().enumerate() {
            let min = vec2(MARGIN + index as f32 * (size.x + 4.0), y - size.y / 2.0);
            pen.fill(min, size, if view == self.view { Color::rgb(0x6b5426) } else { BUTTON });
            pen.text(name, min + size / 2.0, 0.5, TEXT);
            self.add_control(pen, min, size, Control::View(view));
            if view == self.view {
                pen.text(hint, vec2(MARGIN, y + 34.0), 0.0, DIM);
            }
        }
    }

    fn add_control(&mut self, pen: &Pen, min: Vec2, size: Vec2, control: Control) {
        self.controls.push(([pen.px(min), pen.px(min + size)], control));
    }
}

fn milliseconds(time: Duration) -> f32 {
    time.as_secs_f32() * 1e3
}
