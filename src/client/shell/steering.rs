//! Moves the camera.

use egui::PointerButton;
use glam::Vec2;
use ringfort::{Camera, Map};

use super::Canvas;
use super::input::{Input, NOTCHES_PER_DOUBLING};
use super::keys::Command;

const PAN_PX_PER_SECOND: f32 = 1000.0;
const EDGE_PX: f32 = 5.0;
const CLOSEST_ZOOM: f32 = 128.0;
const ZOOM_SECONDS: f32 = 0.05;
const ARROWS: [(Command, Vec2); 4] =
    [(Command::Left, Vec2::NEG_X), (Command::Right, Vec2::X), (Command::Up, Vec2::NEG_Y), (Command::Down, Vec2::Y)];

/// Losing focus lets go of all of it.
#[derive(Default)]
struct Held {
    arrows: [bool; 4],
    pointer: Option<Vec2>,
    dragging: bool,
}

pub struct Steering {
    pub camera: Camera,
    held: Held,
    wanted_zoom: f32,
    dragged_px: Vec2,
    is_scrolling: bool,
}

impl Steering {
    pub fn new(camera: Camera) -> Self {
        Self { camera, held: Held::default(), wanted_zoom: camera.zoom, dragged_px: Vec2::ZERO, is_scrolling: false }
    }

    /// For a display of `scale`, by whole doublings so that sprites stay sharp.
    pub fn magnify(&mut self, scale: f32) {
        self.camera.zoom *= scale.log2().round().exp2();
        self.wanted_zoom = self.camera.zoom;
    }

    pub fn handle(&mut self, input: Input) {
        match input {
            Input::Down(Command::ZoomIn) => self.zoom_by(1.0),
            Input::Down(Command::ZoomOut) => self.zoom_by(-1.0),
            Input::Zoom { notches } => self.zoom_by(notches),
            Input::Down(command) | Input::Up(command) => {
                if let Some(arrow) = ARROWS.iter().position(|&(arrow, _)| arrow == command) {
                    self.held.arrows[arrow] = matches!(input, Input::Down(_));
                }
            }
            Input::Pointer(None) if self.held.dragging => {}
            Input::Pointer(pointer) => {
                if let Some((from, to)) = self.held.pointer.zip(pointer).filter(|_| self.held.dragging) {
                    self.dragged_px += to - from;
                }
                self.held.pointer = pointer;
            }
            Input::Press(PointerButton::Middle, _) => self.held.dragging = true,
            Input::Release(PointerButton::Middle, _) => self.held.dragging = false,
            Input::FocusLost => self.held = Held::default(),
            _ => {}
        }
    }

    pub fn advance(&mut self, seconds: f32, map: &Map, canvas: Canvas, edges_scroll: bool) {
        let arrows: Vec2 = ARROWS.iter().zip(self.held.arrows).filter(|(_, down)| *down).map(|((_, way), _)| way).sum();
        let edges = if edges_scroll && !self.held.dragging { self.edge_heading(canvas) } else { Vec2::ZERO };
        self.camera.center = self.camera.center.clamp(Vec2::ZERO, map.size().as_vec2());
        let (heading, before) = ((arrows + edges).normalize_or_zero(), self.camera.center);
        let pan =
            heading * (PAN_PX_PER_SECOND * canvas.scale * seconds).max(0.25) - std::mem::take(&mut self.dragged_px);
        if pan != Vec2::ZERO {
            self.camera.pan(map, pan);
        }
        if self.wanted_zoom != self.camera.zoom {
            let furthest = Camera::whole_map(map, canvas.size).zoom.min(Camera::DEFAULT_ZOOM).log2().floor().exp2();
            self.wanted_zoom = self.wanted_zoom.clamp(furthest, CLOSEST_ZOOM);
            let doublings_left = (self.camera.zoom / self.wanted_zoom).log2() * (-seconds / ZOOM_SECONDS).exp();
            let zoom = self.wanted_zoom * if doublings_left.abs() < 0.004 { 1.0 } else { doublings_left.exp2() };
            let from_middle = self.held.pointer.map_or(Vec2::ZERO, |pointer| pointer - canvas.size.as_vec2() / 2.0);
            self.camera.zoom_about(map, from_middle, zoom);
        }
        self.camera.zooming = self.wanted_zoom != self.camera.zoom;
        let on_map = self.camera.center.clamp(Vec2::ZERO, map.size().as_vec2());
        let moved_px =
            (map.basis().east() * (on_map - before).x + map.basis().south() * (on_map - before).y) * self.camera.zoom;
        // Pushing against the end of the map would otherwise creep along its hills, and go on drawing.
        let is_stuck = on_map != self.camera.center
            && heading != Vec2::ZERO
            && moved_px.dot(heading) < 0.01
            && !self.camera.zooming;
        self.camera.center = if is_stuck { before } else { on_map };
        self.is_scrolling = heading != Vec2::ZERO && !is_stuck;
    }

    /// Whether the next frame will differ even with no more input.
    pub fn is_moving(&self) -> bool {
        self.is_scrolling || self.camera.zooming
    }

    pub fn pointer(&self) -> Option<Vec2> {
        self.held.pointer
    }

    /// Counting in whole doublings from 1 brings the wheel back to the zooms at which sprites are pixel-exact.
    fn zoom_by(&mut self, notches: f32) {
        let notch = self.wanted_zoom.log2() * NOTCHES_PER_DOUBLING + notches;
        self.wanted_zoom = ((notch * 64.0).round() / 64.0 / NOTCHES_PER_DOUBLING).exp2();
    }

    fn edge_heading(&self, Canvas { size, scale }: Canvas) -> Vec2 {
        // On gaining focus, a window is told where the pointer is even if that is far outside it.
        let inside = self.held.pointer.filter(|&pointer| pointer.clamp(Vec2::ZERO, size.as_vec2()) == pointer);
        let edge = Vec2::splat(EDGE_PX * scale);
        inside.map_or(Vec2::ZERO, |pointer| {
            Vec2::from(pointer.cmpge(size.as_vec2() - edge)) - Vec2::from(pointer.cmplt(edge))
        })
    }
}
