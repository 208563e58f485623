//! Carries out what is chosen in the menu, and goes from one game to the next without losing it.

use std::path::PathBuf;

use anyhow::Result;
use ringfort::sim::FileKind;

use super::Client;
use crate::play::archive::title;
use crate::play::command::Request;
use crate::play::hud::Hud;
use crate::play::menu::{Choice, Page};
use crate::play::session::{Chore, MapChoice, Opener, Session};
use crate::shell::Program;
use crate::shell::errand::Errand;
use crate::shell::notice::Notice;

impl Client {
    pub(super) fn choose(&mut self, choice: Choice) {
        match choice {
            Choice::Go(page) => self.menu = Some(page),
            Choice::Close => {}
            Choice::Start(new) => {
                self.last_game = new.clone();
                self.load(move |opener| opener.start(&new));
            }
            Choice::Open(path) => {
                self.last_save = None;
                self.open(path);
            }
            Choice::Save(name) => self.session.chores.push(Chore::Save(name)),
            Choice::WatchAgain => match self.session.keep() {
                Ok(replay) => replay.into_iter().for_each(|path| self.open(path)),
                Err(error) => self.shell.report(Err(error)),
            },
            Choice::Resign => {
                self.session.request(Request::Resign);
                self.session.pace.is_paused = false;
            }
            Choice::Quit => self.quit(),
        }
    }

    /// The program starts on a new game, and the last one may have been meant to go on.
    pub fn offer_last_save(&mut self) {
        let saves = self.opener.archive.iter().flat_map(|archive| archive.list(FileKind::Save));
        let is_fresh = self.session.status.tick.0 == 0 && self.session.status.replay.is_none();
        self.last_save = saves.map(|entry| entry.path).next().filter(|_| is_fresh);
        if let Some(path) = &self.last_save {
            self.shell
                .messages
                .add(Notice::News(format!("This is a new game. Esc offers your last one, on {}", title(path))));
        }
    }

    pub fn open(&mut self, path: PathBuf) {
        let like = self.last_game.clone();
        if FileKind::of(&path).is_none() {
            self.last_game.map = MapChoice::Named(path.clone());
        }
        self.load(move |opener| opener.open(&path, &like));
    }

    fn load(&mut self, open: impl FnOnce(&Opener) -> Result<Session> + Send + 'static) {
        let opener = self.opener.clone();
        (self.loading, self.menu) = (Some(Errand::begin(move || open(&opener))), Some(Page::Loading));
    }

    /// The old game is put away only once the new one has opened: it may be the old one's own autosave.
    pub(super) fn take_loaded(&mut self) {
        let Some(loaded) = Errand::finish(&mut self.loading, self.patience) else { return };
        self.menu = None;
        match loaded {
            Ok(session) if self.leave() => {
                (self.session, self.hud) = (session, Hud::default());
                (self.is_zoom_chosen, self.has_seen_ending, self.may_lose_game) = (false, false, false);
            }
            loaded => self.shell.report(loaded.map(drop)),
        }
    }

    pub(super) fn leave(&mut self) -> bool {
        let Err(error) = self.session.keep() else { return true };
        self.shell.report(Err(error));
        self.shell.messages.add(Notice::Refusal("Do that again to leave the game without saving it".into()));
        std::mem::replace(&mut self.may_lose_game, true)
    }
}
