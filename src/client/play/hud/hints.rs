//! Tells a new player the next thing to do, until it has been done.

use egui::{Align2, vec2};
use ringfort::sim::{BuildingRules, Mode, Resource, TICKS_PER_SECOND, Ticks};

use super::{GAP, Panels};
use crate::shell::keys::{BUTTONS, Command};
use crate::shell::ui::theme;

/// No lesson is given after this.
const LAST_LESSON: Ticks = Ticks::seconds(300);
/// How long one stays that asks for nothing.
const PARTING_SECONDS: u32 = 25;

#[derive(Clone, Copy)]
enum Lesson {
    Gather,
    Train,
    Barracks,
    Tower,
    Goal,
}

#[derive(Default)]
pub struct Progress {
    learnt: usize,
    since_tick: u32,
}

impl Panels<'_> {
    pub(super) fn hint(&mut self) {
        let (status, census) = (&self.session.status, self.session.census);
        let lessons: &[Lesson] = match status.mode {
            Mode::Skirmish => &[Lesson::Gather, Lesson::Train, Lesson::Barracks, Lesson::Goal],
            Mode::Defence => &[Lesson::Tower, Lesson::Gather, Lesson::Goal],
            Mode::Battle { .. } => &[Lesson::Goal],
        };
        let is_due = status.replay.is_none() && status.ending.is_none() && status.tick.0 < LAST_LESSON.0;
        let Some(&lesson) = lessons.get(self.hud.hints.learnt).filter(|_| is_due) else { return };
        let is_learnt = match lesson {
            Lesson::Gather => Resource::ALL.iter().any(|&resource| census.gatherers[resource] > 0),
            Lesson::Train => census.in_training > 0 || census.barracks > 0,
            Lesson::Barracks => census.barracks > 0,
            Lesson::Tower => census.towers > 0,
            Lesson::Goal => status.tick.0 > self.hud.hints.since_tick + PARTING_SECONDS * TICKS_PER_SECOND,
        };
        let Some(text) = self.words(lesson).filter(|_| !is_learnt) else {
            self.hud.hints = Progress { learnt: self.hud.hints.learnt + 1, since_tick: status.tick.0 };
            return self.context.request_repaint();
        };
        theme::panel(self.context, "hint", Align2::LEFT_TOP, vec2(GAP, 52.0), vec2(12.0, 9.0), |ui| {
            ui.horizontal_top(|ui| {
                ui.vertical(|ui| {
                    ui.set_width(292.0);
                    ui.add(egui::Label::new(text).wrap());
                });
                if theme::text_tile(ui, "×", 26.0, false).on_hover_text("No more hints in this game").clicked() {
                    self.hud.hints.learnt = lessons.len();
                }
            });
        });
    }

    /// `None` if the rules have no such thing.
    fn words(&self, lesson: Lesson) -> Option<String> {
        let (rules, key) = (self.rules(), |command| self.keys.label(command));
        let build = |suits: &dyn Fn(&BuildingRules) -> bool| {
            let builds = &rules.units().find(|(_, unit)| !unit.builds.is_empty())?.1.builds;
            let (kind, &button) = builds.iter().zip(&BUTTONS).find(|&(&kind, _)| suits(&rules[kind]))?;
            Some(format!("a {} ({})", rules[*kind].basics.name, key(button)))
        };
        let keep = &rules[rules.start.building].basics.name;
        Some(match (lesson, self.session.status.mode) {
            (Lesson::Gather, _) => "Drag a box round some of your workers, in straw hats. Then right-click a tree or the gold to gather it.".into(),
            (Lesson::Train, _) => format!("Click your {keep} and train more workers ({}). Right-click with it selected to say where they go.", key(BUTTONS[0])),
            (Lesson::Barracks, _) => format!(
                "Select a worker and place {} to train soldiers, and {} to make room for them.",
                build(&|one| one.trains.iter().any(|&unit| rules[unit].gathers.is_none()))?,
                build(&|one| one.houses > 0 && !one.vital)?
            ),
            (Lesson::Tower, _) => format!("Raiders will follow the red arrows to your {keep}. Select your workers, in straw hats, and place {} beside the way.", build(&|one| one.basics.attack.is_some())?),
            (Lesson::Goal, mode) => {
                let goal = match mode {
                    Mode::Skirmish => format!("To win, destroy the {keep} ringed on the minimap: select soldiers, press {} and click there.", key(Command::AttackMove)),
                    Mode::Defence => format!("Keep your {keep} standing through every wave. Each raider killed pays for more. Later waves bring weapons that outrange towers, so train soldiers too."),
                    Mode::Battle { .. } => format!("Drag a box round your soldiers, press {} and click among the enemy.", key(Command::AttackMove)),
                };
                format!("{goal} Hold Ctrl for ranges; {} lists the keys.", key(Command::Help))
            }
        })
    }
}
