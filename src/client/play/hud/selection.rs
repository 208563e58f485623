//! The panel that shows what is selected.

use egui::{Align2, Color32, Rect, RichText, Sense, Ui, Vec2, vec2};
use ringfort::view::team;

use super::{GAP, Panels, card, facts, minimap};
use crate::play::command::{Deed, Request, Share, Summary};
use crate::shell::ui::theme::{self, FADED, GOLD, HEALTHY, PARCHMENT};
use crate::words::{capitalised, player_name};

const SIZE: Vec2 = vec2(376.0, 100.0);
const MOST_KINDS: usize = 5;

impl Panels<'_> {
    pub(super) fn selection(&mut self) {
        let summary = self.session.commander.summary.clone();
        if summary.kinds.is_empty() {
            return;
        }
        let lift = if self.session.status.replay.is_some() { super::replay::HEIGHT + GAP } else { 0.0 };
        let offset = vec2((minimap::PANEL_SIDE - card::PANEL_WIDTH) / 2.0, -GAP - lift);
        theme::panel(self.context, "selection", Align2::CENTER_BOTTOM, offset, vec2(10.0, 8.0), |ui| {
            let (rect, _) = ui.allocate_exact_size(SIZE, Sense::hover());
            let ui = &mut ui
                .new_child(egui::UiBuilder::new().max_rect(rect).layout(egui::Layout::left_to_right(egui::Align::Min)));
            match summary.kinds[..] {
                [share] => self.one_kind(ui, share, &summary),
                _ => summary.kinds.iter().take(MOST_KINDS).for_each(|&share| self.share(ui, share)),
            }
        });
    }

    fn one_kind(&mut self, ui: &mut Ui, share: Share, summary: &Summary) {
        let (portrait, _) = ui.allocate_exact_size(Vec2::splat(SIZE.y), Sense::hover());
        ui.painter().rect(
            portrait,
            3,
            Color32::from_rgb(0x46, 0x52, 0x2c),
            (1.0, theme::BRASS),
            egui::StrokeKind::Inside,
        );
        let basics = self.rules()[share.kind].clone();
        self.pictures.paint(
            ui.painter(),
            portrait.shrink(6.0),
            &basics.sprite,
            Some(team(share.owner)),
            Color32::WHITE,
        );
        ui.vertical(|ui| {
            ui.spacing_mut().item_spacing = vec2(3.0, 3.0);
            let name = if self.session.status.viewer == Some(share.owner) {
                capitalised(&basics.name)
            } else {
                format!("{} {}", player_name(share.owner), basics.name)
            };
            theme::heading(ui, &if share.count > 1 { format!("{name} × {}", share.count) } else { name }, 18.0, GOLD);
            let (bar, _) = ui.allocate_exact_size(vec2(ui.available_width(), 15.0), Sense::hover());
            let whole = i64::from(basics.health) * i64::from(share.count);
            theme::gauge(
                ui.painter(),
                bar,
                share.health as f32 / whole as f32,
                HEALTHY.lerp_to_gamma(theme::SOOT, 0.35),
            );
            theme::bold(
                ui.painter(),
                bar.center(),
                Align2::CENTER_CENTER,
                &format!("{} / {whole}", share.health),
                12.0,
                Color32::WHITE,
            );
            if summary.training.is_empty() {
                ui.label(RichText::new(facts::figures(self.rules(), share.kind)).small().color(FADED));
            } else {
                ui.horizontal(|ui| self.queue(ui, summary));
            }
            let purpose = summary.training.is_empty().then(|| facts::purpose(self.rules(), share.kind));
            ui.add(
                egui::Label::new(RichText::new(summary.doing.clone().or(purpose).unwrap_or_default()).small()).wrap(),
            );
        });
    }

    fn queue(&mut self, ui: &mut Ui, summary: &Summary) {
        ui.spacing_mut().item_spacing.x = 1.0;
        for (place, &kind) in summary.training.iter().enumerate() {
            let tile = theme::tile(ui, vec2(25.5, 30.0), false);
            let sprite = &self.session.view.rules()[kind].basics.sprite;
            self.pictures.paint(
                ui.painter(),
                tile.rect.shrink(1.0),
                sprite,
                self.session.status.viewer.map(team),
                Color32::WHITE,
            );
            if place == 0 {
                theme::gauge(ui.painter(), tile.rect.with_min_y(tile.rect.bottom() - 6.0), summary.trained, GOLD);
            }
            if tile.on_hover_text("Click to take the last one off the queue").clicked() {
                self.session.request(Request::Deed(Deed::Untrain));
            }
        }
    }

    fn share(&mut self, ui: &mut Ui, share: Share) {
        let (tile, basics) = (theme::tile(ui, vec2(68.0, SIZE.y), false), &self.session.view.rules()[share.kind]);
        let (rect, painter) = (tile.rect.shrink(4.0), ui.painter());
        self.pictures.paint(
            painter,
            Rect::from_min_size(rect.min, Vec2::splat(rect.width())),
            &basics.sprite,
            Some(team(share.owner)),
            Color32::WHITE,
        );
        theme::bold(
            painter,
            rect.center_bottom() - vec2(0.0, 6.0),
            Align2::CENTER_BOTTOM,
            &share.count.to_string(),
            17.0,
            PARCHMENT,
        );
        theme::gauge(
            painter,
            rect.with_min_y(rect.bottom() - 6.0),
            share.health as f32 / (basics.health as f32 * share.count as f32),
            HEALTHY,
        );
        if tile
            .on_hover_text(format!("{}: click to keep only these; with Shift, to drop them", capitalised(&basics.name)))
            .clicked()
        {
            self.session.request(Request::Narrow(share.kind));
        }
    }
}
