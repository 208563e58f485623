//! The bars along the top, the palette of tools, the line of advice and the list of flaws.

use egui::{Align2, Button, Grid, RichText, Sense, vec2};

use super::{BELOW_BARS, GAP, Panels, Wish};
use crate::edit::tool::{Card, TOOLS};
use crate::file_names::stem;
use crate::shell::keys::Command;
use crate::shell::ui::pages::list;
use crate::shell::ui::theme::{self, FADED, GOLD, PARCHMENT};
use crate::words::capitalised;

/// More would not be read, and would slow each frame.
const MOST_FLAWS: usize = 200;

impl Panels<'_> {
    pub(super) fn file_bar(&mut self) {
        let (undos, redos) = self.document.editor.depth();
        theme::panel(self.context, "file", Align2::LEFT_TOP, vec2(GAP, GAP), vec2(8.0, 5.0), |ui| {
            ui.horizontal(|ui| {
                ui.spacing_mut().item_spacing.x = 4.0;
                self.offers(
                    theme::text_tile(ui, "Menu", 56.0, false),
                    "New, open, save as and resize  (Esc)",
                    Wish::Menu,
                );
                let tip = format!("Save as {}  (Ctrl+S)", self.document.path.display());
                self.offers(theme::text_tile(ui, "Save", 56.0, self.document.is_unsaved()), &tip, Wish::Save);
                for (name, count, tip, wish) in
                    [("Undo", undos, "Ctrl+Z", Wish::Undo), ("Redo", redos, "Ctrl+Y", Wish::Redo)]
                {
                    ui.add_enabled_ui(count > 0, |ui| self.offers(theme::text_tile(ui, name, 56.0, false), tip, wish));
                }
                let name = String::from_iter(stem(&self.document.path).chars().take(14));
                let size = self.document.editor.map().size();
                ui.label(RichText::new(format!(" {name}, {} × {} ", size.x, size.y)).size(14.0).color(FADED));
            });
        });
    }

    pub(super) fn view_bar(&mut self) {
        theme::panel(self.context, "view", Align2::RIGHT_TOP, vec2(-GAP, GAP), vec2(8.0, 5.0), |ui| {
            ui.horizontal(|ui| {
                ui.spacing_mut().item_spacing.x = 4.0;
                let overlays = [
                    (&mut self.overlays.grid, "Grid", 48.0, "The tiles  (G)"),
                    (&mut self.overlays.blocked, "Walking", 70.0, "Red where units cannot walk  (H)"),
                    (&mut self.overlays.no_building, "Building", 70.0, "Amber where nothing can be built  (J)"),
                    (&mut self.overlays.cut_off, "Cut off", 64.0, "Violet where units from start 1 cannot get to  (K)"),
                ];
                for (is_on, name, width, tip) in overlays {
                    *is_on ^= theme::text_tile(ui, name, width, *is_on).on_hover_text(tip).clicked();
                }
                ui.add_space(10.0);
                let count = self
                    .review
                    .filter(|(review, _)| !review.flaws.is_empty())
                    .map(|(review, _)| format!("Check: {}", review.flaws.len()));
                self.offers(
                    theme::text_tile(
                        ui,
                        count.as_deref().unwrap_or(if self.review.is_some() { "Check" } else { "Check?" }),
                        80.0,
                        self.shows_flaws,
                    ),
                    "What would spoil a game on this map",
                    Wish::Check,
                );
                let tip = format!("Play the map, and come back  ({})", self.keys.label(Command::PlayMap));
                self.offers(theme::text_tile(ui, "Play", 56.0, false), &tip, Wish::Play);
            });
        });
    }

    pub(super) fn palette(&mut self) {
        theme::panel(self.context, "palette", Align2::LEFT_TOP, vec2(GAP, BELOW_BARS), vec2(8.0, 8.0), |ui| {
            Grid::new("tools").spacing([4.0, 4.0]).show(ui, |ui| {
                for row in TOOLS.chunks(2) {
                    for &Card { tool, key, name, .. } in row {
                        let tile = theme::tile(ui, vec2(88.0, 30.0), self.kit.tool == tool);
                        theme::bold(
                            ui.painter(),
                            tile.rect.left_center() + vec2(12.0, 0.0),
                            Align2::CENTER_CENTER,
                            key.name(),
                            12.0,
                            GOLD,
                        );
                        theme::bold(
                            ui.painter(),
                            tile.rect.left_center() + vec2(25.0, 0.0),
                            Align2::LEFT_CENTER,
                            name,
                            14.0,
                            PARCHMENT,
                        );
                        if tile.clicked() {
                            self.kit.tool = tool;
                        }
                    }
                    ui.end_row();
                }
            });
        });
    }

    pub(super) fn advice(&mut self) {
        let advice = if self.hand.is_pasting {
            "Click to paste. Esc or the right button cancels"
        } else {
            self.kit.tool.card().advice
        };
        let map = self.document.editor.map();
        let place = self.pointer.filter(|at| map.bounds().contains(at.floor().as_ivec2())).map(|at| {
            format!("{}, {}   height {:.2}", at.x as i32, at.y as i32, map.heights().clamped(at.round().as_ivec2()))
        });
        theme::panel(self.context, "advice", Align2::CENTER_BOTTOM, vec2(102.0, -GAP), vec2(12.0, 3.0), |ui| {
            let (rect, _) = ui.allocate_exact_size(vec2(660.0, 26.0), Sense::hover());
            theme::bold(ui.painter(), rect.left_center(), Align2::LEFT_CENTER, advice, 14.0, PARCHMENT);
            theme::bold(
                ui.painter(),
                rect.right_center(),
                Align2::RIGHT_CENTER,
                &place.unwrap_or_default(),
                13.0,
                FADED,
            );
        });
    }

    pub(super) fn flaws(&mut self) {
        theme::panel(self.context, "flaws", Align2::RIGHT_TOP, vec2(-GAP, BELOW_BARS), vec2(12.0, 10.0), |ui| {
            ui.set_width(300.0);
            theme::heading(ui, "Check", 18.0, GOLD);
            let Some((review, is_current)) = self.review else { return drop(ui.label("Looking…")) };
            let verdict = if review.flaws.is_empty() {
                "Nothing is wrong: it is ready to play."
            } else {
                "Click one to go there."
            };
            ui.colored_label(FADED, if is_current { verdict } else { "Looking again…" });
            if !review.flaws.is_empty() {
                list(ui, 240.0, |ui| {
                    for (flaw, tile) in review.flaws.iter().take(MOST_FLAWS) {
                        let row = ui.add(
                            Button::selectable(
                                false,
                                RichText::new(format!("{} ({}, {})", capitalised(&flaw.to_string()), tile.x, tile.y))
                                    .size(14.0),
                            )
                            .wrap()
                            .sense(Sense::CLICK),
                        );
                        if row.clicked() {
                            self.asked = Some(Wish::LookAt(tile.as_vec2()));
                        }
                    }
                });
            }
        });
    }
}
