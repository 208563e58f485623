use glam::ivec2;

use super::wire::*;
use crate::net::*;
use crate::sim::*;

fn with_ais(mut wire: Wire, strength: Strength) -> Wire {
    wire.machines.iter_mut().for_each(|machine| machine.ai = Some(strength));
    wire
}

/// The share of full speed that a guest keeps over some seconds, and its bytes a second.
fn measure(wire: &mut Wire, seconds: u32) -> (f32, usize) {
    let (tick, bytes) = (wire.tick(1), wire.machines[1].bytes);
    wire.run(seconds);
    let figures =
        ((wire.tick(1) - tick) as f32 / (seconds * 20) as f32, (wire.machines[1].bytes - bytes) / seconds as usize);
    println!("speed and bytes a second: {figures:?}, {:?}", wire.standing(1).quality);
    figures
}

fn march(wire: &mut Wire, machine: usize, x: i32) {
    let game = &wire.lockstep(machine).game;
    let units = game.world().known_to(game.own_seat).unwrap().own_units().map(|(id, _)| id).collect();
    wire.lockstep(machine).order(Action::Assign {
        units,
        task: Task::Move(Point::middle_of(ivec2(x, 40))),
        when: When::Now,
    });
}

#[test]
fn a_foul_link_keeps_its_speed_its_traffic_down_and_the_worlds_alike() {
    for seed in 0..3 {
        let mut wire = with_ais(Wire::playing(Mode::Skirmish, 3, FOUL, seed), Strength::Hard);
        let (speed, bytes) = measure(&mut wire, 200);
        assert!(speed > 0.98 && bytes < 5000);
        let quality = wire.standing(1).quality;
        assert!((150..260).contains(&quality.ping.as_millis()) && (0.12..0.45).contains(&quality.loss));
        assert!(wire.lockstep(1).game.world().unit_count() > 60, "the orders were carried out");
        wire.assert_agreed(1..3);
    }
}

#[test]
fn the_input_delay_suits_the_link_and_nearly_every_order_takes_just_that_long() {
    for (weather, fitting) in [(FAIR, 3..=5), (FOUL, 8..=20)] {
        let mut wire = Wire::playing(Mode::Skirmish, 2, weather, 5);
        wire.run(20);
        let mut delays = Vec::from_iter((0..100).map(|round| {
            let given = wire.tick(1);
            march(&mut wire, 1, 20 + round % 9);
            wire.until(5, |wire| wire.machines[1].lockstep.as_ref().unwrap().waiting().next().is_none());
            wire.tick(1) - given
        }));
        delays.sort_unstable();
        println!("delays in ticks, at 5, 50 and 95%: {:?}", [delays[5], delays[50], delays[94]]);
        assert!(fitting.contains(&delays[50]) && delays[89] - delays[10] <= 2, "{delays:?}");
    }
}

#[test]
fn an_armys_orders_cost_no_more_than_a_squads() {
    let mut wire = Wire::playing(Mode::Battle { units: 6000 }, 2, FOUL, 1);
    let bytes = wire.machines[1].bytes;
    for second in 0..10 {
        (0..2).for_each(|machine| march(&mut wire, machine, 20 + second));
        wire.run(1);
    }
    assert!((wire.machines[1].bytes - bytes) / 10 < 5000);
    wire.assert_agreed([1]);
}

#[test]
fn a_blackout_of_five_seconds_is_waited_out() {
    let mut wire = with_ais(Wire::playing(Mode::Skirmish, 3, FOUL, 1), Strength::Normal);
    wire.run(10);
    wire.machines[1].is_cut_off = true;
    wire.run(5);
    let (seat, seen_by_other) = (wire.standing(1).seat, wire.standing(2).lobby);
    assert!(seen_by_other.humans().any(|(other, _, presence)| (other, presence) == (seat, Presence::Awaited)));
    assert!(wire.standing(1).quality.is_starved);
    wire.machines[1].is_cut_off = false;
    wire.run(5);
    assert!(measure(&mut wire, 20).0 > 0.95 && wire.machines[1].rejoins == 0);
    wire.assert_agreed(1..3);
}

#[test]
fn the_others_go_on_without_one_who_drops_and_who_then_rejoins_from_a_snapshot() {
    let mut wire = with_ais(Wire::playing(Mode::Skirmish, 3, FOUL, 2), Strength::Normal);
    wire.run(10);
    wire.machines[1].is_cut_off = true;
    let before = wire.tick(2);
    wire.run(18);
    assert!(wire.tick(2) > before + 8 * 20 && wire.standing(1).phase == Phase::Connecting);
    wire.machines[1].is_cut_off = false;
    wire.until(30, |wire| wire.machines[1].rejoins == 1 && wire.tick(1) + 20 > wire.tick(0));

    // The other's program is killed, and started again at once.
    let (seat, standing) = (wire.standing(2).seat, wire.standing(2));
    wire.machines[2].is_cut_off = true;
    wire.join(&identity(standing.lobby.name(seat).unwrap()));
    wire.until(40, |wire| wire.tick(3) + 20 > wire.tick(0));
    assert_eq!(wire.lockstep(3).game.own_seat, seat);
    wire.run(5);
    wire.assert_agreed([1, 3]);
}

#[test]
fn guests_are_told_when_the_host_leaves_or_vanishes() {
    for (says_goodbye, ending) in [(true, Ending::HostLeft), (false, Ending::Lost)] {
        let mut wire = Wire::playing(Mode::Skirmish, 2, FOUL, 3);
        wire.run(3);
        let goodbyes = if says_goodbye { wire.machines[0].node.leave() } else { Vec::new() };
        wire.post(0, goodbyes);
        wire.machines[0].is_cut_off = true;
        wire.until(if says_goodbye { 1 } else { 35 }, |wire| wire.standing(1).phase == Phase::Ended(ending.clone()));
    }
}

#[test]
fn a_desync_stops_everyone_and_names_the_tick_and_the_part() {
    let mut wire = Wire::playing(Mode::Skirmish, 3, FOUL, 4);
    wire.run(5);
    let (tick, game) = (Tick(wire.tick(1)) + ORDER_DELAY + Ticks(1), &mut wire.lockstep(1).game);
    let (building, _) = game.world().known_to(game.own_seat).unwrap().own_buildings().next().unwrap();
    game.order(game.own_seat, Action::Rally { building, to: Point::middle_of(ivec2(5, 5)) });
    let standing = wire.standing(1);
    let ending =
        Ending::Desync { tick, name: standing.lobby.name(standing.seat).unwrap().into(), parts: vec![Part::Buildings] };
    wire.until(10, |wire| (0..3).all(|machine| wire.standing(machine).phase == Phase::Ended(ending.clone())));
}

#[test]
fn eight_players_hold_for_36000_ticks() {
    let mut wire = Wire::hosting(Mode::Skirmish, 8, FOUL, 6);
    (1..8).for_each(|_| wire.join(&identity("Guest")));
    wire.until(30, |wire| wire.standing(0).lobby.is_full());
    // So that nobody wins, and eight worlds are quick to play.
    let rules = Rules::bundled()
        .text()
        .replace("\"health\": 2000", "\"health\": 65000")
        .replace("\"most_units\": 200", "\"most_units\": 12");
    wire.begin(Rules::parse(&rules).unwrap());
    let mut wire = with_ais(wire, Strength::Easy);
    let (speed, bytes) = measure(&mut wire, 1830);
    assert!(speed > 0.98 && bytes < 5000 && wire.tick(0) > 36_000);
    wire.assert_agreed(1..8);
}
