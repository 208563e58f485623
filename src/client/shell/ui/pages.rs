//! The parts of a page of a menu.

use egui::{Button, Color32, Context, Frame, Id, Key, Modal, Response, Ui, vec2};

use super::theme::{self, GOLD};

pub const BUTTON_SIZE: egui::Vec2 = vec2(240.0, 29.0);

/// Over everything, which it dims. Each page needs an `id` of its own, under which its size is remembered.
pub fn page<T>(context: &Context, id: Id, fill: impl FnOnce(&mut Ui) -> T) -> T {
    let modal = Modal::new(id).area(Modal::default_area(id).fade_in(false)).frame(Frame::NONE);
    modal
        .backdrop_color(Color32::from_black_alpha(110))
        .show(context, |ui| theme::on_plaque(ui, vec2(22.0, 16.0), fill))
        .inner
}

pub fn column<T>(ui: &mut Ui, title: &str, entries: impl FnOnce(&mut Ui) -> Option<T>) -> Option<T> {
    ui.set_width(BUTTON_SIZE.x);
    let page = ui.vertical_centered(|ui| {
        theme::heading(ui, title, 30.0, GOLD);
        entries(ui)
    });
    page.inner
}

pub fn entry<T>(ui: &mut Ui, text: &str, choice: impl FnOnce() -> T) -> Option<T> {
    ui.add_sized(BUTTON_SIZE, Button::new(text)).clicked().then(choice)
}

/// The title of a page of some width.
pub fn begin(ui: &mut Ui, title: &str, width: f32) {
    ui.set_width(width);
    theme::heading(ui, title, 26.0, GOLD);
}

/// The last row of a page, from the right.
pub fn last_row<T>(ui: &mut Ui, buttons: impl FnOnce(&mut Ui) -> T) -> T {
    ui.add_space(4.0);
    ui.allocate_ui_with_layout(
        vec2(ui.available_width(), 32.0),
        egui::Layout::right_to_left(egui::Align::Center),
        buttons,
    )
    .inner
}

pub fn action(ui: &mut Ui, text: &str, is_possible: bool) -> bool {
    ui.add_enabled_ui(is_possible, |ui| ui.add_sized(vec2(120.0, 32.0), Button::new(text))).inner.clicked()
}

/// A row of buttons, of which one is chosen.
pub fn pick<T: PartialEq>(ui: &mut Ui, value: &mut T, choices: impl IntoIterator<Item = (T, impl Into<String>)>) {
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        for (choice, name) in choices {
            if ui.add(Button::new(name.into()).selected(*value == choice)).clicked() {
                *value = choice;
            }
        }
    });
}

/// A sunken box that scrolls.
pub fn list(ui: &mut Ui, height: f32, rows: impl FnOnce(&mut Ui)) {
    Frame::new().fill(ui.visuals().extreme_bg_color).stroke((1.0, theme::BRASS)).inner_margin(4).show(ui, |ui| {
        egui::ScrollArea::vertical().max_height(height).min_scrolled_height(height).auto_shrink(false).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            ui.with_layout(egui::Layout::top_down_justified(egui::Align::Min), rows);
        });
    });
}

pub fn enter(ui: &Ui) -> bool {
    ui.input(|input| input.key_pressed(Key::Enter))
}

pub fn focus_unless_taken(ui: &Ui, field: &Response) {
    if ui.memory(|memory| memory.focused().is_none()) {
        field.request_focus();
    }
}
