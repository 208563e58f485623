//! A game's own layers: on the ground, among the sprites and over them.

use glam::{IVec2, UVec2, Vec2, ivec2, uvec2, vec2};
use image::{Rgba, RgbaImage};
use rand::RngExt;
use ringfort::art::{Role, SpriteImage};
use ringfort::map::{self, Basis, Decal, Grid, Layer, Level, Place, Rect, TileImage, TileLayers};
use ringfort::{Art, Camera, Color, Fog, Map, Ring, Scene, Sprite, Visibility};

use crate::support::*;

const WALL: Color = Color::rgb(0xc03020);
const MIDDLE: IVec2 = ivec2(160, 120);

fn farm() -> Map {
    map::open(concat!(env!("CARGO_MANIFEST_DIR"), "/examples/assets/farm.tmx"), &Default::default()).unwrap().map
}

/// A wall three tiles tall on tile 8,8.
fn walled(basis: Basis, level: Level) -> Map {
    let mut map = plain_map(16);
    map.set_basis(basis);
    let cells = Grid::from_fn(map.size(), |at| if at == ivec2(8, 8) { TileImage::new(1) } else { TileImage::EMPTY });
    let mut layers = TileLayers::new(
        [solid(UVec2::splat(32), GROUND), solid(uvec2(32, 96), WALL)],
        [Grid::from_fn(map.size(), |_| TileImage::new(0)), cells],
    );
    layers.pictures[1].place =
        Some(Place { offset_px: vec2(0.0, -64.0), size_px: vec2(32.0, 96.0), hides_tile: false });
    layers.layers[1].level = level;
    map.set_tile_layers(layers).unwrap();
    map
}

#[test]
fn a_layer_lies_under_sorts_with_or_covers_the_units_in_both_projections() {
    let mut art = Art::empty();
    let unit = block(&mut art, uvec2(40, 60), Color::WHITE);
    for (basis, towards_viewer) in [(Basis::SQUARE, Vec2::Y), (Basis::ISOMETRIC, Vec2::ONE)] {
        for (level, covers) in [(Level::Ground, [false; 2]), (Level::Sorted, [true, false]), (Level::Over, [true; 2])] {
            let covered = [-0.2, 0.2].map(|step| {
                let sprites = vec![Sprite::new(unit, 8.5 + towards_viewer * step)];
                let scene = Scene { sprites, ..Scene::new(Camera::new(Vec2::splat(8.5), 32.0)) };
                color_at(&draw(&walled(basis, level), &art, &scene), MIDDLE - ivec2(0, 20)) == WALL
            });
            assert_eq!(covered, covers, "{level:?} in {basis:?}");
        }
    }
}

#[test]
fn a_hidden_layer_shows_only_in_a_plain_scene_and_fog_hides_art_past_the_edge() {
    let mut scene = Scene::new(Camera::new(Vec2::splat(8.5), 32.0));
    let middle = |map: &Map, scene: &Scene| color_at(&draw(map, &Art::empty(), scene), MIDDLE);
    let hidden = walled(Basis::SQUARE, Level::Hidden);
    assert_eq!([middle(&hidden, &scene), middle(&hidden, &Scene { plain: true, ..scene.clone() })], [GROUND, WALL]);

    let mut tall = walled(Basis::SQUARE, Level::Ground);
    tall.set_tile_image(1, ivec2(8, 0), TileImage::new(1)).unwrap();
    scene.camera.center.y = -1.5;
    assert_eq!(middle(&tall, &scene), WALL);
    for map in [&tall, &bundled("ford")] {
        for y in [-1.5, map.size().y as f32] {
            let scene =
                Scene { fog: Some(Fog::new(map, Visibility::Unseen)), ..Scene::new(Camera::new(vec2(8.5, y), 32.0)) };
            assert!(pixels(&draw(map, &Art::empty(), &scene)).all(|(_, color)| color == Color::BLACK));
        }
    }
}

#[test]
fn after_scrolls_edits_and_animation_a_frame_equals_a_fresh_one() {
    let mut on_the_ground = farm();
    let mut layers = on_the_ground.tile_layers().clone();
    layers.layers.iter_mut().for_each(|layer| layer.level = Level::Ground);
    on_the_ground.set_tile_layers(layers).unwrap();
    let mut diamonds = with_hills(on_the_ground.clone());
    diamonds.set_basis(Basis::ISOMETRIC);
    for (seed, mut map) in (0..).zip([farm(), on_the_ground, diamonds]) {
        let (mut rng, mut easel) = (rng(seed), Easel::new(SIZE));
        let mut scene = Scene { fog: Some(Fog::new(&map, Visibility::InSight)), ..Scene::new(Camera::home(&map)) };
        for zoom in [16.0, 37.3, 6.0, 2.0] {
            scene.camera.zoom = zoom;
            for _ in 0..12 {
                scene.time += 0.1;
                scene.camera.center = vec2(11.0, 7.0) + vec2(rng.random_range(-3.0..3.0), rng.random_range(-3.0..3.0));
                let image = TileImage::new(rng.random_range(0..map.tile_layers().pictures.len()) as u16);
                map.set_tile_image(1, ivec2(rng.random_range(6..18), rng.random_range(3..12)), image).unwrap();
                let at = Rect::cell(ivec2(rng.random_range(0..24), 0));
                scene.fog.as_mut().unwrap().edit(at, |_, _| Visibility::Explored);
                easel.draw(&map, &ART, &scene);
            }
            let strays = differing(&easel.draw(&map, &ART, &scene), &draw(&map, &ART, &scene), 4);
            assert_eq!(strays, [], "map {seed} at zoom {zoom}");
        }
    }
}

