//! Notices, for a few seconds each.

use std::time::Duration;

use egui::{Align2, Area, Context, Frame, Id, Order, RichText, vec2};

use crate::output::note;
use crate::shell::keys::{Bindings, Command};
use crate::shell::notice::Notice;
use crate::shell::ui::theme::{GOLD, PARCHMENT, WARNING};

const MOST: usize = 4;

/// Each with the time that it has left.
#[derive(Default)]
pub struct Messages(Vec<(Notice, Duration)>);

impl Messages {
    pub fn add(&mut self, notice: Notice) {
        let seconds = match &notice {
            Notice::Refusal(_) => 3,
            Notice::Chat(_) => 12,
            Notice::News(_) | Notice::Alarm(_) => 6,
            Notice::Fault(fault) => {
                note(fault);
                20
            }
        };
        self.0.retain(|(other, _)| *other != notice);
        self.0.push((notice, Duration::from_secs(seconds)));
        self.0.drain(..self.0.len().saturating_sub(MOST));
    }

    pub fn keep_only_faults(&mut self) {
        self.0.retain(|(notice, _)| matches!(notice, Notice::Fault(_)));
    }

    pub fn pass(&mut self, elapsed: Duration) {
        self.0.retain_mut(|(_, left)| left.checked_sub(elapsed).map(|less| *left = less).is_some());
    }

    pub fn show(&self, context: &Context, keys: &Bindings, is_page_open: bool) {
        let Some(soonest) = self.0.iter().map(|&(_, left)| left).min() else { return };
        context.request_repaint_after(soonest);
        let area = Area::new(Id::unique("messages")).order(Order::Tooltip).interactable(false).fade_in(false);
        // They keep clear of a page's buttons and, in a narrow window, of the hint.
        let top = if is_page_open {
            8.0
        } else if context.content_rect().width() < 1200.0 {
            150.0
        } else {
            52.0
        };
        area.anchor(Align2::CENTER_TOP, vec2(0.0, top)).show(context, |ui| {
            ui.set_width(440.0);
            for (notice, _) in &self.0 {
                let text = match notice {
                    Notice::News(text) | Notice::Chat(text) => RichText::new(text).color(PARCHMENT),
                    Notice::Refusal(text) => RichText::new(text).color(GOLD),
                    Notice::Alarm(text) => {
                        RichText::new(format!("{text}: {} to look", keys.label(Command::LastAlert))).color(WARNING)
                    }
                    Notice::Fault(text) => RichText::new(text).color(WARNING),
                };
                let words = egui::WidgetText::from(text).into_galley(
                    ui,
                    Some(egui::TextWrapMode::Wrap),
                    420.0,
                    egui::TextStyle::Body,
                );
                ui.horizontal(|ui| {
                    ui.add_space((420.0 - words.size().x) / 2.0);
                    Frame::popup(ui.style()).inner_margin(vec2(9.0, 6.0)).show(ui, |ui| ui.label(words));
                });
            }
        });
    }
}
