//! Whole games between computer players.

use ringfort::map::{self, Layout};
use ringfort::sight::Side;
use ringfort::sim::*;

use crate::support::*;

const HALF_AN_HOUR: u32 = 1800 * TICKS_PER_SECOND;

fn play(map: ringfort::Map, setup: &Setup) -> Game {
    let mut game = Game::new(map, Rules::bundled(), setup).unwrap();
    game.run_until(HALF_AN_HOUR, |game| game.world().outcome().is_some());
    game
}

fn wins_of(stronger: Strength, weaker: Strength) -> usize {
    let won = (0..20).filter(|&seed| {
        let (mut seats, seat) = (Seat::rivals([Some(weaker); 2]), seed as usize % 2);
        seats[seat].ai = Some(stronger);
        let outcome =
            play(country(seed, 112, Layout::Skirmish), &Setup { seed, mode: Mode::Skirmish, seats }).world().outcome();
        assert_ne!(outcome, Some(Outcome::Drawn));
        outcome == Some(Outcome::Won(Side::ALL[seat]))
    });
    won.count()
}

#[test]
fn over_twenty_maps_hard_beats_normal() {
    let wins = wins_of(Strength::Hard, Strength::Normal);
    assert!(wins >= 16, "{wins}");
}

#[test]
fn over_twenty_maps_normal_beats_easy() {
    let wins = wins_of(Strength::Normal, Strength::Easy);
    assert!(wins >= 16, "{wins}");
}

#[test]
fn eight_sides_fight_until_one_is_left() {
    let seats = Seat::rivals(
        [Strength::Hard, Strength::Easy, Strength::Normal, Strength::Easy].repeat(2).into_iter().map(Some),
    );
    let game =
        play(map::open("crossways", &Default::default()).unwrap().map, &Setup { seed: 1, mode: Mode::Skirmish, seats });
    let all = game.world().overview();
    assert_eq!(all.players().filter(|&player| !all.is_out(player)).count(), 1);
}

#[test]
fn the_waves_follow_the_road_and_beat_a_player_who_does_nothing_but_not_one_who_builds() {
    let map = map::open("gauntlet", &Default::default()).unwrap().map;
    let setup = |ai| Setup { seed: 1, mode: Mode::Defence, seats: Seat::allies([ai]) };
    let mut game = Game::new(map.clone(), Rules::bundled(), &setup(None)).unwrap();
    game.run_until(HALF_AN_HOUR, |game| {
        for (_, raider) in game
            .known(THEM)
            .own_units()
            .filter(|(_, raider)| raider.body.at.tile().chebyshev_distance(map.landmarks.starts[0]) > 12)
        {
            assert!(map.landmarks.route.iter().any(|tile| tile.chebyshev_distance(raider.body.at.tile()) <= 3));
        }
        game.world().outcome().is_some()
    });
    assert_eq!(game.world().outcome(), Some(Outcome::Won(Side::ALL[1])));
    assert_eq!(play(map, &setup(Some(Strength::Hard))).world().outcome(), Some(Outcome::Won(Side::ALL[0])));
}
