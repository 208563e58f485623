//! Turns input into a camera and a few switches. It needs no window.

use glam::{UVec2, Vec2, vec2};
use ringfort::{Camera, Map};
use winit::event::{MouseButton, MouseScrollDelta, WindowEvent};
use winit::keyboard::{Key, NamedKey};

const PAN_PX_PER_SECOND: f32 = 1000.0;
const EDGE_PX: f32 = 6.0;
const CLOSEST_ZOOM: f32 = 128.0;
const NOTCHES_PER_DOUBLING: f32 = 4.0;
const ZOOM_SECONDS: f32 = 0.05;
const TOUCHPAD_PX_PER_NOTCH: f32 = 50.0;
const ARROWS: [(NamedKey, Vec2); 4] = [
    (NamedKey::ArrowLeft, Vec2::NEG_X),
    (NamedKey::ArrowRight, Vec2::X),
    (NamedKey::ArrowUp, Vec2::NEG_Y),
    (NamedKey::ArrowDown, Vec2::Y),
];

#[derive(Clone, Copy, Debug)]
pub enum Input {
    Arrow {
        which: usize,
        down: bool,
    },
    RingsHeld(bool),
    LatchRings,
    LiftFog,
    GoHome,
    Pause,
    /// In pixels of the picture; `None` once it has left.
    Pointer(Option<Vec2>),
    Selecting(bool),
    Dragging(bool),
    Zoom {
        notches: f32,
    },
    FocusLost,
}

impl Input {
    pub fn of(event: &WindowEvent) -> Option<Self> {
        Some(match event {
            WindowEvent::KeyboardInput { event, is_synthetic, .. } => {
                let down = event.state.is_pressed();
                let fresh = down && !event.repeat && !is_synthetic;
                match event.logical_key.as_ref() {
                    Key::Character("r" | "R") if fresh => Self::LatchRings,
                    Key::Character("f" | "F") if fresh => Self::LiftFog,
                    Key::Named(NamedKey::Home) if fresh => Self::GoHome,
                    Key::Named(NamedKey::Space) if fresh => Self::Pause,
                    Key::Character("+" | "=") if down => Self::Zoom { notches: 1.0 },
                    Key::Character("-") if down => Self::Zoom { notches: -1.0 },
                    Key::Named(key) => Self::Arrow { which: ARROWS.iter().position(|&(arrow, _)| arrow == key)?, down },
                    _ => return None,
                }
            }
            // Read as a modifier, so that Ctrl stays free to combine with other keys.
            WindowEvent::ModifiersChanged(modifiers) => Self::RingsHeld(modifiers.state().control_key()),
            WindowEvent::CursorMoved { position, .. } => {
                Self::Pointer(Some(vec2(position.x as f32, position.y as f32)))
            }
            WindowEvent::CursorLeft { .. } => Self::Pointer(None),
            WindowEvent::MouseInput { button: MouseButton::Left, state, .. } => Self::Selecting(state.is_pressed()),
            WindowEvent::MouseInput { button: MouseButton::Middle, state, .. } => Self::Dragging(state.is_pressed()),
            WindowEvent::MouseWheel { delta: MouseScrollDelta::LineDelta(_, notches), .. } => {
                Self::Zoom { notches: *notches }
            }
            WindowEvent::MouseWheel { delta: MouseScrollDelta::PixelDelta(px), .. } => {
                Self::Zoom { notches: px.y as f32 / TOUCHPAD_PX_PER_NOTCH }
            }
            WindowEvent::Focused(false) => Self::FocusLost,
            _ => return None,
        })
    }
}

/// What is held down, or was under way; losing focus lets go of all of it.
#[derive(Default)]
struct Held {
    arrows: [bool; 4],
    rings: bool,
    pointer: Option<Vec2>,
    selecting_from: Option<Vec2>,
    dragging: bool,
}

pub struct Controls {
    pub camera: Camera,
    pub paused: bool,
    pub rings_latched: bool,
    pub fog_lifted: bool,
    home: Vec2,
    held: Held,
    wanted_zoom: f32,
    dragged_px: Vec2,
    scrolling: bool,
    selection: Option<[Vec2; 2]>,
}

impl Controls {
    pub fn new(camera: Camera, paused: bool) -> Self {
        let (rings_latched, fog_lifted, held, dragged_px, scrolling, selection) = Default::default();
        Self {
            camera,
            paused,
            wanted_zoom: camera.zoom,
            home: camera.center,
            rings_latched,
            fog_lifted,
            held,
            dragged_px,
            scrolling,
            selection,
        }
    }

