//! The editor as a program. While the map is being tried out, it hands everything to a game.

mod controls;
mod wishes;

use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use egui::{Context, Modifiers, RawInput};
use glam::{UVec2, Vec2};
use ringfort::map::Revision;
use ringfort::sim::Review;
use ringfort::view::Roster;
use ringfort::{Camera, Scene};

use super::document::{Document, Origin};
use super::hand::Hand;
use super::marks::Marks;
use super::overlays::Overlays;
use super::pages::{Choice, Next, Page};
use super::panels::{Overview, Panels, Wish};
use super::recovery::Recovery;
use super::tool::{Kit, Tool};
use crate::archive::Archive;
use crate::file_names::stem;
use crate::play::client::Client;
use crate::play::session::{NewGame, Opener, Session};
use crate::shell::errand::{Errand, POLL};
use crate::shell::ui::Pictures;
use crate::shell::{Outcome, Program, Shell, Shown, Steering};

/// A larger map is checked only while the result is being looked at.
const MOST_TILES_ALWAYS_CHECKED: u32 = 512 * 512;

pub struct Workshop {
    pub shell: Shell,
    pub document: Document,
    pub steering: Steering,
    pub scene: Scene,
    pub trial: Option<Client>,
    /// Until it is, the first frame suits it to the display's scale.
    pub is_zoom_chosen: bool,
    /// How long a frame waits for work on other threads.
    pub patience: Duration,
    opener: Opener,
    roster: Roster,
    pictures: Pictures,
    overview: Overview,
    kit: Kit,
    hand: Hand,
    overlays: Overlays,
    recovery: Recovery,
    page: Option<Page>,
    title: String,
    modifiers: Modifiers,
    shows_flaws: bool,
    has_quit: bool,
    /// With the state of the map that it is of.
    review: Option<(Review, Revision)>,
    reviewing: Option<Errand<(Review, Revision)>>,
    loading: Option<Errand<Result<Loaded>>>,
    /// It takes the shell over at the start of the next frame.
    ready_game: Option<(Box<Session>, NewGame)>,
}

enum Loaded {
    Map(Box<Document>, Origin),
    Game(Box<Session>, NewGame),
}

impl Workshop {
    pub fn new(shell: Shell, document: Document, opener: Opener, roster: Roster) -> Self {
        let camera = Camera::home(document.editor.map());
        let recovery = Recovery::new(opener.archive.as_ref().map(Archive::recovery_folder));
        Self {
            shell,
            document,
            steering: Steering::new(camera),
            scene: Scene::new(camera),
            trial: None,
            is_zoom_chosen: false,
            patience: Duration::ZERO,
            roster,
            pictures: Pictures::new(opener.art.clone()),
            overview: Overview::default(),
            kit: Kit::new(&opener.rules),
            opener,
            hand: Hand::default(),
            overlays: Overlays::default(),
            page: recovery.leftovers().into_iter().next().map(Page::Recover),
            recovery,
            title: "editor".into(),
            modifiers: Modifiers::NONE,
            shows_flaws: false,
            has_quit: false,
            review: None,
            reviewing: None,
            loading: None,
            ready_game: None,
        }
    }

    fn own_frame(&mut self, mut input: RawInput, size: UVec2, elapsed: Duration) -> Outcome {
        let begun = self.shell.begin(&mut input, size, elapsed);
        input.events.iter().zip(begun.inputs).for_each(|(event, input)| self.handle(event, input, begun.seen_size));
        if let Some(file) = input.dropped_files.last().filter(|_| self.loading.is_none()) {
            self.choose(Choice::Leave(Next::Open(Origin::File(file.path().into()))));
        }
        if !std::mem::replace(&mut self.is_zoom_chosen, true) {
            self.steering.magnify(self.shell.magnification());
        }
        let edges_scroll = self.shell.settings.now.edge_scrolling && self.page.is_none();
        self.steering.advance(begun.step.as_secs_f32(), self.document.editor.map(), self.shell.canvas, edges_scroll);
        if std::mem::replace(&mut self.scene.camera, self.steering.camera) != self.steering.camera {
            self.drag(size);
        }
        let is_working = self.hand.hold(&mut self.document.editor, begun.step.as_secs_f32());

        let output = self.shell.context.clone().run_ui(input, |ui| self.show_panels(ui.ctx()));
        let has_loaded = self.take_loaded();
        // Unseen behind another tool, it would be cleared by a stray key.
        self.hand.selection.take_if(|_| self.kit.tool != Tool::Select);
        self.fill_scene();
        let background = self.work_in_background(elapsed);
        self.title =
            format!("{}{} (editor)", stem(&self.document.path), if self.document.is_unsaved() { "*" } else { "" });
        let is_moving =
            is_working || has_loaded || self.steering.is_moving() || self.steering.camera != self.scene.camera;
        self.shell.end(output, if is_moving { Duration::ZERO } else { background })
    }

    /// The point of the map that the tool is over.
    fn pointer(&self) -> Option<Vec2> {
        let is_on_map = self.page.is_none() && (self.shell.is_pointing() || self.hand.grip.is_some());
        let view = self.scene.view(self.document.editor.map(), self.shell.canvas.size);
        self.steering.pointer().filter(|_| is_on_map).map(|pixel| view.ground_from_screen(pixel))
    }

