//! In a network game: the link's figures, whom the game is waiting for, and the line to chat in.

use egui::{Align2, Sense, TextEdit, Ui, vec2};
use ringfort::net::{MOST_CHAT_LETTERS, Phase, Presence, Standing};
use ringfort::sim::{Mode, TICKS_PER_SECOND};

use super::Panels;
use crate::shell::ui::pages::enter;
use crate::shell::ui::theme::{self, GOLD, PARCHMENT, WARNING};

impl Panels<'_> {
    pub(super) fn link(&self, ui: &mut Ui, standing: &Standing) {
        let (quality, (rect, response)) = (standing.quality, ui.allocate_exact_size(vec2(150.0, 26.0), Sense::hover()));
        let is_silent = quality.is_starved || matches!(standing.phase, Phase::Connecting | Phase::Ended(_));
        let text = if is_silent {
            "Stopped".into()
        } else {
            format!("{} ms  ·  {:.0}% lost", quality.ping.as_millis(), quality.loss * 100.0)
        };
        let is_poor = is_silent || quality.ping.as_millis() > 300 || quality.loss > 0.1;
        theme::bold(
            ui.painter(),
            rect.center(),
            Align2::CENTER_CENTER,
            &text,
            14.0,
            if is_poor { WARNING } else { PARCHMENT },
        );
        response.on_hover_text(format!(
            "Ping, and packets lost. Your orders take {} ms",
            quality.input_delay.0 * 1000 / TICKS_PER_SECOND
        ));
    }

    pub(super) fn network(&mut self) {
        let Some(network) = &mut self.session.network else { return };
        if let Some(text) = hold_up(&network.standing).filter(|_| !self.session.status.is_over) {
            theme::panel(self.context, "hold-up", Align2::CENTER_CENTER, vec2(0.0, -120.0), vec2(18.0, 9.0), |ui| {
                theme::heading(ui, &text, 20.0, GOLD)
            });
        }
        let away = network.standing.lobby.humans().filter(|&(.., presence)| presence == Presence::Away);
        let away = Vec::from_iter(away.map(|(_, name, _)| name));
        // Under the panel of waves, where there is one.
        let top = if self.session.status.mode == Mode::Defence { 124.0 } else { 52.0 };
        if !away.is_empty() && !self.session.status.is_over {
            theme::panel(self.context, "away", Align2::RIGHT_TOP, vec2(-8.0, top), vec2(10.0, 5.0), |ui| {
                ui.colored_label(WARNING, format!("Away: {}", away.join(", ")))
            });
        }
        let Some(typed) = &mut network.typed else { return };
        let is_done =
            theme::panel(self.context, "chat", Align2::CENTER_BOTTOM, vec2(-40.0, -134.0), vec2(8.0, 8.0), |ui| {
                let field = TextEdit::singleline(typed)
                    .hint_text("To everyone")
                    .char_limit(MOST_CHAT_LETTERS)
                    .desired_width(380.0)
                    .margin(5)
                    .show(ui)
                    .response;
                let is_done = field.lost_focus() && enter(ui);
                field.request_focus();
                is_done
            });
        if let Some(line) = network.typed.take_if(|_| is_done) {
            network.node.say(&line);
        }
    }
}

fn hold_up(standing: &Standing) -> Option<String> {
    let names = standing.lobby.humans().filter_map(|(_, name, presence)| match presence {
        Presence::Awaited => Some(name.into()),
        Presence::Loading(percent) if standing.phase == Phase::Loading || standing.quality.is_starved => {
            Some(format!("{name} ({percent}%)"))
        }
        _ => None,
    });
    let names = Vec::from_iter(names);
    match standing.phase {
        Phase::Ended(_) => None,
        Phase::Connecting => Some("The connection is lost. Looking for the host…".into()),
        _ if !names.is_empty() => Some(format!("Waiting for {}", names.join(", "))),
        _ => standing.quality.is_starved.then(|| "Waiting for the host".into()),
    }
}
