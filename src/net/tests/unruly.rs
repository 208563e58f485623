//! The second of three machines misbehaves. The other two must play on.

use rand::{Rng, RngExt};

use super::wire::*;
use crate::net::link::Link;
use crate::net::message::{Deed, Packed, ToHost, encode};
use crate::net::node::Role;
use crate::net::*;
use crate::sim::*;

fn meddle(wire: &Wire, act: impl FnOnce(&mut Link)) {
    if let Role::Guest(guest) = &mut wire.machines[1].node.peer().role {
        act(&mut guest.link);
    }
}

fn order(action: Action) -> Vec<u8> {
    encode(&Deed::Order { wanted: Tick(u32::MAX), action: Packed::new(action) })
}

#[test]
fn anothers_units_cannot_be_ordered() {
    let mut wire = Wire::playing(Mode::Skirmish, 3, FAIR, 1);
    let bodies = |wire: &mut Wire| {
        Vec::from_iter(
            wire.lockstep(0).game.world().known_to(PlayerId(0)).unwrap().own_units().map(|(id, unit)| (id, unit.task)),
        )
    };
    let before = bodies(&mut wire);
    let units = before.iter().map(|&(id, _)| id).collect();
    wire.lockstep(1).order(Action::Assign { units, task: Task::Hold, when: When::Now });
    wire.run(3);
    assert!(bodies(&mut wire) == before && wire.lockstep(1).waiting().next().is_none());
    wire.assert_agreed(1..3);
}

#[test]
fn floods_and_oversized_messages_are_held_back_or_end_only_their_own_connection() {
    let stop = |units| Action::Assign { units, task: Task::Idle, when: When::Now };
    let acts: [&dyn Fn(&mut Link); 5] = [
        &|link| (0..200).for_each(|_| link.pipe.write(&order(stop(vec![UnitId::new(u32::MAX - 1, 7)])))),
        &|link| (0..20).for_each(|_| link.send(&ToHost::Chat("spam".repeat(250)))),
        &|link| link.send(&ToHost::Chat("long".repeat(10_000))),
        &|link| link.pipe.write(&order(stop((0..100_000).map(|slot| UnitId::new(slot, 0)).collect()))),
        &|link| link.pipe.write(&[0; 300_000][..if link.pipe.backlog() == 0 { 300_000 } else { 1 }]),
    ];
    for (number, act) in acts.into_iter().enumerate() {
        let mut wire = Wire::playing(Mode::Skirmish, 3, FAIR, 2);
        let (tick, bytes) = (wire.tick(2), wire.machines[2].bytes);
        for _ in 0..200 {
            meddle(&wire, act);
            (0..10).for_each(|_| wire.step());
        }
        // Of 400 ticks, the eight seconds that a seat may be waited for take 160.
        let (ticks, rate, lines) =
            (wire.tick(2) - tick, (wire.machines[2].bytes - bytes) / 20, wire.standing(2).lines_said);
        assert!(ticks >= 235 && rate < 12_000 && lines < 40, "act {number}: {ticks} ticks, {rate} B/s, {lines} lines");
        wire.machines[1].is_cut_off = true;
        wire.run(11);
        wire.assert_agreed([2]);
    }
}

#[test]
fn one_who_keeps_freezing_holds_the_game_up_only_so_long() {
    let mut wire = Wire::playing(Mode::Skirmish, 3, FAIR, 3);
    let tick = wire.tick(2);
    for is_frozen in [true, false].into_iter().cycle().take(40) {
        wire.machines[1].is_frozen = is_frozen;
        wire.run(if is_frozen { 7 } else { 3 });
    }
    assert!(wire.tick(2) - tick > 188 * 20);
    wire.assert_agreed(1..3);
}

#[test]
fn noise_as_packets_and_as_orders_keeps_nobody_from_playing_on() {
    let mut wire = Wire::playing(Mode::Skirmish, 3, FAIR, 4);
    for round in 0..60_000 {
        let mut noise = vec![0; wire.rng.random_range(0..if round % 50 == 0 { 1400 } else { 24 })];
        wire.rng.fill_bytes(&mut noise);
        wire.machines[round % 3].node.receive(([192, 0, 2, 1], (round % 5) as u16).into(), &mut noise.clone());
        // Small numbers get further into the parsers.
        noise.iter_mut().for_each(|byte| *byte >>= wire.rng.random_range(0..8));
        if let Ok(action) = postcard::from_bytes::<Action>(&noise).map(Packed::new).map(Packed::unpack)
            && action != Action::Resign
            && !matches!(action, Action::Demolish { .. })
        {
            wire.lockstep(1).order(action);
            wire.step();
        }
    }
    wire.until(200, |wire| {
        wire.machines[1].lockstep.as_ref().is_some_and(|lockstep| lockstep.waiting().next().is_none())
    });
    assert_eq!(wire.standing(2).phase, Phase::Playing);
    wire.assert_agreed(1..3);
}
