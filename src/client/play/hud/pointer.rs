//! The pointer's shape, and the words beside it.

use egui::{Area, CursorIcon, Frame, Id, Order, RichText, Ui, vec2};

use super::Panels;
use crate::play::command::{Intent, Tool, is_dragged};
use crate::shell::ui::theme::{FADED, WARNING};

impl Panels<'_> {
    pub(super) fn pointer(&mut self) {
        let commander = &self.session.commander;
        let Some(at) = self.context.pointer_latest_pos() else { return };
        if commander.tool == Tool::Attack || matches!(commander.intent, Some(Intent::Attack(_))) {
            self.context.set_cursor_icon(CursorIcon::Crosshair);
        } else if matches!(commander.intent, Some(Intent::Gather(..) | Intent::Build(_))) {
            self.context.set_cursor_icon(CursorIcon::PointingHand);
        }
        let aiming = (commander.tool == Tool::Attack).then(|| "Click where to attack".to_owned());
        let (preview, caption) = (commander.preview.clone(), aiming.or(commander.caption.clone()));
        if preview.is_none() && caption.is_none() {
            return;
        }
        // Clear of the ghost.
        let beside = preview
            .as_ref()
            .map_or(0.0, |preview| f32::from(self.rules()[preview.kind].size) / 2.0 * self.session.scene.camera.zoom);
        let place = at + vec2(16.0 + beside / self.context.pixels_per_point(), 18.0);
        let area =
            Area::new(Id::unique("caption")).order(Order::Tooltip).interactable(false).fade_in(false).fixed_pos(place);
        area.show(self.context, |ui| {
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
            ui.spacing_mut().item_spacing.y = 0.0;
            Frame::popup(ui.style()).inner_margin(vec2(8.0, 3.0)).show(ui, |ui: &mut Ui| {
                if let Some(caption) = caption {
                    ui.label(caption);
                }
                let Some(preview) = preview else { return };
                if preview.sound().next().is_some() {
                    let is_line = is_dragged(&self.rules()[preview.kind]) && preview.plots.len() == 1;
                    self.price(ui, preview.cost, if is_line { "Drag for a line" } else { "Shift for more" });
                }
                if self.session.commander.tower_site().is_some() {
                    ui.label(
                        RichText::new("Blue: ground that it adds\nHatched: ground that it cannot see")
                            .small()
                            .color(FADED),
                    );
                }
                if let Some(objection) = preview.objection() {
                    ui.colored_label(WARNING, objection);
                }
            });
        });
    }
}
