use std::fs;

use egui::{Event, Key, Modifiers};
use ringfort::sim::{FileKind, Game, Mode, Playback, PlayerId, Recording};

use super::rig::*;
use crate::archive::{Archive, Keeper};
use crate::shell::rig::make_old;

fn with_settings(text: &str) -> Rig {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("settings.json"), text).unwrap();
    Rig::with(folder, 1.0, |opener| opener.start(&Default::default()).unwrap())
}

#[test]
fn a_game_saved_from_the_menu_loads_from_it() {
    let mut rig = Rig::new();
    rig.wait(5);
    rig.key(Key::Comma);
    rig.hold(Modifiers::CTRL);
    rig.key(Key::Num3);
    rig.hold(Modifiers::NONE);
    rig.key(Key::Escape);
    let tick = rig.client.session.status.tick;
    rig.press("Save");
    rig.send([Event::Text("../up".into())]);
    assert!(rig.says("A name cannot hold"));
    (0..5).for_each(|_| rig.key(Key::Backspace));
    rig.send([Event::Text("before the storm".into())]);
    rig.key(Key::Enter);
    rig.wait(3);
    assert_eq!(Game::load(rig.folder.path().join("saves/before the storm.rfsave")).unwrap().world().tick(), tick);
    rig.key(Key::Escape);
    rig.press("Load");
    rig.press("Load");
    rig.key(Key::Num3);
    assert!(rig.says("Paused") && rig.client.session.status.tick == tick && rig.selected() == "2 archer, 2 spearman");

    let mut rig = Rig::with(rig.folder, 1.0, |opener| opener.start(&Default::default()).unwrap());
    rig.press("Menu");
    rig.press("Continue your last game");
    assert_eq!(rig.client.session.status.tick, tick);
}

#[test]
fn three_autosaves_are_kept_and_the_replay_plays_out_the_players_orders() {
    let mut rig = Rig::new();
    rig.key(Key::Comma);
    rig.right_click(rig.near_home(-6.0, 2.0));
    (0..4).for_each(|_| rig.key(Key::PageUp));
    while rig.client.session.status.tick.0 < 5000 {
        rig.wait(1);
    }
    rig.client.quit();
    let end = rig.client.session.status.tick;
    let ticks = Vec::from_iter(rig.files("saves").iter().map(|path| Game::load(path).unwrap().world().tick()));
    assert!(rig.client.has_quit() && ticks.len() == 3 && ticks.contains(&end), "{ticks:?}");
    let mut playback = Playback::new(Recording::open(&rig.files("replays")[0]).unwrap()).unwrap();
    while !playback.is_finished() {
        playback.step().unwrap();
    }
    assert_eq!(playback.world().tick(), end);
}

#[test]
fn a_game_that_cannot_be_saved_is_left_only_on_the_players_word() {
    let mut rig = Rig::new();
    fs::write(rig.folder.path().join("saves"), "in the way").unwrap();
    rig.key(Key::F5);
    assert!(rig.says("was not saved"));
    rig.key(Key::Comma);
    rig.key(Key::S);
    for answer in ["Go on", "Try again", "Leave without saving"] {
        assert!(!rig.client.has_quit());
        rig.client.quit();
        rig.press(answer);
    }
    assert!(rig.client.has_quit());
    assert_eq!(fs::read(rig.folder.path().join("saves")).unwrap(), b"in the way");
}

#[test]
fn trying_again_writes_what_failed_and_goes_on_to_the_next_game() {
    let mut rig = Rig::new();
    let replays = rig.folder.path().join("replays");
    fs::write(&replays, "in the way").unwrap();
    rig.wait(2);
    rig.drop_file("lakeland");
    assert!(rig.says("The replay was not kept") && rig.client.session.title == "ford");

    let tick = rig.client.session.status.tick;
    fs::remove_file(replays).unwrap();
    rig.press("Try again");
    assert_eq!(rig.client.session.title, "lakeland");
    assert_eq!(Recording::open(&rig.files("replays")[0]).unwrap().last_tick(), tick);
}

#[test]
fn litter_is_not_listed_and_old_drafts_are_swept_away() {
    let folder = tempfile::tempdir().unwrap();
    let archive = Archive::at(folder.path());
    let make = |name: &str| {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).and(fs::write(&path, "")).unwrap();
        make_old(&path);
        path
    };
    let (save, map) = (make("saves/mine.rfsave"), make("maps/mine.rfmap"));
    let drafts = ["saves/.a.rfsave.x7Qp2Z", "replays/.a.rfplay.x7Qp2Z", "maps/.a.rfmap.x7Qp2Z"].map(make);
    let others = ["saves/notes.txt", "maps/.DS_Store", "maps/desktop.ini", "maps/.a.rfmap.backup"].map(make);
    let in_use = folder.path().join("saves/.b.rfsave.x7Qp2Z");
    fs::write(&in_use, "").unwrap();

    assert_eq!(Vec::from_iter(archive.list(FileKind::Save).into_iter().map(|entry| entry.path)), [save]);
    assert_eq!(archive.maps(), [map]);
    archive.sweep();
    assert!(drafts.iter().all(|draft| !draft.exists()) && others.iter().all(|other| other.exists()) && in_use.exists());
}

