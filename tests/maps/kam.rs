//! KaM maps in each of their four layouts.

use glam::{IVec2, ivec2};
use ringfort::map::{Access, Material, Object, Overlay, Rect, Water};

use crate::support::{assert_refused, open, open_with};

const SIDE: i32 = 13;
const LAYOUTS: [Option<u32>; 4] = [None, Some(10156), Some(10968), Some(15122)];
const LAYERED: IVec2 = ivec2(2, 9);

/// Grass that rises to the south, with a lake, a pine, a rock face and a cliff.
fn file(revision: Option<u32>) -> Vec<u8> {
    let mut bytes = Vec::new();
    if let Some(revision) = revision {
        bytes.extend([0, 0, 0, 0, 6, 0]);
        bytes.extend(format!("r{revision}").encode_utf16().flat_map(u16::to_le_bytes));
        bytes.extend([0; 4]);
    }
    bytes.extend([SIDE, SIDE].into_iter().flat_map(i32::to_le_bytes));
    for at in Rect::new(IVec2::ZERO, IVec2::splat(SIDE)).cells() {
        let is_lake = Rect::new(ivec2(6, 1), ivec2(11, 6)).contains(at);
        let tile = if is_lake {
            192
        } else if at == ivec2(0, 0) {
            159
        } else {
            0
        };
        let (height, object) =
            (if at == ivec2(9, 10) { 90 } else { 20 + at.y as u8 }, if at == ivec2(2, 3) { 151 } else { 255 });
        let Some(revision) = revision else {
            bytes.extend([tile, 0, height, 1, 0, object].into_iter().chain([9; 17]));
            continue;
        };
        bytes.extend([tile, 0, 1, height, object, 0, 0]);
        bytes.extend((revision > 10968).then_some(if at == ivec2(4, 7) { 5 } else { 0 }));
        bytes.push((at == LAYERED).into());
        if at == LAYERED {
            bytes.push(0b01_01_01_00);
            bytes.extend((revision > 10745).then_some(50));
            bytes.extend([0, 17 << 2, 0]);
        }
    }
    bytes.extend(b"ADDNTILE");
    bytes
}

#[test]
fn every_layout_gives_the_same_land() {
    for revision in LAYOUTS {
        let opened = open_with("land.MAP", &file(revision), &Default::default()).unwrap();
        let (map, tile) = (&opened.map, |x, y| opened.map.tiles()[ivec2(x, y)]);
        assert_eq!((opened.format.name(), map.size().to_array()), ("kam", [12, 12]));
        assert!((map.heights()[ivec2(2, 6)] - 26.0 / 33.333).abs() < 0.01);
        assert!(
            tile(8, 3).water.level().unwrap() > map.heights()[ivec2(8, 3)] + 0.3 && tile(2, 3).water == Water::NONE
        );
        assert_eq!((tile(2, 3).object, tile(0, 0).material), (Object::Pine, Material::ROCK));
        assert_eq!([tile(8, 3), tile(0, 0), tile(9, 10)].map(|tile| tile.access), [Access::Blocked; 3]);
        assert_eq!([tile(2, 3).access, tile(3, 6).access], [Access::NoBuild, Access::Open]);
        assert_eq!(tile(4, 7).overlay == Overlay::Road, revision > Some(10968));
        assert_eq!(map.tiles()[LAYERED].material == Material::SNOW, revision > Some(10745));
    }
}

#[test]
fn a_cut_off_or_huge_file_is_refused() {
    for bytes in LAYOUTS.map(file) {
        assert_refused("cut.map", &bytes[..bytes.len() - 20], "cut off");
    }
    assert_refused("huge.map", &[9000_i32, 9000].map(i32::to_le_bytes).concat(), "8192");
}

#[test]
fn a_later_revision_opens_only_if_its_cells_take_the_bytes_that_it_states() {
    let mut bytes = file(Some(99_999));
    let cell_bytes = (bytes.len() - 30 - b"ADDNTILE".len()) as u32;
    bytes[18..22].copy_from_slice(&cell_bytes.to_le_bytes());
    assert!(open("later.map", &bytes).unwrap() == open("known.map", &file(Some(15122))).unwrap());
    bytes[18..22].copy_from_slice(&(cell_bytes + (SIDE * SIDE) as u32).to_le_bytes());
    assert_refused("later.map", &bytes, "revision 99999");
}
