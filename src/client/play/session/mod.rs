//! One game or replay on the screen. It needs no window and no GPU.
//!
//! The game is away on another thread while it ticks. A frame waits a moment for it and otherwise goes on from the last
//! look, so a slow tick never holds up the camera.

mod alerts;
mod census;
mod controls;
mod network;
mod opening;
mod pace;
mod status;
mod table;

use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use egui::Modifiers;
use glam::Vec2;
use ringfort::view::{Framing, PlayerView, Rings};
use ringfort::{Art, Camera, Scene, View};

pub use self::census::Census;
pub use self::opening::{MapChoice, NewGame, Opener, default_map};
pub use self::status::{Span, Status};
pub use self::table::Chore;

use self::alerts::Alerts;
use self::controls::home;
use self::network::Network;
use self::pace::Pace;
use self::table::Table;
use super::command::{Aim, Commander, Desk};
use crate::archive::Keeper;
use crate::shell::errand::Errand;
use crate::shell::notice::Notice;
use crate::shell::ui::MinimapNews;
use crate::shell::{Canvas, Steering};

/// How long a frame waits for a tick.
pub const PATIENCE: Duration = Duration::from_millis(3);

/// What a frame is made under.
#[derive(Clone, Copy)]
pub struct Conditions {
    pub elapsed: Duration,
    pub canvas: Canvas,
    pub patience: Duration,
    /// Whether the pointer is over the map, and not a panel.
    pub is_pointing: bool,
    pub edges_scroll: bool,
    /// Whether a menu has stopped the game.
    pub is_held: bool,
}

pub struct Session {
    pub title: String,
    pub scene: Scene,
    pub view: PlayerView,
    pub steering: Steering,
    pub pace: Pace,
    pub commander: Commander,
    pub status: Status,
    pub census: Census,
    pub alerts: Alerts,
    pub keeps_ranges: bool,
    pub shows_sight: bool,
    pub network: Option<Network>,
    pub chores: Vec<Chore>,
    pub notices: Vec<Notice>,
    pub minimap_news: Option<MinimapNews>,
    art: Arc<Art>,
    modifiers: Modifiers,
    table: Option<Box<Table>>,
    errand: Option<Errand<Box<Table>>>,
}

impl Session {
    fn new(table: Table, title: String, art: &Arc<Art>) -> Result<Self> {
        let known = table.known();
        let (view, status) = (PlayerView::new(&known, art)?, Status::of(&table, known.stock()));
        let camera = Camera { center: home(&view, &status), ..Camera::home(view.map()) };
        let mut commander = Commander::new(status.replay.is_none());
        if let Some(game) = table.source.game() {
            commander.restore_groups(&known, &game.groups);
        }
        Ok(Self {
            title,
            scene: Scene::new(camera),
            steering: Steering::new(camera),
            pace: Pace::new(known.tick()),
            commander,
            census: Census::of(&known),
            alerts: Alerts::default(),
            keeps_ranges: false,
            shows_sight: false,
            network: None,
            chores: Vec::new(),
            notices: Vec::new(),
            minimap_news: None,
            art: Arc::clone(art),
            modifiers: Modifiers::NONE,
            view,
            status,
            table: Some(table.into()),
            errand: None,
        })
    }

    /// Lets time pass, and refills the scene.
    pub fn advance(&mut self, conditions: Conditions) {
        let Conditions { elapsed, canvas, patience, .. } = conditions;
        self.commander.pass(elapsed);
        let is_home_late = self.take_back(Duration::ZERO);
        self.carry_out_requests(canvas);
        let edges_scroll = conditions.edges_scroll && !self.commander.is_dragging();
        self.steering.advance(elapsed.as_secs_f32(), self.view.map(), canvas, edges_scroll);
        (self.scene.camera, self.scene.ring_width) = (self.steering.camera, 2.5 * canvas.scale);
        let pointer = self.steering.pointer().filter(|_| conditions.is_pointing || self.commander.is_dragging());
        let aim = pointer.map(|pixel| self.aim(pixel, canvas.size));
        // Were it sent off again unseen, a game with slow ticks would never be shown.
        if is_home_late {
            self.look(aim, canvas);
        }
        self.run(if conditions.is_held { Duration::ZERO } else { elapsed }, patience);
        self.look(aim, canvas);

        self.scene.clear();
        self.view.show(self.pace.between_ticks(self.status.tick), &mut self.scene);
        self.commander.mark(&self.view, &self.art, pointer, canvas, &mut self.scene);
    }

