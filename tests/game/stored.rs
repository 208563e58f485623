//! Saves and replays.

#[expect(dead_code, reason = "several suites share it")]
#[path = "../stored/wrappers.rs"]
mod wrappers;

use std::fs;
use std::path::{Path, PathBuf};

use ringfort::map::Layout;
use ringfort::sim::*;
use serde_json::json;

use self::wrappers::{Part, pack, unpack};
use crate::support::*;

/// Everything takes a fifth of the time, so that a whole game is short.
fn hasty(rules: &mut serde_json::Value) {
    for list in ["units", "buildings"] {
        for kind in rules[list].as_object_mut().unwrap().values_mut() {
            kind["time"] = json!(kind["time"].as_f64().unwrap() / 5.0);
        }
    }
    rules["units"]["worker"]["gathers"] = json!({"load": 50, "time": 1});
    rules["defence"]["first_wave"] = json!(5);
}

fn skirmish() -> Game {
    let seats = Seat::rivals([Some(Strength::Hard), Some(Strength::Normal)]);
    Game::new(country(2, 64, Layout::Skirmish), rules_with(hasty), &Setup { seed: 5, mode: Mode::Skirmish, seats })
        .unwrap()
}

fn recorded(folder: &Path) -> (Game, PathBuf) {
    let (mut game, path) = (skirmish(), folder.join("game.rfplay"));
    game.run_until(9000, |game| game.world().outcome().is_some());
    game.save_replay(&path).unwrap();
    (game, path)
}

fn play_through(path: &Path) -> Result<StateHash, PlaybackError> {
    let mut playback = Playback::new(Recording::open(path).unwrap())?;
    while !playback.is_finished() {
        playback.step()?;
    }
    Ok(playback.world().hash())
}

/// Puts other rules into a file, and mends its checksum.
fn swap_rules(path: &Path, change: impl FnOnce(&mut serde_json::Value)) {
    let text = rules_text(|rules| {
        hasty(rules);
        change(rules);
    });
    fs::write(path, Part::Rules.replaced(&fs::read(path).unwrap(), &pack(text.as_bytes()))).unwrap();
}

#[test]
fn a_twin_reloaded_on_every_tick_keeps_the_same_hash() {
    let other = |mode, seats, layout| {
        Game::new(country(3, 64, layout), rules_with(hasty), &Setup { seed: 1, mode, seats }).unwrap()
    };
    let hard = Some(Strength::Hard);
    let battle = other(Mode::Battle { units: 300 }, Seat::rivals([hard; 2]), Layout::Skirmish);
    for (mut game, ticks) in
        [(skirmish(), 2500), (battle, 300), (other(Mode::Defence, Seat::allies([hard]), Layout::Defence), 800)]
    {
        let (mut twin, mut deaths) = (game.world().clone(), 0);
        for _ in 0..ticks {
            game.step();
            twin = World::restore(twin.map().clone(), twin.rules().clone(), &twin.snapshot()).unwrap();
            twin.step(game.recording().orders_at(twin.tick()));
            assert_eq!(Some(twin.hash()), game.recording().hash_at(twin.tick()), "{:?}", twin.tick());
            deaths += twin.overview().events().count();
        }
        assert!(deaths > 0);
    }
}

#[test]
fn a_world_that_returns_to_snapshots_in_any_order_plays_on_as_recorded() {
    let (mut game, mut snapshots) = (skirmish(), Vec::new());
    for _ in 0..12 {
        snapshots.push(game.world().snapshot());
        game.run(300);
    }
    let (mut world, recording) = (game.world().clone(), game.recording());
    for snapshot in [0, 11, 3, 9, 1, 6, 5, 10, 2].map(|number| &snapshots[number]) {
        world.return_to(snapshot).unwrap();
        let fresh = World::restore(world.map().clone(), world.rules().clone(), snapshot).unwrap();
        let (known, expected) = (world.known_to(US).unwrap(), fresh.known_to(US).unwrap());
        for tile in world.map().bounds().cells() {
            assert_eq!(known.visibility(tile), expected.visibility(tile), "{tile}");
            assert_eq!(world.overview().scenery(tile), fresh.overview().scenery(tile), "{tile}");
        }
        for _ in 0..300 {
            world.step(recording.orders_at(world.tick()));
            assert_eq!(Some(world.hash()), recording.hash_at(world.tick()), "{:?}", world.tick());
        }
    }
}

