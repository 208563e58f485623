//! The pages behind Esc. They change settings, and leave all else to whoever shows them.

mod files;
mod keys;
mod new_game;
mod options;

use std::path::PathBuf;

use egui::{Button, Color32, Context, Frame, Id, Modal, Ui, vec2};
use ringfort::sim::FileKind;

use self::files::Files;
use self::keys::KeysPage;
use self::new_game::NewGamePage;
use super::session::{NewGame, Opener, Session};
use super::settings::SettingsFile;
use super::ui::theme::{self, FADED, GOLD, WARNING};

const BUTTON_SIZE: egui::Vec2 = vec2(240.0, 32.0);

pub enum Page {
    Main,
    NewGame(Box<NewGamePage>),
    Save(Files),
    Open(Files),
    Options,
    Keys(KeysPage),
    Resign,
    Ending,
    Loading,
}

/// What the player chose.
pub enum Choice {
    Go(Page),
    Close,
    Start(NewGame),
    Open(PathBuf),
    Save(String),
    WatchAgain,
    Resign,
    Quit,
}

/// What the pages are about.
pub struct Subject<'a> {
    pub session: &'a Session,
    pub opener: &'a Opener,
    pub settings: &'a mut SettingsFile,
    pub last_game: &'a NewGame,
}

impl Page {
    pub fn keys() -> Self {
        Self::Keys(KeysPage::default())
    }

    /// Whether the next key pressed is for the page alone.
    pub fn wants_key(&self) -> bool {
        matches!(self, Self::Keys(page) if page.is_waiting())
    }

    pub fn show(&mut self, context: &Context, subject: Subject) -> Option<Choice> {
        let id = Id::unique(std::mem::discriminant(self));
        let modal = Modal::new(id)
            .area(Modal::default_area(id).fade_in(false))
            .frame(Frame::NONE)
            .backdrop_color(Color32::from_black_alpha(110));
        let page = |ui: &mut Ui| match self {
            Self::Main => main(ui, &subject),
            Self::NewGame(page) => page.show(ui, subject.opener),
            Self::Save(files) => files.save(ui),
            Self::Open(files) => files.open(ui),
            Self::Options => options::show(ui, subject.settings),
            Self::Keys(page) => page.show(ui, &mut subject.settings.now.keys),
            Self::Resign => column(ui, "Give up?", |ui| {
                entry(ui, "Resign", || Choice::Resign).or(entry(ui, "Fight on", || Choice::Close))
            }),
            Self::Ending => ending(ui, &subject),
            Self::Loading => column(ui, "Loading…", |_| None),
        };
        modal.show(context, |ui| theme::on_plaque(ui, vec2(22.0, 16.0), page)).inner
    }
}

fn main(ui: &mut Ui, subject: &Subject) -> Option<Choice> {
    let status = &subject.session.status;
    let is_playing = status.replay.is_none() && status.ending.is_none();
    let files = |kind| Files::new(subject, kind);
    column(ui, "Ringfort", |ui| {
        let choices = [
            entry(ui, "Go on", || Choice::Close),
            entry(ui, "New game", || new_game(subject)),
            ui.add_enabled_ui(is_playing, |ui| entry(ui, "Save", || Choice::Go(Page::Save(files(FileKind::Save)))))
                .inner,
            entry(ui, "Load", || Choice::Go(Page::Open(files(FileKind::Save)))),
            entry(ui, "Replays", || Choice::Go(Page::Open(files(FileKind::Replay)))),
            entry(ui, "Settings", || Choice::Go(Page::Options)),
            entry(ui, "Keys", || Choice::Go(Page::keys())),
            ui.add_enabled_ui(is_playing, |ui| entry(ui, "Resign", || Choice::Go(Page::Resign))).inner,
            entry(ui, if is_playing { "Save and quit" } else { "Quit" }, || Choice::Quit),
        ];
        choices.into_iter().flatten().next()
    })
}

fn ending(ui: &mut Ui, subject: &Subject) -> Option<Choice> {
    let status = &subject.session.status;
    let ending = status.ending.as_ref()?;
    ui.set_width(BUTTON_SIZE.x + 60.0);
    let page = ui.vertical_centered(|ui| {
        let (word, color) = if ending.is_victory { ("Victory", GOLD) } else { ("Defeat", WARNING) };
        theme::heading(ui, word, 46.0, color);
        ui.colored_label(FADED, format!("{} after {}", ending.verdict, super::notice::clock(status.tick.0)));
        ui.add_space(8.0);
        let choices = [
            entry(ui, "New game", || new_game(subject)),
            entry(ui, "Watch the replay", || Choice::WatchAgain),
            entry(ui, "Look round", || Choice::Close),
            entry(ui, "Quit", || Choice::Quit),
        ];
        choices.into_iter().flatten().next()
    });
    page.inner
}

fn new_game(subject: &Subject) -> Choice {
    Choice::Go(Page::NewGame(NewGamePage::new(subject.last_game, subject.opener).into()))
}

fn column(ui: &mut Ui, title: &str, entries: impl FnOnce(&mut Ui) -> Option<Choice>) -> Option<Choice> {
    ui.set_width(BUTTON_SIZE.x);
    let page = ui.vertical_centered(|ui| {
        theme::heading(ui, title, 30.0, GOLD);
        entries(ui)
    });
    page.inner
}

fn entry(ui: &mut Ui, text: &str, choice: impl FnOnce() -> Choice) -> Option<Choice> {
    ui.add_sized(BUTTON_SIZE, Button::new(text)).clicked().then(choice)
}

/// The title of a page of some width.
fn begin(ui: &mut Ui, title: &str, width: f32) {
    ui.set_width(width);
    theme::heading(ui, title, 26.0, GOLD);
}

/// The last row of a page: its own buttons, and the way back.
fn finish(ui: &mut Ui, buttons: impl FnOnce(&mut Ui) -> Option<Choice>) -> Option<Choice> {
    ui.add_space(4.0);
    let row = ui.allocate_ui_with_layout(
        vec2(ui.available_width(), 32.0),
        egui::Layout::right_to_left(egui::Align::Center),
        |ui| {
            let own = buttons(ui);
            action(ui, "Back", true).then_some(Choice::Go(Page::Main)).or(own)
        },
    );
    row.inner
}

fn action(ui: &mut Ui, text: &str, is_possible: bool) -> bool {
    ui.add_enabled_ui(is_possible, |ui| ui.add_sized(vec2(120.0, 32.0), Button::new(text))).inner.clicked()
}

/// A row of buttons, of which one is chosen.
fn pick<T: PartialEq>(ui: &mut Ui, value: &mut T, choices: impl IntoIterator<Item = (T, impl Into<String>)>) {
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        for (choice, name) in choices {
            if ui.add(Button::new(name.into()).selected(*value == choice)).clicked() {
                *value = choice;
            }
        }
    });
}

/// A sunken box that scrolls.
fn list(ui: &mut Ui, height: f32, rows: impl FnOnce(&mut Ui)) {
    Frame::new().fill(ui.visuals().extreme_bg_color).stroke((1.0, theme::BRASS)).inner_margin(4).show(ui, |ui| {
        egui::ScrollArea::vertical().max_height(height).min_scrolled_height(height).auto_shrink(false).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            ui.with_layout(egui::Layout::top_down_justified(egui::Align::Min), rows);
        });
    });
}
