//! The lobby of a network game, from connecting until the game has loaded.

use std::time::Duration;

use anyhow::Result;
use egui::{Button, Grid, Label, ProgressBar, RichText, Sense, TextEdit, Ui, Vec2};
use ringfort::net::{
    Chair, JoinCode, Lobby, Lockstep, MOST_CHAT_LETTERS, Node, Occupant, Phase, Presence, Pump, Standing,
};
use ringfort::sim::{Mode, PlayerId, Strength};
use ringfort::view::team;

use super::Choice;
use crate::play::session::{NewGame, Opener, Session};
use crate::shell::errand::Errand;
use crate::shell::ui::pages::{action, begin, enter, focus_unless_taken, last_row, pick};
use crate::shell::ui::theme::{self, FADED, GOLD, WARNING};
use crate::words::capitalised;

const COUNTDOWN: Duration = Duration::from_secs(6);
const CHAT_LINES: usize = 6;

pub struct LobbyPage {
    pump: Option<Pump>,
    node: Node,
    code: JoinCode,
    /// A host's.
    new: Option<NewGame>,
    /// A game hosted from the command line starts when it is full, unless the host takes a hand or anyone speaks.
    countdown: Option<Duration>,
    errand: Option<Errand<Result<Option<Session>>>>,
    fault: Option<String>,
    typed: String,
}

impl LobbyPage {
    pub fn new(pump: Pump, code: JoinCode, new: NewGame, starts_itself: bool) -> Self {
        let (node, new) = (pump.node.clone(), pump.node.is_host().then_some(new));
        let countdown = (starts_itself && new.is_some()).then_some(COUNTDOWN);
        Self { pump: Some(pump), node, code, new, countdown, errand: None, fault: None, typed: String::new() }
    }

    /// Returns the game, once there is one.
    pub fn tend(&mut self, opener: &Opener, elapsed: Duration) -> Option<Session> {
        let standing = self.node.standing();
        self.countdown = self
            .countdown
            .filter(|_| standing.chat.iter().all(|line| line.speaker.is_none()))
            .map(|left| if standing.lobby.is_full() { left.saturating_sub(elapsed) } else { COUNTDOWN });
        if self.countdown.take_if(|left| left.is_zero()).is_some() {
            self.start(opener);
        }
        if self.new.is_none() && self.errand.is_none() && standing.phase == Phase::Loading {
            let (node, opener) = (self.node.clone(), opener.clone());
            self.errand = Some(Errand::begin(move || {
                Lockstep::arrived(&node).map(|lockstep| opener.connect(lockstep)).transpose()
            }));
        }
        match Errand::finish(&mut self.errand, Duration::ZERO)? {
            Ok(session) => session.map(|session| session.connected_by(self.pump.take(), &self.code)),
            Err(error) => {
                self.fault = Some(capitalised(&format!("{error:#}")));
                None
            }
        }
    }

    pub fn show(&mut self, ui: &mut Ui, opener: &Opener) -> Option<Choice> {
        let standing = self.node.standing();
        let mode = if standing.lobby.mode == Mode::Defence { "Tower defence" } else { "Skirmish" };
        begin(
            ui,
            &if standing.lobby.chairs.is_empty() {
                "Joining".into()
            } else {
                format!("{mode} on {}", standing.lobby.title)
            },
            720.0,
        );
        if let Phase::Ended(ending) = &standing.phase {
            ui.colored_label(WARNING, format!("{}.", capitalised(&ending.to_string())));
            return last_row(ui, |ui| action(ui, "Back", true).then(|| Choice::Rejoin(self.code.clone())));
        }
        self.invitation(ui);
        ui.add_enabled_ui(standing.phase == Phase::Gathering && self.errand.is_none(), |ui| self.chairs(ui, &standing));
        if !standing.lobby.chairs.is_empty() {
            self.chat(ui, &standing);
        }
        if let Some(fault) = &self.fault {
            ui.colored_label(WARNING, fault);
        }
        last_row(ui, |ui| {
            if self.new.is_some() && action(ui, "Start", standing.lobby.is_full() && self.errand.is_none()) {
                self.start(opener);
            }
            let leaves = action(ui, "Leave", true);
            ui.colored_label(FADED, self.state(&standing));
            leaves.then_some(Choice::Close)
        })
    }

