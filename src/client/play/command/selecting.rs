//! Clicks, boxes and groups.

use std::time::Duration;

use ringfort::sim::{Kind, Target};

use super::selection::{Selection, Sighting};
use super::{Aim, Commander, Desk, Tool};

const DOUBLE_TAP: Duration = Duration::from_millis(450);

#[derive(Clone, Copy, PartialEq)]
pub enum Tap {
    Piece(Target),
    Group(usize),
}

impl Commander {
    pub(super) fn click(&mut self, desk: &Desk, aim: Aim, adds: bool) {
        let Some(piece) = aim.piece else { return self.select(desk, [], adds) };
        if self.is_second(Tap::Piece(piece.target)) {
            let in_view = desk.shown.pick_box(&desk.view, [glam::Vec2::ZERO, desk.view.size().as_vec2()]);
            let alike = in_view
                .filter(|other| (other.kind, other.owner) == (piece.kind, piece.owner))
                .map(|other| other.target);
            self.select(desk, [piece.target].into_iter().chain(alike), adds);
        } else if adds && self.selection.contains(piece.target) {
            let rest = Vec::from_iter(self.selection.targets().filter(|&target| target != piece.target));
            self.select(desk, rest, false);
        } else {
            self.select(desk, [piece.target], adds);
        }
    }

    pub(super) fn select_box(&mut self, desk: &Desk, from: Aim, to: Aim, adds: bool) {
        let inside = desk.shown.pick_box(&desk.view, [desk.view.screen_from_ground(from.ground), to.pixel]);
        self.select(desk, inside.map(|piece| piece.target), adds);
    }

    /// Keeps only one kind or, with Shift, all but that.
    pub(super) fn narrow(&mut self, desk: &Desk, kind: Kind, drops: bool) {
        let is_kept =
            |&target: &Target| Sighting::of(&desk.known, target).is_some_and(|one| (one.kind == kind) != drops);
        self.select(desk, Vec::from_iter(self.selection.targets().filter(is_kept)), false);
    }

    pub(super) fn call_group(&mut self, desk: &Desk, group: usize, adds: bool) {
        self.groups[group].prune(&desk.known);
        let members = self.groups[group].clone();
        if members.targets().len() > 0 {
            self.select(desk, members.targets(), adds);
            self.reply.look_at = members.middle(&desk.known).filter(|_| self.is_second(Tap::Group(group)));
        }
    }

    pub(super) fn select_idle_worker(&mut self, desk: &Desk, all: bool) {
        let workers = desk
            .known
            .own_units()
            .filter(|(_, unit)| unit.is_idle() && desk.known.rules()[unit.body.kind].gathers.is_some());
        let idle = Vec::from_iter(workers.map(|(id, _)| Target::Unit(id)));
        let last = idle.iter().rposition(|&worker| self.selection.contains(worker));
        let next = idle.iter().cycle().skip(last.map_or(0, |last| last + 1)).take(if all { idle.len() } else { 1 });
        self.select_and_look(desk, next.copied().collect(), "No worker is idle");
    }

    pub(super) fn select_army(&mut self, desk: &Desk) {
        let soldiers = desk.known.own_units().filter(|(_, unit)| desk.known.rules()[unit.body.kind].gathers.is_none());
        let before = self.selection.clone();
        self.select_and_look(desk, soldiers.map(|(id, _)| Target::Unit(id)).collect(), "You have no soldiers");
        self.reply.look_at.take_if(|_| before != self.selection);
    }

    fn select_and_look(&mut self, desk: &Desk, targets: Vec<Target>, if_none: &str) {
        if targets.is_empty() {
            return self.refuse(if_none);
        }
        self.select(desk, targets, false);
        self.reply.look_at = self.selection.middle(&desk.known);
    }

    fn select(&mut self, desk: &Desk, targets: impl IntoIterator<Item = Target>, adds: bool) {
        self.selection = Selection::of(&desk.known, self.selection.targets().filter(|_| adds).chain(targets));
        self.tool = Tool::Pointer;
    }

    fn is_second(&mut self, tap: Tap) -> bool {
        self.last_tap.replace((tap, self.now)).is_some_and(|(last, at)| last == tap && self.now - at < DOUBLE_TAP)
    }
}
