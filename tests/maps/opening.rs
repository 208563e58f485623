//! Finding a map, telling its format, and saving safely.

use std::fs;
use std::path::Path;

use ringfort::map::{self, DEFAULT_MAP, Format, ImportOptions, bundled_names};

use crate::generator::assert_playable;
use crate::support::{assert_refused, map_with_everything, open, open_with, save};

fn failure(path: impl AsRef<Path>) -> String {
    map::open(path, &ImportOptions::default()).map(|opened| opened.format).unwrap_err().to_string()
}

#[test]
fn every_bundled_map_opens_by_name_and_is_playable() {
    assert!(bundled_names().any(|name| name == DEFAULT_MAP));
    for name in bundled_names() {
        let opened = map::open(name, &ImportOptions::default()).unwrap();
        assert_eq!(opened.format, Format::Rfmap);
        assert_playable(&opened.map, name);
    }
}

#[test]
fn an_unknown_name_lists_the_bundled_maps_and_a_missing_file_does_not() {
    let message = failure("frod");
    assert!(message.contains("frod") && bundled_names().all(|name| message.contains(name)), "{message}");
    assert_eq!(failure("absent.rfmap"), "cannot open absent.rfmap: there is no such file");
}

#[test]
fn what_is_not_a_map_is_refused() {
    assert!(failure(tempfile::tempdir().unwrap().path()).ends_with("it is a folder"));
    assert_refused("nothing.rfmap", b"", "empty");
    assert_refused("notes.txt", b"some words", "not a .rfmap, a .field");
    for name in ["notes.rfmap", "notes.png", "notes.map"] {
        assert_refused(name, b"some words that are not a map", "does not start as");
    }
}

#[test]
fn a_header_outranks_the_extension() {
    let (rfmap, _) = save(&map_with_everything(), "map.rfmap");
    for name in ["map", "map.png", "map.field"] {
        assert_eq!(open_with(name, &rfmap, &ImportOptions::default()).unwrap().format.name(), "rfmap");
    }
}

#[test]
fn extensions_work_in_any_case() {
    let (field, _) = save(&map_with_everything(), "MAP.FIELD");
    assert!(open("map.Field", &field).is_ok());
}

#[test]
fn saving_replaces_the_old_file_and_leaves_no_other() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("map.rfmap");
    fs::write(&path, vec![7; 10_000]).unwrap();
    map::save(&map_with_everything(), &path).unwrap();
    assert!(map::open(&path, &ImportOptions::default()).is_ok());
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[test]
fn a_failed_save_names_the_file_and_writes_nothing() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["map.png", "map", "absent/map.rfmap"] {
        let message = map::save(&map_with_everything(), folder.path().join(name)).unwrap_err().to_string();
        assert!(message.starts_with("cannot save") && message.contains(name), "{message}");
    }
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
}