    fn state(&self, standing: &Standing) -> &'static str {
        match standing.phase {
            Phase::Connecting => "Looking for the host…",
            Phase::Gathering if !standing.lobby.is_full() => "Waiting for every seat to be taken",
            Phase::Gathering if self.new.is_none() => "Waiting for the host to start",
            Phase::Gathering if self.countdown.is_none() && self.errand.is_none() => "",
            _ => "Starting…",
        }
    }

    fn invitation(&self, ui: &mut Ui) {
        let Some(pump) = self.pump.as_ref().filter(|_| self.new.is_some()) else { return };
        ui.horizontal(|ui| {
            ui.label("Join code");
            theme::heading(ui, &self.code.to_string(), 20.0, GOLD);
            if ui.button("Copy").clicked() {
                ui.ctx().copy_text(self.code.to_string());
            }
        });
        let place = if pump.address.ip().is_unspecified() {
            format!("this machine's address, port {}", pump.address.port())
        } else {
            pump.address.to_string()
        };
        let reach = if pump.address.ip().is_loopback() {
            "Only this machine can reach that"
        } else {
            "From outside your network, forward that UDP port"
        };
        ui.colored_label(FADED, format!("Others join at {place}. {reach}."));
    }

    fn chairs(&mut self, ui: &mut Ui, standing: &Standing) {
        let (mut lobby, is_host) = (standing.lobby.clone(), self.new.is_some());
        let mut removed = None;
        ui.spacing_mut().interact_size.y = 22.0;
        ui.spacing_mut().button_padding = Vec2::new(7.0, 2.0);
        Grid::new("chairs").spacing([10.0, 3.0]).min_col_width(16.0).show(ui, |ui| {
            for (seat, chair) in (0..).map(PlayerId).zip(&mut lobby.chairs) {
                let (swatch, _) = ui.allocate_exact_size(Vec2::splat(16.0), Sense::hover());
                ui.painter().rect(
                    swatch,
                    2,
                    theme::color(team(seat).color()),
                    (1.0, theme::BRASS),
                    egui::StrokeKind::Outside,
                );
                ui.allocate_ui(Vec2::new(300.0, 22.0), |ui| {
                    ui.set_width(300.0);
                    occupant(ui, &mut chair.occupant, is_host, seat == standing.seat);
                });
                if standing.lobby.mode == Mode::Skirmish {
                    ui.colored_label(FADED, "Team");
                    ui.add_enabled_ui(is_host || seat == standing.seat, |ui| {
                        pick(ui, &mut chair.team, (0..8).map(|team| (team, (team + 1).to_string())))
                    });
                }
                if is_host && seat.0 > 0 && ui.button("×").on_hover_text("Take this seat away").clicked() {
                    removed = Some(seat.index());
                }
                ui.end_row();
            }
        });
        if let Some(seat) = removed {
            lobby.chairs.remove(seat);
        }
        if is_host
            && lobby.chairs.len() < 8 - usize::from(lobby.mode == Mode::Defence)
            && ui.add(Button::new("Add a seat")).clicked()
        {
            let team = (0..8).find(|&team| lobby.chairs.iter().all(|chair| chair.team != team)).unwrap_or(0);
            lobby.chairs.push(Chair { occupant: Occupant::Open, team });
        }
        if lobby != standing.lobby {
            (self.countdown, self.fault) = (None, None);
            self.node.choose_team(lobby.chairs[standing.seat.index()].team);
            // Someone may have come or gone during this frame.
            self.node.arrange(|now: &mut Lobby| {
                *now = if now.humans().eq(standing.lobby.humans()) { lobby } else { now.clone() }
            });
        }
    }

    fn chat(&mut self, ui: &mut Ui, standing: &Standing) {
        egui::Frame::new().fill(ui.visuals().extreme_bg_color).inner_margin(6).show(ui, |ui| {
            let scroll = egui::ScrollArea::vertical()
                .max_height(CHAT_LINES as f32 * 18.0)
                .min_scrolled_height(CHAT_LINES as f32 * 18.0);
            scroll.auto_shrink(false).stick_to_bottom(true).show(ui, |ui| {
                ui.spacing_mut().item_spacing.y = 1.0;
                for line in &standing.chat {
                    ui.add(
                        Label::new(RichText::new(line.to_string()).color(if line.speaker.is_some() {
                            theme::PARCHMENT
                        } else {
                            FADED
                        }))
                        .wrap(),
                    );
                }
            });
        });
        let field = ui.add(
            TextEdit::singleline(&mut self.typed)
                .hint_text("Say something")
                .char_limit(MOST_CHAT_LETTERS)
                .desired_width(f32::INFINITY)
                .margin(5),
        );
        focus_unless_taken(ui, &field);
        if enter(ui) {
            self.node.say(&std::mem::take(&mut self.typed));
        }
    }

    fn start(&mut self, opener: &Opener) {
        let (Some(new), node, opener) = (self.new.clone(), self.node.clone(), opener.clone()) else { return };
        self.countdown = None;
        self.errand = Some(Errand::begin(move || opener.host(node, &new).map(Some)));
    }
}

fn occupant(ui: &mut Ui, occupant: &mut Occupant, is_host: bool, is_own: bool) {
    let kinds = [
        (Occupant::Open, "Open"),
        (Occupant::Ai(Strength::Easy), "Easy AI"),
        (Occupant::Ai(Strength::Normal), "Normal AI"),
        (Occupant::Ai(Strength::Hard), "Hard AI"),
    ];
    match occupant {
        Occupant::Human(name, Presence::Loading(percent)) => {
            _ = ui.add(ProgressBar::new(f32::from(*percent) / 100.0).text(format!("{name}: {percent}%")))
        }
        Occupant::Human(name, _) => {
            _ = ui.add(Label::new(if is_own { format!("{name} (you)") } else { name.clone() }).truncate())
        }
        _ if is_host => pick(ui, occupant, kinds),
        _ => _ = ui.colored_label(FADED, kinds.iter().find(|(kind, _)| kind == occupant).map_or("", |(_, name)| name)),
    }
}
