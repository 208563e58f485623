//! Captures: what they hold, that they draw the same frame again, and what they must not give away.

use std::path::Path;

use glam::{IVec2, UVec2, Vec2, ivec2, vec2};
use image::RgbaImage;
use rand::RngExt;
use ringfort::art::GroundTexture;
use ringfort::capture::{self, CaptureError};
use ringfort::graph::Lens;
use ringfort::map::{self, Access, Basis, Material, Object, Overlay, Rect, Water};
use ringfort::passes::TERRAIN_TEXTURES;
use ringfort::scene::SceneFile;
use ringfort::{
    Art, Camera, Capture, Color, Figure, Fog, Label, Map, Ring, Scene, Shape, Space, Sprite, Team, Visibility,
};
use tempfile::TempDir;

use crate::support::*;

fn captured(easel: &mut Easel, map: &Map, art: &Art, scene: &Scene) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    Capture::take(&mut easel.renderer, map, art, scene, SIZE).unwrap().write(&folder).unwrap();
    folder
}

fn picture(folder: impl AsRef<Path>, file: &str) -> RgbaImage {
    image::open(folder.as_ref().join(file)).unwrap().into_rgba8()
}

fn reopened(folder: &TempDir) -> SceneFile {
    SceneFile::open(folder.path().join("scene.json"), &Default::default()).unwrap()
}

/// Something of every kind, some of it over unseen ground.
fn busy(map: &Map, art: &Art, center: Vec2, zoom: f32, seed: u64) -> Scene {
    let (mut rng, reach) = (rng(seed), 130.0 / zoom);
    let mut near = || center + vec2(rng.random_range(-reach..reach), rng.random_range(-reach..reach));
    let mut scene = Scene { time: 12.345, ..Scene::new(Camera::new(center, zoom)) };
    let fog = scene.fog.insert(Fog::new(map, Visibility::Unseen));
    fog.reveal(near(), reach * 0.8, Visibility::Explored);
    fog.reveal(near(), reach * 0.5, Visibility::InSight);
    for (index, name) in ["archer", "catapult", "tower", "wall/10", "block"].iter().cycle().take(30).enumerate() {
        let sprite =
            art.find(name).map(|image| Sprite { scale: 1.0 + (index % 2) as f32 * 0.1, ..Sprite::new(image, near()) });
        scene.sprites.extend(sprite.map(|sprite| sprite.of_team(Team::ALL[index % 8])));
    }
    scene.rings.push(Ring { center: near(), radius: reach * 0.7, color: Color::rgba(0xff4030c0) });
    scene.overlay_cursors.push(Shape::new(Figure::Line(vec![near(), near()])).stroked(Color::WHITE, 2.0));
    scene.labels.push(Label::new("here", Space::Pinned(near()), Vec2::ZERO));
    scene
}

#[test]
fn a_captured_scene_draws_the_same_frame_again() {
    let mut own = ART.clone();
    block(&mut own, UVec2::splat(9), Color::rgba(0x20ff8080));
    own.set_ground(GroundTexture::Grass, &solid(UVec2::splat(8), Color::rgb(0x804090)), 2.0).unwrap();
    let mut cliffs = with_hills(bundled("lakeland"));
    cliffs.edit_heights(cliffs.heights().bounds(), |at, height| height + if at.y > 60 { 50.0 } else { 0.0 }).unwrap();
    cliffs.set_basis(Basis::ISOMETRIC);
    let farm =
        map::open(concat!(env!("CARGO_MANIFEST_DIR"), "/examples/assets/farm.tmx"), &Default::default()).unwrap().map;
    let (ford, empty) = (bundled("ford"), Art::empty());
    let cases =
        [(&ford, &own, 32.0), (&ford, &empty, 1.7), (&ford, &ART, 4.0), (&cliffs, &ART, 13.0), (&farm, &ART, 24.0)];
    for (seed, (map, art, zoom)) in (0..).zip(cases) {
        let (scene, mut easel) = (busy(map, art, map.size().as_vec2() * 0.55, zoom, seed), Easel::new(SIZE));
        let drawn = easel.draw(map, art, &scene);
        let folder = captured(&mut easel, map, art, &scene);
        assert_same(&picture(&folder, "frame.png"), &drawn, "passes run apart");
        let again = reopened(&folder);
        assert_same(&draw(&again.map, &again.art, &again.scene), &drawn, &format!("case {seed}"));
        assert_same(&easel.draw(map, art, &scene), &drawn, "the frame after a capture");
    }
    let (scene, mut easel) =
        (busy(&ford, &ART, Vec2::splat(80.0), 2.0, 1), Easel::new(SIZE).only(&["terrain", "objects"]));
    let again = reopened(&captured(&mut easel, &ford, &ART, &scene));
    assert_same(
        &easel.draw(&again.map, &again.art, &again.scene),
        &easel.draw(&ford, &ART, &scene),
        "without the fog's pass",
    );
}