#[test]
fn an_animated_tile_moves_on_the_ground_and_among_the_sprites() {
    for plain in [true, false] {
        let (map, mut easel) = (farm(), Easel::new(SIZE).only(&["terrain", "objects"]));
        let [first, same, second, again] = [0.0, 0.13, 0.15, 0.43].map(|time| {
            easel.draw(&map, &Art::empty(), &Scene { time, plain, ..Scene::new(Camera::new(vec2(11.5, 7.5), 16.0)) })
        });
        assert!(first == same && first == again);
        let changed = differing(&first, &second, 0);
        assert!(!changed.is_empty() && changed.iter().all(|at| at.chebyshev_distance(MIDDLE) <= 8));
    }
}

#[test]
fn no_line_shows_between_diamonds_with_clear_corners() {
    let diamond = RgbaImage::from_fn(64, 32, |x, y| {
        let is_inside = (x as f32 - 31.5).abs() + 2.0 * (y as f32 - 15.5).abs() <= 32.0;
        Rgba(GROUND.with_alpha(if is_inside { 255 } else { 0 }).to_array())
    });
    let mut map = Map::new(UVec2::splat(200)).unwrap();
    let mut layers = TileLayers::new([diamond], [Grid::from_fn(map.size(), |_| TileImage::new(0))]);
    layers.pictures[0].place = Some(Place { offset_px: Vec2::ZERO, size_px: vec2(64.0, 32.0), hides_tile: true });
    map.set_basis(Basis::ISOMETRIC);
    let hills = with_hills(map.clone());
    for (ground, level, pixel_art) in [
        (&map, Level::Ground, false),
        (&map, Level::Over, true),
        (&map, Level::Over, false),
        (&hills, Level::Over, true),
    ] {
        let (mut map, mut layers) = (ground.clone(), layers.clone());
        (layers.layers[0].level, layers.pixel_art) = (level, pixel_art);
        map.set_tile_layers(layers).unwrap();
        // From further out, an `over` layer would lie on the hills and take their shade.
        for zoom in
            [64.0, 91.3, 96.0, 47.0, 32.0, 13.1, 5.0].into_iter().filter(|&zoom| zoom > 8.0 || level == Level::Ground)
        {
            let picture = draw(&map, &Art::empty(), &Scene::new(Camera::new(Vec2::splat(100.0), zoom)));
            let stray = pixels(&picture).find(|&(_, color)| gap(color, GROUND) > 8);
            assert_eq!(stray, None, "{level:?} at zoom {zoom}, pixel art {pixel_art}");
        }
    }
}

#[test]
fn a_decal_a_ring_and_the_fog_follow_isometric_hills_together() {
    let mut map = with_hills(plain_map(32));
    map.set_basis(Basis::ISOMETRIC);
    let mut layers = map.tile_layers().clone();
    layers.pictures[0].pixels = solid(UVec2::splat(32), Color::WHITE);
    // A square of four tiles a side, in the ground's own axes.
    let edges_px = [vec2(64.0, 32.0), vec2(-64.0, 32.0)];
    let decal =
        Decal { image: TileImage::new(0), foot: Vec2::splat(14.0), corner_px: Vec2::ZERO, edges_px, opacity: 255 };
    layers.layers.push(Layer { decals: vec![decal], tint: [0, 255, 0, 255], ..Layer::default() });
    map.set_tile_layers(layers).unwrap();
    let mut scene = Scene::new(Camera::new(Vec2::splat(16.0), 24.0));
    scene.rings.push(Ring { center: Vec2::splat(16.0), radius: 4.0, color: Color::rgb(0xff0000) });
    scene.fog.insert(Fog::new(&map, Visibility::Unseen)).reveal(Vec2::splat(16.0), 7.0, Visibility::InSight);
    let view = scene.view(&map, SIZE);
    let mut counts = [0; 2];
    for (at, color) in pixels(&draw(&map, &Art::empty(), &scene)) {
        let from_middle = view.ground_from_screen(at.as_vec2() + 0.5) - 16.0;
        let (is_decal, is_ring) = (color.g > 60 && color.r < 40, color == Color::rgb(0xff0000));
        let out_of_square = from_middle.abs().max_element() - 2.0;
        assert!(is_decal == (out_of_square < 0.0) || out_of_square.abs() < 0.05, "the decal at {at}");
        assert!(!is_ring || (from_middle.length() - 4.0).abs() < 0.6, "the ring at {at}");
        assert!(from_middle.length() < 9.0 || color == Color::BLACK, "the fog at {at}");
        counts = [counts[0] + u32::from(is_decal), counts[1] + u32::from(is_ring)];
    }
    assert!(counts[0] > 500 && counts[1] > 300, "{counts:?}");
}

