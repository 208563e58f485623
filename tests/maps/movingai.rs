//! Moving AI maps look like land and block exactly what the file does.

use glam::{IVec2, ivec2};
use rand::RngExt;
use ringfort::map::{Access, Map, Material, Object, Water};

use crate::support::{assert_refused, assert_well_dressed, corners, open, rng};

const SMALL: &str = "type octile\nheight 2\nwidth 4\nmap\n.GST\nW@O.\n";

fn file(side: i32, mut letter: impl FnMut(IVec2) -> char) -> String {
    let rows = (0..side).map(|y| (0..side).map(|x| letter(ivec2(x, y))).chain(['\n']).collect::<String>());
    format!("type octile\nheight {side}\nwidth {side}\nmap\n{}", rows.collect::<String>())
}

#[track_caller]
pub fn assert_true_to_its_letters(map: &Map, text: &str, label: &str) {
    assert_well_dressed(map, label);
    let letters = Vec::from_iter(text.lines().skip(4).flat_map(str::chars));
    assert_eq!(letters.len(), map.tiles().cells().len(), "{label}");
    for (at, letter) in map.bounds().cells().zip(letters) {
        let tile = map.tiles()[at];
        assert_eq!(tile.access == Access::Blocked, !".GS".contains(letter), "{label}: `{letter}` at {at}");
        if tile.access == Access::Blocked {
            let is_wild_ground = [Material::ROCK, Material::SNOW, Material::FOREST_FLOOR].contains(&tile.material);
            assert!(is_wild_ground || tile.water != Water::NONE, "{label}: `{letter}` at {at} looks open: {tile:?}");
        } else {
            let deepest = if letter == 'S' { -0.15 } else { 0.0 };
            assert!(corners(map, at).iter().all(|&height| height >= deepest), "{label}: `{letter}` at {at} is sunk");
            assert_ne!(tile.material, Material::ROCK, "{label}: `{letter}` at {at}");
        }
    }
}

#[test]
fn access_and_looks_follow_the_letters_at_every_grain() {
    let mut rng = rng(4);
    for grain in [1, 2, 5, 30] {
        let blocks = Vec::from_iter((0..90 * 90).map(|_| b"....@@TWS"[rng.random_range(0..9)]));
        let text = file(90, |at| blocks[(at.y / grain * 90 + at.x / grain) as usize].into());
        assert_true_to_its_letters(&open("a.map", text.as_bytes()).unwrap(), &text, &format!("grain {grain}"));
    }
}

#[test]
fn a_broad_obstacle_is_a_lake_a_wall_is_a_ridge_and_a_post_is_a_boulder() {
    let text = file(80, |at| if at.x < 40 || (55..61).contains(&at.x) || at == ivec2(70, 40) { '@' } else { '.' });
    let map = open("a.map", text.as_bytes()).unwrap();
    assert!(map.heights()[ivec2(20, 40)] < -0.5);
    assert!(map.heights()[ivec2(58, 40)] > map.heights()[ivec2(54, 40)] + 1.0);
    assert_eq!(map.tiles()[ivec2(70, 40)].object, Object::Rock);
}

#[test]
fn other_ways_of_saving_the_text_give_the_same_map() {
    let expected = open("a.map", SMALL.as_bytes()).unwrap();
    let variants = [
        SMALL.replace('\n', "\r\n"),
        SMALL.replace('\n', " \n"),
        SMALL.replace(' ', "\t"),
        SMALL.trim_end().into(),
        format!("\u{feff}{SMALL}"),
        format!("{SMALL}\n\r\n  \n"),
    ];
    for text in variants {
        assert!(open("a.txt", text.as_bytes()).unwrap() == expected, "{text:?}");
    }
    let utf16 = Vec::from_iter(format!("\u{feff}{SMALL}").encode_utf16().flat_map(u16::to_le_bytes));
    assert!(open("a.txt", &utf16).unwrap() == expected);
}

#[test]
fn a_cut_off_file_is_refused() {
    for length in 1..SMALL.trim_end().len() {
        assert!(open("cut.map", &SMALL.as_bytes()[..length]).is_err(), "{length} bytes");
    }
    assert_refused("cut.map", &SMALL.as_bytes()[..SMALL.len() - 3], "cut off");
    assert_refused("hollow.map", b"type octile\nheight 8192\nwidth 8192\nmap\n", "cut off");
}

#[test]
fn faults_are_refused_by_line() {
    for (good, bad, cause) in [
        ("octile", "octile-corner", "line 1 should be `type octile`"),
        ("height 2", "height -2", "line 2 should be `height NUMBER`"),
        ("height 2", "height 1", "line 6 is an extra row"),
        ("width 4", "width 9000", "9000x2"),
        (".GST", ".GS", "line 5 has 3 letters"),
        ("W@O.", "W@x.", "line 6, column 3 is `x`"),
    ] {
        assert_refused("bad.map", SMALL.replace(good, bad).as_bytes(), cause);
    }
}