#[test]
fn a_save_goes_on_with_its_waiting_orders_and_its_ais_as_the_game_does() {
    let (folder, mut game, mut twin) = (tempfile::tempdir().unwrap(), skirmish(), skirmish());
    let path = folder.path().join("game.rfsave");
    for _ in 0..40 {
        twin.save(&path).unwrap();
        twin = Game::load(&path).unwrap();
        game.run(61);
        twin.run(61);
        assert_eq!(game.world().hash(), twin.world().hash());
    }
}

#[test]
fn a_replay_plays_twice_in_one_process_and_seeks_both_ways() {
    let folder = tempfile::tempdir().unwrap();
    let (game, path) = recorded(folder.path());
    assert_eq!([play_through(&path).unwrap(), play_through(&path).unwrap()], [game.world().hash(); 2]);
    let mut playback = Playback::new(Recording::open(&path).unwrap()).unwrap();
    for tick in [1500, 1201, 30, 1200, 0].map(Tick) {
        playback.seek(tick).unwrap();
        assert_eq!(Some(playback.world().hash()), game.recording().hash_at(tick));
    }
}

#[test]
fn a_replay_that_diverges_names_the_first_bad_tick() {
    let folder = tempfile::tempdir().unwrap();
    let (_, path) = recorded(folder.path());
    let mut game = skirmish();
    game.run_until(500, |game| {
        [US, THEM].iter().any(|&player| game.known(player).own_units().any(|(_, unit)| unit.body.load.is_some()))
    });
    swap_rules(&path, |rules| rules["units"]["worker"]["gathers"]["load"] = json!(49));
    std::assert_matches!(play_through(&path), Err(PlaybackError::Diverged { tick, .. }) if tick == game.world().tick());
}

#[test]
fn after_a_rules_change_a_replay_opens_at_its_snapshots_and_says_why() {
    let folder = tempfile::tempdir().unwrap();
    let (game, path) = recorded(folder.path());
    let mut file = fs::read(&path).unwrap();
    file[12..16].copy_from_slice(&(RULES_VERSION - 1).to_le_bytes());
    fs::write(&path, file).unwrap();
    assert!(play_through(&path).unwrap_err().to_string().contains("would play out a different game"));
    let mut playback = Playback::new(Recording::open(&path).unwrap()).unwrap();
    for (asked, shown) in [(Tick(1250), Tick(1200)), (Tick(u32::MAX), game.world().tick()), (Tick(7), Tick(0))] {
        playback.seek(asked).unwrap();
        assert_eq!(Some(playback.world().hash()), game.recording().hash_at(shown));
    }
}

/// The files were written by a release build. If the replay diverges, the rules have changed: see `docs/contributing.md`.
#[test]
fn the_stored_files_of_a_release_build_play_out_alike() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/stored");
    let hash = play_through(&folder.join("1.rfplay")).unwrap();
    assert_eq!(Game::load(folder.join("1.rfsave")).unwrap().world().hash(), hash);
}

#[test]
fn a_damaged_save_is_refused_with_the_field_named() {
    let (folder, mut game) = (tempfile::tempdir().unwrap(), skirmish());
    let path = folder.path().join("game.rfsave");
    game.run(300);
    game.save(&path).unwrap();
    let whole = fs::read(&path).unwrap();
    let failure = |bytes: &[u8]| {
        fs::write(&path, bytes).unwrap();
        Game::load(&path).map(|game| game.world().hash()).map_err(|error| error.to_string())
    };
    for place in (16..whole.len()).step_by(97) {
        let mut damaged = whole.clone();
        damaged[place] ^= 0x10;
        for outcome in [failure(&damaged), failure(&whole[..place])] {
            let is_named = |message: &String| {
                message.contains("game.rfsave")
                    && ["`map`", "`rules`", "`game`"].iter().any(|part| message.contains(part))
            };
            // A few bits of a zstd frame mean nothing.
            assert!(
                outcome.as_ref().is_err_and(is_named) || outcome == Ok(game.world().hash()),
                "byte {place}: {outcome:?}"
            );
        }
    }
    assert!(failure(&[&whole[..8], &[9], &whole[9..]].concat()).unwrap_err().contains("version 9"));
    assert!(failure(&[]).unwrap_err().contains("empty"));

    failure(&whole).unwrap();
    assert!(Recording::open(&path).err().unwrap().to_string().contains("it is a saved game, not a replay"));
    swap_rules(&path, |rules| rules["buildings"]["keep"]["size"] = json!(2));
    assert!(Game::load(&path).err().unwrap().to_string().contains("`buildings[0].plot`"));
}

