//! The page of settings.

use egui::{Grid, Ui};

use super::{Choice, finish};
use crate::shell::settings::SettingsFile;
use crate::shell::ui::pages::{begin, pick};
use crate::shell::ui::theme::{FADED, WARNING};

const SWITCH: [(bool, &str); 2] = [(true, "On"), (false, "Off")];

pub fn show(ui: &mut Ui, file: &mut SettingsFile) -> Option<Choice> {
    begin(ui, "Settings", 540.0);
    let settings = &mut file.now;
    Grid::new("settings").spacing([18.0, 10.0]).show(ui, |ui| {
        row(ui, "Fullscreen", &mut settings.fullscreen, SWITCH);
        row(ui, "Vsync", &mut settings.vsync, SWITCH);
        let caps = [30, 60, 120, 144, 240].map(|cap| (Some(cap), cap.to_string()));
        row(ui, "Frame cap", &mut settings.frame_cap, [(None, "None".into())].into_iter().chain(caps));
        row(
            ui,
            "Size of panels",
            &mut settings.ui_scale,
            [0.75, 1.0, 1.25, 1.5, 2.0].map(|scale| (scale, format!("{}%", scale * 100.0))),
        );
        row(ui, "Edge scrolling", &mut settings.edge_scrolling, SWITCH);
        row(ui, "Hints", &mut settings.hints, SWITCH);
    });
    ui.colored_label(FADED, "Panels grow only as far as the window has room.");
    if let Some(fault) = &file.fault {
        ui.colored_label(WARNING, fault);
    }
    finish(ui, |_| None)
}

fn row<T: PartialEq>(
    ui: &mut Ui,
    name: &str,
    value: &mut T,
    choices: impl IntoIterator<Item = (T, impl Into<String>)>,
) {
    ui.label(name);
    pick(ui, value, choices);
    ui.end_row();
}
