//! The native format loses nothing, and no damage to it goes unnoticed.

#[expect(dead_code, reason = "several suites share it")]
#[path = "../stored/wrappers.rs"]
mod wrappers;

use glam::{IVec2, uvec2};
use ringfort::map;

use self::wrappers::{pack, rfmap_body, rfmap_with_body};
use crate::support::{assert_refused, map_with_everything, open, rng, rough_map, save};

const STORED: &[u8] = include_bytes!("../stored/2.rfmap");
const HEADER_BYTES: usize = 20;

/// The stored map with its unpacked body changed, and a true length and checksum.
fn repacked(change: impl FnOnce(&mut Vec<u8>)) -> Vec<u8> {
    let mut body = rfmap_body(STORED);
    change(&mut body);
    rfmap_with_body(STORED, &pack(&body))
}

#[test]
fn the_stored_map_opens_whole() {
    assert_eq!(open("old.rfmap", STORED).unwrap(), map_with_everything());
}

#[test]
fn maps_come_back_whole() {
    // The last has more cells than one run of byte planes.
    for map in [map_with_everything(), rough_map(uvec2(1, 1), &mut rng(1)), rough_map(uvec2(300, 230), &mut rng(2))] {
        let (bytes, saved) = save(&map, "map.rfmap");
        assert!(saved.left_out.is_empty());
        assert!(open("map.rfmap", &bytes).unwrap() == map);
    }
}

#[test]
fn a_file_of_any_other_length_is_refused() {
    for length in 1..STORED.len() {
        assert_refused("cut.rfmap", &STORED[..length], "cut off");
    }
    assert_refused("long.rfmap", &[STORED, b"\0"].concat(), "too long");
}

#[test]
fn no_flipped_bit_changes_the_map() {
    for bit in 0..STORED.len() * 8 {
        let mut bytes = STORED.to_vec();
        bytes[bit / 8] ^= 1 << (bit % 8);
        // A zstd frame has a few bits that decide nothing.
        if let Ok(map) = open("flipped.rfmap", &bytes) {
            assert!(bit / 8 >= HEADER_BYTES && map == map_with_everything(), "bit {bit}");
        }
    }
}

#[test]
fn a_newer_version_is_refused_by_name_and_never_saved_over() {
    let (folder, mut bytes) = (tempfile::tempdir().unwrap(), STORED.to_vec());
    bytes[8] = 3;
    assert_refused("new.rfmap", &bytes, "version 3");
    let path = folder.path().join("new.rfmap");
    std::fs::write(&path, &bytes).unwrap();
    assert!(map::save(&map_with_everything(), &path).unwrap_err().to_string().contains("from a newer Ringfort"));
    assert_eq!(std::fs::read(path).unwrap(), bytes);
}

#[test]
fn a_body_that_stops_short_is_refused() {
    for length in 0..rfmap_body(STORED).len() {
        assert_refused("short.rfmap", &repacked(|body| body.truncate(length)), "damaged");
    }
}

#[test]
fn a_landmark_far_off_the_map_is_neither_saved_nor_opened() {
    let (folder, mut map) = (tempfile::tempdir().unwrap(), map_with_everything());
    map.landmarks.route.push(IVec2::MAX);
    assert!(map::save(&map, folder.path().join("far.rfmap")).unwrap_err().to_string().contains("far off the map"));
    // The summary ends with the tile of an amount, and the amount.
    let far = repacked(|body| {
        let y = usize::from(u16::from_le_bytes([body[0], body[1]])) + 2;
        body.splice(y..=y, [0xff, 0xff, 0x7f]);
        body[0] += 2;
    });
    assert_refused("far.rfmap", &far, "far off the map");
}

#[test]
fn a_stated_size_is_checked_before_it_is_believed() {
    // The summary opens with the width, as a varint.
    let with_width = |varint: [u8; 2]| {
        repacked(|body| {
            body[0] += 1;
            body.splice(4..5, varint);
        })
    };
    assert_refused("wide.rfmap", &with_width([0x81, 0x40]), "8193x2");
    assert_refused("hollow.rfmap", &with_width([0x80, 0x40]), "not the size that it states");
}
