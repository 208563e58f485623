//! Along the top: what there is to spend, the clock, and the switches.

use egui::{Align2, Color32, Id, Sense, Ui, vec2};
use ringfort::sim::{Mode, Resource};
use ringfort::view::team;

use super::{GAP, Panels};
use crate::play::command::resource_name;
use crate::play::keys::Command;
use crate::play::notice::{capitalised, clock};
use crate::play::ui::Emblem;
use crate::play::ui::theme::{self, GOLD, PARCHMENT, WARNING};

pub fn resource_sprite(resource: Resource) -> &'static str {
    match resource {
        Resource::Wood => "oak",
        Resource::Gold => "gold_ore",
        Resource::Iron => "iron_ore",
    }
}

impl Panels<'_> {
    pub(super) fn stores(&mut self) {
        let (status, census) = (self.session.status.clone(), self.session.census);
        if status.viewer.is_none() {
            return;
        }
        theme::panel(self.context, "stores", Align2::LEFT_TOP, vec2(GAP, GAP), vec2(10.0, 5.0), |ui| {
            ui.horizontal(|ui| {
                ui.spacing_mut().item_spacing.x = 2.0;
                if matches!(status.mode, Mode::Battle { .. }) {
                    return self.figure(ui, "spearman", &status.population.to_string(), 90.0, PARCHMENT, "Your units");
                }
                for resource in Resource::ALL {
                    let tip = format!(
                        "{}: {} gathering it",
                        capitalised(resource_name(resource)),
                        census.gatherers[resource]
                    );
                    self.figure(
                        ui,
                        resource_sprite(resource),
                        &status.stock[resource].to_string(),
                        78.0,
                        PARCHMENT,
                        &tip,
                    );
                }
                let color = if status.population >= status.room { WARNING } else { PARCHMENT };
                self.figure(
                    ui,
                    "house",
                    &format!("{}/{}", status.population, status.room),
                    94.0,
                    color,
                    "Your units, and the room for them. Houses make more",
                );
            });
        });
    }

    fn figure(&mut self, ui: &mut Ui, sprite: &str, text: &str, width: f32, color: Color32, tip: &str) {
        let (rect, response) = ui.allocate_exact_size(vec2(width, 26.0), Sense::hover());
        let team = self.session.status.viewer.map(team);
        self.pictures.paint(ui.painter(), rect.with_max_x(rect.left() + 26.0), sprite, team, Color32::WHITE);
        theme::bold(ui.painter(), rect.left_center() + vec2(31.0, 0.0), Align2::LEFT_CENTER, text, 16.0, color);
        response.on_hover_text(tip);
    }

    pub(super) fn controls(&mut self) {
        theme::panel(self.context, "controls", Align2::RIGHT_TOP, vec2(-GAP, GAP), vec2(8.0, 5.0), |ui| {
            ui.horizontal(|ui| {
                ui.spacing_mut().item_spacing.x = 4.0;
                let ranges = theme::text_tile(ui, "Ranges", 64.0, self.session.keeps_ranges);
                self.binds(
                    ranges,
                    Command::KeepRanges,
                    "Weapon ranges. Hatched ground cannot be hit. Hold Ctrl, or keep them on",
                );
                let sight = theme::text_tile(ui, "Sight", 52.0, self.session.shows_sight);
                self.binds(sight, Command::SightRanges, "How far everyone sees, over open ground");
                self.readout(ui, &clock(self.session.status.tick.0), 56.0);
                let is_paused = self.session.pace.is_paused;
                let pause = theme::tile(ui, vec2(30.0, 26.0), is_paused);
                if is_paused { Emblem::Play } else { Emblem::Pause }.paint(ui.painter(), pause.rect.shrink(6.0));
                self.binds(pause, Command::Pause, if is_paused { "Go on" } else { "Pause" });
                self.binds(theme::text_tile(ui, "–", 26.0, false), Command::Slower, "Slower");
                self.readout(ui, &format!("{}×", self.session.pace.speed()), 42.0);
                self.binds(theme::text_tile(ui, "+", 26.0, false), Command::Faster, "Faster");
                self.wants_menu = theme::text_tile(ui, "Menu", 56.0, false)
                    .on_hover_text("New game, save, load, settings and keys  (Esc)")
                    .clicked();
            });
        });
        let (status, waves) = (&self.session.status, self.rules().defence.waves.len() as u32);
        if status.mode == Mode::Defence && status.ending.is_none() {
            let text = match status.raid {
                raid if raid.waves_sent >= waves => "The last wave has set out".into(),
                raid if raid.raiders_sent > 0 => format!("Wave {} of {waves} is setting out", raid.waves_sent + 1),
                raid => format!(
                    "Wave {} of {waves} sets out in {}",
                    raid.waves_sent + 1,
                    clock(raid.next_at.0.saturating_sub(status.tick.0) + 19)
                ),
            };
            theme::panel(self.context, "waves", Align2::RIGHT_TOP, vec2(-GAP, 52.0), vec2(10.0, 3.0), |ui| {
                self.readout(ui, &text, 220.0)
            });
        }
        if self.session.pace.is_paused {
            let painter = self.context.layer_painter(egui::LayerId::new(egui::Order::Middle, Id::unique("paused")));
            theme::bold(
                &painter,
                self.context.content_rect().center_top() + vec2(0.0, 150.0),
                Align2::CENTER_CENTER,
                "Paused",
                30.0,
                GOLD,
            );
        }
    }

    fn readout(&self, ui: &mut Ui, text: &str, width: f32) {
        let (rect, _) = ui.allocate_exact_size(vec2(width, 26.0), Sense::hover());
        theme::bold(ui.painter(), rect.center(), Align2::CENTER_CENTER, text, 15.0, PARCHMENT);
    }
}
