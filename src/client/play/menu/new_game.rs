//! The page that sets a game up.

use std::hash::{BuildHasher, RandomState};
use std::time::Duration;

use anyhow::Result;
use egui::{Align2, Button, Grid, Sense, TextEdit, Ui, Vec2};
use ringfort::map;
use ringfort::net::{DEFAULT_PORT, MOST_NAME_LETTERS};
use ringfort::sim::{Mode, PlayerId, Strength};
use ringfort::view::{Minimap, team};

use super::joining::field;
use super::{Choice, finish};
use crate::play::session::{MapChoice, NewGame, Opener, default_map};
use crate::shell::errand::{Errand, POLL};
use crate::shell::ui::pages::{action, begin, list, pick};
use crate::shell::ui::theme::{self, FADED, SOOT, WARNING};
use crate::shell::ui::{MinimapNews, MinimapTexture};

const PREVIEW_SIDE: f32 = 290.0;

pub struct NewGamePage {
    new: NewGame,
    /// For a network game, the address to host on.
    address: Option<String>,
    maps: Vec<MapChoice>,
    /// What the preview is of, or is being made of.
    previewed: Option<NewGame>,
    errand: Option<Errand<Result<Preview>>>,
    preview: Option<Result<Preview>>,
    texture: MinimapTexture,
}

struct Preview {
    picture: Option<MinimapNews>,
    size: glam::UVec2,
    starts: Vec<glam::IVec2>,
}

impl NewGamePage {
    pub fn new(last: &NewGame, opener: &Opener, is_hosted: bool) -> Self {
        let own = opener.archive.iter().flat_map(|archive| archive.maps());
        let mut maps = Vec::from_iter(
            map::bundled_names().map(Into::into).chain(own).map(MapChoice::Named).chain([MapChoice::Random]),
        );
        if !maps.contains(&last.map) {
            maps.insert(0, last.map.clone());
        }
        let new = NewGame { seed: fresh_seed(), ..last.clone() };
        Self {
            new,
            address: is_hosted.then(|| format!("0.0.0.0:{DEFAULT_PORT}")),
            maps,
            previewed: None,
            errand: None,
            preview: None,
            texture: MinimapTexture::default(),
        }
    }

    pub fn show(&mut self, ui: &mut Ui, opener: &Opener, name: &mut String) -> Option<Choice> {
        self.refresh_preview(ui, opener);
        begin(ui, if self.address.is_some() { "Host a game" } else { "New game" }, 620.0);
        ui.horizontal_top(|ui| {
            ui.allocate_ui_with_layout(Vec2::new(314.0, 380.0), egui::Layout::top_down(egui::Align::Min), |ui| {
                self.choices(ui, name)
            });
            ui.vertical(|ui| self.preview(ui));
        });
        let (new, is_sound) = (self.new.clone(), !matches!(self.preview, Some(Err(_))));
        finish(ui, |ui| match &self.address {
            Some(address) => action(ui, "Open lobby", is_sound).then(|| Choice::Host(new, address.clone())),
            None => action(ui, "Start", is_sound).then_some(Choice::Start(new)),
        })
    }

