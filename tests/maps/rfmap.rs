//! The native format loses nothing, and no damage to it goes unnoticed.

use glam::uvec2;

use crate::support::{assert_refused, map_with_everything, open, rng, rough_map, save};

const VERSION_1: &[u8] = include_bytes!("fixtures/version-1.rfmap");
const HEADER_BYTES: usize = 20;

/// The fixture with its unpacked body changed, and a true length and checksum.
fn repacked(change: impl FnOnce(&mut Vec<u8>)) -> Vec<u8> {
    let mut body = zstd::decode_all(&VERSION_1[HEADER_BYTES..]).unwrap();
    change(&mut body);
    let packed = zstd::encode_all(&body[..], 1).unwrap();
    [&VERSION_1[..12], &((HEADER_BYTES + packed.len()) as u64).to_le_bytes(), &packed].concat()
}

#[test]
fn version_1_still_opens() {
    assert_eq!(open("old.rfmap", VERSION_1).unwrap(), map_with_everything());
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
    for length in 1..VERSION_1.len() {
        assert_refused("cut.rfmap", &VERSION_1[..length], "cut off");
    }
    assert_refused("long.rfmap", &[VERSION_1, b"\0"].concat(), "too long");
}

#[test]
fn no_flipped_bit_changes_the_map() {
    for bit in 0..VERSION_1.len() * 8 {
        let mut bytes = VERSION_1.to_vec();
        bytes[bit / 8] ^= 1 << (bit % 8);
        // A zstd frame has a few bits that decide nothing.
        if let Ok(map) = open("flipped.rfmap", &bytes) {
            assert!(bit / 8 >= HEADER_BYTES && map == map_with_everything(), "bit {bit}");
        }
    }
}

#[test]
fn a_newer_version_is_refused_by_name() {
    let mut bytes = VERSION_1.to_vec();
    bytes[8] = 3;
    assert_refused("new.rfmap", &bytes, "version 3");
}

#[test]
fn a_faulty_writer_causes_no_panic() {
    let body_bytes = zstd::decode_all(&VERSION_1[HEADER_BYTES..]).unwrap().len();
    for index in 0..body_bytes {
        assert!(open("short.rfmap", &repacked(|body| body.truncate(index))).is_err());
        for byte in [0, 0x7f, 0xff] {
            drop(open("odd.rfmap", &repacked(|body| body[index] = byte)));
        }
    }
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
