//! Turns the window's events into what they mean to the game, in pixels of the picture.

use egui::{Event, Key, Modifiers, MouseWheelUnit, PointerButton, Pos2};
use glam::{Vec2, vec2};

use super::keys::{Bindings, Command, digit};

pub const NOTCHES_PER_DOUBLING: f32 = 4.0;
const TOUCHPAD_POINTS_PER_NOTCH: f32 = 50.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Input {
    Down(Command),
    Up(Command),
    Digit(usize),
    Escape,
    Modifiers(Modifiers),
    /// `None` once it has left the window.
    Pointer(Option<Vec2>),
    Press(PointerButton, Vec2),
    Release(PointerButton, Vec2),
    Zoom {
        notches: f32,
    },
    FocusLost,
}

#[derive(Default)]
pub struct Translator {
    /// Each key that is down, by its place, with what it meant when it was pressed.
    held: Vec<(Key, Option<Command>)>,
}

impl Translator {
    /// `is_free` says whether the pointer is over the map, and not a panel.
    pub fn translate(&mut self, event: &Event, keys: &Bindings, px_per_point: f32, is_free: bool) -> Option<Input> {
        let px = |at: Pos2| vec2(at.x, at.y) * px_per_point;
        Some(match *event {
            Event::Key { key, physical_key, pressed, modifiers, .. } => {
                // On a Mac, Cmd and a letter is asked of the window, as Cmd+W is. Ctrl is held for rings.
                let command = keys.command(key).filter(|_| !modifiers.mac_cmd);
                return self.key(key, physical_key.unwrap_or(key), pressed, command);
            }
            // Read as a modifier, so that Ctrl stays free to combine with other keys.
            Event::ModifiersChanged(modifiers) => Input::Modifiers(modifiers),
            Event::PointerMoved(at) => Input::Pointer(Some(px(at))),
            Event::PointerGone => Input::Pointer(None),
            Event::PointerButton { pos, button, pressed: true, .. } if is_free => Input::Press(button, px(pos)),
            Event::PointerButton { pos, button, pressed: false, .. } => Input::Release(button, px(pos)),
            Event::MouseWheel { unit, delta, .. } if is_free => Input::Zoom {
                notches: if unit == MouseWheelUnit::Point { delta.y / TOUCHPAD_POINTS_PER_NOTCH } else { delta.y },
            },
            Event::Zoom(pinch) if is_free && pinch > 0.0 => {
                Input::Zoom { notches: pinch.log2() * NOTCHES_PER_DOUBLING }
            }
            Event::WindowFocused(false) => {
                self.held.clear();
                Input::FocusLost
            }
            _ => return None,
        })
    }

    fn key(&mut self, key: Key, place: Key, is_down: bool, command: Option<Command>) -> Option<Input> {
        let held = self.held.iter().position(|&(held, _)| held == place);
        if !is_down {
            return self.held.swap_remove(held?).1.map(Input::Up);
        }
        if held.is_some() {
            return command.filter(|command| matches!(command, Command::ZoomIn | Command::ZoomOut)).map(Input::Down);
        }
        // Shift and some layouts put other signs on the digits' keys.
        let group = digit(place).map(Input::Digit);
        self.held.push((place, command.filter(|_| group.is_none())));
        group.or(command.map(Input::Down)).or((key == Key::Escape).then_some(Input::Escape))
    }
}
