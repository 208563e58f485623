//! Along the top: what there is to spend, the clock, and the switches.

use egui::{Align2, Color32, Label, RichText, Sense, Ui, vec2};
use ringfort::sim::{Mode, Resource, TICKS_PER_SECOND};
use ringfort::view::team;

use super::{GAP, Panels};
use crate::shell::keys::Command;
use crate::shell::ui::Emblem;
use crate::shell::ui::theme::{self, FADED, GOLD, PARCHMENT, WARNING};
use crate::words::{capitalised, clock};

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
                    let tip =
                        format!("{}: {} gathering it", capitalised(&resource.to_string()), census.gatherers[resource]);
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
                match &self.session.network {
                    Some(network) => self.link(ui, &network.standing),
                    None => self.pace(ui),
                }
                self.wants_menu = theme::text_tile(ui, "Menu", 56.0, false)
                    .on_hover_text("New game, save, load, settings and keys  (Esc)")
                    .clicked();
            });
        });
        self.waves();
        if self.session.pace.is_paused {
            let text = format!("Paused: {} to go on", self.keys.label(Command::Pause));
            let side = vec2(-GAP, if self.session.status.mode == Mode::Defence { 130.0 } else { 52.0 });
            theme::panel(self.context, "paused", Align2::RIGHT_TOP, side, vec2(14.0, 5.0), |ui| {
                theme::heading(ui, &text, 18.0, GOLD)
            });
        }
    }

    fn pace(&mut self, ui: &mut Ui) {
        let is_paused = self.session.pace.is_paused;
        let pause = theme::tile(ui, vec2(30.0, 26.0), is_paused);
        if is_paused { Emblem::Play } else { Emblem::Pause }.paint(ui.painter(), pause.rect.shrink(6.0));
        self.binds(pause, Command::Pause, if is_paused { "Go on" } else { "Pause" });
        self.binds(theme::text_tile(ui, "–", 26.0, false), Command::Slower, "Slower");
        self.readout(ui, &format!("{}×", self.session.pace.speed()), 42.0);
        self.binds(theme::text_tile(ui, "+", 26.0, false), Command::Faster, "Faster");
    }

    fn waves(&self) {
        let (status, rules) = (&self.session.status, self.rules());
        if status.mode != Mode::Defence || status.ending.is_some() {
            return;
        }
        let (raid, waves) = (status.raid, &rules.defence.waves);
        let next = waves.get(raid.waves_sent as usize);
        let number = format!("Wave {} of {}", raid.waves_sent + 1, waves.len());
        let title = match next {
            None => "The last wave has set out".into(),
            Some(_) if raid.raiders_sent > 0 => format!("{number} is setting out"),
            Some(_) => format!(
                "{number} sets out in {}",
                clock(raid.next_at.0.saturating_sub(status.tick.0) + TICKS_PER_SECOND - 1)
            ),
        };
        let counts = rules
            .units()
            .map(|(kind, unit)| (next.into_iter().flatten().filter(|&&one| one == kind).count(), &unit.basics.name));
        let makeup =
            Vec::from_iter(counts.filter(|&(count, _)| count > 0).map(|(count, name)| format!("{count} × {name}")));
        theme::panel(self.context, "waves", Align2::RIGHT_TOP, vec2(-GAP, 52.0), vec2(12.0, 7.0), |ui| {
            ui.set_width(270.0);
            ui.spacing_mut().item_spacing.y = 2.0;
            theme::heading(ui, &title, 16.0, PARCHMENT);
            ui.add(Label::new(RichText::new(makeup.join(", ")).small().color(FADED)).truncate());
            ui.colored_label(
                if status.raiders_left > 0 { WARNING } else { FADED },
                format!("Raiders on the road: {}", status.raiders_left),
            );
        });
    }

    fn readout(&self, ui: &mut Ui, text: &str, width: f32) {
        let (rect, _) = ui.allocate_exact_size(vec2(width, 26.0), Sense::hover());
        theme::bold(ui.painter(), rect.center(), Align2::CENTER_CENTER, text, 15.0, PARCHMENT);
    }
}
