//! Tiles and rectangles as far off the map as numbers go.

use glam::{IVec2, UVec2, ivec2, uvec2};
use ringfort::editor::{Editor, Laid, Symmetry};
use ringfort::map::{Rect, Water};
use ringfort::sight::*;
use ringfort::sim::*;
use ringfort::view::{Framing, PlayerView, Rings, Site};
use ringfort::{Art, Camera, Fog, Map, Scene};

use crate::support::*;

const FAR: [IVec2; 4] = [IVec2::MIN, IVec2::MAX, ivec2(i32::MIN, 5), ivec2(5, i32::MAX)];
const EVERYWHERE: Rect = Rect::new(IVec2::MIN, IVec2::MAX);

#[test]
fn a_rectangle_may_be_as_large_as_numbers_go() {
    assert_eq!(EVERYWHERE.size(), UVec2::MAX);
    assert_eq!(Rect::new(IVec2::MAX, IVec2::MIN).size(), UVec2::ZERO);
    assert_eq!(EVERYWHERE.shift(IVec2::ONE).max, IVec2::MAX);
    assert_eq!(EVERYWHERE.coarsen(4), Rect::new(IVec2::splat(-1 << 29), IVec2::splat(1 << 29)));
}

#[test]
fn an_eye_that_goes_far_off_the_map_sees_nothing_until_it_is_back() {
    let (map, side) = (meadow(), Side::ALL[0]);
    let mut sight = Sight::new(Relief::of_map(&map));
    for tile in FAR.into_iter().flat_map(|far| [HOME, far]) {
        sight.place(ViewerId(0), side, Eye { tile, range: 8, height: Elevation::tiles(1) });
        assert_eq!(sight.sees(side, HOME), tile == HOME);
        assert_eq!((Elevation::corners(&map, tile), map.water_at_corner(tile)), ([Elevation(0); 4], Water::NONE));
    }
}

#[test]
fn nothing_far_off_the_map_is_known_or_shown() {
    let (game, art) = (duel(meadow(), Rules::bundled()), Art::bundled());
    let known = game.known(US);
    let (mut view, tower) = (PlayerView::new(&known, &art).unwrap(), known.rules().building_named("tower").unwrap());
    for far in FAR {
        assert_eq!(known.foresee(Eye { tile: far, range: 8, height: Elevation::tiles(1) }).count(), 0);
        assert!(known.obstacles(tower, far).all(|(_, obstacle)| obstacle == Obstacle::OffMap));
        assert!(!Point::middle_of(far).is_within(Length::tiles(9), Point::middle_of(HOME)));

        let mut scene = Scene::new(Camera::home(view.map()));
        let rings = Rings { weapons: true, placing: Some(Site { kind: tower, corner: far }), ..Rings::default() };
        view.look(&known, Framing { tiles: Rect::cell(far), rings }, &mut scene);
        view.show(1.0, &mut scene);
        assert!(scene.sprites.is_empty() && scene.ground_cursors.is_empty());
    }
}

#[test]
fn a_look_at_everything_shows_all_that_is_known_whatever_fog_the_scene_had() {
    let (game, art) = (duel(meadow(), Rules::bundled()), Art::bundled());
    let mut view = PlayerView::new(&game.known(US), &art).unwrap();
    let mut scene = Scene::new(Camera::home(view.map()));
    scene.fog = Some(Fog::new(&Map::new(uvec2(3, 3)).unwrap(), Visibility::InSight));
    view.look(&game.known(US), Framing { tiles: EVERYWHERE, rings: Rings::default() }, &mut scene);
    view.show(1.0, &mut scene);
    assert_eq!(view.pieces().len(), game.units(US).len() + 1);
    assert_eq!(scene.fog.unwrap().tiles().get(AWAY), Some(Visibility::Unseen));
}

#[test]
fn edits_far_off_the_map_change_nothing() {
    let mut editor = Editor::new(meadow());
    editor.symmetry = Symmetry::Quarters;
    let clipping = editor.copy(EVERYWHERE).unwrap();
    for far in FAR {
        editor.paste(&clipping, far);
        editor.clear(Rect::cell(far));
        editor.lay(Laid::Nothing, [far]);
        editor.place("tower", 0, Rect::cell(far));
        editor.set_start(0, far);
    }
    assert!(editor.resize(EVERYWHERE).is_err() && !editor.undo());
    editor.resize(Rect::new(IVec2::MIN, IVec2::MIN + 4)).unwrap();
    assert!(editor.map().size() == uvec2(4, 4) && editor.map().landmarks.starts.is_empty());
}