#[test]
fn a_newer_save_or_replay_is_never_written_over() {
    let (folder, game) = (tempfile::tempdir().unwrap(), skirmish());
    let write = |name: &str| match folder.path().join(name) {
        path if name.ends_with("rfsave") => game.save(path),
        path => game.save_replay(path),
    };
    for name in ["game.rfsave", "game.rfplay"] {
        write(name).unwrap();
        let mut newer = fs::read(folder.path().join(name)).unwrap();
        newer[8] += 1;
        fs::write(folder.path().join(name), &newer).unwrap();
        assert!(write(name).unwrap_err().to_string().contains("from a newer Ringfort"));
        assert_eq!(fs::read(folder.path().join(name)).unwrap(), newer);
    }
}

/// Why a game does not load once the bytes of its world have been changed.
fn refusal_after(game: &Game, change: impl FnOnce(&mut Vec<u8>)) -> String {
    let save = game.to_bytes().unwrap();
    let part = unpack(Part::Game.of(&save));
    let ((tick, world), rest): ((Tick, &[u8]), _) = postcard::take_from_bytes(&part).unwrap();
    let mut world = unpack(world);
    change(&mut world);
    let part = [&postcard::to_vec(&(tick, pack(&world))).unwrap(), rest].concat();
    Game::from_bytes(&Part::Game.replaced(&save, &pack(&part))).err().unwrap().to_string()
}

#[test]
fn millions_of_empty_slots_are_refused() {
    let refusal = refusal_after(&skirmish(), |world| {
        // Sixteen empty lists of memories come before the 18 units.
        let units = world.windows(17).position(|bytes| bytes[..16] == [0; 16] && bytes[16] == 18).unwrap() + 16;
        world.splice(units.., postcard::to_vec(&vec![[0_u8; 2]; 3_000_000]).unwrap());
    });
    assert!(refusal.contains("more than 2097152 units or buildings"), "{refusal}");
}

fn refusal_with<T: serde::Serialize>(game: &Game, sound: T, unsound: T) -> String {
    let [sound, unsound] = [sound, unsound].map(|one| postcard::to_vec(&one).unwrap());
    refusal_after(game, |world| {
        let place = world.windows(sound.len()).position(|bytes| bytes == sound).unwrap();
        world.splice(place..place + sound.len(), unsound);
    })
}

#[test]
fn a_building_with_no_health_is_refused() {
    let game = skirmish();
    let keep = *game.known(US).buildings().next().unwrap().1;
    assert!(refusal_with(&game, keep, Facade { health: i32::MIN, ..keep }).contains("`buildings[0].health`"));
}

/// Soldiers would be sent there, and the next save would not load.
#[test]
fn a_missile_from_beside_the_map_is_refused() {
    let setup = Setup { seed: 1, mode: Mode::Battle { units: 40 }, seats: Seat::rivals([Some(Strength::Hard); 2]) };
    let mut game = Game::new(meadow(), Rules::bundled(), &setup).unwrap();
    let first = |game: &Game| game.world().overview().missiles_in(game.world().map().bounds()).next().copied();
    game.run_until(2000, |game| first(game).is_some());
    let sound = first(&game).unwrap();
    let mut unsound = sound;
    unsound.from.0.x = -1;
    assert!(refusal_with(&game, sound, unsound).contains("`missiles[0].from`"));
}
