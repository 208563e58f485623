//! The editor's menu, and the questions that it asks.

use std::path::PathBuf;

use egui::{Button, Context, DragValue, Grid, Id, TextEdit, Ui};
use glam::{IVec2, UVec2, ivec2};
use ringfort::map::{self, GenerateOptions, Layout, MAX_SIDE, Rect};

use super::document::{Document, Origin};
use super::recovery::Leftover;
use crate::file_names::{ends_in, stem};
use crate::play::session::Opener;
use crate::shell::ui::pages::{self, action, begin, column, enter, entry, focus_unless_taken, last_row, list, pick};
use crate::shell::ui::theme::{FADED, WARNING};
use crate::words::date;

pub enum Page {
    Main,
    New {
        options: GenerateOptions,
        is_generated: bool,
    },
    Open {
        maps: Vec<PathBuf>,
        typed: String,
    },
    /// With what to do once it is saved.
    SaveAs {
        typed: String,
        next: Option<Next>,
    },
    Unsaved(Next),
    /// `anchor` runs from 0 to 2 each way.
    Resize {
        size: UVec2,
        anchor: IVec2,
    },
    Recover(Leftover),
    Working,
}

/// Something that ends the work in hand.
#[derive(Clone)]
pub enum Next {
    Open(Origin),
    Quit,
}

pub enum Choice {
    Go(Page),
    Close,
    Leave(Next),
    LeaveUnsaved(Next),
    Save(Option<Next>),
    SaveAs(PathBuf, Option<Next>),
    Resize(Rect),
    Discard(Leftover),
}

impl Page {
    pub fn open(opener: &Opener) -> Self {
        let own = opener.archive.iter().flat_map(|archive| archive.maps());
        Self::Open { maps: map::bundled_names().map(Into::into).chain(own).collect(), typed: String::new() }
    }

    pub fn save_as(document: &Document, next: Option<Next>) -> Self {
        Self::SaveAs { typed: document.path.to_string_lossy().into(), next }
    }

    pub fn show(&mut self, context: &Context, document: &Document, opener: &Opener) -> Option<Choice> {
        pages::page(context, Id::unique(("editor", std::mem::discriminant(self))), |ui| match self {
            Self::Main => main(ui, document, opener),
            Self::New { options, is_generated } => new_map(ui, options, is_generated),
            Self::Open { maps, typed } => open(ui, maps, typed),
            Self::SaveAs { typed, next } => save_as(ui, typed, next, document),
            Self::Resize { size, anchor } => resize(ui, size, anchor, document.editor.map().size()),
            Self::Unsaved(next) => {
                begin(ui, "Save your changes?", 400.0);
                ui.label(format!("{} has changes that are not saved.", stem(&document.path)));
                finish(ui, "Cancel", |ui| {
                    let save = (action(ui, "Save", true) || enter(ui)).then(|| Choice::Save(Some(next.clone())));
                    action(ui, "Don't save", true).then(|| Choice::LeaveUnsaved(next.clone())).or(save)
                })
            }
            Self::Recover(leftover) => {
                begin(ui, "Unsaved work was found", 440.0);
                ui.label(format!(
                    "The editor did not close properly while you were changing {}.",
                    stem(&leftover.meant_for)
                ));
                ui.colored_label(FADED, format!("The copy is from {}.", date(leftover.written)));
                if leftover.is_outdated() {
                    ui.colored_label(WARNING, "The map has been saved since, so the copy is the older of the two.");
                }
                finish(ui, "Not now", |ui| {
                    let restore = (action(ui, "Restore", true) || enter(ui))
                        .then(|| Choice::Leave(Next::Open(Origin::Recovered(leftover.clone()))));
                    action(ui, "Throw away", true).then(|| Choice::Discard(leftover.clone())).or(restore)
                })
            }
            Self::Working => column(ui, "Working…", |_| None),
        })
    }
}

fn main(ui: &mut Ui, document: &Document, opener: &Opener) -> Option<Choice> {
    let options = GenerateOptions { seed: 1, size: UVec2::splat(128), ..GenerateOptions::default() };
    column(ui, "Map editor", |ui| {
        let choices = [
            entry(ui, "Go on", || Choice::Close),
            entry(ui, "New map", || Choice::Go(Page::New { options, is_generated: false })),
            entry(ui, "Open", || Choice::Go(Page::open(opener))),
            entry(ui, "Save", || Choice::Save(None)),
            entry(ui, "Save as", || Choice::Go(Page::save_as(document, None))),
            entry(ui, "Resize", || Choice::Go(Page::Resize { size: document.editor.map().size(), anchor: IVec2::ONE })),
            entry(ui, "Quit", || Choice::Leave(Next::Quit)),
        ];
        choices.into_iter().flatten().next()
    })
}

