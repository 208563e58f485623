//! Sorting, cropping, filtering and silhouettes.

use glam::{IVec2, UVec2, Vec2, ivec2, uvec2, vec2};
use image::{Rgba, RgbaImage, imageops};
use rand::RngExt;
use rand::seq::SliceRandom;
use ringfort::art::Role;
use ringfort::map::Basis;
use ringfort::{Art, Camera, Color, Fog, Scene, Sprite, SpriteImage, Team, View, Visibility};

use crate::support::*;

const MIDDLE: Vec2 = Vec2::splat(16.0);
/// Enough for four threads.
const SHARED_CROWD: usize = 70_001;

fn scene_at(zoom: f32) -> Scene {
    Scene::new(Camera::new(MIDDLE, zoom))
}

/// A ring with a hole and a translucent rim.
fn washer(size: UVec2, color: [u8; 3]) -> RgbaImage {
    RgbaImage::from_fn(size.x, size.y, |x, y| {
        let alpha = match ((uvec2(x, y).as_vec2() + 0.5) / size.as_vec2()).distance(Vec2::splat(0.5)) {
            0.1..0.42 => 255,
            0.42..0.5 => 120,
            _ => 0,
        };
        Rgba([color[0], color[1], color[2], alpha])
    })
}

/// `count` washers of sides up to `largest`, over a picture of `size` and a little past it.
fn assert_crowd_is_painted_far_to_near(count: usize, largest: UVec2, size: UVec2) {
    let (map, mut art, mut rng) = (plain_map(32), Art::empty(), rng(3));
    let pictures: Vec<RgbaImage> =
        (0..12).map(|_| washer(largest.map(|side| rng.random_range(2..side / 2) * 2), rng.random())).collect();
    let ids: Vec<_> =
        pictures.iter().map(|picture| art.add("washer", SpriteImage::new(picture.clone())).unwrap()).collect();
    let reach = (size + largest).as_vec2() / 64.0;
    let mut crowd: Vec<(usize, Vec2)> = (0..count)
        .map(|index| {
            let down = index as f32 / count as f32 * 2.0 - 1.0;
            (index % 12, MIDDLE + vec2(rng.random_range(-1.0..1.0), down) * reach)
        })
        .collect();
    let mut scene = scene_at(32.0);
    let (view, mut painted) = (View::new(&map, scene.camera, size), solid(size, GROUND));
    for &(kind, at) in &crowd {
        let corner = view.nearest_pixel(at) - UVec2::from(pictures[kind].dimensions()).as_ivec2() / ivec2(2, 1);
        imageops::overlay(&mut painted, &pictures[kind], corner.x.into(), corner.y.into());
    }
    crowd.shuffle(&mut rng);
    scene.sprites.extend(crowd.iter().map(|&(kind, at)| Sprite::new(ids[kind], at)));
    assert_eq!(differing(&Easel::new(size).draw(&map, &art, &scene), &painted, 4), []);
}

#[test]
fn a_crowd_matches_painting_each_sprite_far_to_near() {
    assert_crowd_is_painted_far_to_near(150, uvec2(140, 100), SIZE);
}

#[test]
fn so_does_one_that_is_shared_between_threads() {
    assert_crowd_is_painted_far_to_near(SHARED_CROWD, uvec2(12, 12), uvec2(960, 720));
}

#[test]
fn the_order_of_submission_never_shows() {
    let (map, mut rng) = (with_hills(plain_map(32)), rng(4));
    let kinds = ["archer", "rider", "catapult", "house", "oak"].map(|name| ART.find(name).unwrap());
    for zoom in [32.0, 43.0] {
        let mut scene = scene_at(zoom);
        for index in 0..120 {
            let at = MIDDLE + ivec2(rng.random_range(-8..8), rng.random_range(-3..4)).as_vec2() * vec2(0.5, 1.0);
            scene.sprites.push(Sprite::new(kinds[index % 5], at).of_team(Team::ALL[index % 3]));
        }
        let before = draw(&map, &ART, &scene);
        scene.sprites.shuffle(&mut rng);
        assert_same(&before, &draw(&map, &ART, &scene), "shuffled");
    }
}

