//! The order of the nine passes, read from pixels.

use glam::{IVec2, UVec2, Vec2, uvec2, vec2};
use ringfort::map::Water;
use ringfort::{Art, Camera, Color, Figure, Fog, Label, Map, Ring, Scene, Shape, Space, Sprite, Visibility, passes};

use crate::support::*;

const MIDDLE: Vec2 = Vec2::splat(16.0);
const MIDDLE_PX: IVec2 = IVec2::new(160, 120);

/// Every pass paints the middle of the picture.
fn stack() -> (Map, Art, Scene) {
    let mut map = plain_map(32);
    map.edit_heights(map.heights().bounds(), |_, _| -0.3).unwrap();
    map.edit_tiles(map.bounds(), |_, tile| tile.water = Water::at_level(0.0));
    let mut art = Art::empty();
    let mut standing = |color| Sprite::new(block(&mut art, UVec2::splat(32), color), MIDDLE + vec2(0.0, 0.5));
    let disc = |color| vec![Shape::new(Figure::Circle { center: MIDDLE, radius: 1.0 }).filled(color)];
    let scene = Scene {
        fog: Some(Fog::new(&map, Visibility::Explored)),
        low_sprites: vec![standing(Color::rgb(0xff0000))],
        ground_cursors: disc(Color::rgb(0x00ff00)),
        rings: vec![Ring { center: MIDDLE + Vec2::X, radius: 1.0, color: Color::rgb(0x0000ff) }],
        sprites: vec![standing(Color::rgb(0xffff00))],
        overlay_cursors: disc(Color::rgb(0x00ffff)),
        ui: disc(Color::rgb(0xff00ff)),
        ..Scene::new(Camera::new(MIDDLE, 32.0))
    };
    (map, art, scene)
}

#[test]
fn each_pass_covers_those_before_it() {
    let (map, art, scene) = stack();
    let middle = |passes: &[&str]| color_at(&Easel::new(SIZE).only(passes).draw(&map, &art, &scene), MIDDLE_PX);
    let so_far: Vec<Color> = (0..=9).map(|count| middle(&passes::NAMES[..count])).collect();
    assert_eq!(so_far[0], Color::BLACK);
    assert!(gap(so_far[1], GROUND) <= 1);
    assert!(gap(so_far[2], GROUND) > 10 && gap(so_far[2], middle(&["water"])) > 10, "the ground shows through water");
    assert!(so_far[3].g < so_far[2].g && so_far[3].g > 0, "fog dims the water");
    for (index, pass) in passes::NAMES.iter().enumerate().skip(3) {
        assert_eq!(so_far[index + 1], middle(&[pass]), "{pass}");
        assert_ne!(so_far[index + 1], so_far[index], "{pass}");
    }
}

#[test]
fn timing_and_merging_leave_the_frame_as_it_is() {
    let (map, art, scene) = stack();
    let mut easel = Easel::new(SIZE);
    let timings = easel.renderer.render_timed(&map, &art, &scene, easel.target.texture()).unwrap();
    assert_same(&easel.target.read().unwrap(), &draw(&map, &art, &scene), "timed");
    let drew = timings.iter().filter(|pass| pass.draws > 0 && !pass.name.contains('.')).map(|pass| pass.name);
    assert_eq!(drew.collect::<Vec<_>>(), passes::NAMES);
    let [merged, apart] = [true, false].map(|merges| {
        easel.renderer.set_merging(merges);
        easel.draw(&map, &art, &scene)
    });
    // Mesa's software driver rounds a rectangle differently once a triangle shares its render pass.
    assert_eq!(differing(&merged, &apart, if GPU.is_software() { 2 } else { 0 }), []);
}

#[test]
fn controls_cover_what_is_pinned_to_the_terrain() {
    let mut scene = Scene::new(Camera::new(MIDDLE, 32.0));
    scene.labels.push(Label { size: 40.0, ..Label::new("Gold", Space::Pinned(MIDDLE), Vec2::ZERO) });
    let white = |scene: &Scene| {
        pixels(&draw(&plain_map(32), &Art::empty(), scene)).filter(|(_, color)| *color == Color::WHITE).count()
    };
    assert!(white(&scene) > 200);
    let panel = Shape::new(Figure::Rect { min: Vec2::ZERO, max: uvec2(320, 240).as_vec2() });
    scene.ui.push(panel.in_space(Space::Screen).filled(GROUND));
    assert_eq!(white(&scene), 0);
}
