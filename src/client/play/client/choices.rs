//! Carries out what is chosen in the menu, and goes from one game to the next without losing it.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use ringfort::net::{Identity, JoinCode, Node, Pump, SocketError};
use ringfort::sim::FileKind;

use super::Client;
use crate::archive::{Keeper, title};
use crate::args::NetworkOptions;
use crate::output::note;
use crate::play::command::Request;
use crate::play::hud::Hud;
use crate::play::menu::{Choice, JoinPage, LobbyPage, Next, Page};
use crate::play::session::{Chore, MapChoice, Opener, Session};
use crate::shell::errand::Errand;
use crate::shell::notice::Notice;
use crate::shell::settings::Settings;
use crate::words::capitalised;

impl Client {
    pub(super) fn choose(&mut self, choice: Choice) {
        match choice {
            Choice::Go(page) => self.menu = Some(page),
            Choice::Close => {}
            Choice::Start(new) => {
                self.last_game = new.clone();
                self.load(move |opener| opener.start(&new));
            }
            Choice::Host(new, address) => {
                let identity = Identity::new(&self.shell.settings.now.name, JoinCode::random());
                self.last_game = new;
                self.gather(
                    Node::host_on(&address, &identity, self.last_game.lobby()).map(|pump| (pump, identity.code)),
                    Page::Main,
                );
            }
            Choice::Join(code) => {
                let Settings { name, last_host, .. } = &self.shell.settings.now;
                let pump = Node::join_at(last_host, &Identity::new(name, code.clone()));
                let page = Page::Join(JoinPage { code: code.to_string() });
                self.gather(pump.map(|pump| (pump, code)), page);
            }
            Choice::Rejoin(code) => self.menu = Some(Page::Join(JoinPage { code: code.to_string() })),
            Choice::Open(path) => self.open(path),
            Choice::Save(name) => self.session.chores.push(Chore::Save(name)),
            Choice::WatchAgain => match self.session.keep().and_then(|keeper| keeper.map(Keeper::replay).transpose()) {
                Ok(Some(replay)) => self.open(replay),
                Ok(None) => {}
                Err(error) => self.shell.report(Err(error)),
            },
            Choice::Resign => {
                self.session.request(Request::Resign);
                self.session.pace.is_paused = false;
            }
            Choice::Leave(next) => self.leave(next),
            Choice::LeaveUnsaved(next) => self.go_on_to(next),
        }
    }

    /// Hosts or joins as the command line says.
    pub fn connect(&mut self, options: &NetworkOptions) -> Result<()> {
        let (pump, code) = options.connect(&self.shell.settings.now.name, self.last_game.lobby())?;
        self.menu = Some(Page::Lobby(LobbyPage::new(pump, code, self.last_game.clone(), true).into()));
        Ok(())
    }

    fn gather(&mut self, connection: Result<(Pump, JoinCode), SocketError>, otherwise: Page) {
        self.menu = Some(match connection {
            Ok((pump, code)) => Page::Lobby(LobbyPage::new(pump, code, self.last_game.clone(), false).into()),
            Err(error) => {
                self.shell.report(Err(error.into()));
                otherwise
            }
        });
    }

    pub(super) fn tend_network(&mut self, elapsed: Duration) {
        if let Some(Page::Lobby(page)) = &mut self.menu
            && let Some(session) = page.tend(&self.opener, elapsed)
        {
            // The others will not wait for an answer, so a failure to save the old game is only told.
            let kept = self.session.keep().map(drop);
            self.shell.report(kept);
            self.enter(session);
        }
        if let Some(reason) = self
            .session
            .interruption()
            .filter(|_| !self.has_seen_interruption)
            .map(|ending| format!("{}.", capitalised(&ending.to_string())))
        {
            let kept = self.session.keep().map(|keeper| keeper.and_then(Keeper::autosave));
            self.last_save = kept.as_ref().ok().cloned().flatten();
            (self.has_seen_interruption, self.menu) = (true, Some(Page::Interrupted(reason, self.last_save.clone())));
            self.shell.report(kept.map(drop));
        }
    }

    fn enter(&mut self, session: Session) {
        (self.session, self.hud, self.menu, self.last_save) = (session, Hud::default(), None, None);
        (self.is_zoom_chosen, self.has_seen_ending, self.has_seen_interruption) = (false, false, false);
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
            Ok(session) => self.leave(Next::Session(session.into())),
            Err(error) => self.shell.report(Err(error)),
        }
    }

    /// Puts the game away and goes on to what is `next`, or else asks what to do.
    pub(super) fn leave(&mut self, next: Next) {
        match self.session.keep() {
            Ok(_) => self.go_on_to(next),
            Err(error) => {
                let reason = capitalised(&format!("{error:#}"));
                note(&reason);
                // Earlier failures would cover the question.
                self.shell.messages = Default::default();
                self.menu = Some(Page::NotSaved(reason, next));
            }
        }
    }

    fn go_on_to(&mut self, next: Next) {
        match next {
            Next::Quit => self.has_quit = true,
            Next::Session(session) => self.enter(*session),
        }
    }
}
