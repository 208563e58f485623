//! `simulate`, `replay` and `rules`.

use crate::support::{Folder, colors_in};

#[test]
fn a_recorded_game_verifies_to_the_same_end_and_can_be_watched() {
    let folder = Folder::new();
    let played = folder.json("simulate --seed 3 --ai hard,easy --record game.rfplay --json");
    let verified = folder.json("replay game.rfplay --verify --json");
    assert_eq!(played["winner"], 0);
    assert!(["ticks", "hash", "winner", "units_alive"].iter().all(|key| played[key] == verified[key]));
    assert!(verified["tick_ms"]["median"].is_number() && verified["tick_ms"]["p99"].is_number());

    for from in [0, 3000] {
        folder.run(&format!("replay game.rfplay --from {from} --size 480x360 --screenshot {from}.png"));
    }
    assert!(colors_in(&folder.picture("0.png")) > 1000 && folder.picture("0.png") != folder.picture("3000.png"));
}

#[test]
fn a_saved_game_goes_on_as_an_unbroken_one_and_the_seed_and_rules_matter() {
    let folder = Folder::new();
    let hash = |line: &str| folder.json(&format!("simulate {line} --json"))["hash"].clone();
    hash("--units 200 --ticks 130 --save half.rfsave");
    let whole = hash("--units 200 --ticks 200");
    assert_eq!(hash("--load half.rfsave --ticks 70"), whole);
    assert_ne!(hash("--units 200 --ticks 200 --seed 2"), whole);
    folder.write("mine.json", folder.run("rules"));
    assert_eq!(hash("--units 200 --ticks 200 --rules mine.json"), whole);
    folder.write("mine.json", folder.run("rules").replace("\"health\": 90", "\"health\": 9"));
    assert_ne!(hash("--units 200 --ticks 200 --rules mine.json"), whole);
}

#[test]
fn bad_input_is_named_and_nothing_is_overwritten() {
    let folder = Folder::new();
    folder.write("old.rfplay", "precious");
    folder.write("bad.json", folder.run("rules").replace("\"health\": 90", "\"helth\": 90"));
    folder.assert_fails("simulate --rules bad.json --record old.rfplay", &["bad.json", "units.spearman", "helth"]);
    folder.assert_fails(
        "simulate --load old.rfplay --record old.rfplay",
        &["old.rfplay", "does not start as a saved game"],
    );
    folder.assert_fails("simulate --record bad.json", &["bad.json", "would be lost"]);
    folder.assert_fails("simulate --record new --save ./new", &["both name"]);
    folder.run("simulate --ticks 1 --save game.rfplay");
    folder.assert_fails("simulate --record game.rfplay", &["game.rfplay", "would be lost"]);
    folder.assert_fails("simulate game.rfplay", &["game.rfplay", "--load"]);
    folder.assert_fails("simulate --units 900000 --record old.rfplay", &["ford", "900000"]);
    folder.assert_fails("replay old.rfplay --verify", &["old.rfplay", "a replay"]);
    assert_eq!(std::fs::read(folder.path("old.rfplay")).unwrap(), b"precious");
}
