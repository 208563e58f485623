//! Carries out what keys, buttons and pages ask for, without ever losing work.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Result;
use ringfort::Camera;
use ringfort::map::Rect;
use ringfort::sim::Mode;

use super::{Loaded, Workshop};
use crate::edit::document::{Document, Origin};
use crate::edit::hand::Hand;
use crate::edit::pages::{Choice, Next, Page};
use crate::edit::panels::Wish;
use crate::file_names::stem;
use crate::play::client::Client;
use crate::play::session::{MapChoice, NewGame, Opener};
use crate::shell::errand::Errand;
use crate::shell::keys::Command;
use crate::shell::notice::Notice;

impl Workshop {
    pub(super) fn grant(&mut self, wish: Wish) {
        self.hand.release(&mut self.document.editor);
        self.shell.context.request_repaint();
        let before = self.document.editor.map().landmarks.clone();
        let (editor, rules) = (&mut self.document.editor, &self.opener.rules);
        match (wish, self.hand.selection) {
            (Wish::Menu, _) => self.page = Some(Page::Main),
            (Wish::Save, _) => self.choose(Choice::Save(None)),
            (Wish::SaveAs, _) => self.page = Some(Page::save_as(&self.document, None)),
            (Wish::Undo, _) => _ = editor.undo(),
            (Wish::Redo, _) => _ = editor.redo(),
            (Wish::Copy | Wish::Cut, Some(area)) => {
                self.hand.clipping = editor.copy(area);
                if wish == Wish::Cut {
                    editor.clear(area);
                }
                self.tell("Copied. Ctrl+V and a click pastes it".into());
            }
            (Wish::Clear, Some(area)) => editor.clear(area),
            (Wish::Crop, Some(area)) => self.resize(area),
            (Wish::Copy | Wish::Cut | Wish::Clear | Wish::Crop, None) => {
                self.tell("First drag a rectangle with Select (M)".into())
            }
            (Wish::Paste, _) => self.hand.is_pasting = self.hand.clipping.is_some(),
            (Wish::MakeSymmetrical, _) => editor.make_symmetrical(|placed| rules.plot_of(placed)),
            (Wish::Check, _) => self.shows_flaws ^= true,
            (Wish::Play, _) => self.play(),
            (Wish::LookAt(place), _) => self.steering.camera.center = place,
        }
        self.document.editor.end_stroke();
        let now = &self.document.editor.map().landmarks;
        let has_art = !self.document.editor.map().tile_layers().layers.is_empty();
        if matches!(wish, Wish::Crop | Wish::MakeSymmetrical)
            && (now.starts.len() < before.starts.len() || now.placed.len() < before.placed.len())
        {
            self.tell("That took starts or forces away. Ctrl+Z brings them back".into());
        } else if wish == Wish::MakeSymmetrical {
            self.tell(
                if has_art {
                    "A map's own tile art is not mirrored"
                } else {
                    "The top or left part was copied over the rest"
                }
                .into(),
            );
        }
    }

    pub(super) fn choose(&mut self, choice: Choice) {
        self.hand.release(&mut self.document.editor);
        self.page = None;
        match choice {
            Choice::Go(page) => self.page = Some(page),
            Choice::Close => {}
            Choice::Leave(next) if self.document.is_unsaved() => self.page = Some(Page::Unsaved(next)),
            Choice::Leave(Next::Quit) | Choice::LeaveUnsaved(Next::Quit) => {
                self.recovery.clear();
                self.has_quit = true;
            }
            Choice::Leave(Next::Open(origin)) | Choice::LeaveUnsaved(Next::Open(origin)) => {
                self.load(move |opener| Ok(Loaded::Map(Document::open(&origin, opener)?.into(), origin)));
            }
            Choice::Save(next) if self.document.would_replace(&self.document.path) => {
                self.page = Some(Page::save_as(&self.document, next))
            }
            Choice::Save(next) => self.save(self.document.path.clone(), next),
            Choice::SaveAs(path, next) => self.save(path, next),
            Choice::Resize(area) => self.resize(area),
            Choice::Discard(leftover) => {
                leftover.discard();
                self.page = self
                    .recovery
                    .leftovers()
                    .into_iter()
                    .find(|other| other.written < leftover.written)
                    .map(Page::Recover);
            }
        }
    }

    /// Returns whether something has come.
    pub(super) fn take_loaded(&mut self) -> bool {
        let Some(loaded) = Errand::finish(&mut self.loading, self.patience) else { return false };
        self.page = None;
        match loaded {
            Ok(Loaded::Map(document, origin)) => {
                self.recovery.clear();
                if let Origin::Recovered(leftover) = origin {
                    self.recovery.adopt(leftover, &document);
                }
                self.steering.camera.center = Camera::home(document.editor.map()).center;
                // A clipping's pictures are numbered for its own map.
                let clipping =
                    self.hand.clipping.take().filter(|_| document.editor.map().tile_layers().layers.is_empty());
                (self.document, self.hand, self.review, self.reviewing) =
                    (*document, Hand { clipping, ..Hand::default() }, None, None);
            }
            Ok(Loaded::Game(session, new)) => self.ready_game = Some((session, new)),
            Err(error) => self.shell.report(Err(error)),
        }
        true
    }

    pub(super) fn begin_trial(&mut self) {
        let Some((session, new)) = self.ready_game.take() else { return };
        self.tell(format!("{} goes back to the editor", self.shell.settings.now.keys.label(Command::PlayMap)));
        let mut game = Client::new(std::mem::take(&mut self.shell), *session, self.opener.clone(), new);
        (game.is_trial, game.patience) = (true, game.patience.max(self.patience));
        self.trial = Some(game);
    }

    fn play(&mut self) {
        // Nothing tends it during the game.
        let kept = self.recovery.keep_now(&self.document);
        self.shell.report(kept);
        if self.review.as_ref().is_some_and(|(review, _)| !review.flaws.is_empty()) {
            self.tell("The check has found flaws, so the game may move or add things".into());
        }
        let map = Arc::clone(self.document.editor.map());
        let mode = if map.landmarks.route.len() > 1 { Mode::Defence } else { Mode::Skirmish };
        let opponents = map.landmarks.starts.len().clamp(2, 8) as u8 - 1;
        let new =
            NewGame { map: MapChoice::Given(map, stem(&self.document.path)), mode, opponents, ..NewGame::default() };
        self.load(move |opener| Ok(Loaded::Game(opener.start(&new)?.into(), new)));
    }

    fn load(&mut self, open: impl FnOnce(&Opener) -> Result<Loaded> + Send + 'static) {
        let opener = self.opener.clone();
        (self.loading, self.page) = (Some(Errand::begin(move || open(&opener))), Some(Page::Working));
    }

    fn save(&mut self, path: PathBuf, next: Option<Next>) {
        let typed = path.to_string_lossy().into();
        match self.document.save(path) {
            Ok(()) => {
                self.recovery.clear();
                self.tell(format!("Saved as {}", self.document.path.display()));
                if let Some(next) = next {
                    self.choose(Choice::Leave(next));
                }
            }
            error => {
                self.shell.report(error);
                self.page = Some(Page::SaveAs { typed, next });
            }
        }
    }

    fn resize(&mut self, area: Rect) {
        let outcome = self.document.editor.resize(area);
        if outcome.is_ok() {
            self.steering.camera.center -= area.min.as_vec2();
            self.hand.selection = None;
        }
        self.shell.report(outcome.map_err(Into::into));
    }

    fn tell(&mut self, news: String) {
        self.shell.messages.add(Notice::News(news));
    }
}
