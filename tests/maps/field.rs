//! `.field` files are read as they are, and written back to the byte.

use glam::ivec2;
use rand::RngExt;
use ringfort::map::{LeftOut, Material, Tile};

use crate::support::{assert_refused, map_with_everything, open, rng, save};

fn field(width: u16, height: u16, tiles: impl IntoIterator<Item = (u16, f32)>) -> Vec<u8> {
    let mut bytes = [width.to_le_bytes(), height.to_le_bytes()].concat();
    for (material, height) in tiles {
        bytes.extend(material.to_le_bytes());
        bytes.extend(height.to_le_bytes());
    }
    bytes
}

#[test]
fn tiles_come_row_by_row_and_the_far_edges_repeat() {
    let map = open("a.field", &field(2, 2, [(0, 1.0), (3, 2.0), (999, -3.0), (0, 4.0)])).unwrap();
    assert_eq!(map.heights().cells(), [1.0, 2.0, 2.0, -3.0, 4.0, 4.0, -3.0, 4.0, 4.0]);
    assert_eq!(map.tiles()[ivec2(0, 1)], Tile { material: Material(999), ..Tile::default() });
}

#[test]
fn a_field_survives_a_trip_through_rfmap_to_the_byte() {
    let mut rng = rng(3);
    let random = std::iter::repeat_with(|| (rng.random(), rng.random_range(-500.0..500.0)));
    let original = field(37, 11, [(0, -0.0), (u16::MAX, 1e-42)].into_iter().chain(random).take(37 * 11));
    let (rfmap, _) = save(&open("a.field", &original).unwrap(), "b.rfmap");
    let (copy, saved) = save(&open("b.rfmap", &rfmap).unwrap(), "c.field");
    assert_eq!(copy, original);
    assert!(saved.left_out.is_empty());
}

#[test]
fn saving_names_all_that_is_left_out() {
    use LeftOut::*;
    let (_, saved) = save(&map_with_everything(), "a.field");
    assert_eq!(saved.left_out, [Water, Overlays, Objects, Access, FarEdgeHeights, TileLayers, Basis, Landmarks]);
}

#[test]
fn bad_fields_are_refused() {
    let whole = field(2, 1, [(0, 0.0); 2]);
    for length in 1..whole.len() {
        assert_refused("cut.field", &whole[..length], "cut off");
    }
    assert_refused("hollow.field", &field(8192, 8192, []), "cut off");
    assert_refused("long.field", &field(1, 1, [(0, 0.0); 2]), "too long");
    assert_refused("huge.field", &field(8193, 1, []), "8193x1");
    assert_refused("none.field", &field(0, 5, []), "0x5");
    assert_refused("nan.field", &field(2, 1, [(0, 0.0), (0, f32::NAN)]), "1,0 is NaN");
}
