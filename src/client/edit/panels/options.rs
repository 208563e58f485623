//! What the tool in hand can be set to.

use egui::{Align2, Color32, DragValue, Slider, Ui, Vec2, vec2};
use ringfort::Team;
use ringfort::editor::{Brush, Symmetry};
use ringfort::map::{Access, Object};
use ringfort::sim::{Kind, PlayerId};
use ringfort::view::team;

use super::{BELOW_BARS, GAP, Panels, Wish};
use crate::edit::tool::{Card, MATERIALS, SCENERY, Tool, WAYS};
use crate::shell::ui::theme::{self, FADED, GOLD};
use crate::words::capitalised;

const WIDTH: f32 = 236.0;
const SPACING: f32 = 4.0;
const MIRRORS: [(Symmetry, &str); 5] = [
    (Symmetry::None, "Off"),
    (Symmetry::LeftRight, "Left-right"),
    (Symmetry::TopBottom, "Up-down"),
    (Symmetry::HalfTurn, "Half turn"),
    (Symmetry::Quarters, "Quarters"),
];

impl Panels<'_> {
    pub(super) fn options(&mut self) {
        let Card { tool, name, .. } = self.kit.tool.card();
        theme::panel(self.context, name, Align2::RIGHT_TOP, vec2(-GAP, BELOW_BARS), vec2(12.0, 10.0), |ui| {
            ui.set_width(WIDTH);
            ui.spacing_mut().item_spacing = Vec2::splat(SPACING);
            theme::heading(ui, name, 18.0, GOLD);
            match tool {
                Tool::Ground => words(ui, &mut self.kit.material, &MATERIALS),
                Tool::Scenery => {
                    self.kit.object = self.sprites(
                        ui,
                        self.kit.object,
                        SCENERY.map(|(object, sprite)| (object, sprite, sprite)),
                        None,
                    )
                }
                Tool::Mask => {
                    words(ui, &mut self.kit.mask, &[(Access::NoBuild, "No building"), (Access::Blocked, "No walking")])
                }
                Tool::Road => words(ui, &mut self.kit.way, &WAYS),
                Tool::Deposit => self.deposit(ui),
                Tool::Piece => self.forces(ui),
                Tool::Start => self.seats(ui),
                Tool::Route => {
                    _ = ui.colored_label(
                        FADED,
                        format!(
                            "{} tiles long. A map with a route is played as tower defence.",
                            self.document.editor.map().landmarks.route.len()
                        ),
                    )
                }
                Tool::Select => self.selection(ui),
                _ => {}
            }
            if let Some(brush) = self.kit.brush_mut() {
                sliders(ui, brush, tool);
            }
            if !matches!(tool, Tool::Route | Tool::Select) {
                self.mirror(ui);
            }
        });
    }

    fn deposit(&mut self, ui: &mut Ui) {
        let ore = self.sprites(
            ui,
            self.kit.ore,
            [(Object::GoldOre, "gold_ore", "gold"), (Object::IronOre, "iron_ore", "iron")],
            None,
        );
        if std::mem::replace(&mut self.kit.ore, ore) != ore {
            self.kit.amount = if ore == Object::GoldOre { self.rules.deposits.gold } else { self.rules.deposits.iron };
        }
        ui.horizontal(|ui| {
            ui.label("Each tile holds");
            ui.add_sized([90.0, 26.0], DragValue::new(&mut self.kit.amount).range(1..=1_000_000).speed(10));
        });
    }

    fn forces(&mut self, ui: &mut Ui) {
        let rules = self.rules;
        let buildings = rules.buildings().filter(|(_, kind)| !kind.paves).map(|(kind, _)| Kind::Building(kind));
        let kinds = buildings
            .chain(rules.units().map(|(kind, _)| Kind::Unit(kind)))
            .map(|kind| (kind, &*rules[kind].sprite, &*rules[kind].name));
        self.kit.piece = self.sprites(ui, self.kit.piece, kinds, Some(team(PlayerId(self.kit.seat))));
        self.seats(ui);
    }

    fn seats(&mut self, ui: &mut Ui) {
        // Starts are numbered without gaps.
        let seats = if self.kit.tool == Tool::Start {
            self.document.editor.map().landmarks.starts.len().min(7) as u8 + 1
        } else {
            8
        };
        self.kit.seat = self.kit.seat.min(seats - 1);
        ui.colored_label(FADED, "Player");
        ui.horizontal(|ui| {
            for seat in 0..seats {
                let tile = theme::text_tile(ui, &(seat + 1).to_string(), 26.0, self.kit.seat == seat);
                ui.painter().rect_filled(
                    tile.rect.shrink(3.0).with_min_y(tile.rect.bottom() - 5.5),
                    0,
                    theme::color(team(PlayerId(seat)).color()),
                );
                if tile.clicked() {
                    self.kit.seat = seat;
                }
            }
        });
    }

    fn selection(&mut self, ui: &mut Ui) {
        let (area, has_clipping) = (self.hand.selection.map(|area| area.size()), self.hand.clipping.is_some());
        ui.colored_label(
            FADED,
            area.map_or("Nothing is selected".into(), |size| format!("{} × {} tiles", size.x, size.y)),
        );
        let buttons = [
            ("Copy", "Ctrl+C", Wish::Copy),
            ("Cut", "Ctrl+X", Wish::Cut),
            ("Paste", "Ctrl+V", Wish::Paste),
            ("Clear", "Delete", Wish::Clear),
            ("Crop", "Make this the whole map", Wish::Crop),
        ];
        for row in buttons.chunks(3) {
            ui.horizontal(|ui| {
                for &(name, tip, wish) in row {
                    let is_possible = if wish == Wish::Paste { has_clipping } else { area.is_some() };
                    ui.add_enabled_ui(is_possible, |ui| {
                        self.offers(theme::text_tile(ui, name, 76.0, false), tip, wish)
                    });
                }
            });
        }
    }

    fn mirror(&mut self, ui: &mut Ui) {
        ui.add_space(4.0);
        ui.colored_label(FADED, "Mirror");
        words(ui, &mut self.document.editor.symmetry, &MIRRORS);
        if self.document.editor.symmetry != Symmetry::None {
            let button = theme::text_tile(ui, "Mirror the whole map now", WIDTH, false);
            self.offers(button, "Copies the top or left part over the rest", Wish::MakeSymmetrical);
        }
    }

    /// A picture for each choice, given with its sprite and its name. Returns the one that is chosen.
    fn sprites<'t, T: Copy + PartialEq>(
        &mut self,
        ui: &mut Ui,
        mut chosen: T,
        choices: impl IntoIterator<Item = (T, &'t str, &'t str)>,
        team: Option<Team>,
    ) -> T {
        ui.horizontal_wrapped(|ui| {
            for (choice, sprite, name) in choices {
                let tile = theme::tile(ui, Vec2::splat(43.5), chosen == choice);
                self.pictures.paint(ui.painter(), tile.rect.shrink(3.0), sprite, team, Color32::WHITE);
                if tile.on_hover_text(capitalised(name)).clicked() {
                    chosen = choice;
                }
            }
        });
        chosen
    }
}