#[test]
fn fog_falls_on_a_standing_layer_as_on_the_ground() {
    for (basis, zoom) in [(Basis::SQUARE, 32.0), (Basis::ISOMETRIC, 64.0)] {
        let [lying, standing] = [Level::Ground, Level::Over].map(|level| {
            let (map, mut scene) = (walled(basis, level), Scene::new(Camera::new(Vec2::splat(8.0), zoom)));
            scene.fog.insert(Fog::new(&map, Visibility::Unseen)).reveal(Vec2::splat(9.0), 2.0, Visibility::InSight);
            draw(&map, &Art::empty(), &scene)
        });
        assert!(differing(&lying, &standing, 3).len() < if zoom == 32.0 { 1 } else { 600 });
    }
}

/// The tiles are half clear, so an overlap shows as plainly as a gap.
#[test]
fn the_tiles_of_a_standing_layer_meet_at_any_zoom_and_follow_the_hills() {
    for (ground, pixel_art) in [(plain_map(16), false), (plain_map(16), true), (with_hills(plain_map(16)), true)] {
        let [lying, standing] = [Level::Ground, Level::Over].map(|level| {
            let (mut map, roof) = (ground.clone(), Rect::new(ivec2(4, 4), ivec2(12, 11)));
            let tile = |at| if roof.contains(at) { TileImage::new(1) } else { TileImage::EMPTY };
            let mut layers = TileLayers::new(
                [Color::BLACK, WALL.with_alpha(128)].map(|color| solid(UVec2::splat(16), color)),
                [Grid::from_fn(map.size(), |_| TileImage::new(0)), Grid::from_fn(map.size(), tile)],
            );
            (layers.pixel_art, layers.layers[1].level) = (pixel_art, level);
            map.set_tile_layers(layers).unwrap();
            map
        });
        for zoom in [16.0, 11.3, 16.01, 23.47, 37.3] {
            let scene = Scene::new(Camera::new(vec2(8.1, 7.7), zoom));
            let (lying, standing) = (draw(&lying, &Art::empty(), &scene), draw(&standing, &Art::empty(), &scene));
            let is_red = |color: Color| color.r > color.g.saturating_add(20);
            let is_roof = |at| is_red(color_at(&lying, at));
            let mut counts = [0; 2];
            for at in Rect::of_size(SIZE).pad(-2).cells() {
                if Rect::cell(at).pad(2).cells().all(|near| is_roof(near) == is_roof(at)) {
                    let red = if is_roof(at) { WALL.r / 2 } else { color_at(&lying, at).r };
                    assert!(color_at(&standing, at).r.abs_diff(red) < 16, "{at} at zoom {zoom}");
                    counts[usize::from(is_roof(at))] += 1;
                }
            }
            assert!(counts.iter().all(|&count| count > 1000), "{counts:?}");
        }
    }
}

#[test]
fn a_silhouette_keeps_to_a_cover_that_follows_the_hills() {
    const SLATE: Color = Color::rgb(0x303848);
    let mut art = Art::empty();
    let mut image = SpriteImage::new(solid(uvec2(300, 300), SLATE));
    image.role = Role::Unit;
    let unit = art.add("unit", image).unwrap();
    let mut map = with_hills(walled(Basis::SQUARE, Level::Over));
    let mut layers = map.tile_layers().clone();
    layers.pictures[1].place = None;
    map.set_tile_layers(layers).unwrap();
    let bare = Scene::new(Camera::new(Vec2::splat(8.5), 64.0));
    let crowded = Scene { sprites: vec![Sprite::new(unit, vec2(8.5, 11.0))], ..bare.clone() };
    let (bare, crowded) = (draw(&map, &art, &bare), draw(&map, &art, &crowded));
    let is_wall = |at| color_at(&bare, at) == WALL;
    let mut covered = 0;
    for at in Rect::cell(MIDDLE).pad(60).cells() {
        let color = color_at(&crowded, at);
        if Rect::cell(at).pad(1).cells().all(|near| is_wall(near) == is_wall(at)) {
            assert!(color != WALL && (color == SLATE) != is_wall(at), "{color:?} at {at}");
            covered += u32::from(is_wall(at));
        }
    }
    assert!(covered > 1000, "{covered}");
}