fn new_map(ui: &mut Ui, options: &mut GenerateOptions, is_generated: &mut bool) -> Option<Choice> {
    begin(ui, "New map", 400.0);
    pick(ui, is_generated, [(false, "Bare grass"), (true, "Generated")]);
    sides(ui, &mut options.size);
    ui.add_enabled_ui(*is_generated, |ui| {
        pick(ui, &mut options.layout, [(Layout::Skirmish, "Skirmish"), (Layout::Defence, "Tower defence")]);
        ui.horizontal(|ui| {
            ui.label("Players");
            pick(ui, &mut options.players, (2..=8).map(|count| (count, count.to_string())));
        });
        ui.add(DragValue::new(&mut options.seed).prefix("Seed  "));
    });
    let origin = if *is_generated { Origin::Generated(*options) } else { Origin::Blank(options.size, None) };
    finish(ui, "Cancel", |ui| (action(ui, "Make it", true) || enter(ui)).then_some(Choice::Leave(Next::Open(origin))))
}

fn open(ui: &mut Ui, maps: &[PathBuf], typed: &mut String) -> Option<Choice> {
    begin(ui, "Open", 560.0);
    let mut is_twice = false;
    list(ui, 220.0, |ui| {
        for path in maps {
            let row = ui.add(Button::selectable(*typed == path.to_string_lossy(), stem(path)).truncate());
            if row.clicked() {
                *typed = path.to_string_lossy().into();
            }
            is_twice |= row.double_clicked();
        }
    });
    ui.add(
        TextEdit::singleline(typed)
            .hint_text("Or type a file's path, or drop it on the window")
            .desired_width(f32::INFINITY)
            .margin(6),
    );
    let path = typed_path(typed).filter(|path| path.is_file() || maps.contains(path));
    ui.colored_label(WARNING, if path.is_none() && !typed.is_empty() { "There is no such file" } else { " " });
    finish(ui, "Cancel", |ui| {
        let is_asked = action(ui, "Open", path.is_some()) || is_twice || enter(ui);
        path.filter(|_| is_asked).map(|path| Choice::Leave(Next::Open(Origin::File(path))))
    })
}

fn save_as(ui: &mut Ui, typed: &mut String, next: &Option<Next>, document: &Document) -> Option<Choice> {
    begin(ui, "Save as", 620.0);
    let field = ui.add(TextEdit::singleline(typed).desired_width(f32::INFINITY).margin(6));
    focus_unless_taken(ui, &field);
    // A bare name goes beside the map's present file, and a bare folder gets its present name.
    let path = typed_path(typed).map(|path| match document.path.with_file_name("").join(path) {
        folder if folder.is_dir() => folder.join(document.path.file_name().unwrap_or_default()),
        path if ends_in(&path, "rfmap") => path,
        path => path.with_added_extension("rfmap"),
    });
    let has_folder = |path: &PathBuf| document.is_beside(path) || path.parent().is_some_and(|folder| folder.is_dir());
    let remark = path
        .as_ref()
        .and_then(|path| if has_folder(path) { document.objection(path) } else { Some("There is no such folder") });
    ui.colored_label(WARNING, remark.unwrap_or(" "));
    let path = path.filter(has_folder);
    let replaces = path.as_ref().is_some_and(|path| document.would_replace(path));
    finish(ui, "Cancel", |ui| {
        let is_asked = action(ui, if replaces { "Replace" } else { "Save" }, path.is_some()) || enter(ui) && !replaces;
        path.filter(|_| is_asked).map(|path| Choice::SaveAs(path, next.clone()))
    })
}

fn resize(ui: &mut Ui, size: &mut UVec2, anchor: &mut IVec2, old: UVec2) -> Option<Choice> {
    begin(ui, "Resize", 330.0);
    sides(ui, size);
    ui.label("Where the present map goes");
    Grid::new("anchor").spacing([4.0, 4.0]).min_col_width(34.0).show(ui, |ui| {
        for y in 0..3 {
            for place in (0..3).map(|x| ivec2(x, y)) {
                if ui.add_sized([34.0, 30.0], Button::new("").selected(*anchor == place)).clicked() {
                    *anchor = place;
                }
            }
            ui.end_row();
        }
    });
    let area = Rect::of_size(*size).shift((old.as_ivec2() - size.as_ivec2()) * *anchor / 2);
    finish(ui, "Cancel", |ui| action(ui, "Resize", *size != old).then_some(Choice::Resize(area)))
}

fn sides(ui: &mut Ui, size: &mut UVec2) {
    ui.horizontal(|ui| {
        for (side, name) in [(&mut size.x, "Width"), (&mut size.y, "Height")] {
            ui.label(name);
            ui.add_sized([70.0, 26.0], DragValue::new(side).range(1..=MAX_SIDE));
        }
        ui.colored_label(FADED, "tiles");
    });
}

/// A file manager puts quotes round a path that it copies, and a shell would expand `~`.
fn typed_path(typed: &str) -> Option<PathBuf> {
    let typed = Some(typed.trim().trim_matches(['"', '\''])).filter(|typed| !typed.is_empty())?;
    Some(typed.strip_prefix("~/").zip(dirs::home_dir()).map_or(typed.into(), |(rest, home)| home.join(rest)))
}

fn finish(ui: &mut Ui, way_back: &str, buttons: impl FnOnce(&mut Ui) -> Option<Choice>) -> Option<Choice> {
    last_row(ui, |ui| {
        let own = buttons(ui);
        action(ui, way_back, true).then_some(Choice::Close).or(own)
    })
}