fn words<T: Copy + PartialEq>(ui: &mut Ui, chosen: &mut T, choices: &[(T, &str)]) {
    let columns = choices.len().min(3);
    for row in choices.chunks(columns) {
        ui.horizontal(|ui| {
            for &(choice, name) in row {
                let tile = theme::text_tile(ui, name, (WIDTH + SPACING) / columns as f32 - SPACING, *chosen == choice);
                if tile.clicked() {
                    *chosen = choice;
                }
            }
        });
    }
}

fn sliders(ui: &mut Ui, brush: &mut Brush, tool: Tool) {
    let strength = match tool {
        Tool::Water => "Depth",
        Tool::Scenery | Tool::Ground => "Density",
        _ => "Strength",
    };
    let rows = [
        ("Size  [ ]", &mut brush.radius, Brush::LEAST_RADIUS..=Brush::MOST_RADIUS),
        (strength, &mut brush.strength, 0.02..=1.0),
        ("Falloff", &mut brush.falloff, 0.0..=1.0),
    ];
    ui.spacing_mut().slider_width = 122.0;
    egui::Grid::new("brush").min_col_width(38.0).show(ui, |ui| {
        for (name, value, range) in rows.into_iter().take(if tool == Tool::Mask { 1 } else { 3 }) {
            let is_size = *range.end() > 1.0;
            ui.small(name);
            // With the keyboard, it would take the arrows from the camera.
            ui.add(Slider::new(value, range).logarithmic(is_size).show_value(false).smart_aim(false)).surrender_focus();
            ui.small(if is_size { format!("{value:.1}") } else { format!("{:.0}%", *value * 100.0) });
            ui.end_row();
        }
    });
}
