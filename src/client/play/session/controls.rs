//! What each input does to a session.

use egui::{Modifiers, PointerButton};
use glam::{UVec2, Vec2};
use ringfort::sim::{Mode, PlayerId};
use ringfort::view::PlayerView;

use super::{Chore, Session, Status};
use crate::play::command::{Aim, Request};
use crate::shell::input::Input;
use crate::shell::keys::Command;
use crate::shell::notice::Notice;

impl Session {
    /// `size` is that of the frame that the player is looking at.
    pub fn handle(&mut self, input: Input, size: UVec2) {
        self.steering.handle(input);
        let request = match input {
            Input::Modifiers(modifiers) => return self.modifiers = modifiers,
            Input::FocusLost => {
                self.modifiers = Modifiers::NONE;
                Request::LetGo
            }
            Input::Press(PointerButton::Primary, pixel) => Request::Press(self.aim(pixel, size)),
            Input::Release(PointerButton::Primary, pixel) => Request::Release(self.aim(pixel, size)),
            Input::Press(PointerButton::Secondary, pixel) => Request::Order(self.aim(pixel, size)),
            Input::Digit(group) if self.modifiers.ctrl || self.modifiers.command => Request::SetGroup(group),
            Input::Digit(group) => Request::CallGroup(group),
            Input::Down(command) => return self.obey(command),
            _ => return,
        };
        self.request(request);
    }

    pub fn obey(&mut self, command: Command) {
        match command {
            Command::KeepRanges => self.keeps_ranges ^= true,
            Command::SightRanges => self.shows_sight ^= true,
            Command::Pause | Command::Slower | Command::Faster if self.network.is_some() => {
                self.notices.push(Notice::Refusal("A network game keeps its own pace".into()));
            }
            Command::Chat => {
                if let Some(network) = &mut self.network {
                    network.typed.get_or_insert_default();
                }
            }
            Command::Pause => self.pace.is_paused ^= true,
            Command::Slower => self.pace.change_speed(-1),
            Command::Faster => self.pace.change_speed(1),
            Command::Home => self.look_at(home(&self.view, &self.status)),
            Command::LastAlert => {
                if let Some(at) = self.alerts.last {
                    self.look_at(at);
                }
            }
            Command::QuickSave => self.chores.push(Chore::QuickSave),
            Command::NextViewer if self.status.replay.is_some() => {
                let next = self.status.viewer.map_or(0, |player| player.0 + 1);
                self.chores.push(Chore::Watch(Some(PlayerId(next)).filter(|next| self.status.seats.contains(next))));
            }
            command => self.request(Request::Key(command)),
        }
    }

    pub fn request(&mut self, request: Request) {
        self.commander.request(request, self.modifiers.shift);
    }

    pub fn look_at(&mut self, place: Vec2) {
        self.steering.camera.center = place;
    }

    pub(super) fn aim(&self, pixel: Vec2, size: UVec2) -> Aim {
        let view = self.scene.view(self.view.map(), size);
        Aim {
            pixel,
            ground: view.ground_from_screen(pixel),
            piece: self.view.pick(&view, &self.art, pixel).copied(),
            deposit: self.view.pick_deposit(&view, self.scene.fog.as_ref(), pixel),
        }
    }
}

pub(super) fn home(view: &PlayerView, status: &Status) -> Vec2 {
    let start = match (status.mode, &view.map().landmarks.starts[..]) {
        (Mode::Battle { .. }, &[west, east]) => Some((west + east) / 2),
        (_, starts) => starts.get(status.viewer.map_or(0, PlayerId::index)).copied(),
    };
    start.map_or(view.map().size().as_vec2() / 2.0, |start| start.as_vec2())
}