    pub fn handle(&mut self, input: Input) {
        match input {
            Input::Arrow { which, down } => self.held.arrows[which] = down,
            Input::RingsHeld(held) => self.held.rings = held,
            Input::LatchRings => self.rings_latched ^= true,
            Input::LiftFog => self.fog_lifted ^= true,
            Input::GoHome => self.camera.center = self.home,
            Input::Pause => self.paused ^= true,
            Input::Pointer(None) if self.held.dragging || self.held.selecting_from.is_some() => {}
            Input::Pointer(pointer) => {
                if let Some((from, to)) = self.held.pointer.zip(pointer).filter(|_| self.held.dragging) {
                    self.dragged_px += to - from;
                }
                self.held.pointer = pointer;
            }
            Input::Selecting(true) => self.held.selecting_from = self.held.pointer,
            Input::Selecting(false) => {
                self.selection = self.selection_box();
                self.held.selecting_from = None;
            }
            Input::Dragging(dragging) => self.held.dragging = dragging,
            // Counting in whole doublings from 1 brings the wheel back to the zooms at which sprites are pixel-exact.
            Input::Zoom { notches } => {
                let notch = self.wanted_zoom.log2() * NOTCHES_PER_DOUBLING + notches;
                self.wanted_zoom = ((notch * 64.0).round() / 64.0 / NOTCHES_PER_DOUBLING).exp2();
            }
            Input::FocusLost => self.held = Held::default(),
        }
    }

    /// Moves the camera on by `seconds`, in a picture of `size` pixels on a display of `scale`.
    pub fn advance(&mut self, seconds: f32, map: &Map, size: UVec2, scale: f32) {
        let arrows: Vec2 = ARROWS.iter().zip(self.held.arrows).filter(|(_, down)| *down).map(|((_, way), _)| way).sum();
        let heading = (arrows + self.edge_heading(size, scale)).normalize_or_zero();
        self.scrolling = heading != Vec2::ZERO;
        let pan = heading * PAN_PX_PER_SECOND * scale * seconds - std::mem::take(&mut self.dragged_px);
        if pan != Vec2::ZERO {
            self.camera.pan(map, pan);
        }
        if self.wanted_zoom != self.camera.zoom {
            let furthest = Camera::whole_map(map, size).zoom.min(Camera::DEFAULT_ZOOM).log2().floor().exp2();
            self.wanted_zoom = self.wanted_zoom.clamp(furthest, CLOSEST_ZOOM);
            let doublings_left = (self.camera.zoom / self.wanted_zoom).log2() * (-seconds / ZOOM_SECONDS).exp();
            let zoom = self.wanted_zoom * if doublings_left.abs() < 0.004 { 1.0 } else { doublings_left.exp2() };
            let from_middle = self.held.pointer.map_or(Vec2::ZERO, |pointer| pointer - size.as_vec2() / 2.0);
            self.camera.zoom_about(map, from_middle, zoom);
        }
        self.camera.zooming = self.wanted_zoom != self.camera.zoom;
        self.camera.center = self.camera.center.clamp(Vec2::ZERO, map.size().as_vec2());
    }

    fn edge_heading(&self, size: UVec2, scale: f32) -> Vec2 {
        let Some(pointer) = self.held.pointer.filter(|_| !self.held.dragging && self.held.selecting_from.is_none())
        else {
            return Vec2::ZERO;
        };
        let edge = Vec2::splat(EDGE_PX * scale);
        let heading = Vec2::from(pointer.cmpge(size.as_vec2() - edge)) - Vec2::from(pointer.cmplt(edge));
        // On gaining focus, a window is told where the pointer is even if that is far outside it.
        if pointer.clamp(Vec2::ZERO, size.as_vec2()) == pointer { heading } else { Vec2::ZERO }
    }

    /// Whether the next frame will differ even with no more input.
    pub fn is_moving(&self) -> bool {
        !self.paused || self.scrolling || self.camera.zooming
    }

    pub fn shows_rings(&self) -> bool {
        self.held.rings || self.rings_latched
    }

    pub fn pointer(&self) -> Option<Vec2> {
        self.held.pointer
    }

    /// The corners of the box being dragged out.
    pub fn selection_box(&self) -> Option<[Vec2; 2]> {
        Some([self.held.selecting_from?, self.held.pointer?])
    }

    /// The corners of a box that was just let go.
    pub fn take_selection(&mut self) -> Option<[Vec2; 2]> {
        self.selection.take()
    }
}

#[cfg(test)]
mod tests;
