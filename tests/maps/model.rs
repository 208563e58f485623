//! The drawn surface and the journal stay true through any edits.

use glam::{IVec2, Vec2, ivec2, uvec2};
use rand::RngExt;
use rand_pcg::Pcg32;
use ringfort::map::{Basis, Map, Material, Object, Rect, Water};

use crate::support::{rng, rough_map};

const BASES: [Basis; 2] = [Basis::SQUARE, Basis::ISOMETRIC];

/// Calls `check` with the map before and after each of many random edits, in both bases.
fn after_each_edit(mut check: impl FnMut(&Map, &Map)) {
    for (seed, basis) in (0..6).zip(BASES.into_iter().cycle()) {
        let mut rng = rng(seed);
        let size = uvec2(37, 34);
        let mut map = if seed < 2 { Map::new(size).unwrap() } else { rough_map(size, &mut rng) };
        map.set_basis(basis);
        for _ in 0..60 {
            let before = map.clone();
            edit_at_random(&mut map, &mut rng);
            check(&before, &map);
        }
    }
}

fn edit_at_random(map: &mut Map, rng: &mut Pcg32) {
    let min = IVec2::ZERO.map(|_| rng.random_range(-4..40));
    let area = Rect::new(min, min + IVec2::ZERO.map(|_| rng.random_range(0..14)));
    let amount = rng.random_range(-15.0..15.0);
    match rng.random_range(0..5) {
        0 => map.edit_tiles(area, |_, tile| tile.water = Water::at_level(amount)),
        1 => map.edit_tiles(area, |_, tile| tile.water = Water::NONE),
        2 => map.edit_tiles(area, |_, tile| tile.material = Material(rng.random_range(0..3))),
        _ => map.edit_heights(area, |_, height| height + amount).unwrap(),
    }
}

fn on_screen(map: &Map, corner: IVec2) -> Vec2 {
    let basis = map.basis();
    basis.east() * corner.x as f32 + basis.south() * corner.y as f32
        - Vec2::Y * basis.lift() * map.surface().corner(corner)
}

#[test]
fn the_surface_never_folds() {
    after_each_edit(|_, map| {
        let flat_area = map.basis().east().perp_dot(map.basis().south());
        for tile in map.bounds().cells() {
            let [top_left, top_right, bottom_left, bottom_right] =
                [ivec2(0, 0), ivec2(1, 0), ivec2(0, 1), ivec2(1, 1)].map(|corner| on_screen(map, tile + corner));
            let upper = (top_right - top_left).perp_dot(bottom_left - top_left);
            let lower = (bottom_left - bottom_right).perp_dot(top_right - bottom_right);
            assert!(upper.min(lower) > 0.249 * flat_area, "tile {tile} in {:?}", map.basis());
        }
    });
}

#[test]
fn an_edited_surface_equals_a_rebuilt_one() {
    after_each_edit(|_, map| {
        let mut rebuilt = Map::from_grids(map.tiles().clone(), map.heights().clone()).unwrap();
        rebuilt.set_basis(map.basis());
        for corner in map.heights().bounds().cells() {
            let height = map.surface().corner(corner);
            assert_eq!(height, rebuilt.surface().corner(corner), "corner {corner} in {:?}", map.basis());
            for range in [map.surface().range(), map.surface().range_over(Rect::cell(corner))] {
                assert!((range.low..=range.high).contains(&height), "{height} at {corner} is outside {range:?}");
            }
        }
    });
}

#[test]
fn gentle_ground_is_drawn_as_stored_and_water_at_its_level() {
    let mut map = Map::new(uvec2(8, 8)).unwrap();
    map.edit_heights(map.heights().bounds(), |corner, _| 0.25 * corner.x as f32 + 0.125 * corner.y as f32).unwrap();
    map.edit_tiles(Rect::new(IVec2::ZERO, ivec2(2, 2)), |_, tile| tile.water = Water::at_level(0.75));
    assert_eq!(map.surface().height_at([5.5, 6.25].into()), 0.25 * 5.5 + 0.125 * 6.25);
    assert_eq!(map.surface().height_at([0.5, 1.25].into()), 0.75);
}

#[test]
fn the_journal_covers_every_tile_that_an_edit_changes() {
    after_each_edit(|before, after| {
        let edits = Vec::from_iter(after.journal().edits_since(before.journal().revision()).unwrap());
        let looks = |map: &Map, tile: IVec2| {
            let corners = Rect::new(tile, tile + 2).cells().map(|at| (map.heights()[at], map.surface().corner(at)));
            (map.tiles()[tile], Vec::from_iter(corners))
        };
        for tile in after.bounds().cells().filter(|&tile| !edits.iter().any(|edit| edit.contains(tile))) {
            assert_eq!(looks(before, tile), looks(after, tile), "tile {tile} is in none of {edits:?}");
        }
    });
}

#[test]
fn the_journal_disowns_old_and_foreign_revisions() {
    let plant = |map: &mut Map, at| map.edit_tiles(Rect::cell(at), |_, tile| tile.object = Object::Oak);
    let mut map = Map::new(uvec2(40, 40)).unwrap();
    let (first, mut twin) = (map.journal().revision(), map.clone());
    plant(&mut map, IVec2::ZERO);
    plant(&mut twin, IVec2::ONE);
    assert!(map.journal().edits_since(twin.journal().revision()).is_none());

    let planted = map.journal().revision();
    plant(&mut map, IVec2::ZERO);
    assert_eq!(map.journal().revision(), planted, "an edit that changes nothing is not one");

    map.bounds().cells().for_each(|at| plant(&mut map, at));
    assert!(map.journal().edits_since(first).is_none());
}

#[test]
fn a_refused_edit_changes_nothing() {
    let mut map = rough_map(uvec2(5, 5), &mut rng(9));
    let before = map.clone();
    for bad in [f32::NAN, f32::INFINITY, 501.0] {
        assert!(map.edit_heights(map.bounds(), |corner, _| if corner == ivec2(3, 3) { bad } else { 1.0 }).is_err());
    }
    assert!(map == before && map.journal().revision() == before.journal().revision());
}
