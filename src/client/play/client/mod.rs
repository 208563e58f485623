//! All of the client but its window: events go in, and a scene and the panels' shapes come out.

mod choices;

use std::time::Duration;

use anyhow::Result;
use egui::{Context, PlatformOutput, Pos2, RawInput, ViewportId};
use glam::{UVec2, Vec2, vec2};

use super::errand::Errand;
use super::hud::{Hud, Messages};
use super::input::{Input, Translator};
use super::keys::Command;
use super::menu::{Page, Subject};
use super::notice::Notice;
use super::session::{Canvas, Conditions, NewGame, Opener, PATIENCE, Session};
use super::settings::SettingsFile;
use super::ui::{Paint, Pictures, theme};

/// In a window smaller than this many points, the panels shrink.
const LEAST_ROOM: Vec2 = vec2(910.0, 560.0);
const POLL: Duration = Duration::from_millis(30);
/// A longer gap between frames, as after a stall, moves things on only this far.
const LONGEST_STEP: Duration = Duration::from_millis(250);

pub struct Client {
    pub context: Context,
    pub session: Session,
    pub settings: SettingsFile,
    pub paint: Paint,
    pub menu: Option<Page>,
    pub messages: Messages,
    pub has_quit: bool,
    /// How long a frame waits for a tick.
    pub patience: Duration,
    /// Until it is, the first frame suits it to the display's scale.
    pub is_zoom_chosen: bool,
    opener: Opener,
    last_game: NewGame,
    hud: Hud,
    pictures: Pictures,
    translator: Translator,
    loading: Option<Errand<Result<Session>>>,
    canvas: Canvas,
    was_moving: bool,
    has_seen_ending: bool,
    /// The game could not be saved, and the player has been told.
    may_lose_game: bool,
}

pub struct Outcome {
    pub platform: PlatformOutput,
    /// When the picture will next change with no input.
    pub next_frame: Duration,
}

impl Client {
    pub fn new(session: Session, opener: Opener, last_game: NewGame, settings: SettingsFile) -> Self {
        let (context, mut messages) = (Context::default(), Messages::default());
        theme::apply(&context);
        settings.fault.iter().for_each(|fault| messages.add(Notice::Fault(fault.clone())));
        Self {
            context,
            session,
            settings,
            paint: Paint::default(),
            menu: None,
            messages,
            has_quit: false,
            patience: PATIENCE,
            is_zoom_chosen: false,
            pictures: Pictures::new(opener.art.clone()),
            opener,
            last_game,
            hud: Hud::default(),
            translator: Translator::default(),
            loading: None,
            canvas: Canvas { size: UVec2::ONE, scale: 1.0 },
            was_moving: false,
            has_seen_ending: false,
            may_lose_game: false,
        }
    }

    pub fn art(&self) -> &ringfort::Art {
        &self.opener.art
    }

    /// Takes the events since the last frame, lets `elapsed` pass, and makes a frame of `size` pixels.
    pub fn frame(&mut self, mut input: RawInput, size: UVec2, elapsed: Duration) -> Outcome {
        let display_scale = input.viewport().native_pixels_per_point.unwrap_or(1.0);
        self.messages.pass(elapsed);
        self.take_events(&input, self.context.zoom_factor() * display_scale);
        self.take_loaded();

        let scale =
            (display_scale * self.settings.now.ui_scale).min((size.as_vec2() / LEAST_ROOM).min_element()).max(0.25);
        self.canvas = Canvas { size, scale };
        self.context.options_mut(|options| options.zoom_factor = scale / display_scale);
        input.screen_rect = Some(egui::Rect::from_min_size(Pos2::ZERO, (size.as_vec2() / scale).to_array().into()));
        if !std::mem::replace(&mut self.is_zoom_chosen, true) {
            self.session.steering.magnify(display_scale);
        }
        self.hud.fit_minimap(&mut self.session, scale);
        self.session.advance(Conditions {
            // Nothing was moving in the time before this frame's input.
            elapsed: if self.was_moving { elapsed.min(LONGEST_STEP) } else { Duration::ZERO },
            canvas: self.canvas,
            patience: self.patience,
            is_pointing: self.is_free(None),
            edges_scroll: self.settings.now.edge_scrolling,
            is_held: self.menu.is_some(),
        });
        self.take_news();

        let output = self.context.clone().run_ui(input, |ui| self.show(ui.ctx()));
        self.paint.shapes = output.shapes;
        self.paint.px_per_point = output.pixels_per_point;
        self.paint.textures.append(output.textures_delta);
        let kept = self.settings.keep();
        self.report(kept);

        self.was_moving =
            self.is_running() || self.session.is_busy() || self.session.steering.camera != self.session.scene.camera;
        let asked = output.viewport_output.get(&ViewportId::ROOT).map_or(Duration::MAX, |window| window.repaint_delay);
        let next_frame = if self.was_moving {
            Duration::ZERO
        } else {
            asked.min(if self.loading.is_some() { POLL } else { Duration::MAX })
        };
        Outcome { platform: output.platform_output, next_frame }
    }

