//! The minimap's panel, and the buttons over it.

use egui::{Align2, Color32, PointerButton, Rect, Sense, Shape, Stroke, Ui, vec2};
use glam::{UVec2, Vec2};
use ringfort::sim::Mode;
use ringfort::view::team;

use super::{GAP, Hud, Panels};
use crate::play::command::{Aim, Request, Tool};
use crate::play::session::{Chore, Session};
use crate::shell::keys::Command;
use crate::shell::ui::theme::{self, SOOT, WARNING};

const SIDE: f32 = 184.0;
const MARGIN: f32 = 6.0;
pub const PANEL_SIDE: f32 = SIDE + 2.0 * MARGIN;
const PULSE_TICKS: u32 = 20;

impl Hud {
    /// Has the minimap made again if it is no longer shown pixel for pixel.
    pub fn fit_minimap(&mut self, session: &mut Session, scale: f32) {
        let side_px = (SIDE * scale).round() as u32;
        if std::mem::replace(&mut self.minimap_side_px, side_px) != side_px {
            session.chores.push(Chore::SizeMinimap(side_px));
        }
    }
}

impl Panels<'_> {
    pub(super) fn minimap(&mut self, size: UVec2) {
        if let Some(news) = self.session.minimap_news.take() {
            self.hud.minimap.apply(self.context, &news);
        }
        theme::panel(self.context, "minimap", Align2::LEFT_BOTTOM, vec2(GAP, -GAP), vec2(MARGIN, MARGIN), |ui| {
            let (rect, response) = ui.allocate_exact_size(vec2(SIDE, SIDE), Sense::CLICK | Sense::DRAG);
            self.hud.minimap.paint(ui.painter(), rect);
            self.annotate(ui, rect, size);
            let Some(point) = response.interact_pointer_pos() else { return };
            let aim = Aim::at_ground(self.hud.minimap.tile_from_point(rect, point));
            if response.secondary_clicked() {
                self.session.request(Request::Order(aim));
            } else if self.session.commander.tool == Tool::Attack {
                if response.clicked() {
                    self.session.request(Request::Press(aim));
                }
            } else if response.clicked() || ui.input(|input| input.pointer.button_down(PointerButton::Primary)) {
                self.session.look_at(aim.ground);
            }
        });
        self.finders();
    }

    fn annotate(&self, ui: &Ui, rect: Rect, size: UVec2) {
        let (painter, session) = (ui.painter_at(rect), &*self.session);
        let (point, map) = (|tile: Vec2| self.hud.minimap.point_from_tile(rect, tile), session.view.map());
        if session.status.mode == Mode::Defence {
            let route = Vec::from_iter(map.landmarks.route.iter().step_by(2).map(|step| point(step.as_vec2() + 0.5)));
            painter.extend(Shape::dashed_line(&route, Stroke::new(1.2, WARNING), 3.0, 3.0));
        }
        for &(player, start) in session.status.rivals.iter().filter(|_| session.status.mode == Mode::Skirmish) {
            painter.circle_stroke(point(start), 6.5, Stroke::new(4.0, SOOT.lerp_to_gamma(Color32::WHITE, 0.35)));
            painter.circle_stroke(point(start), 7.5, Stroke::new(2.0, theme::color(team(player).color())));
        }
        for alert in &session.alerts.live {
            let age = (session.status.tick.0.saturating_sub(alert.since.0) % PULSE_TICKS) as f32 / PULSE_TICKS as f32;
            painter.circle_stroke(point(alert.at), 17.0 - 13.0 * age, Stroke::new(2.0, Color32::from_rgb(255, 60, 40)));
        }
        self.hud.minimap.outline(&painter, rect, map, session.scene.camera, size);
    }

    /// Buttons for the idle workers and the army, where there are any.
    fn finders(&mut self) {
        let (census, team) = (self.session.census, self.session.status.viewer.map(team));
        let sprite = |gathers: bool| {
            self.rules()
                .units()
                .find(|(_, unit)| unit.gathers.is_some() == gathers)
                .map(|(_, unit)| unit.basics.sprite.clone())
        };
        let finders = [
            (sprite(false), census.soldiers, Command::Army, "Select all soldiers"),
            (sprite(true), census.idle_workers, Command::IdleWorker, "Select the next idle worker; with Shift, all"),
        ];
        egui::Area::new(egui::Id::unique("finders"))
            .anchor(Align2::LEFT_BOTTOM, vec2(GAP, -GAP - PANEL_SIDE - 6.0))
            .fade_in(false)
            .show(self.context, |ui| {
                ui.horizontal(|ui| {
                    for (sprite, count, command, tip) in finders.into_iter().filter(|&(_, count, ..)| count > 0) {
                        let is_idle = command == Command::IdleWorker;
                        let button = theme::tile(ui, vec2(if is_idle { 86.0 } else { 70.0 }, 34.0), false);
                        let picture = Rect::from_min_size(button.rect.min + vec2(3.0, 2.0), vec2(30.0, 30.0));
                        self.pictures.paint(ui.painter(), picture, &sprite.unwrap_or_default(), team, Color32::WHITE);
                        let (text, color) = if is_idle {
                            (format!("{count} idle"), theme::GOLD)
                        } else {
                            (count.to_string(), theme::PARCHMENT)
                        };
                        theme::bold(
                            ui.painter(),
                            button.rect.center() + vec2(14.0, 0.0),
                            Align2::CENTER_CENTER,
                            &text,
                            15.0,
                            color,
                        );
                        self.binds(button, command, tip);
                    }
                });
            });
    }
}