#[test]
fn only_names_that_every_platform_takes_are_used() {
    let archive = Archive::at("");
    for name in [" ", "a:b", "a\\b", "a\tb", ".hidden", "con", "Nul.old", "COM1 .x", "lpt9"] {
        assert!(archive.path(FileKind::Save, name).is_err(), "{name}");
    }
    for name in ["conquest", "com10", "at 4.20", "vår"] {
        assert!(archive.path(FileKind::Save, name).is_ok(), "{name}");
    }
    for title in ["con".into(), ".a: b?".into(), "𐌰".repeat(100)] {
        assert!(Keeper::new(archive.clone(), &title, PlayerId(6)).replay().unwrap().as_os_str().len() < 230);
    }
}

#[test]
fn settings_and_rebound_keys_last_to_the_next_start() {
    let mut rig = Rig::new();
    rig.key(Key::F1);
    rig.press("T");
    rig.key(Key::Space);
    rig.press("Back");
    rig.press("Settings");
    rig.press("60");
    assert!(!rig.client.session.pace.is_paused);
    let mut rig = Rig::with(rig.folder, 1.0, |opener| opener.start(&Default::default()).unwrap());
    rig.key(Key::Space);
    assert!(rig.client.session.keeps_ranges && rig.client.shell.settings.now.frame_cap == Some(60));
    rig.key(Key::T);
    assert!(rig.client.session.pace.is_paused, "the two commands swapped keys");
}

#[test]
fn the_first_settings_format_opens_however_it_was_saved() {
    let text = include_str!("../../../../tests/stored/1.settings.json");
    for text in [text.into(), format!("\u{feff}{}", text.replace('\n', "\r\n"))] {
        let settings = with_settings(&text).client.shell.settings;
        assert_eq!(
            (settings.fault, settings.now.frame_cap, settings.now.keys.command(Key::K)),
            (None, Some(30), Some(crate::shell::keys::Command::Stop))
        );
    }
}

#[test]
fn broken_settings_are_reported_and_never_overwritten() {
    let cases = [
        (r#"{"vsync": tru"#, "line 1"),
        (r#"{"ui_scale": 0}"#, "ui_scale"),
        (r#"{"version": 2, "sound": 1}"#, "version 2"),
        (r#"{"keys": {"stop": "Banana"}}"#, "Banana"),
        (r#"{"keys": {"stop": "K", "hold": "k"}}"#, "two commands"),
    ];
    for (text, cause) in cases {
        let mut rig = with_settings(text);
        assert!(rig.says("settings.json cannot be read") && rig.says(cause), "{text}");
        rig.key(Key::F11);
        assert!(rig.client.shell.settings.now.fullscreen);
        assert_eq!(fs::read_to_string(rig.folder.path().join("settings.json")).unwrap(), text);
    }
}

#[test]
fn a_dropped_map_opens_and_a_bad_file_leaves_the_game_as_it_was() {
    let mut rig = Rig::new();
    let bad = rig.folder.path().join("torn.rfmap");
    fs::write(&bad, "no map").unwrap();
    rig.drop_file(bad);
    assert!(rig.says("torn.rfmap") && rig.client.session.title == "ford");
    rig.drop_file(concat!(env!("CARGO_MANIFEST_DIR"), "/maps/lakeland.rfmap"));
    assert!(rig.client.session.title == "lakeland" && rig.all("keep").len() == 1 && rig.files("replays").len() == 1);
}

#[test]
fn the_menu_starts_the_game_that_was_chosen() {
    let mut rig = Rig::new();
    for (choices, mode, seats) in [(["random", "3"], Mode::Skirmish, 4), (["ford", "Tower defence"], Mode::Defence, 1)]
    {
        ["Menu", "New game"].into_iter().chain(choices).chain(["Start"]).for_each(|words| rig.press(words));
        assert_eq!((rig.client.session.status.mode, rig.client.session.status.seats.len()), (mode, seats));
    }
    assert_eq!(rig.client.session.title, "gauntlet");
}

#[test]
fn a_replay_seeks_both_ways_changes_fog_and_takes_no_orders() {
    let mut rig = Rig::new();
    rig.drop_file(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/stored/1.rfplay"));
    rig.key(Key::Space);
    let picture = |rig: &Rig| (rig.client.session.status.tick, rig.client.session.scene.sprites.clone());
    rig.press("+1 min");
    let first = picture(&rig);
    rig.press("+1 min");
    assert!(picture(&rig).0.0 == first.0.0 + 1200);
    rig.press("–1 min");
    assert!(picture(&rig) == first);
    rig.select("keep");
    assert!(rig.selected() == "1 keep" && rig.client.session.commander.buttons.is_empty());
    rig.key(Key::F);
    assert!(rig.client.session.status.viewer == Some(PlayerId(1)) && rig.all("worker").is_empty());
    rig.press("None");
    assert!(rig.client.session.scene.fog.is_none() && !rig.all("worker").is_empty());
}
