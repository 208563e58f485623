//! The pages behind Esc. They change settings, and leave all else to whoever shows them.

mod files;
mod joining;
mod keys;
mod lobby;
mod new_game;
mod options;

use std::path::{Path, PathBuf};

use egui::{Context, Id, Ui};
use ringfort::net::JoinCode;
use ringfort::sim::FileKind;

pub use self::joining::JoinPage;
pub use self::lobby::LobbyPage;

use self::files::Files;
use self::keys::KeysPage;
use self::new_game::NewGamePage;
use super::session::{NewGame, Opener, Session};
use crate::file_names::stem;
use crate::shell::settings::SettingsFile;
use crate::shell::ui::pages::{self, BUTTON_SIZE, action, column, entry, last_row};
use crate::shell::ui::theme::{self, FADED, GOLD, WARNING};
use crate::words::clock;

pub enum Page {
    Main,
    NewGame(Box<NewGamePage>),
    Join(JoinPage),
    Lobby(Box<LobbyPage>),
    /// Why a network game stopped, and where it was saved.
    Interrupted(String, Option<PathBuf>),
    /// Why the game could not be put away on leaving it.
    NotSaved(String, Next),
    Save(Files),
    Open(Files),
    Options,
    Keys(KeysPage),
    Resign,
    Ending,
    Loading,
}

/// What comes after the game in hand.
#[derive(Default)]
pub enum Next {
    #[default]
    Quit,
    Session(Box<Session>),
}

/// What the player chose.
pub enum Choice {
    Go(Page),
    Close,
    Start(NewGame),
    Host(NewGame, String),
    Join(JoinCode),
    /// Back to the page for joining.
    Rejoin(JoinCode),
    Open(PathBuf),
    Save(String),
    WatchAgain,
    Resign,
    Leave(Next),
    LeaveUnsaved(Next),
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
        matches!(self, Self::NewGame(_) | Self::Join(_) | Self::Save(_) | Self::Open(_) | Self::Options | Self::Resign)
    }

    /// Whether only its own buttons can close it.
    pub fn is_sticky(&self) -> bool {
        matches!(self, Self::Loading | Self::Lobby(_))
    }

    /// Whether the next key pressed is for the page alone.
    pub fn wants_key(&self) -> bool {
        matches!(self, Self::Keys(page) if page.is_waiting())
    }

    pub fn show(&mut self, context: &Context, subject: Subject) -> Option<Choice> {
        let id = Id::unique(std::mem::discriminant(self));
        let page = |ui: &mut Ui| match self {
            Self::Main => main(ui, &subject),
            Self::NewGame(page) => page.show(ui, subject.opener, &mut subject.settings.now.name),
            Self::Join(page) => page.show(ui, &mut subject.settings.now),
            Self::Lobby(page) => page.show(ui, subject.opener),
            Self::Interrupted(reason, save) => interrupted(ui, reason, save.as_deref(), &subject),
            Self::NotSaved(reason, next) => not_saved(ui, reason, next),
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
    let can_resign = is_playing && subject.session.interruption().is_none();
    let files = |kind| Files::new(subject, kind);
    column(ui, "Ringfort", |ui| {
        network_remark(ui, subject.session);
        let choices = [
            entry(ui, "Go on", || Choice::Close),
            subject.last_save.and_then(|path| entry(ui, "Continue your last game", || Choice::Open(path.into()))),
            entry(ui, "New game", || new_game(subject)),
            entry(ui, "Host a game", || {
                Choice::Go(Page::NewGame(NewGamePage::new(subject.last_game, subject.opener, true).into()))
            }),
            entry(ui, "Join a game", || Choice::Go(Page::Join(JoinPage::default()))),
            ui.add_enabled_ui(is_playing, |ui| entry(ui, "Save", || Choice::Go(Page::Save(files(FileKind::Save)))))
                .inner,
            entry(ui, "Load", || Choice::Go(Page::Open(files(FileKind::Save)))),
            entry(ui, "Replays", || Choice::Go(Page::Open(files(FileKind::Replay)))),
            entry(ui, "Settings", || Choice::Go(Page::Options)),
            entry(ui, "Keys", || Choice::Go(Page::keys())),
            ui.add_enabled_ui(can_resign, |ui| entry(ui, "Resign", || Choice::Go(Page::Resign))).inner,
            entry(ui, subject.way_out.unwrap_or(if is_playing { "Save and quit" } else { "Quit" }), || {
                Choice::Leave(Next::Quit)
            }),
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
        ui.colored_label(FADED, format!("{} after {}", ending.verdict, clock(status.tick.0)));
        network_remark(ui, subject.session);
        ui.add_space(8.0);
        let choices = [
            entry(ui, "New game", || new_game(subject)),
            entry(ui, "Watch the replay", || Choice::WatchAgain),
            entry(ui, "Look round", || Choice::Close),
            entry(ui, subject.way_out.unwrap_or("Quit"), || Choice::Leave(Next::Quit)),
        ];
        choices.into_iter().flatten().next()
    });
    page.inner
}

fn interrupted(ui: &mut Ui, reason: &str, save: Option<&Path>, subject: &Subject) -> Option<Choice> {
    ui.set_width(400.0);
    let page = ui.vertical_centered(|ui| {
        theme::heading(ui, "The game has stopped", 28.0, GOLD);
        ui.colored_label(WARNING, reason);
        if let Some(path) = save {
            ui.colored_label(FADED, format!("It is saved as {}, and its replay is kept.", stem(path)));
        }
        let choices = [
            save.and_then(|path| entry(ui, "Go on with the AI", || Choice::Open(path.into()))),
            entry(ui, "New game", || new_game(subject)),
            entry(ui, "Look round", || Choice::Close),
            entry(ui, "Quit", || Choice::Leave(Next::Quit)),
        ];
        choices.into_iter().flatten().next()
    });
    page.inner
}

fn not_saved(ui: &mut Ui, reason: &str, next: &mut Next) -> Option<Choice> {
    ui.set_width(440.0);
    let page = ui.vertical_centered(|ui| {
        theme::heading(ui, "Saving has failed", 28.0, GOLD);
        ui.colored_label(WARNING, reason);
        let choices = [
            entry(ui, "Try again", || Choice::Leave(std::mem::take(next))),
            entry(ui, "Leave without saving", || Choice::LeaveUnsaved(std::mem::take(next))),
            entry(ui, "Go on", || Choice::Close),
        ];
        choices.into_iter().flatten().next()
    });
    page.inner
}

fn network_remark(ui: &mut Ui, session: &Session) {
    let Some(network) = session.network.as_ref().filter(|_| !session.status.is_over) else { return };
    if session.interruption().is_some() {
        ui.colored_label(WARNING, "This game has stopped");
        return;
    }
    let remark = if network.node.is_host() { "Leaving ends the game for all" } else { "The game goes on meanwhile" };
    ui.colored_label(WARNING, remark);
    // Whoever has dropped out needs it again.
    if ui.small_button(network.code.to_string()).on_hover_text("The join code. Click to copy it").clicked() {
        ui.ctx().copy_text(network.code.to_string());
    }
}

fn new_game(subject: &Subject) -> Choice {
    Choice::Go(Page::NewGame(NewGamePage::new(subject.last_game, subject.opener, false).into()))
}

/// A page's own buttons, and the way back.
fn finish(ui: &mut Ui, buttons: impl FnOnce(&mut Ui) -> Option<Choice>) -> Option<Choice> {
    last_row(ui, |ui| {
        let own = buttons(ui);
        action(ui, "Back", true).then_some(Choice::Go(Page::Main)).or(own)
    })
}
