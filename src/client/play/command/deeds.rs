//! The buttons that the selection has, and what each does.

use ringfort::sim::{Action, BuildingKind, Kind, MOST_IN_TRAINING, Stage, Target, Task, UnitKind, When};

use super::desk::lack;
use super::{Commander, Desk, Tool};
use crate::shell::keys::{BUTTONS, Command};

/// How many Shift trains at once.
const BATCH: usize = 5;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Deed {
    Build(BuildingKind),
    Train(UnitKind),
    AttackMove,
    Stop,
    Hold,
    Demolish,
    Untrain,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Button {
    pub deed: Deed,
    pub key: Option<Command>,
    pub lack: Option<String>,
}

impl Deed {
    pub fn makes(self) -> Option<Kind> {
        match self {
            Self::Build(kind) => Some(Kind::Building(kind)),
            Self::Train(kind) => Some(Kind::Unit(kind)),
            _ => None,
        }
    }
}

impl Commander {
    pub(super) fn buttons_for(&self, desk: &Desk) -> Vec<Button> {
        let (known, rules, stock) = (&desk.known, desk.known.rules(), desk.stock());
        let builds = self
            .selection
            .units(known)
            .flat_map(|(_, unit)| &rules[unit.body.kind].builds)
            .map(|&kind| Deed::Build(kind));
        let finished = self.selection.buildings(known).filter(|(_, one)| one.facade.stage == Stage::Finished);
        let trains = finished.flat_map(|(_, one)| &rules[one.facade.kind].trains).map(|&kind| Deed::Train(kind));
        let mut buttons: Vec<Button> = Vec::new();
        for deed in builds.chain(trains) {
            if buttons.iter().all(|button| button.deed != deed) {
                let lack = deed.makes().and_then(|kind| lack(stock, rules[kind].cost));
                buttons.push(Button { deed, key: BUTTONS.get(buttons.len()).copied(), lack });
            }
        }
        let plain = |(deed, key)| Button { deed, key: Some(key), lack: None };
        if self.selection.units(known).next().is_some() {
            buttons.extend(
                [(Deed::AttackMove, Command::AttackMove), (Deed::Stop, Command::Stop), (Deed::Hold, Command::Hold)]
                    .map(plain),
            );
        }
        buttons.extend(self.selection.buildings(known).next().map(|_| plain((Deed::Demolish, Command::Demolish))));
        buttons
    }

    pub(super) fn perform(&mut self, desk: &mut Desk, deed: Deed, with_shift: bool) {
        let (known, before) = (desk.known, std::mem::take(&mut self.tool));
        let buildings = Vec::from_iter(self.selection.buildings(&known));
        match deed {
            Deed::Build(kind) => self.tool = Tool::Place(kind),
            Deed::AttackMove => self.tool = Tool::Attack,
            Deed::Stop | Deed::Hold => {
                let units = self.selection.units(&known).map(|(id, _)| id).collect();
                desk.given.push(Action::Assign {
                    units,
                    task: if deed == Deed::Stop { Task::Idle } else { Task::Hold },
                    when: When::Now,
                });
                self.flash_selection();
            }
            Deed::Train(kind) => {
                if let Err(refusal) = self.train(desk, kind) {
                    self.refuse(&refusal);
                } else if with_shift {
                    // As many of the rest as there is room and stock for.
                    _ = (1..BATCH).try_for_each(|_| self.train(desk, kind));
                }
            }
            Deed::Untrain => {
                let busiest = buildings.iter().map(|&(id, _)| id).max_by_key(|&id| desk.training(id).len());
                desk.given.extend(busiest.map(|building| Action::Untrain { building }));
            }
            Deed::Demolish
                if known.own_buildings().all(|(id, one)| {
                    !one.facade.is_vital(known.rules()) || self.selection.contains(Target::Building(id))
                }) =>
            {
                self.refuse("That would lose the game. To give up, resign from the menu");
            }
            Deed::Demolish
                if before != Tool::Demolish && buildings.iter().any(|(_, one)| one.facade.stage == Stage::Finished) =>
            {
                self.tool = Tool::Demolish;
                self.refuse("Press again to pull it down. Nothing is paid back");
            }
            Deed::Demolish => desk.given.extend(buildings.iter().map(|&(building, _)| Action::Demolish { building })),
        }
    }

    fn train(&self, desk: &mut Desk, kind: UnitKind) -> Result<(), String> {
        let (known, rules) = (desk.known, desk.known.rules());
        lack(desk.stock(), rules[kind].basics.cost).map_or(Ok(()), Err)?;
        let able = self
            .selection
            .buildings(&known)
            .filter(|(_, one)| one.facade.stage == Stage::Finished && rules[one.facade.kind].trains.contains(&kind));
        let queues = able.map(|(id, _)| (desk.training(id).len(), id));
        let (_, building) = queues.min().filter(|&(length, _)| length < MOST_IN_TRAINING).ok_or("The queue is full")?;
        desk.given.push(Action::Train { building, kind });
        Ok(())
    }
}
