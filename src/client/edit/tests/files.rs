use std::fs;

use egui::Event;
use ringfort::map;

use super::*;
use crate::edit::recovery::Leftover;
use crate::shell::rig::make_old;

fn read(path: impl AsRef<Path>) -> Map {
    map::open(path, &Default::default()).unwrap().map
}

#[test]
fn closing_with_changes_asks_and_each_answer_is_kept_to() {
    for (answer, has_quit, is_saved) in [("Cancel", false, false), ("Don't save", true, false), ("Save", true, true)] {
        let mut rig = Rig::blank();
        rig.stroke();
        rig.wait(1);
        rig.client.quit();
        assert!(!rig.client.has_quit());
        rig.press(answer);
        assert_eq!((rig.client.has_quit(), rig.folder.path().join("mine.rfmap").exists()), (has_quit, is_saved));
        assert_eq!(rig.files("recovery").is_empty(), has_quit);
    }
}

#[test]
fn after_a_kill_the_work_is_offered_until_it_is_saved() {
    let mut rig = Rig::blank();
    rig.stroke();
    rig.wait(1);
    assert!(Leftover::all(&rig.folder.path().join("recovery")).is_empty(), "it is still alive");
    let work = rig.map().clone();
    for answer in ["Not now", "Restore", "Restore"] {
        let Rig { folder, client, .. } = rig;
        drop(client);
        rig = Rig::open(folder, |_| Origin::File("ford".into()));
        rig.press(answer);
        rig.wait(1);
        assert_eq!(*rig.map() == work, answer == "Restore");
    }
    rig.ctrl(Key::S);
    assert!(read(rig.folder.path().join("mine.rfmap")) == work && rig.files("recovery").is_empty());
}

#[test]
fn an_imported_file_is_left_alone_and_a_strangers_is_asked_about() {
    let folder = tempfile::tempdir().unwrap();
    let (field, native) = (folder.path().join("vale.field"), folder.path().join("vale.rfmap"));
    map::save(&Map::new(uvec2(64, 64)).unwrap(), &field).unwrap();
    let before = fs::read(&field).unwrap();
    let mut rig = Rig::open(folder, |_| Origin::File(field.clone()));
    for _ in 0..2 {
        rig.stroke();
        rig.ctrl(Key::S);
        assert!(read(&native) == *rig.map() && fs::read(&field).unwrap() == before);
    }
    let first = rig.map().clone();
    let mut rig = Rig::open(rig.folder, |_| Origin::File(field.clone()));
    rig.ctrl(Key::S);
    rig.key(Key::Enter);
    assert!(rig.says("there already") && read(&native) == first);
    rig.send([Event::Text(" 2".into())]);
    rig.key(Key::Enter);
    assert!(rig.says("Saved as") && read(&native) == first);
}

#[test]
fn a_failed_save_keeps_the_work_and_the_window() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("maps"), "in the way").unwrap();
    let mut rig = Rig::open(folder, |_| Origin::File("ford".into()));
    rig.click(Vec2::new(600.0, 500.0));
    rig.client.quit();
    rig.press("Save");
    assert!(rig.says("Cannot save") && !rig.client.has_quit() && rig.client.document.is_unsaved());
}

#[test]
fn the_menu_generates_resizes_and_opens_and_a_bad_file_changes_nothing() {
    let mut rig = Rig::blank();
    ["Menu", "New map", "Generated", "4", "Make it"].into_iter().for_each(|words| rig.press(words));
    assert_eq!(rig.map().landmarks.starts.len(), 4);
    ["Menu", "Resize", "128"].into_iter().for_each(|words| rig.press(words));
    rig.send([Event::Text("150".into())]);
    rig.press("Resize");
    assert_eq!(rig.map().size(), uvec2(128, 150));
    rig.drop_file("nowhere.tmx");
    rig.press("Don't save");
    assert!(rig.says("nowhere.tmx") && rig.map().size().y == 150);
    ["Menu", "Open", "gauntlet", "Open", "Don't save"].into_iter().for_each(|words| rig.press(words));
    assert!(!rig.map().landmarks.route.is_empty());
}

#[test]
fn a_file_that_another_editor_has_saved_since_is_not_replaced_unasked() {
    let (mut rig, theirs) = (Rig::blank(), Map::new(uvec2(9, 9)).unwrap());
    let path = rig.folder.path().join("mine.rfmap");
    rig.ctrl(Key::S);
    map::save(&theirs, &path).unwrap();
    make_old(&path);
    rig.stroke();
    rig.ctrl(Key::S);
    assert!(rig.says("has changed this file") && read(&path) == theirs);
    rig.press("Replace");
    assert!(read(&path) == *rig.map());
}

#[test]
fn a_recovery_copy_that_fails_is_told_once_and_made_when_it_can_be() {
    let mut rig = Rig::blank();
    let recovery = rig.folder.path().join("recovery");
    fs::write(&recovery, "in the way").unwrap();
    rig.stroke();
    rig.wait(1);
    assert!(rig.says("cannot be kept"));
    rig.wait(25);
    assert!(!rig.says("cannot be kept"));

    fs::remove_file(&recovery).unwrap();
    rig.wait(12);
    let copy = rig.files("recovery").into_iter().find(|file| file.extension().unwrap() == "rfmap").unwrap();
    assert!(read(copy) == *rig.map());
}

#[test]
fn an_old_note_with_no_copy_is_cleared_away() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("recovery")).unwrap();
    let [old, new] = ["1-1.json", "2-2.json"].map(|name| folder.path().join("recovery").join(name));
    fs::write(&old, "").and(fs::write(&new, "")).unwrap();
    make_old(&old);
    assert_eq!(Rig::open(folder, |_| Origin::File("ford".into())).files("recovery"), [new]);
}

#[test]
fn a_first_map_can_be_named_before_its_folder_exists() {
    let mut rig = Rig::open(tempfile::tempdir().unwrap(), |_| Origin::Blank(uvec2(64, 64), None));
    assert!(!rig.folder.path().join("maps").exists());
    rig.hold(egui::Modifiers::COMMAND | egui::Modifiers::SHIFT);
    rig.key(Key::S);
    rig.hold(egui::Modifiers::COMMAND);
    rig.key(Key::A);
    rig.hold(egui::Modifiers::NONE);
    rig.send([Event::Text("vale".into())]);
    rig.key(Key::Enter);
    assert!(read(rig.folder.path().join("maps/vale.rfmap")) == *rig.map());
}
