//! What each edit does.

use glam::{IVec2, Vec2, ivec2, uvec2, vec2};
use ringfort::editor::{Brush, Editor, Effect, Laid};
use ringfort::map::{Access, Map, Object, Overlay, Rect, Water, staircase};

const AT: IVec2 = ivec2(20, 20);
const FULL: Brush = Brush { radius: 4.0, strength: 1.0, falloff: 0.5 };

fn meadow() -> Editor {
    Editor::new(Map::new(uvec2(64, 64)).unwrap())
}

fn press(editor: &mut Editor, effect: Effect, seconds: f32) {
    editor.dab(effect, FULL, AT.as_vec2(), seconds);
    editor.end_stroke();
}

fn access(editor: &Editor, east: i32) -> Access {
    editor.map().tiles()[AT + IVec2::X * east].access
}

#[test]
fn a_hill_fades_to_the_rim_blocks_its_sides_and_is_flattened_again() {
    let mut editor = meadow();
    press(&mut editor, Effect::Raise, 1.0);
    assert_eq!([0, 2, 3, 4].map(|east| editor.map().heights()[AT + IVec2::X * east]), [3.0, 3.0, 1.5, 0.0]);
    assert_eq!([0, 2].map(|east| access(&editor, east)), [Access::Open, Access::Blocked]);
    press(&mut editor, Effect::Flatten(0.0), 100.0);
    assert!(editor.map().tiles().cells().iter().all(|tile| tile.access == Access::Open));
}

#[test]
fn a_painted_mask_outlasts_edits_that_do_not_concern_it() {
    let mut editor = meadow();
    press(&mut editor, Effect::Mask(Access::NoBuild), 0.0);
    press(&mut editor, Effect::Raise, 0.01);
    assert_eq!([0, 5].map(|east| access(&editor, east)), [Access::NoBuild, Access::Open]);
    press(&mut editor, Effect::Scatter(Object::Oak), 0.0);
    press(&mut editor, Effect::Mask(Access::Open), 0.0);
    assert_eq!(access(&editor, 0), Access::Blocked, "a tree is in the way whatever the mask says");
    press(&mut editor, Effect::Erase, 0.0);
    assert_eq!(access(&editor, 0), Access::Open);
}

#[test]
fn a_lake_on_a_slope_has_banks_all_round_and_a_road_fords_it() {
    let mut map = Map::new(uvec2(64, 64)).unwrap();
    map.edit_heights(map.heights().bounds(), |corner, _| (corner.x - AT.x) as f32 * 0.15).unwrap();
    let mut editor = Editor::new(map);
    press(&mut editor, Effect::Flood(-0.1), 0.0);
    let map = editor.map();
    let is_shore = |&corner: &IVec2| {
        let wet = Rect::new(corner - 1, corner + 1)
            .cells()
            .filter(|&tile| map.tiles().clamped(tile).water != Water::NONE)
            .count();
        (1..4).contains(&wet)
    };
    assert!(map.bounds().cells().filter(is_shore).all(|corner| map.heights()[corner] >= -0.1));
    assert_eq!(access(&editor, 0), Access::Blocked);
    editor.lay(Laid::Overlay(Overlay::Road), staircase(AT - IVec2::X * 6, AT + IVec2::X * 6));
    assert!((-6..=6).all(|east| access(&editor, east) == Access::NoBuild));
}

#[test]
fn a_clipping_carries_heights_things_and_amounts_and_resizing_moves_them() {
    let mut editor = meadow();
    press(&mut editor, Effect::Raise, 0.1);
    editor.lay(Laid::Object(Object::GoldOre, Some(77)), [AT]);
    editor.place("archer", 1, Rect::cell(AT + 1));
    let clipping = editor.copy(Rect::cell(AT).pad(5)).unwrap();
    editor.paste(&clipping, AT + 15);
    editor.clear(Rect::cell(AT).pad(5));
    editor.resize(Rect::new(IVec2::splat(10), IVec2::splat(100))).unwrap();
    let (map, there) = (editor.map(), AT + 10);
    assert_eq!((map.size(), map.tiles()[there].object, map.heights()[there]), (uvec2(90, 90), Object::GoldOre, 0.3));
    assert_eq!(
        (Vec::from_iter(map.landmarks.amounts.iter()), map.landmarks.placed.len(), map.landmarks.placed[0].tile),
        (vec![(there, 77)], 1, there + 1)
    );
    assert!(editor.resize(Rect::EMPTY).is_err() && editor.resize(Rect::new(IVec2::MIN, IVec2::MAX)).is_err());
}

#[test]
fn history_holds_only_what_changed_and_keeps_to_its_bound() {
    let mut editor = Editor::new(Map::new(uvec2(2048, 2048)).unwrap()).with_history_bytes(20_000);
    press(&mut editor, Effect::Erase, 1.0);
    assert_eq!(editor.depth(), (0, 0));
    press(&mut editor, Effect::Raise, 0.01);
    assert!((300..1000).contains(&editor.history_bytes()));
    (0..200).for_each(|_| press(&mut editor, Effect::Raise, 0.001));
    assert!(editor.history_bytes() <= 20_000 && (20..60).contains(&editor.depth().0));
}

#[test]
fn numbers_that_make_no_sense_change_nothing_or_are_held_in() {
    let mut editor = meadow();
    for at in [Vec2::NAN, Vec2::INFINITY, vec2(-1e30, 1e30)] {
        editor.dab(Effect::Raise, FULL, at, 1.0);
    }
    editor.dab(Effect::Raise, Brush { radius: f32::NAN, ..FULL }, AT.as_vec2(), 1.0);
    editor.lay(Laid::Overlay(Overlay::Road), [IVec2::MAX, IVec2::MIN]);
    press(&mut editor, Effect::Flatten(f32::NAN), 1.0);
    assert_eq!(editor.depth(), (0, 0));
    press(&mut editor, Effect::Raise, 1e9);
    assert_eq!(editor.map().heights()[AT], ringfort::map::MAX_HEIGHT);
}