    /// Keeps the game going while the window is hidden. Returns whether it is still running.
    pub fn pass_unseen(&mut self, elapsed: Duration) -> bool {
        self.session.run(if self.is_running() { elapsed.min(LONGEST_STEP) } else { Duration::ZERO }, self.patience);
        self.is_running()
    }

    /// Quits, unless that would lose a game and the player has not yet been told.
    pub fn quit(&mut self) {
        self.has_quit = self.leave();
    }

    fn is_running(&self) -> bool {
        self.menu.is_none() && self.session.is_running()
    }

    fn is_free(&self, point: Option<Pos2>) -> bool {
        let point =
            point.or(self.session.steering.pointer().map(|pixel| (pixel / self.canvas.scale).to_array().into()));
        let layer = point.and_then(|point| self.context.layer_id_at(point));
        self.menu.is_none() && layer.is_none_or(|layer| layer.order == egui::Order::Background)
    }

    fn take_events(&mut self, raw: &RawInput, px_per_point: f32) {
        for event in &raw.events {
            let mut translator = std::mem::take(&mut self.translator);
            let input = translator.translate(event, &self.settings.now.keys, px_per_point, |point| self.is_free(point));
            self.translator = translator;
            match (input, &self.menu) {
                (None, _) => {}
                (Some(Input::Down(_) | Input::Escape), Some(page))
                    if page.wants_key() || matches!(page, Page::Loading) => {}
                (Some(Input::Down(_)), Some(_)) if self.context.text_edit_focused() => {}
                (Some(Input::Down(Command::Fullscreen)), _) => self.settings.now.fullscreen ^= true,
                (Some(Input::Escape), Some(_)) | (Some(Input::Down(Command::Help)), Some(Page::Keys(_))) => {
                    self.menu = None
                }
                (Some(Input::Down(Command::Help)), _) => self.menu = Some(Page::keys()),
                (Some(Input::Escape), None) => {
                    self.menu = (!self.session.commander.put_down_tool()).then_some(Page::Main)
                }
                (Some(Input::Down(_) | Input::Digit(_)), Some(_)) => {}
                (Some(input), _) => self.session.handle(input, self.canvas.size),
            }
        }
        raw.dropped_files.last().into_iter().for_each(|file| self.open(file.path().into()));
    }

    fn take_news(&mut self) {
        self.session.notices.drain(..).for_each(|notice| self.messages.add(notice));
        let status = &self.session.status;
        // With others still fighting, the game goes on after the player's defeat.
        let has_ended =
            status.replay.is_none() && status.ending.is_some() && (!status.is_over || self.session.has_settled());
        if has_ended && self.menu.is_none() && !std::mem::replace(&mut self.has_seen_ending, true) {
            self.menu = Some(Page::Ending);
        }
    }

    fn show(&mut self, context: &Context) {
        if self.hud.show(
            context,
            &mut self.session,
            &mut self.pictures,
            &self.settings.now,
            self.canvas.size,
            self.menu.is_some(),
        ) {
            self.menu = Some(Page::Main);
        }
        let subject = Subject {
            session: &self.session,
            opener: &self.opener,
            settings: &mut self.settings,
            last_game: &self.last_game,
        };
        if let Some(choice) = self.menu.as_mut().and_then(|page| page.show(context, subject)) {
            self.menu = None;
            self.choose(choice);
            context.request_repaint();
        }
        self.messages.show(context, &self.settings.now.keys);
    }

    fn report(&mut self, outcome: Result<()>) {
        outcome.err().iter().for_each(|error| self.messages.add(Notice::fault(error)));
    }
}
