//! The page that joins a network game, and the fields that hosting shares with it.

use egui::{Grid, TextEdit, Ui};
use ringfort::net::{JoinCode, MOST_NAME_LETTERS};

use super::{Choice, finish};
use crate::shell::settings::Settings;
use crate::shell::ui::pages::{action, begin, enter};
use crate::shell::ui::theme::FADED;

#[derive(Default)]
pub struct JoinPage {
    pub code: String,
}

impl JoinPage {
    pub fn show(&mut self, ui: &mut Ui, settings: &mut Settings) -> Option<Choice> {
        begin(ui, "Join a game", 430.0);
        Grid::new("join").spacing([14.0, 8.0]).show(ui, |ui| {
            field(ui, "Your name", TextEdit::singleline(&mut settings.name).char_limit(MOST_NAME_LETTERS));
            field(
                ui,
                "Host",
                TextEdit::singleline(&mut settings.last_host).hint_text("Address or name, and any :port"),
            );
            field(ui, "Join code", TextEdit::singleline(&mut self.code).hint_text("From the host's lobby"));
        });
        ui.colored_label(FADED, "To go back to a game that you left, use the same name.");
        let code = self.code.parse::<JoinCode>().ok().filter(|_| !settings.last_host.trim().is_empty());
        finish(ui, |ui| (action(ui, "Join", code.is_some()) || enter(ui)).then_some(code).flatten().map(Choice::Join))
    }
}

pub fn field(ui: &mut Ui, name: &str, edit: TextEdit) {
    ui.label(name);
    ui.add_sized([ui.available_width().max(330.0), 28.0], edit.margin(5));
    ui.end_row();
}
