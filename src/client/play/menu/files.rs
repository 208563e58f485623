//! The pages that save, load and list replays.

use egui::{Button, RichText, TextEdit, Ui};
use ringfort::sim::FileKind;

use super::{Choice, Subject, finish};
use crate::archive::{Archive, Entry};
use crate::file_names::stem;
use crate::shell::ui::pages::{action, begin, enter, focus_unless_taken, list};
use crate::shell::ui::theme::{FADED, WARNING};
use crate::words::{clock, date};

const WIDTH: f32 = 560.0;

pub struct Files {
    archive: Archive,
    kind: FileKind,
    entries: Vec<Entry>,
    chosen: usize,
    name: String,
    is_new: bool,
}

impl Files {
    pub(super) fn new(subject: &Subject, kind: FileKind) -> Self {
        let archive = subject.opener.archive.clone().unwrap_or(Archive::at(""));
        let name = format!("{} (at {})", subject.session.title, clock(subject.session.status.tick.0).replace(':', "."));
        Self { entries: archive.list(kind), archive, kind, chosen: 0, name, is_new: true }
    }

    pub fn open(&mut self, ui: &mut Ui) -> Option<Choice> {
        begin(ui, if self.kind == FileKind::Save { "Load" } else { "Replays" }, WIDTH);
        let is_twice = self.rows(ui, Some(self.chosen)).is_some_and(|(row, is_twice)| {
            self.chosen = row;
            is_twice
        });
        let chosen = self.entries.get(self.chosen).map(|entry| entry.path.clone());
        finish(ui, |ui| {
            let is_asked = action(ui, if self.kind == FileKind::Save { "Load" } else { "Watch" }, chosen.is_some())
                || is_twice
                || enter(ui);
            chosen.filter(|_| is_asked).map(Choice::Open)
        })
    }

    pub fn save(&mut self, ui: &mut Ui) -> Option<Choice> {
        begin(ui, "Save", WIDTH);
        let path = self.archive.path(self.kind, &self.name);
        let same = self.entries.iter().position(|entry| path.as_ref().is_ok_and(|path| *path == entry.path));
        if let Some((row, _)) = self.rows(ui, same) {
            self.name = stem(&self.entries[row].path);
        }
        let mut field =
            TextEdit::singleline(&mut self.name).char_limit(80).desired_width(f32::INFINITY).margin(6).show(ui);
        focus_unless_taken(ui, &field.response);
        if !ui.is_sizing_pass() && std::mem::take(&mut self.is_new) {
            field.state.cursor.set_char_range(Some(egui::text::CCursorRange::select_all(&field.galley)));
            field.state.store(ui.ctx(), field.response.id);
        }
        let path = self.archive.path(self.kind, &self.name);
        let exists = path.as_ref().is_ok_and(|path| path.exists());
        let remark = path.as_ref().map_or_else(ToString::to_string, |_| {
            if exists { "A save of this name is there already" } else { " " }.into()
        });
        ui.colored_label(WARNING, remark);
        finish(ui, |ui| {
            let is_asked = action(ui, if exists { "Replace" } else { "Save" }, path.is_ok())
                || enter(ui) && path.is_ok() && !exists;
            is_asked.then(|| Choice::Save(self.name.trim().into()))
        })
    }

    /// Returns the row that was clicked, and whether twice.
    fn rows(&self, ui: &mut Ui, chosen: Option<usize>) -> Option<(usize, bool)> {
        let mut clicked = None;
        list(ui, 260.0, |ui| {
            for (row, entry) in self.entries.iter().enumerate() {
                let button = Button::selectable(chosen == Some(row), stem(&entry.path)).truncate();
                let response = ui.add(button.right_text(RichText::new(date(entry.written)).color(FADED)));
                clicked = response.clicked().then(|| (row, response.double_clicked())).or(clicked);
            }
            if self.entries.is_empty() {
                ui.colored_label(FADED, "There are none yet.");
            }
        });
        ui.add(
            egui::Label::new(
                RichText::new(format!("In {}", self.archive.folder(self.kind).display())).small().color(FADED),
            )
            .truncate(),
        );
        clicked
    }
}
