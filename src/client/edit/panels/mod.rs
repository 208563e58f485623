//! The panels round the edge of the map.

mod bars;
mod minimap;
mod options;

use egui::Context;
use glam::Vec2;
use ringfort::sim::{Review, Rules};

pub use self::minimap::Overview;

use super::document::Document;
use super::hand::Hand;
use super::overlays::Overlays;
use super::tool::Kit;
use crate::shell::keys::Bindings;
use crate::shell::ui::Pictures;

const GAP: f32 = 8.0;
const BELOW_BARS: f32 = 52.0;

/// What a key or a button asks for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Wish {
    Menu,
    Save,
    SaveAs,
    Undo,
    Redo,
    Copy,
    Cut,
    Paste,
    Clear,
    Crop,
    MakeSymmetrical,
    Check,
    Play,
    LookAt(Vec2),
}

/// One frame of the panels.
pub struct Panels<'a> {
    pub context: &'a Context,
    pub document: &'a mut Document,
    pub kit: &'a mut Kit,
    pub overlays: &'a mut Overlays,
    pub pictures: &'a mut Pictures,
    pub hand: &'a Hand,
    pub rules: &'a Rules,
    pub keys: &'a Bindings,
    /// With whether it is of the map as it is now.
    pub review: Option<(&'a Review, bool)>,
    pub shows_flaws: bool,
    /// The point of the map under the pointer.
    pub pointer: Option<Vec2>,
    pub asked: Option<Wish>,
}

impl Panels<'_> {
    pub fn show(&mut self) {
        self.file_bar();
        self.view_bar();
        self.palette();
        self.advice();
        if self.shows_flaws { self.flaws() } else { self.options() }
    }

    fn offers(&mut self, button: egui::Response, tip: &str, wish: Wish) {
        if button.on_hover_text(tip).clicked() {
            self.asked = Some(wish);
        }
    }
}