#[test]
fn ties_in_a_shared_crowd_fall_alike_and_a_fault_in_it_is_named() {
    let (map, mut art, mut rng) = (plain_map(32), Art::empty(), rng(5));
    let ids: Vec<_> = (0..7).map(|_| block(&mut art, uvec2(4, 6), Color::rgb(rng.random_range(0..1 << 24)))).collect();
    for rows in [1, 3, 60] {
        let mut scene = scene_at(32.0);
        scene.sprites.extend((0..SHARED_CROWD).map(|index| {
            let at = MIDDLE + vec2(rng.random_range(-4.0..4.0), (index % rows) as f32 / 20.0);
            Sprite::new(ids[index % 7], at)
        }));
        let before = draw(&map, &art, &scene);
        assert_ne!(color_at(&before, ivec2(160, 118)), GROUND);
        scene.sprites.shuffle(&mut rng);
        assert_same(&before, &draw(&map, &art, &scene), "shuffled");

        scene.sprites[SHARED_CROWD - 1].scale = -1.0;
        let message = scene.validate(&map, &art).unwrap_err().to_string();
        assert!(message.contains(&format!("sprites[{}].scale", SHARED_CROWD - 1)), "{message}");
    }
}

#[test]
fn sprites_that_need_different_pipelines_still_sort() {
    let (map, mut art) = (plain_map(32), Art::empty());
    let colors = [0xff0000, 0x00ff00, 0x0000ff, 0xffff00, 0xff00ff, 0x00ffff].map(Color::rgb);
    let mut scene = scene_at(32.0);
    for (index, color) in colors.into_iter().enumerate() {
        let sprite = Sprite::new(
            block(&mut art, UVec2::splat(64), color),
            MIDDLE + vec2(index as f32 - 3.0, index as f32 * 0.01),
        );
        scene.sprites.push(Sprite { scale: [1.0, 1.1][index % 2], ..sprite });
    }
    let picture = draw(&map, &art, &scene);
    assert_eq!([0, 1, 2, 3, 4, 5].map(|index| color_at(&picture, ivec2(48 + index * 32, 100))), colors);
}

#[test]
fn neighbours_in_a_sheet_or_the_atlas_never_bleed() {
    let folder = tempfile::tempdir().unwrap();
    let mut sheet = solid(UVec2::splat(96), Color::rgb(0xff0000));
    imageops::replace(&mut sheet, &solid(UVec2::splat(31), Color::rgb(0x00ff00)), 33, 33);
    sheet.save(folder.path().join("sheet.png")).unwrap();
    let json = r#"{"frames": {"good": {"frame": {"x": 33, "y": 33, "w": 31, "h": 31}},
        "poison": {"frame": {"x": 0, "y": 0, "w": 31, "h": 31}}}, "meta": {"image": "sheet.png"}}"#;
    std::fs::write(folder.path().join("sheet.json"), json).unwrap();
    let mut art = Art::empty();
    art.load(folder.path().join("sheet.json")).unwrap();

    let (map, mut easel) = (plain_map(32), Easel::new(SIZE).only(&["objects"]));
    for step in 0..30 {
        let mut scene = scene_at(1.5 * 1.19_f32.powi(step));
        scene.sprites.push(Sprite::new(art.find("poison").unwrap(), MIDDLE));
        easel.draw(&map, &art, &scene);
        scene.sprites[0].image = art.find("good").unwrap();
        let picture = easel.draw(&map, &art, &scene);
        assert!(
            pixels(&picture).all(|(_, color)| color.r == 0) && pixels(&picture).any(|(_, color)| color.g > 0),
            "step {step}"
        );
    }
}

#[test]
fn a_unit_sorts_rightly_on_every_side_of_every_building() {
    const UNIT: Color = Color::rgb(0xff00ff);
    for basis in [Basis::SQUARE, Basis::ISOMETRIC] {
        let (mut map, mut art) = (plain_map(32), Art::empty());
        map.set_basis(basis);
        let unit = block(&mut art, uvec2(40, 24), UNIT);
        let (view, mut easel) = (View::new(&map, scene_at(32.0).camera, SIZE), Easel::new(SIZE));
        for side in 1..=4 {
            // It covers all its footprint, and more.
            let picture = SpriteImage::new(solid(UVec2::splat(220), Color::WHITE)).with_pivot(IVec2::splat(110));
            let building = Sprite::new(art.add("building", picture).unwrap(), MIDDLE);
            for outward in [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y] {
                let towards_viewer = (view.screen_from_ground(MIDDLE + outward) - view.screen_from_ground(MIDDLE)).y;
                for along in [-0.49, -0.2, 0.2, 0.49] {
                    let offset = outward * (side as f32 / 2.0 + 0.1) + outward.perp() * along * side as f32;
                    let scene = Scene { sprites: vec![Sprite::new(unit, MIDDLE + offset), building], ..scene_at(32.0) };
                    let shows =
                        color_at(&easel.draw(&map, &art, &scene), view.nearest_pixel(MIDDLE + offset) - 5) == UNIT;
                    let in_front = if towards_viewer == 0.0 { offset.y > 0.0 } else { towards_viewer > 0.0 };
                    assert_eq!(shows, in_front, "{basis:?}, side {side}, at {offset}");
                }
            }
        }
    }
}