    fn choices(&mut self, ui: &mut Ui, name: &mut String) {
        let (new, mode_before) = (&mut self.new, self.previewed.as_ref().map(|old| old.mode));
        pick(ui, &mut new.mode, [(Mode::Skirmish, "Skirmish"), (Mode::Defence, "Tower defence")]);
        let usual_map = |mode| MapChoice::Named(default_map(mode).into());
        if mode_before.is_some_and(|before| before != new.mode && new.map == usual_map(before)) {
            new.map = usual_map(new.mode);
        }
        ui.colored_label(
            FADED,
            if new.mode == Mode::Defence {
                "Hold your keep against waves of raiders."
            } else {
                "Build a town and destroy every rival's keep."
            },
        );
        list(ui, 150.0, |ui| {
            for map in &self.maps {
                if ui.add(Button::selectable(*map == new.map, map.title()).truncate()).clicked() {
                    (new.map, new.seed) = (map.clone(), fresh_seed());
                }
            }
        });
        if let Some(address) = &mut self.address {
            ui.horizontal(|ui| {
                ui.label("Seats");
                ui.spacing_mut().button_padding.x = 10.0;
                pick(ui, &mut new.opponents, (1..=7).map(|others| (others, (others + 1).to_string())));
            });
            Grid::new("host").show(ui, |ui| {
                field(ui, "Your name", TextEdit::singleline(name).char_limit(MOST_NAME_LETTERS));
                field(ui, "Listen on", TextEdit::singleline(address));
            });
            return;
        }
        ui.add_enabled_ui(new.mode == Mode::Skirmish, |ui| {
            ui.label("Opponents");
            pick(ui, &mut new.opponents, (1..=7).map(|count| (count, count.to_string())));
            pick(
                ui,
                &mut new.strength,
                [(Strength::Easy, "Easy"), (Strength::Normal, "Normal"), (Strength::Hard, "Hard")],
            );
        });
    }

    fn preview(&self, ui: &mut Ui) {
        let (rect, _) = ui.allocate_exact_size(Vec2::splat(PREVIEW_SIDE), Sense::hover());
        match &self.preview {
            Some(Ok(preview)) => {
                self.texture.paint(ui.painter(), rect);
                let players = if self.new.mode == Mode::Defence { 1 } else { self.new.opponents + 1 };
                for (start, player) in preview.starts.iter().zip((0..players).map(PlayerId)) {
                    let at = self.texture.point_from_tile(rect, start.as_vec2());
                    ui.painter().circle(at, 7.0, theme::color(team(player).color()), (2.0, SOOT));
                    if player.0 == 0 {
                        theme::bold(
                            ui.painter(),
                            at + Vec2::Y * 9.0,
                            Align2::CENTER_TOP,
                            "You",
                            15.0,
                            egui::Color32::WHITE,
                        );
                    }
                }
                let more = if usize::from(players) > preview.starts.len() { ". Further starts are found" } else { "" };
                ui.colored_label(FADED, format!("{} × {} tiles{more}", preview.size.x, preview.size.y));
            }
            Some(Err(error)) => {
                _ = ui.put(rect, egui::Label::new(egui::RichText::new(format!("{error:#}")).color(WARNING)).wrap())
            }
            // Its row is kept, or the buttons would move from under the pointer when it comes.
            None => _ = ui.label(" "),
        }
        ui.painter().rect_stroke(rect, 0, (1.0, theme::BRASS), egui::StrokeKind::Outside);
        ui.colored_label(FADED, "For a map of your own, drop its file here.");
    }

    fn refresh_preview(&mut self, ui: &Ui, opener: &Opener) {
        if let Some(mut preview) = Errand::finish(&mut self.errand, Duration::ZERO) {
            if let Some(picture) = preview.as_mut().ok().and_then(|preview| preview.picture.take()) {
                self.texture.apply(ui.ctx(), &picture);
            }
            self.preview = Some(preview);
        }
        if self.previewed.as_ref() != Some(&self.new) {
            let new = self.new.clone();
            let opener = opener.clone();
            let side_px = (PREVIEW_SIDE * ui.ctx().pixels_per_point()).round() as u32;
            self.previewed = Some(new.clone());
            self.errand = Some(Errand::begin(move || {
                let map = opener.map(&new)?;
                let picture = MinimapNews::take(&mut Minimap::new(&map, &opener.art, side_px));
                Ok(Preview { picture, size: map.size(), starts: map.landmarks.starts })
            }));
        }
        if self.errand.is_some() {
            ui.ctx().request_repaint_after(POLL);
        }
    }
}

fn fresh_seed() -> u64 {
    RandomState::new().hash_one(())
}
