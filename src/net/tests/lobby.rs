use super::wire::*;
use crate::net::*;
use crate::sim::{Mode, PlayerId, Rules, Strength};

fn ending(wire: &mut Wire, machine: usize) -> String {
    wire.until(15, |wire| matches!(wire.standing(machine).phase, Phase::Ended(_)));
    let Phase::Ended(ending) = wire.standing(machine).phase else { unreachable!() };
    ending.to_string()
}

#[test]
fn names_teams_ai_seats_and_chat_reach_everyone_and_so_do_the_rules() {
    let mut wire = Wire::hosting(Mode::Skirmish, 3, FOUL, 1);
    wire.machines[0].node.arrange(|lobby| lobby.chairs[1].occupant = Occupant::Ai(Strength::Hard));
    wire.join(&identity("Host\u{1b}\n"));
    wire.until(10, |wire| wire.standing(1).phase == Phase::Gathering);
    wire.machines[1].node.choose_team(0);
    wire.machines[1].node.say("<b>hi</b>\u{1b}[2J\u{202e}");
    wire.run(5);
    let standing = wire.standing(1);
    assert_eq!(
        (standing.seat, standing.lobby.name(PlayerId(2)), &standing.lobby),
        (PlayerId(2), Some("Host 2"), &wire.standing(0).lobby)
    );
    assert_eq!(standing.chat.back().unwrap().to_string(), "Host 2: <b>hi</b>[2J");

    wire.send_game(Rules::parse(&Rules::bundled().text().replace("\"gold\": 250", "\"gold\": 777")).unwrap());
    wire.until(10, |wire| {
        wire.standing(0).lobby.humans().any(|(.., presence)| matches!(presence, Presence::Loading(1..100)))
    });
    wire.until(30, |wire| wire.tick(0) > 0);
    assert_eq!(wire.lockstep(1).game.world().rules().start.stock.gold, 777);
    wire.run(30);
    let known = wire.lockstep(1).game.world().known_to(PlayerId(2)).unwrap();
    assert!(!known.is_enemy(PlayerId(0)) && known.is_enemy(PlayerId(1)));
    assert!(wire.lockstep(1).game.world().unit_count() > 27, "the AI plays");
    wire.assert_agreed([1]);
}

#[test]
fn only_the_code_lets_one_in_however_it_is_typed() {
    let mut wire = Wire::hosting(Mode::Skirmish, 3, FAIR, 1);
    wire.join(&Identity::new("Stranger", "open barley".parse().unwrap()));
    wire.join(&Identity::new("Friend", " OPEN-Sesame\n".parse().unwrap()));
    assert!(ending(&mut wire, 1).contains("join code"));
    assert_eq!(Vec::from_iter(wire.standing(0).lobby.humans().map(|(_, name, _)| name)), ["Host", "Friend"]);
    assert!(" - ".parse::<JoinCode>().is_err() && JoinCode::random() != JoinCode::random());
}

#[test]
fn another_version_is_refused_with_both_named_at_both_ends() {
    let mut wire = Wire::hosting(Mode::Skirmish, 2, FOUL, 1);
    wire.join(&Identity { version: "9.9".into(), ..identity("Newer") });
    let told = ending(&mut wire, 1);
    wire.run(3);
    for message in [told, wire.standing(0).chat[0].to_string()] {
        assert!(message.contains("9.9") && message.contains(env!("CARGO_PKG_VERSION")), "{message}");
    }
    assert!(!wire.standing(0).lobby.is_full());
}

#[test]
fn a_full_game_turns_a_latecomer_away_and_a_seat_that_is_left_opens_again() {
    let mut wire = Wire::hosting(Mode::Skirmish, 2, FAIR, 1);
    for name in ["First", "Second"] {
        wire.join(&identity(name));
        wire.run(1);
    }
    assert!(ending(&mut wire, 2).contains("no free seat"));
    let goodbyes = wire.machines[1].node.leave();
    wire.post(1, goodbyes);
    wire.until(1, |wire| !wire.standing(0).lobby.is_full());

    let mut wire = Wire::playing(Mode::Skirmish, 2, FAIR, 1);
    wire.join(&identity("Guest"));
    assert!(ending(&mut wire, 2).contains("no free seat"));
    wire.assert_agreed([1]);
}
