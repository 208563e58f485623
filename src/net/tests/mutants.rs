//! A few seeded changes to what the other end says, and what is known to have done harm.

#[path = "../../../tests/mutants/mutate.rs"]
mod mutate;

use super::wire::*;
use crate::net::message::{Packed, Turn, encode};
use crate::net::node::Role;
use crate::net::{Ending, Phase, fuzz};
use crate::sim::{Action, MAX_ARMIES, Mode, PlayerId, Task, UnitId, When};

#[test]
fn sound_inputs_are_accepted_and_changed_ones_cause_no_panic() {
    fuzz::TARGETS.into_iter().for_each(|(name, sound, run)| mutate::survives(name, &sound(), 200, run));
}

#[test]
fn a_short_turn_that_would_unpack_to_gigabytes_ends_the_game() {
    let mut wire = Wire::playing(Mode::Skirmish, 2, FAIR, 1);
    let units = (0..MAX_ARMIES).map(|slot| UnitId::new(slot, 0)).collect();
    let turn: Turn = vec![(PlayerId(0), Packed::new(Action::Assign { units, task: Task::Hold, when: When::Now })); 999];
    if let Role::Host(host) = &mut wire.machines[0].node.peer().role {
        host.first_link().unwrap().pipe.write(&encode(&turn));
    }
    wire.until(5, |wire| matches!(wire.standing(1).phase, Phase::Ended(Ending::Unreadable(_))));
}
