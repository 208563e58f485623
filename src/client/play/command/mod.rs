//! Turns what the player asks for into a selection and orders. It is told only what that player knows.

mod deeds;
mod desk;
mod marks;
mod ordering;
mod placing;
mod selecting;
mod selection;
mod summary;
mod trails;

use std::time::Duration;

use glam::Vec2;
use ringfort::map::Rect;
use ringfort::sim::{Action, BuildingKind, Kind, Knowledge, Mode, PlayerId, Target, When};
use ringfort::view::Site;

pub use self::deeds::{Button, Deed};
pub use self::desk::{Aim, Desk};
pub use self::ordering::Intent;
pub use self::placing::{Preview, is_dragged};
pub use self::summary::{Share, Summary};

use self::marks::PING_LIFE;
use self::selecting::Tap;
use self::selection::Selection;
use self::trails::{Trail, trails};
use crate::shell::keys::Command;

const LEAST_DRAG_POINTS: f32 = 6.0;
const FLASH: Duration = Duration::from_millis(200);
const TILES_BETWEEN_CHEVRONS: usize = 3;

#[derive(Clone, Copy, Debug)]
pub enum Request {
    /// Of the left button.
    Press(Aim),
    Release(Aim),
    /// The right button.
    Order(Aim),
    LetGo,
    Key(Command),
    Deed(Deed),
    Narrow(Kind),
    SetGroup(usize),
    CallGroup(usize),
    Resign,
}

/// What the next click does.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Tool {
    #[default]
    Pointer,
    Attack,
    Place(BuildingKind),
    /// It has been asked for once, and waits to be confirmed.
    Demolish,
}

#[derive(Default)]
pub struct Reply {
    pub refusal: Option<String>,
    pub look_at: Option<Vec2>,
}

#[derive(Default)]
pub struct Commander {
    pub tool: Tool,
    pub summary: Summary,
    pub buttons: Vec<Button>,
    pub preview: Option<Preview>,
    pub intent: Option<Intent>,
    pub caption: Option<String>,
    /// In a replay, things can only be selected.
    gives_orders: bool,
    player: Option<PlayerId>,
    /// Each with whether Shift was down.
    requests: Vec<(Request, bool)>,
    reply: Reply,
    now: Duration,
    selection: Selection,
    groups: [Selection; 10],
    press: Option<Aim>,
    last_tap: Option<(Tap, Duration)>,
    hovered: Option<Target>,
    site: Option<Site>,
    pings: Vec<(Intent, Duration)>,
    flashed_at: Option<Duration>,
    trails: Vec<Trail>,
    ordered_plans: Vec<Rect>,
    /// Steps of the raiders' route that are in the picture.
    route: Vec<[Vec2; 2]>,
}

impl Commander {
    pub fn new(gives_orders: bool) -> Self {
        Self { gives_orders, ..Self::default() }
    }

    pub fn groups(&self) -> Vec<Vec<Target>> {
        self.groups.iter().map(|group| group.targets().collect()).collect()
    }

    pub fn restore_groups(&mut self, known: &Knowledge, groups: &[Vec<Target>]) {
        self.groups
            .iter_mut()
            .zip(groups)
            .for_each(|(group, kept)| *group = Selection::of(known, kept.iter().copied()));
    }

    /// It waits until the game is at hand.
    pub fn request(&mut self, request: Request, with_shift: bool) {
        self.requests.push((request, with_shift));
    }

    pub fn has_requests(&self) -> bool {
        !self.requests.is_empty()
    }

    pub fn pass(&mut self, elapsed: Duration) {
        self.now += elapsed;
        self.pings.retain(|&(_, at)| self.now - at < PING_LIFE);
        self.flashed_at.take_if(|&mut at| self.now - at > FLASH);
    }

    pub fn is_busy(&self) -> bool {
        self.has_requests() || !self.pings.is_empty() || self.flashed_at.is_some()
    }

    pub fn is_dragging(&self) -> bool {
        self.press.is_some()
    }

    pub fn hovered(&self) -> Option<Target> {
        self.hovered
    }

    pub fn tower_site(&self) -> Option<Site> {
        self.site
    }

    /// Returns whether there was a tool to put down.
    pub fn put_down_tool(&mut self) -> bool {
        self.press = None;
        std::mem::take(&mut self.tool) != Tool::Pointer
    }

    pub fn carry_out(&mut self, desk: &mut Desk) -> Reply {
        for (request, with_shift) in std::mem::take(&mut self.requests) {
            self.attend_to(desk, request, with_shift);
        }
        std::mem::take(&mut self.reply)
    }

