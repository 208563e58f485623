//! The bar that seeks in a replay, and picks whose fog it is seen through.

use egui::{Align2, Slider, vec2};
use ringfort::sim::{Tick, Ticks};

use super::{GAP, Panels, minimap};
use crate::play::session::{Chore, Span};
use crate::shell::keys::Command;
use crate::shell::ui::theme::{self, FADED, GOLD, WARNING};
use crate::words::{clock, player_name};

pub const HEIGHT: f32 = 76.0;
const WIDTH: f32 = 650.0;
/// As far as from one snapshot to the next.
const LEAP: Ticks = Ticks::seconds(60);

impl Panels<'_> {
    pub(super) fn replay_bar(&mut self) {
        let status = self.session.status.clone();
        let Some(Span { first, last, has_only_snapshots }) = status.replay else { return };
        let offset = vec2((minimap::PANEL_SIDE + GAP) / 2.0, -GAP);
        theme::panel(self.context, "replay", Align2::CENTER_BOTTOM, offset, vec2(12.0, 8.0), |ui| {
            ui.set_width(WIDTH);
            let mut tick = self.hud.scrubbed.unwrap_or(status.tick.0);
            ui.horizontal(|ui| {
                let mut seek = |tick: u32| self.session.chores.push(Chore::Seek(Tick(tick.clamp(first.0, last.0))));
                if theme::text_tile(ui, "–1 min", 58.0, false).clicked() {
                    seek(tick.saturating_sub(LEAP.0));
                }
                if theme::text_tile(ui, "+1 min", 58.0, false).clicked() {
                    seek(tick.saturating_add(LEAP.0));
                }
                ui.spacing_mut().slider_width = WIDTH - 240.0;
                let slider = ui.add(Slider::new(&mut tick, first.0..=last.0).show_value(false).smart_aim(false));
                slider.surrender_focus();
                let was_held = self.hud.scrubbed.take().is_some() || slider.changed();
                if slider.is_pointer_button_down_on() {
                    self.hud.scrubbed = Some(tick);
                } else if was_held {
                    seek(tick);
                }
                ui.label(format!("{} of {}", clock(tick), clock(last.0)));
            });
            ui.horizontal(|ui| {
                ui.spacing_mut().item_spacing.x = 4.0;
                ui.colored_label(FADED, format!("Fog ({})", self.keys.label(Command::NextViewer)));
                for viewer in status.seats.iter().copied().map(Some).chain([None]) {
                    if theme::text_tile(ui, viewer.map_or("None", player_name), 60.0, status.viewer == viewer).clicked()
                    {
                        self.session.chores.push(Chore::Watch(viewer));
                    }
                }
                let (color, remark) = match status.ending {
                    _ if has_only_snapshots => (WARNING, "Snapshots only: the rules have changed since".into()),
                    ending => (GOLD, ending.map(|ending| ending.verdict).unwrap_or_default()),
                };
                ui.add(egui::Label::new(egui::RichText::new(format!("  {remark}")).color(color)).truncate());
            });
        });
    }
}
