//! The page that lists every control, and rebinds keys.

use egui::{Button, Event, Grid, Key, RichText, Ui, vec2};

use super::{Choice, finish};
use crate::shell::keys::{Bindings, COMMANDS, Command};
use crate::shell::ui::pages::{action, begin};
use crate::shell::ui::theme::{FADED, GOLD, WARNING};

const FIXED: [(&str, &str); 12] = [
    ("Click, drag", "Select"),
    ("Double-click", "Select all of a kind in view"),
    ("Right-click", "Move, attack, gather, build, rally"),
    ("Shift", "Add, queue, place more, train five"),
    ("Ctrl, held", "Show ranges"),
    ("Ctrl + digit", "Make a group"),
    ("Digit", "Select a group; twice to go there"),
    ("Wheel", "Zoom"),
    ("Middle drag", "Scroll"),
    ("Esc", "Cancel, or the menu"),
    ("F3, F4", "Frame times, and other views"),
    ("F12", "Capture the frame"),
];

#[derive(Default)]
pub struct KeysPage {
    waiting: Option<Command>,
    remark: Option<String>,
}

impl KeysPage {
    pub fn is_waiting(&self) -> bool {
        self.waiting.is_some()
    }

    pub fn show(&mut self, ui: &mut Ui, keys: &mut Bindings) -> Option<Choice> {
        self.listen(ui, keys);
        begin(ui, "Keys", 790.0);
        ui.horizontal_top(|ui| {
            ui.spacing_mut().interact_size.y = 21.0;
            ui.spacing_mut().button_padding = vec2(4.0, 1.0);
            Grid::new("fixed").spacing([10.0, 3.0]).show(ui, |ui| {
                for (input, effect) in FIXED {
                    ui.label(RichText::new(input).small().color(GOLD));
                    ui.small(effect);
                    ui.end_row();
                }
            });
            for (column, commands) in COMMANDS.chunks(COMMANDS.len().div_ceil(2)).enumerate() {
                ui.add_space(30.0);
                Grid::new(column)
                    .spacing([8.0, 3.0])
                    .show(ui, |ui| commands.iter().for_each(|&(command, _, name)| self.row(ui, keys, command, name)));
            }
        });
        finish(ui, |ui| {
            if action(ui, "Reset", *keys != Bindings::default()) {
                *keys = Bindings::default();
            }
            None
        })
        .or_else(|| {
            let (color, text) =
                self.remark.as_ref().map_or((FADED, "Click a key to change it."), |remark| (WARNING, remark));
            ui.painter().text(
                ui.min_rect().left_bottom() - vec2(0.0, 16.0),
                egui::Align2::LEFT_CENTER,
                text,
                egui::FontId::proportional(14.0),
                color,
            );
            None
        })
    }

    fn row(&mut self, ui: &mut Ui, keys: &Bindings, command: Command, name: &str) {
        let is_waiting = self.waiting == Some(command);
        let text = RichText::new(if is_waiting { "Press a key" } else { keys.label(command) }).small();
        if ui.add_sized([78.0, 21.0], Button::new(text).selected(is_waiting).sense(egui::Sense::CLICK)).clicked() {
            *self = Self { waiting: Some(command), remark: None };
        }
        ui.small(name);
        ui.end_row();
    }

    fn listen(&mut self, ui: &Ui, keys: &mut Bindings) {
        let is_modifier =
            |key: Key| ["Shift", "Control", "Alt", "Super"].iter().any(|name| key.name().starts_with(name));
        let pressed = ui.input(|input| {
            input.events.iter().find_map(|event| match *event {
                Event::Key { key, pressed: true, .. } if !is_modifier(key) => Some(key),
                _ => None,
            })
        });
        if let Some((key, command)) = pressed.and_then(|key| Some((key, self.waiting.take()?))) {
            let other = COMMANDS.into_iter().find(|&(other, ..)| other != command && keys.command(key) == Some(other));
            let outcome = if key == Key::Escape { Ok(()) } else { keys.bind(command, key) };
            self.remark = outcome
                .err()
                .or(other.map(|(other, _, name)| format!("\"{name}\" had that key, and is now {}", keys.label(other))));
        }
    }
}
