//! The buttons that build, train and order.

use egui::{Align2, Area, Color32, Frame, Id, Order, RichText, Sense, Ui, Vec2, vec2};
use ringfort::sim::{Kind, Resource, Stock};
use ringfort::view::team;

use super::top::resource_sprite;
use super::{GAP, Panels, facts};
use crate::play::command::{Button, Deed, Request};
use crate::shell::ui::Emblem;
use crate::shell::ui::theme::{self, FADED, GOLD, PARCHMENT, WARNING};
use crate::words::capitalised;

const TILE: Vec2 = vec2(62.0, 62.0);
const TIP_WIDTH: f32 = 310.0;
const COLUMNS: usize = 4;
const SPACING: f32 = 4.0;
const MARGIN: f32 = 8.0;
pub const PANEL_WIDTH: f32 = COLUMNS as f32 * (TILE.x + SPACING) - SPACING + 2.0 * MARGIN;

impl Panels<'_> {
    pub(super) fn card(&mut self) {
        let (makers, orders): (Vec<Button>, Vec<Button>) =
            self.session.commander.buttons.iter().cloned().partition(|button| button.deed.makes().is_some());
        if orders.is_empty() {
            return;
        }
        let rows = Vec::from_iter(makers.chunks(COLUMNS).chain(orders.chunks(COLUMNS)));
        let height = rows.len() as f32 * (TILE.y + SPACING) + 2.0 * MARGIN;
        theme::panel(
            self.context,
            &format!("card of {}", rows.len()),
            Align2::RIGHT_BOTTOM,
            vec2(-GAP, -GAP),
            Vec2::splat(MARGIN),
            |ui| {
                ui.set_width(PANEL_WIDTH - 2.0 * MARGIN);
                ui.spacing_mut().item_spacing = Vec2::splat(SPACING);
                for row in rows {
                    ui.horizontal(|ui| {
                        // Away from the buttons that are clicked again and again.
                        if row[0].deed == Deed::Demolish {
                            ui.add_space((COLUMNS - 1) as f32 * (TILE.x + SPACING));
                        }
                        row.iter().for_each(|button| self.button(ui, button, height));
                    });
                }
            },
        );
    }

    fn button(&mut self, ui: &mut Ui, button: &Button, height: f32) {
        let response = theme::tile(ui, TILE, self.session.commander.tool.belongs_to(button.deed));
        let (rect, painter) = (response.rect, ui.painter());
        let picture = rect.with_max_y(rect.bottom() - 13.0).shrink(3.0);
        let (name, emblem, purpose) = match button.deed {
            Deed::AttackMove => (
                "Attack".into(),
                Some(Emblem::Swords),
                "Click a place: they fight whatever they meet on the way.".into(),
            ),
            Deed::Stop => ("Stop".into(), Some(Emblem::Stop), "Drops every order.".into()),
            Deed::Hold => ("Hold".into(), Some(Emblem::Shield), "They stand, and fight only what is in range.".into()),
            Deed::Demolish | Deed::Untrain => {
                ("Pull down".into(), Some(Emblem::Cross), "What is not yet built is paid back.".into())
            }
            Deed::Build(kind) => self.described(Kind::Building(kind)),
            Deed::Train(kind) => self.described(Kind::Unit(kind)),
        };
        if let Some(emblem) = emblem {
            emblem.paint(painter, picture.shrink(7.0).translate(vec2(0.0, 3.0)));
        }
        if let Some(kind) = button.deed.makes() {
            let sprite = &self.session.view.rules()[kind].sprite;
            let tint = if button.lack.is_some() { Color32::from_gray(105) } else { Color32::WHITE };
            self.pictures.paint(painter, picture, sprite, self.session.status.viewer.map(team), tint);
        }
        let color = if button.lack.is_some() { WARNING } else { PARCHMENT };
        theme::bold(
            &ui.painter_at(rect),
            rect.center_bottom() - vec2(0.0, 2.0),
            Align2::CENTER_BOTTOM,
            &name,
            12.0,
            color,
        );
        let key = button.key.map_or("", |key| self.keys.label(key));
        theme::bold(painter, rect.min + vec2(4.0, 2.0), Align2::LEFT_TOP, key, 13.0, GOLD);
        if response.hovered() {
            self.tip(height, button, &if key.is_empty() { name } else { format!("{name}  ({key})") }, &purpose);
        }
        if response.clicked() {
            self.session.request(Request::Deed(button.deed));
        }
    }

    /// Above the card, which is `height` high, so that it covers no button.
    fn tip(&mut self, height: f32, button: &Button, title: &str, purpose: &str) {
        let area = Area::new(Id::unique(("tip", title))).order(Order::Tooltip).interactable(false).fade_in(false);
        area.anchor(Align2::RIGHT_BOTTOM, vec2(-GAP, -GAP - height - 2.0)).show(self.context, |ui| {
            Frame::popup(ui.style()).show(ui, |ui| {
                ui.set_width(TIP_WIDTH);
                theme::heading(ui, title, 17.0, GOLD);
                if let Some(kind) = button.deed.makes() {
                    let cost = self.rules()[kind].cost;
                    let time = self.rules()[kind].time;
                    let health = self.rules()[kind].health;
                    self.price(ui, cost, &facts::seconds(time));
                    ui.label(
                        RichText::new(format!("Health {health}  ·  {}", facts::figures(self.rules(), kind)))
                            .small()
                            .color(FADED),
                    );
                }
                ui.label(purpose);
                if let Some(lack) = &button.lack {
                    ui.colored_label(WARNING, lack);
                }
            });
        });
    }

    fn described(&self, kind: Kind) -> (String, Option<Emblem>, String) {
        (capitalised(&self.rules()[kind].name), None, facts::purpose(self.rules(), kind))
    }

    /// In one row. What cannot be paid is red.
    pub(super) fn price(&mut self, ui: &mut Ui, cost: Stock, after: &str) {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            for resource in Resource::ALL.into_iter().filter(|&resource| cost[resource] > 0) {
                let (rect, _) = ui.allocate_exact_size(Vec2::splat(22.0), Sense::hover());
                self.pictures.paint(ui.painter(), rect, resource_sprite(resource), None, Color32::WHITE);
                ui.colored_label(
                    if cost[resource] > self.session.status.stock[resource] { WARNING } else { PARCHMENT },
                    format!("{}  ", cost[resource]),
                );
            }
            ui.colored_label(FADED, after);
        });
    }
}
