//! The pages behind Esc. They change settings, and leave all else to whoever shows them.

mod files;
mod keys;
mod new_game;
mod options;

use std::path::{Path, PathBuf};

use egui::{Context, Id, Ui};
use ringfort::sim::FileKind;

use self::files::Files;
use self::keys::KeysPage;
use self::new_game::NewGamePage;
use super::session::{NewGame, Opener, Session};
use crate::shell::settings::SettingsFile;
use crate::shell::ui::pages::{self, BUTTON_SIZE, action, column, entry, last_row};
use crate::shell::ui::theme::{self, FADED, GOLD, WARNING};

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
    pub last_save: Option<&'a Path>,
    /// What quitting is called, if it leads somewhere.
    pub way_out: Option<&'static str>,
}

impl Page {
    pub fn keys() -> Self {
        Self::Keys(KeysPage::default())
    }

    pub fn is_under_main(&self) -> bool {
        matches!(self, Self::NewGame(_) | Self::Save(_) | Self::Open(_) | Self::Options | Self::Resign)
    }

    /// Whether the next key pressed is for the page alone.
    pub fn wants_key(&self) -> bool {
        matches!(self, Self::Keys(page) if page.is_waiting())
    }

    pub fn show(&mut self, context: &Context, subject: Subject) -> Option<Choice> {
        let id = Id::unique(std::mem::discriminant(self));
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
        pages::page(context, id, page)
    }
}

fn main(ui: &mut Ui, subject: &Subject) -> Option<Choice> {
    let status = &subject.session.status;
    let is_playing = status.replay.is_none() && status.ending.is_none();
    let files = |kind| Files::new(subject, kind);
    column(ui, "Ringfort", |ui| {
        let choices = [
            entry(ui, "Go on", || Choice::Close),
            subject.last_save.and_then(|path| entry(ui, "Continue your last game", || Choice::Open(path.into()))),
            entry(ui, "New game", || new_game(subject)),
            ui.add_enabled_ui(is_playing, |ui| entry(ui, "Save", || Choice::Go(Page::Save(files(FileKind::Save)))))
                .inner,
            entry(ui, "Load", || Choice::Go(Page::Open(files(FileKind::Save)))),
            entry(ui, "Replays", || Choice::Go(Page::Open(files(FileKind::Replay)))),
            entry(ui, "Settings", || Choice::Go(Page::Options)),
            entry(ui, "Keys", || Choice::Go(Page::keys())),
            ui.add_enabled_ui(is_playing, |ui| entry(ui, "Resign", || Choice::Go(Page::Resign))).inner,
            entry(ui, subject.way_out.unwrap_or(if is_playing { "Save and quit" } else { "Quit" }), || Choice::Quit),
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
        ui.colored_label(FADED, format!("{} after {}", ending.verdict, crate::shell::notice::clock(status.tick.0)));
        ui.add_space(8.0);
        let choices = [
            entry(ui, "New game", || new_game(subject)),
            entry(ui, "Watch the replay", || Choice::WatchAgain),
            entry(ui, "Look round", || Choice::Close),
            entry(ui, subject.way_out.unwrap_or("Quit"), || Choice::Quit),
        ];
        choices.into_iter().flatten().next()
    });
    page.inner
}

fn new_game(subject: &Subject) -> Choice {
    Choice::Go(Page::NewGame(NewGamePage::new(subject.last_game, subject.opener).into()))
}

/// A page's own buttons, and the way back.
fn finish(ui: &mut Ui, buttons: impl FnOnce(&mut Ui) -> Option<Choice>) -> Option<Choice> {
    last_row(ui, |ui| {
        let own = buttons(ui);
        action(ui, "Back", true).then_some(Choice::Go(Page::Main)).or(own)
    })
}