    /// Lets time pass, with nothing drawn.
    pub fn run(&mut self, elapsed: Duration, patience: Duration) {
        self.take_back(Duration::ZERO);
        self.notices.extend(self.network.iter_mut().flat_map(Network::refresh));
        if let Some(network) = self.network.as_ref().filter(|_| !self.status.is_over) {
            self.pace.follow(network.node.moment());
        } else if !self.pace.is_paused {
            self.pace.pass(elapsed.as_secs_f64(), self.status.tick, self.status.is_over);
        }
        let ticks = if self.status.is_over { 0 } else { self.pace.ticks_due(self.status.tick) };
        let ticks = ticks.max(self.table.as_ref().is_some_and(|table| table.has_errands()).into());
        if self.table.is_some() && (ticks > 0 || !self.chores.is_empty()) {
            let chores = std::mem::take(&mut self.chores);
            self.send_away(move |table| table.work(chores, ticks));
            self.take_back(patience);
        }
    }

    /// Hands the game, if it is here, to another thread.
    pub fn send_away(&mut self, work: impl FnOnce(&mut Table) + Send + 'static) {
        let Some(mut table) = self.table.take() else { return };
        self.errand = Some(Errand::begin(move || {
            work(&mut table);
            table
        }));
    }

    /// Whether ticks will go on coming, unless a menu holds them.
    pub fn is_running(&self) -> bool {
        !self.pace.is_paused && !self.has_settled() && self.interruption().is_none()
    }

    /// Whether the last tick has been shown, and those who died in it have fallen.
    pub fn has_settled(&self) -> bool {
        self.status.is_over && self.pace.is_past_aftermath(self.status.tick)
    }

    /// Whether the next frame will differ even if no tick is due.
    pub fn is_busy(&self) -> bool {
        self.errand.is_some() || !self.chores.is_empty() || self.steering.is_moving() || self.commander.is_busy()
    }

    /// Writes the replay and the autosave. Returns what knows their paths.
    pub fn keep(&mut self) -> Result<Option<&Keeper>> {
        self.take_back(Duration::MAX);
        self.run(Duration::ZERO, Duration::MAX);
        let is_interrupted = self.interruption().is_some();
        let table = self.table.as_mut().expect("it was waited for");
        table.is_unsaved |= is_interrupted && table.keeper.as_ref().is_some_and(|keeper| keeper.autosave().is_none());
        table.keep()?;
        Ok(table.keeper.as_ref())
    }

    fn take_back(&mut self, patience: Duration) -> bool {
        let Some(mut table) = Errand::finish(&mut self.errand, patience) else { return false };
        let (news, now) = (std::mem::take(&mut table.news), table.known().tick());
        if news.has_jumped {
            self.pace.jump_to(now);
            self.view.forget();
            self.alerts = Alerts::default();
        }
        for events in news.events.chunk_by(|one, next| one.0 == next.0) {
            self.view.notice(events[0].0, events.iter().map(|(_, event)| event));
        }
        let is_in_view = |at: Vec2| {
            self.view.pieces().iter().any(|piece| piece.at.distance(at) < 2.0)
                && at.distance(self.scene.camera.center) < 14.0
        };
        if self.alerts.add(now, &news.blows).is_some_and(|at| !is_in_view(at)) && self.status.replay.is_none() {
            self.notices.push(Notice::Alarm("You are under attack".into()));
        }
        self.notices.extend(news.notices);
        self.census = news.census.unwrap_or(self.census);
        (self.status.tick, self.status.is_over) = (now, table.is_over());
        self.table = Some(table);
        true
    }

    fn carry_out_requests(&mut self, canvas: Canvas) {
        let Some(table) = self.table.as_mut().filter(|_| self.commander.has_requests()) else { return };
        let mut desk = desk(table, &self.view, self.scene.camera, canvas);
        let reply = self.commander.carry_out(&mut desk);
        let given = desk.given;
        table.is_unsaved |= !given.is_empty();
        table.source.take_orders(given, self.commander.groups());
        self.notices.extend(reply.refusal.map(Notice::Refusal));
        if let Some(place) = reply.look_at {
            self.look_at(place);
        }
    }

    fn look(&mut self, aim: Option<Aim>, canvas: Canvas) {
        let Some(table) = &mut self.table else { return };
        if self.minimap_news.is_none() && table.is_surveyed {
            self.minimap_news = MinimapNews::take(&mut table.minimap);
        }
        let desk = desk(table, &self.view, self.scene.camera, canvas);
        self.commander.review(&desk, aim);
        self.status = Status::of(table, desk.stock());
        let (hovered, placing) = (self.commander.hovered(), self.commander.tower_site());
        let rings =
            Rings { weapons: self.modifiers.ctrl || self.keeps_ranges, sight: self.shows_sight, hovered, placing };
        let framing = Framing { tiles: desk.view.tiles_in_sight(0.0), rings };
        self.view.look(&table.known(), framing, &mut self.scene);
    }
}

fn desk<'a>(table: &'a Table, shown: &'a PlayerView, camera: Camera, canvas: Canvas) -> Desk<'a> {
    let view = View::new(shown.map(), camera, canvas.size);
    Desk { known: table.known(), shown, view, scale: canvas.scale, waiting: table.source.waiting(), given: Vec::new() }
}