    fn fill_scene(&mut self) {
        let (pointer, editor, rules, canvas) =
            (self.pointer(), &self.document.editor, &self.opener.rules, self.shell.canvas);
        let tiles = self.scene.view(editor.map(), canvas.size).tiles_in_sight(0.0);
        self.scene.clear();
        self.scene.ring_width = 2.5 * canvas.scale;
        let (is_masking, review) = (self.kit.tool == Tool::Mask, self.review.as_ref().map(|(review, _)| review));
        let overlays = Overlays {
            blocked: self.overlays.blocked || is_masking,
            no_building: self.overlays.no_building || is_masking,
            ..self.overlays
        };
        overlays.show(editor.map(), rules, review, tiles, &mut self.scene);
        let is_arming = self.kit.tool == Tool::Piece
            && rules[self.kit.piece].attack.as_ref().is_some_and(|attack| attack.missile.is_some());
        let mut marks = Marks {
            editor,
            rules,
            roster: &self.roster,
            with_rings: self.modifiers.ctrl || is_arming,
            scale: canvas.scale,
            scene: &mut self.scene,
        };
        marks.landmarks(tiles);
        marks.hand(&self.hand, &self.kit, pointer);
    }

    fn show_panels(&mut self, context: &Context) {
        let (state, pointer) = (self.document.editor.state(), self.pointer());
        let clicked = self.overview.show(
            context,
            self.document.editor.map(),
            &self.opener.art,
            self.scene.camera,
            self.shell.canvas,
        );
        let mut panels = Panels {
            context,
            document: &mut self.document,
            kit: &mut self.kit,
            overlays: &mut self.overlays,
            pictures: &mut self.pictures,
            hand: &self.hand,
            rules: &self.opener.rules,
            keys: &self.shell.settings.now.keys,
            review: self.review.as_ref().map(|(review, of)| (review, *of == state)),
            shows_flaws: self.shows_flaws,
            pointer,
            asked: clicked.map(Wish::LookAt),
        };
        panels.show();
        if let Some(wish) = panels.asked {
            self.grant(wish);
        }
        if let Some(choice) = self.page.as_mut().and_then(|page| page.show(context, &self.document, &self.opener)) {
            self.choose(choice);
            context.request_repaint();
        }
        self.shell.messages.show(context, &self.shell.settings.now.keys, self.page.is_some());
    }

    /// Checks the map and keeps a copy of it, between strokes. Returns how soon to come back.
    fn work_in_background(&mut self, elapsed: Duration) -> Duration {
        if self.hand.grip.is_some() {
            return Duration::MAX;
        }
        let (map, state) = (self.document.editor.map(), self.document.editor.state());
        let is_wanted =
            self.shows_flaws || self.overlays.cut_off || map.size().element_product() <= MOST_TILES_ALWAYS_CHECKED;
        if self.review.as_ref().is_none_or(|(_, of)| *of != state) && self.reviewing.is_none() {
            let (map, rules) = (Arc::clone(map), self.opener.rules.clone());
            self.review.take_if(|_| !is_wanted);
            self.reviewing = is_wanted.then(|| Errand::begin(move || (Review::of(&map, &rules), state)));
        }
        let is_waiting = self.reviewing.is_some() || self.loading.is_some();
        self.review = Errand::finish(&mut self.reviewing, self.patience).or(self.review.take());
        let soon = self.recovery.tend(&self.document, elapsed, self.patience).unwrap_or_else(|error| {
            self.shell.report(Err(error));
            POLL
        });
        soon.min(if is_waiting { POLL } else { Duration::MAX })
    }

    fn end_trial(&mut self) {
        if let Some(game) = self.trial.take_if(|game| game.has_quit()) {
            (self.shell, self.steering, self.modifiers) =
                (game.shell, Steering::new(self.steering.camera), Modifiers::NONE);
            self.shell.messages.keep_only_faults();
        }
    }
}

impl Program for Workshop {
    fn shell(&mut self) -> &mut Shell {
        self.trial.as_mut().map_or(&mut self.shell, |game| &mut game.shell)
    }

    fn frame(&mut self, input: RawInput, size: UVec2, elapsed: Duration) -> Outcome {
        self.end_trial();
        self.begin_trial();
        let Some(game) = &mut self.trial else { return self.own_frame(input, size, elapsed) };
        let outcome = game.frame(input, size, elapsed);
        Outcome { next_frame: if game.has_quit() { Duration::ZERO } else { outcome.next_frame }, ..outcome }
    }

    fn shown(&self) -> Shown<'_> {
        let own =
            Shown { map: self.document.editor.map(), art: &self.opener.art, scene: &self.scene, title: &self.title };
        self.trial.as_ref().map_or(own, Program::shown)
    }

    fn pass_unseen(&mut self, elapsed: Duration) -> bool {
        match &mut self.trial {
            Some(game) => game.pass_unseen(elapsed),
            None => self.work_in_background(elapsed) != Duration::MAX,
        }
    }

    fn quit(&mut self) {
        if let Some(game) = &mut self.trial {
            game.quit();
        }
        self.end_trial();
        if self.trial.is_none() {
            self.choose(Choice::Leave(Next::Quit));
        }
    }

    fn has_quit(&self) -> bool {
        self.has_quit
    }

    fn rescue(&mut self) -> Result<()> {
        self.hand.release(&mut self.document.editor);
        self.recovery.keep_now(&self.document).and(self.trial.as_mut().map_or(Ok(()), Program::rescue))
    }
}