#[test]
fn twin_worlds_that_differ_only_in_the_unseen_give_the_same_files() {
    let (map, home) = (bundled("ford"), vec2(40.0, 40.0));
    let mut scene = Scene::new(Camera::new(home, 5.0));
    scene.fog.insert(Fog::new(&map, Visibility::Unseen)).reveal(home, 6.0, Visibility::InSight);
    let (mut twin, mut twin_scene) = (map.clone(), scene.clone());
    let (in_view, far) = (Rect::new(ivec2(57, 30), ivec2(70, 60)), Rect::new(ivec2(75, 30), ivec2(120, 120)));
    twin.edit_tiles(in_view, |_, tile| {
        (tile.material, tile.overlay, tile.object) = (Material::SNOW, Overlay::Road, Object::GoldOre)
    });
    twin.edit_tiles(far, |_, tile| tile.water = Water::at_level(1.0));
    twin.edit_heights(far, |_, height| height.min(0.5)).unwrap();
    twin.edit_tiles(Rect::cell(ivec2(48, 40)), |_, tile| (tile.access, tile.blocks_sight) = (Access::Blocked, true));
    twin.landmarks.starts.push(IVec2::splat(100));
    twin_scene.sprites.push(Sprite::new(ART.find("keep").unwrap(), home + 9.0));

    let folders =
        [(&map, &scene), (&twin, &twin_scene)].map(|(map, scene)| captured(&mut Easel::new(SIZE), map, &ART, scene));
    for file in ["scene.json", "scene/map.rfmap", "scene/sprites.json", "passes/01-terrain.png", "passes/02-water.png"]
        .map(String::from)
        .into_iter()
        .chain(TERRAIN_TEXTURES.map(|id| format!("textures/{id}.png")))
    {
        let [one, other] = folders.each_ref().map(|folder| std::fs::read(folder.path().join(&file)).unwrap());
        assert!(one == other, "{file} gives the unseen away");
    }
}

fn two_rings() -> Scene {
    let rings = [15.0, 17.0].map(|x| Ring { center: vec2(x, 16.0), radius: 2.0, color: Color::WHITE }).into();
    Scene { rings, literal_rings: true, ..Scene::new(Camera::new(Vec2::splat(16.0), 32.0)) }
}

#[test]
fn a_capture_has_every_pass_and_the_stencil_after_each_step() {
    let folder = captured(&mut Easel::new(SIZE), &plain_map(32), &Art::empty(), &two_rings());
    let (inside, on_the_line, outside) = (ivec2(160, 120), ivec2(64, 120), ivec2(10, 10));
    let marked = |file| [inside, on_the_line, outside].map(|at| color_at(&picture(&folder, file), at) == Color::WHITE);
    assert_eq!(marked("stencil/1-stamp.png"), [true, true, false]);
    assert_eq!(marked("stencil/2-erase.png"), [false, true, false]);
    assert_eq!([marked("stencil/3-paint.png"), marked("passes/05-ground_cursor.png")], [[false; 3]; 2]);
    assert_eq!([marked("passes/06-rings.png"), marked("passes/09-ui.png")], [[false, true, false]; 2]);
    for file in
        ["graph.dot", "index.html", "timings.json", "trace.json", "textures/fog.png", "textures/terrain.cache.png"]
    {
        assert!(folder.path().join(file).is_file(), "{file}");
    }
}

#[test]
fn a_capture_never_overwrites_and_a_diff_names_the_first_pass() {
    let (map, art, mut easel) = (plain_map(32), Art::empty(), Easel::new(SIZE));
    let first = captured(&mut easel, &map, &art, &two_rings());
    let again =
        Capture::take(&mut easel.renderer, &map, &art, &Scene::new(Camera::default()), SIZE).unwrap().write(&first);
    std::assert_matches!(again, Err(CaptureError::Occupied(_)));
    assert_eq!(capture::compare(&first, captured(&mut easel, &map, &art, &two_rings())).unwrap().first(), None);

    let wider = captured(&mut easel, &map, &art, &Scene { ring_width: 9.0, ..two_rings() });
    easel.renderer.set_enabled("rings", false).unwrap();
    let without = captured(&mut easel, &map, &art, &two_rings());
    assert_eq!(reopened(&without).passes_off, ["rings"]);
    for (one, other) in [(&first, &wider), (&first, &without), (&without, &first)] {
        let difference = capture::compare(one, other).unwrap();
        let pass = difference.first().unwrap();
        assert_eq!((pass.name.as_str(), difference.passes[5].pixels), ("rings", pass.pixels));
        assert_eq!(difference.picture.pixels().filter(|pixel| pixel[0] > 160).count() as u64, pass.pixels);
    }
}

#[test]
fn the_overdraw_lens_counts_fragments_and_leaves_no_trace() {
    let (map, mut easel) = (plain_map(32), Easel::new(SIZE));
    let square = |min: f32| {
        Shape::new(Figure::Rect { min: Vec2::splat(min), max: Vec2::splat(100.0) })
            .in_space(Space::Screen)
            .filled(Color::BLACK)
    };
    let scene = Scene { ui: vec![square(10.0), square(50.0)], ..Scene::new(Camera::home(&map)) };
    let before = easel.draw(&map, &ART, &scene);
    easel.renderer.set_lens(Some(Lens::Overdraw));
    let seen = easel.draw(&map, &ART, &scene);
    let blues = [5, 20, 70].map(|at| color_at(&seen, IVec2::splat(at)).b);
    assert!(blues.iter().zip([255, 128, 64]).all(|(blue, expected)| blue.abs_diff(expected) <= 1), "{blues:?}");
    easel.renderer.set_lens(None);
    assert_same(&easel.draw(&map, &ART, &scene), &before, "after a lens");
}
