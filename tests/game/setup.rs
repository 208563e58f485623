//! A game begins on any map.

use std::path::{Path, PathBuf};

use glam::uvec2;
use ringfort::Map;
use ringfort::map::{self, Layout};
use ringfort::sim::*;

use crate::support::*;

fn begin(map: &Map, mode: Mode, players: usize) -> Result<Game, SetupError> {
    let ais = vec![Some(Strength::Hard); players];
    let seats = if mode == Mode::Defence { Seat::allies(ais) } else { Seat::rivals(ais) };
    Game::new(map.clone(), Rules::bundled(), &Setup { seed: 1, mode, seats })
}

#[track_caller]
fn assert_fights(map: &Map, units: u32) {
    let mut game = begin(map, Mode::Battle { units }, 2).unwrap();
    assert_eq!(game.world().unit_count(), units as usize);
    game.run_until(196, |game| game.known(US).own_units().any(|(_, unit)| unit.body.activity == Activity::Fighting));
}

#[test]
fn a_bare_map_gets_starts_deposits_and_a_route() {
    let bare = Map::new(uvec2(120, 90)).unwrap();
    let mut game = begin(&bare, Mode::Skirmish, 5).unwrap();
    let starts = game.world().map().landmarks.starts.clone();
    assert!(
        (0..5).all(|nth| starts[..nth].iter().all(|other| other.chebyshev_distance(starts[nth]) > 30)),
        "{starts:?}"
    );
    let mut carried = std::collections::BTreeSet::new();
    for _ in 0..3000 {
        game.step();
        let bodies = game.world().overview().players().flat_map(|player| game.known(player).own_units());
        carried.extend(bodies.filter_map(|(_, unit)| Some((unit.body.owner, unit.body.load?.0 as usize))));
    }
    assert_eq!(carried.len(), 5 * 3);

    let mut game = begin(&bare, Mode::Defence, 1).unwrap();
    game.run_until(4000, |game| game.known(US).events().count() > 0);
}

#[test]
fn armies_of_any_size_fight_within_200_ticks() {
    for (seed, units) in [(1, 2), (2, 3), (3, 40), (4, 1001), (5, 9000)] {
        assert_fights(&country(seed, 80, Layout::Skirmish), units);
    }
}

#[test]
fn what_cannot_begin_says_why() {
    let small = Map::new(uvec2(9, 9)).unwrap();
    for (mode, players, words) in [
        (Mode::Skirmish, 2, "room for 1 of the 2 towns"),
        (Mode::Skirmish, 1, "2 to 8 players"),
        (Mode::Skirmish, 0, "2 to 8 players"),
        (Mode::Defence, 8, "1 to 7 players"),
        (Mode::Battle { units: 1000 }, 2, "room for 320"),
        (Mode::Battle { units: u32::MAX }, 2, "room for 320"),
    ] {
        let message = begin(&small, mode, players).err().unwrap().to_string();
        assert!(message.contains(words), "{message}");
    }
}

#[test]
#[ignore = "needs published maps in RINGFORT_TEST_DATA"]
fn armies_fight_and_towns_grow_on_real_maps() {
    fn maps_in(folder: &Path) -> Vec<PathBuf> {
        let paths = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
        let found = paths.flat_map(|path| if path.is_dir() { maps_in(&path) } else { vec![path] });
        found.filter(|path| path.extension().is_some_and(|extension| extension == "map")).collect()
    }
    let data = PathBuf::from(std::env::var_os("RINGFORT_TEST_DATA").unwrap());
    let paths = [maps_in(&data.join("movingai")), maps_in(&data.join("kam"))].concat();
    assert!(paths.len() > 10);
    for path in paths {
        println!("{}", path.display());
        let map = map::open(&path, &Default::default()).unwrap().map;
        assert_fights(&map, 600);
        let mut game = begin(&map, Mode::Skirmish, 2).unwrap();
        game.run_until(6000, |game| [US, THEM].iter().any(|&player| game.known(player).population() > 20));
    }
}
