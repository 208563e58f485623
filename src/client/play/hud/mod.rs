//! The panels round the edge of the game.

mod card;
mod facts;
mod hints;
mod minimap;
mod network;
mod pointer;
mod replay;
mod selection;
mod top;

use egui::{Context, Response};
use glam::UVec2;
use ringfort::sim::Rules;

use super::session::Session;
use crate::shell::keys::{Bindings, Command};
use crate::shell::settings::Settings;
use crate::shell::ui::{MinimapTexture, Pictures};

/// From the window's edges, in points. It leaves them free for scrolling.
const GAP: f32 = 8.0;

/// What the panels keep for one session.
#[derive(Default)]
pub struct Hud {
    minimap: MinimapTexture,
    minimap_side_px: u32,
    hints: hints::Progress,
    /// Where a replay's slider is being held.
    scrubbed: Option<u32>,
}

/// One frame of the panels.
struct Panels<'a> {
    context: &'a Context,
    hud: &'a mut Hud,
    session: &'a mut Session,
    pictures: &'a mut Pictures,
    keys: &'a Bindings,
    wants_menu: bool,
}

impl Hud {
    /// Returns whether the menu was asked for.
    pub fn show(
        &mut self,
        context: &Context,
        session: &mut Session,
        pictures: &mut Pictures,
        settings: &Settings,
        size: UVec2,
        is_in_menu: bool,
    ) -> bool {
        let mut panels = Panels { context, hud: self, session, pictures, keys: &settings.keys, wants_menu: false };
        panels.stores();
        panels.controls();
        panels.minimap(size);
        panels.selection();
        panels.card();
        panels.replay_bar();
        panels.network();
        if !is_in_menu {
            panels.pointer();
            if settings.hints {
                panels.hint();
            }
        }
        panels.wants_menu
    }
}

impl Panels<'_> {
    fn rules(&self) -> &Rules {
        self.session.view.rules()
    }

    /// Makes a button do what a key does, and says which key.
    fn binds(&mut self, button: Response, command: Command, text: &str) {
        if button.on_hover_text(format!("{text}  ({})", self.keys.label(command))).clicked() {
            self.session.obey(command);
        }
    }
}