#[test]
fn a_covered_unit_shows_in_its_teams_colour_and_a_fogged_one_never() {
    let (map, mut art) = (plain_map(32), Art::empty());
    let mut add = |size, color, role| {
        let mut picture = SpriteImage::new(solid(size, color));
        picture.role = role;
        art.add("part", picture).unwrap()
    };
    let (unit, cover) = (add(uvec2(20, 30), Color::WHITE, Role::Unit), add(uvec2(90, 200), Color::BLACK, Role::Cover));
    let passer_by = add(uvec2(8, 200), GROUND, Role::Plain);
    for zoom in [32.0, 27.0] {
        let mut scene = scene_at(zoom);
        let behind = Sprite::new(unit, MIDDLE).of_team(Team::ALL[1]);
        scene.sprites = vec![behind, Sprite::new(cover, MIDDLE + vec2(0.0, 4.0))];
        let chest = |scene: &Scene| color_at(&draw(&map, &art, scene), ivec2(160, 110));
        let once = chest(&scene);
        assert!(once.r > 120 && once.r / 3 * 2 > once.g.max(once.b), "{once:?}");

        scene.sprites.push(Sprite::new(cover, MIDDLE + vec2(0.2, 4.2)));
        assert_eq!(chest(&scene), once, "two covers");
        scene.sprites.push(Sprite::new(passer_by, MIDDLE + vec2(0.0, 4.5)));
        assert_eq!(chest(&scene), GROUND, "something in front of the cover");

        scene.sprites.pop();
        let mut fog = Fog::new(&map, Visibility::Unseen);
        fog.reveal(MIDDLE + vec2(0.0, 5.0), 3.0, Visibility::InSight);
        scene.fog = Some(fog);
        assert_eq!(chest(&scene), Color::BLACK, "fogged");
    }
}

#[test]
fn far_out_a_sprite_turns_into_its_icon_and_keeps_its_size() {
    let (map, mut easel) = (plain_map(32), Easel::new(SIZE).only(&["objects"]));
    let mut drawn = |name, zoom| {
        let sprites = vec![Sprite::new(ART.find(name).unwrap(), MIDDLE).of_team(Team::ALL[1])];
        easel.draw(&map, &ART, &Scene { sprites, ..scene_at(zoom) })
    };
    let icon = drawn("icon/archer", 32.0);
    assert!(pixels(&icon).any(|(_, color)| color.r > 150));
    assert_same(&drawn("archer", 6.0), &icon, "zoom 6");
    assert_same(&drawn("archer", 0.5), &icon, "zoom 0.5");
}

#[test]
fn a_catapult_leans_with_the_slope_and_an_archer_does_not() {
    let level = plain_map(32);
    let mut slope = level.clone();
    slope.edit_heights(level.heights().bounds(), |at, _| at.x as f32 * 0.3).unwrap();
    for (name, leans) in [("catapult", true), ("archer", false)] {
        let scene = Scene { sprites: vec![Sprite::new(ART.find(name).unwrap(), MIDDLE)], ..scene_at(64.0) };
        let [flat, tilted] = [&level, &slope].map(|map| Easel::new(SIZE).only(&["objects"]).draw(map, &ART, &scene));
        assert_eq!(!differing(&flat, &tilted, 0).is_empty(), leans, "{name}");
    }
}

#[test]
fn a_wall_on_a_slope_has_no_steps() {
    let mut map = plain_map(32);
    map.edit_heights(map.heights().bounds(), |at, _| at.x as f32 * 0.4).unwrap();
    let mut art = Art::empty();
    let mut piece = SpriteImage::new(solid(UVec2::splat(32), Color::WHITE));
    piece.stance = ringfort::art::Stance::Joins;
    let piece = art.add("piece", piece).unwrap();
    let sprites = (-3..=3).map(|x| Sprite::new(piece, MIDDLE + Vec2::X * x as f32)).collect();
    let picture = Easel::new(SIZE).only(&["objects"]).draw(&map, &art, &Scene { sprites, ..scene_at(32.0) });
    let top = |x| (0..SIZE.y).find(|&y| picture[(x, y)][0] > 100).unwrap();
    assert!((60..260).all(|x| top(x).abs_diff(top(x + 1)) <= 2));
}
