//! What must hold after any edits.

use glam::{Vec2, uvec2};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use ringfort::editor::Editor;
use ringfort::map::{self, Map, Rect};
use ringfort::sim::{Game, Mode, Review, Rules, Seat, Setup};
use ringfort::view::Minimap;
use ringfort::{Art, Camera, Gpu, Renderer, Scene};

use crate::strokes::*;

const MIDDLE: Vec2 = Vec2::splat(34.0);

#[test]
fn undoing_and_redoing_pass_through_every_earlier_map() {
    for seed in 0..12 {
        let (mut editor, mut rng) = (Editor::new(some_map(seed)), Pcg32::seed_from_u64(seed));
        let mut states = vec![(editor.state(), Map::clone(editor.map()))];
        for _ in 0..80 {
            any_stroke(&mut editor, &mut rng, MIDDLE, 40.0);
            if editor.depth().0 == states.len() {
                states.push((editor.state(), Map::clone(editor.map())));
            }
            if rng.random_bool(0.1) && editor.undo() {
                states.pop();
            }
            assert!(**editor.map() == states[states.len() - 1].1);
        }
        editor.set_start(0, glam::IVec2::ONE);
        editor.end_stroke();
        for (state, map) in states.iter().rev() {
            assert!(editor.undo() && editor.state() == *state && **editor.map() == *map, "seed {seed}");
        }
        assert!(!editor.undo() && states.len() > 20);
        assert!(
            states[1..].iter().all(|(state, map)| editor.redo() && editor.state() == *state && **editor.map() == *map)
        );
    }
}

#[test]
fn an_edited_map_saves_whole_and_can_be_checked_and_played() {
    let (folder, mut games) = (tempfile::tempdir().unwrap(), 0);
    for seed in 0..12 {
        let (mut editor, mut rng, path) =
            (Editor::new(some_map(seed)), Pcg32::seed_from_u64(seed), folder.path().join("edited.rfmap"));
        (0..120).for_each(|_| any_stroke(&mut editor, &mut rng, MIDDLE, 40.0));
        map::save(editor.map(), &path).unwrap();
        let map = map::open(&path, &Default::default()).unwrap().map;
        assert!(map == **editor.map());
        assert!(Review::of(&map, &Rules::bundled()).flaws.iter().all(|&(_, tile)| map.bounds().contains(tile)));
        if let Ok(mut game) =
            Game::new(map, Rules::bundled(), &Setup { seed, mode: Mode::Skirmish, seats: Seat::rivals([None; 2]) })
        {
            (0..20).for_each(|_| game.step());
            game.save(folder.path().join("game.rfsave")).unwrap();
            assert_eq!(Game::load(folder.path().join("game.rfsave")).unwrap().world().hash(), game.world().hash());
            games += 1;
        }
    }
    assert!(games > 6);
}

#[test]
fn the_frame_and_the_minimap_after_edits_equal_fresh_ones() {
    let (gpu, art, size) = (Gpu::headless().unwrap(), Art::bundled(), uvec2(420, 340));
    let mut fresh = Renderer::new(&gpu);
    for (seed, zoom) in (0..).zip([13.0, 26.0, 16.0, 12.0, 5.0, 16.0, 32.0, 3.0, 14.0]) {
        let (mut editor, mut rng, mut renderer) =
            (Editor::new(some_map(seed)), Pcg32::seed_from_u64(seed), Renderer::new(&gpu));
        let scene = Scene::new(Camera::new(if seed == 8 { Vec2::new(6.0, 58.0) } else { MIDDLE }, zoom));
        let mut minimap = Minimap::new(editor.map(), &art, 90);
        let mut shown = minimap.take_changes().unwrap().1;
        for round in 0..30 {
            (0..rng.random_range(1..3)).for_each(|_| any_stroke(&mut editor, &mut rng, scene.camera.center, 8.0));
            rng.random_bool(0.2).then(|| editor.undo());
            // With no history of edits, it is shaded from nothing.
            let mut twin = Map::from_grids(editor.map().tiles().clone(), editor.map().heights().clone()).unwrap();
            twin.set_basis(editor.map().basis());
            twin.set_tile_layers(editor.map().tile_layers().clone()).unwrap();
            let (kept, anew) = (
                renderer.picture(editor.map(), &art, &scene, size).unwrap(),
                fresh.picture(&twin, &art, &scene, size).unwrap(),
            );
            let differing = kept.pixels().zip(anew.pixels()).filter(|(kept, anew)| kept != anew).count();
            assert_eq!(differing, 0, "round {round} of seed {seed}");

            minimap.follow(editor.map(), &art);
            minimap
                .take_changes()
                .iter()
                .for_each(|(at, pixels)| image::imageops::replace(&mut shown, pixels, at.x.into(), at.y.into()));
            assert!(shown == Minimap::new(&twin, &art, 90).take_changes().unwrap().1, "round {round} of seed {seed}");
        }
    }
}

#[test]
fn a_symmetrical_map_stays_so() {
    for (seed, symmetry) in (0..8).zip(SYMMETRIES.into_iter().cycle()) {
        let (mut editor, mut rng) = (Editor::new(some_map(seed / 4 * 2)), Pcg32::seed_from_u64(seed));
        editor.symmetry = symmetry;
        editor.make_symmetrical(|placed| Rect::cell(placed.tile));
        for _ in 0..60 {
            paint(&mut editor, &mut rng, MIDDLE, 30.0);
            editor.end_stroke();
        }
        let (map, size) = (editor.map(), editor.map().size());
        for tile in map.bounds().cells() {
            assert!(
                symmetry.areas(size, Rect::cell(tile)).all(|copy| map.tiles()[copy.min] == map.tiles()[tile]),
                "{tile} {symmetry:?}"
            );
            assert!(
                symmetry.points(size, tile.as_vec2()).all(|copy| map.heights()[copy.as_ivec2()] == map.heights()[tile])
            );
            assert!(
                symmetry
                    .areas(size, Rect::cell(tile))
                    .all(|copy| map.landmarks.amounts.get(copy.min) == map.landmarks.amounts.get(tile))
            );
        }
    }
}
