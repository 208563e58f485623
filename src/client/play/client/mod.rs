//! The game as a program: a session, its panels and the menu.

mod choices;

use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use egui::{Context, RawInput};
use glam::UVec2;

use super::hud::Hud;
use super::menu::{Next, Page, Subject};
use super::session::{Conditions, NewGame, Opener, PATIENCE, Session};
use crate::shell::errand::{Errand, POLL};
use crate::shell::input::Input;
use crate::shell::keys::Command;
use crate::shell::ui::Pictures;
use crate::shell::{LONGEST_STEP, Outcome, Program, Shell, Shown};

pub struct Client {
    pub shell: Shell,
    pub session: Session,
    pub menu: Option<Page>,
    /// How long a frame waits for a tick.
    pub patience: Duration,
    /// Until it is, the first frame suits it to the display's scale.
    pub is_zoom_chosen: bool,
    /// Whether quitting leads back to the editor.
    pub is_trial: bool,
    has_quit: bool,
    opener: Opener,
    last_game: NewGame,
    last_save: Option<PathBuf>,
    hud: Hud,
    pictures: Pictures,
    loading: Option<Errand<Result<Session>>>,
    has_seen_ending: bool,
    has_seen_interruption: bool,
}

impl Client {
    pub fn new(shell: Shell, session: Session, opener: Opener, last_game: NewGame) -> Self {
        Self {
            shell,
            session,
            menu: None,
            patience: PATIENCE,
            is_zoom_chosen: false,
            is_trial: false,
            has_quit: false,
            pictures: Pictures::new(opener.art.clone()),
            opener,
            last_game,
            last_save: None,
            hud: Hud::default(),
            loading: None,
            has_seen_ending: false,
            has_seen_interruption: false,
        }
    }

    /// A menu stops the game, unless others are playing it too.
    fn is_held(&self) -> bool {
        self.menu.is_some() && self.session.network.is_none()
    }

    fn is_running(&self) -> bool {
        !self.is_held() && self.session.is_running()
    }

    fn is_gathering(&self) -> bool {
        matches!(self.menu, Some(Page::Lobby(_)))
    }

    fn handle(&mut self, input: Input, seen_size: UVec2) {
        match (input, &self.menu) {
            (Input::Down(_) | Input::Escape, Some(page)) if page.wants_key() || page.is_sticky() => {}
            (Input::Escape, None)
                if self.session.network.as_mut().is_some_and(|network| network.typed.take().is_some()) => {}
            (Input::Down(_) | Input::Digit(_), None)
                if self.session.network.as_ref().is_some_and(|network| network.typed.is_some()) => {}
            (Input::Down(_), Some(_)) if self.shell.context.text_edit_focused() => {}
            (Input::Down(Command::Fullscreen), _) => self.shell.settings.now.fullscreen ^= true,
            (Input::Down(Command::PlayMap), _) if self.is_trial => self.quit(),
            (Input::Escape, Some(page)) if page.is_under_main() => self.menu = Some(Page::Main),
            (Input::Escape, Some(_)) | (Input::Down(Command::Help), Some(Page::Keys(_))) => self.menu = None,
            (Input::Down(Command::Help), _) => self.menu = Some(Page::keys()),
            (Input::Escape, None) => self.menu = (!self.session.commander.put_down_tool()).then_some(Page::Main),
            (Input::Down(_) | Input::Digit(_) | Input::Press(..) | Input::Zoom { .. }, Some(_)) => {}
            (input, _) => self.session.handle(input, seen_size),
        }
    }

    fn take_news(&mut self) {
        self.session.notices.drain(..).for_each(|notice| self.shell.messages.add(notice));
        let status = &self.session.status;
        // With others still fighting, the game goes on after the player's defeat.
        let has_ended =
            status.replay.is_none() && status.ending.is_some() && (!status.is_over || self.session.has_settled());
        if has_ended && self.menu.is_none() && !std::mem::replace(&mut self.has_seen_ending, true) {
            self.menu = Some(Page::Ending);
        }
    }

    fn show(&mut self, context: &Context) {
        let Self { shell: Shell { settings, canvas, .. }, session, opener, last_game, .. } = self;
        if self.hud.show(context, session, &mut self.pictures, &settings.now, canvas.size, self.menu.is_some()) {
            self.menu = Some(Page::Main);
        }
        let subject = Subject {
            session,
            opener,
            settings,
            last_game,
            last_save: self.last_save.as_deref(),
            way_out: self.is_trial.then_some("Back to the editor"),
        };
        if let Some(choice) = self.menu.as_mut().and_then(|page| page.show(context, subject)) {
            self.menu = None;
            self.choose(choice);
            context.request_repaint();
        }
        self.shell.messages.show(context, &self.shell.settings.now.keys, self.menu.is_some());
    }
}

impl Program for Client {
    fn shell(&mut self) -> &mut Shell {
        &mut self.shell
    }

    fn frame(&mut self, mut input: RawInput, size: UVec2, elapsed: Duration) -> Outcome {
        let begun = self.shell.begin(&mut input, size, elapsed);
        begun.inputs.into_iter().flatten().for_each(|input| self.handle(input, begun.seen_size));
        if let Some(file) = input.dropped_files.last() {
            self.open(file.path().into());
        }
        self.take_loaded();
        self.tend_network(elapsed);
        if !std::mem::replace(&mut self.is_zoom_chosen, true) {
            self.session.steering.magnify(self.shell.magnification());
        }
        self.hud.fit_minimap(&mut self.session, self.shell.canvas.scale);
        self.session.advance(Conditions {
            elapsed: begun.step,
            canvas: self.shell.canvas,
            patience: self.patience,
            is_pointing: self.menu.is_none() && self.shell.is_pointing(),
            edges_scroll: self.shell.settings.now.edge_scrolling && self.menu.is_none(),
            is_held: self.is_held(),
        });
        self.take_news();

        let output = self.shell.context.clone().run_ui(input, |ui| self.show(ui.ctx()));
        let has_jumped = self.session.steering.camera != self.session.scene.camera;
        let changes_in = match self.loading {
            _ if self.is_running() || self.session.is_busy() || has_jumped => Duration::ZERO,
            Some(_) => POLL,
            None if self.is_gathering() || self.session.network.is_some() && !self.has_seen_interruption => 3 * POLL,
            None => Duration::MAX,
        };
        self.shell.end(output, changes_in)
    }

    fn shown(&self) -> Shown<'_> {
        Shown {
            map: self.session.view.map(),
            art: &self.opener.art,
            scene: &self.session.scene,
            title: &self.session.title,
        }
    }

    fn pass_unseen(&mut self, elapsed: Duration) -> bool {
        self.session.run(if self.is_running() { elapsed.min(LONGEST_STEP) } else { Duration::ZERO }, self.patience);
        self.tend_network(elapsed);
        self.is_running() || self.is_gathering()
    }

    fn quit(&mut self) {
        self.leave(Next::Quit);
    }

    fn has_quit(&self) -> bool {
        self.has_quit
    }

    fn rescue(&mut self) -> Result<()> {
        self.session.keep().map(drop)
    }
}