    /// Brings all that is shown up to date with the game and the pointer.
    pub fn review(&mut self, desk: &Desk, aim: Option<Aim>) {
        let known = &desk.known;
        self.player = known.player();
        self.selection.prune(known);
        self.summary = Summary::of(&self.selection, desk);
        self.buttons = if self.gives_orders { self.buttons_for(desk) } else { Vec::new() };
        if self.buttons.iter().all(|button| !self.tool.belongs_to(button.deed)) {
            self.tool = Tool::Pointer;
        }
        self.trails = trails(&self.selection, desk);
        self.ordered_plans = desk.plans().map(|(_, plot)| plot).collect();

        self.preview = match (self.tool, aim) {
            (Tool::Place(kind), Some(aim)) => {
                Some(Preview::new(desk, kind, self.press.unwrap_or(aim).ground, aim.ground))
            }
            _ => None,
        };
        let tower = self.preview.as_ref().filter(|preview| known.rules()[preview.kind].basics.attack.is_some());
        self.site =
            tower.and_then(|preview| Some(Site { kind: preview.kind, corner: preview.plots.last()?.tiles.min }));
        let aim = aim.filter(|_| self.preview.is_none() && self.press.is_none());
        self.hovered = aim.and_then(|aim| Some(aim.piece?.target));
        self.intent = aim.filter(|_| self.gives_orders).and_then(|aim| self.intent(desk, aim));
        self.caption =
            aim.and_then(|aim| summary::caption(desk, aim, self.intent.filter(|_| self.tool == Tool::Pointer)));

        let route = if known.mode() == Mode::Defence { &known.map().landmarks.route[..] } else { &[] };
        let tiles = desk.view.tiles_in_sight(0.0);
        let steps = route.as_chunks::<TILES_BETWEEN_CHEVRONS>().0.iter().filter(|steps| tiles.contains(steps[0]));
        self.route = steps.map(|steps| [steps[0].as_vec2(), steps[TILES_BETWEEN_CHEVRONS - 1].as_vec2()]).collect();
    }

    fn attend_to(&mut self, desk: &mut Desk, request: Request, with_shift: bool) {
        let when = if with_shift { When::Later } else { When::Now };
        match request {
            Request::Press(aim) if self.tool == Tool::Attack => {
                self.act_on(desk, Self::attack_intent(desk, aim), when);
                self.tool = if with_shift { Tool::Attack } else { Tool::Pointer };
            }
            Request::Press(aim) => self.press = Some(aim),
            Request::Release(aim) => self.release(desk, aim, when),
            Request::Order(aim) => {
                let is_order = !self.put_down_tool() && self.gives_orders;
                if is_order && let Some(intent) = self.intent(desk, aim) {
                    self.act_on(desk, intent, when);
                }
            }
            Request::LetGo => self.press = None,
            Request::Key(Command::IdleWorker) => self.select_idle_worker(desk, with_shift),
            Request::Key(Command::Army) => self.select_army(desk),
            Request::Narrow(kind) => self.narrow(desk, kind, with_shift),
            Request::SetGroup(group) => {
                let kept = self.groups[group].targets().filter(|_| with_shift);
                self.groups[group] = Selection::of(&desk.known, kept.chain(self.selection.targets()));
                self.flash_selection();
            }
            Request::CallGroup(group) => self.call_group(desk, group, with_shift),
            _ if !self.gives_orders => {}
            Request::Key(command) => {
                if let Some(button) = self.buttons_for(desk).into_iter().find(|button| button.key == Some(command)) {
                    self.perform(desk, button.deed, with_shift);
                }
            }
            Request::Deed(deed) => self.perform(desk, deed, with_shift),
            Request::Resign => desk.given.push(Action::Resign),
        }
    }

    fn release(&mut self, desk: &mut Desk, aim: Aim, when: When) {
        let Some(press) = self.press.take() else { return };
        match self.tool {
            Tool::Place(kind) => {
                let is_placed = self.place(desk, &Preview::new(desk, kind, press.ground, aim.ground), when);
                self.tool = if is_placed && when == When::Now { Tool::Pointer } else { self.tool };
            }
            _ if is_drag(press.pixel, aim.pixel, desk.scale) => self.select_box(desk, press, aim, when == When::Later),
            _ => self.click(desk, press, when == When::Later),
        }
    }

    fn refuse(&mut self, reason: &str) {
        self.reply.refusal = Some(reason.into());
    }

    fn ping(&mut self, intent: Intent) {
        self.pings.push((intent, self.now));
    }

    fn flash_selection(&mut self) {
        self.flashed_at = Some(self.now);
    }
}

impl Tool {
    pub fn belongs_to(self, deed: Deed) -> bool {
        match self {
            Self::Pointer => false,
            Self::Attack => deed == Deed::AttackMove,
            Self::Place(kind) => deed == Deed::Build(kind),
            Self::Demolish => deed == Deed::Demolish,
        }
    }
}

fn is_drag(from: Vec2, to: Vec2, scale: f32) -> bool {
    from.distance(to) > LEAST_DRAG_POINTS * scale
}
