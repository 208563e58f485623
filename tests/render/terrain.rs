//! The scrolling terrain: no history, no seams, no shimmer, and no cost from the size of the map.

use glam::{IVec2, UVec2, Vec2, ivec2, uvec2, vec2};
use image::{Rgba, RgbaImage, imageops};
use rand::RngExt;
use ringfort::map::{Basis, MAX_SIDE, Material, Object, Overlay, Rect, Water};
use ringfort::{Art, Camera, Color, Fog, Map, Scene, View, Visibility};

use crate::support::*;

fn checkered(side: u32) -> Map {
    let image = |color: [u8; 4]| {
        RgbaImage::from_fn(32, 32, |x, y| Rgba(if (x + y) % 2 == 0 { color } else { [20, 20, 20, 255] }))
    };
    let images = vec![image([250, 200, 90, 255]), image([90, 200, 250, 255])];
    tiled(Map::new(UVec2::splat(side)).unwrap(), images, |at| u16::from((at.x / 9 + at.y / 7) % 2 == 0))
}

fn edit_near(map: &mut Map, fog: &mut Fog, at: Vec2, rng: &mut impl RngExt) {
    let area = Rect::cell(at.as_ivec2() + ivec2(rng.random_range(-14..14), rng.random_range(-10..10)))
        .pad(rng.random_range(0..3));
    match rng.random_range(0..6) {
        0 => map.edit_heights(area, |_, height| height + 3.0).unwrap(),
        1 => map.edit_heights(area, |_, height| height - 1.5).unwrap(),
        2 => map.edit_tiles(area, |_, tile| (tile.material, tile.overlay) = (Material::SNOW, Overlay::Road)),
        3 => map.edit_tiles(area, |_, tile| {
            tile.object = if tile.object == Object::None { Object::Oak } else { Object::None }
        }),
        4 => map.edit_tiles(area, |_, tile| tile.water = Water::at_level(1.0)),
        _ => fog.edit(area, |_, old| if old == Visibility::InSight { Visibility::Unseen } else { Visibility::InSight }),
    }
}

#[test]
fn after_scrolls_jumps_zooms_and_edits_a_frame_equals_a_fresh_one() {
    let mut diamonds = bundled("lakeland");
    diamonds.set_basis(Basis::ISOMETRIC);
    for (seed, mut map) in (0..).zip([bundled("ford"), diamonds, checkered(160)]) {
        let (mut rng, mut easel) = (rng(seed), Easel::new(SIZE));
        let mut scene = Scene { fog: Some(Fog::new(&map, Visibility::InSight)), ..Scene::new(Camera::home(&map)) };
        for round in 0..8 {
            for zooming in [true, true, false] {
                let zoom = [32.0, 13.7, 2.9, 51.0, 6.1, 0.8][rng.random_range(0..6)];
                scene.camera = Camera { zoom, zooming, ..scene.camera };
                easel.draw(&map, &ART, &scene);
            }
            for _ in 0..8 {
                let reach = if rng.random_bool(0.15) { 500.0 } else { 30.0 };
                scene.camera.pan(&map, vec2(rng.random_range(-reach..reach), rng.random_range(-reach..reach)));
                scene.camera.center = scene.camera.center.clamp(Vec2::ZERO, map.size().as_vec2());
                edit_near(&mut map, scene.fog.as_mut().unwrap(), scene.camera.center, &mut rng);
                easel.draw(&map, &ART, &scene);
            }
            let what = format!("map {seed}, round {round}, zoom {}", scene.camera.zoom);
            assert_same(&easel.draw(&map, &ART, &scene), &draw(&map, &ART, &scene), &what);
        }
    }
}

#[test]
fn a_zoom_gesture_stays_near_the_true_picture_and_ends_on_it() {
    let (map, mut easel) = (bundled("ford"), Easel::new(SIZE));
    let mut scene = Scene::new(Camera::home(&map));
    easel.draw(&map, &ART, &scene);
    // Out and in again, to rest on a zoom that the cache has been stretched to.
    for octaves in (1..=12).chain((-6..12).rev()).chain(-5..=0).map(|step| step as f32 / -8.0) {
        scene.camera.pan(&map, vec2(7.0, -3.0));
        scene.camera = Camera { zoom: 32.0 * octaves.exp2(), zooming: true, ..scene.camera };
        let (rough, at_rest) = (easel.draw(&map, &ART, &scene), Scene::new(Camera { zooming: false, ..scene.camera }));
        if octaves % 0.5 == 0.0 {
            let exact = draw(&map, &ART, &at_rest);
            let [gap, askew @ ..] =
                [IVec2::ZERO, IVec2::ONE, IVec2::NEG_ONE].map(|shift| mean_gap(&rough, &exact, shift));
            assert!(gap < 10.0 && askew.iter().all(|&askew| gap < askew), "{gap} {askew:?} at {:?}", scene.camera);
        }
    }
    scene.camera.zooming = false;
    assert_same(&easel.draw(&map, &ART, &scene), &draw(&map, &ART, &scene), "at rest");
}

#[test]
fn no_line_shows_between_tiles_at_any_zoom_or_offset() {
    let largest = tiled(Map::new(uvec2(MAX_SIDE, MAX_SIDE)).unwrap(), vec![solid(UVec2::splat(32), GROUND)], |_| 0);
    let mut diamonds = plain_map(400);
    diamonds.set_basis(Basis::ISOMETRIC);
    let cases = [(largest, MAX_SIDE as f32 - 60.0), (diamonds, 200.0), (with_hills(plain_map(200)), 100.0)];
    for (map, middle) in &cases {
        let (mut rng, mut easel) = (rng(1), Easel::new(SIZE));
        for step in 0..36 {
            let center = Vec2::splat(*middle) + vec2(rng.random(), rng.random());
            let scene = Scene::new(Camera { center, zoom: 3.0 * 1.13_f32.powi(step), zooming: step % 4 == 3 });
            let picture = easel.draw(map, &Art::empty(), &scene);
            // Slopes are shaded, but never near the black that lies under the ground.
            let is_wrong = |color: Color| if map.surface().is_level() { gap(color, GROUND) > 1 } else { color.b < 30 };
            assert_eq!(pixels(&picture).find(|&(_, color)| is_wrong(color)), None, "{:?}", scene.camera);
        }
    }
}

fn mean_gap(a: &RgbaImage, b: &RgbaImage, shift: IVec2) -> f32 {
    let inner = Rect::of_size(SIZE).pad(-1);
    inner.cells().map(|at| f32::from(gap(color_at(a, at), color_at(b, at + shift)))).sum::<f32>()
        / inner.size().element_product() as f32
}

#[test]
fn a_far_view_stays_close_to_a_supersampled_one() {
    for (map, zoom) in
        [(checkered(256), 5.3), (checkered(256), 2.2), (bundled("crossways"), 8.0), (bundled("crossways"), 1.8)]
    {
        let center = map.size().as_vec2() / 2.0;
        let shot = |scale: u32| {
            Easel::new(SIZE * scale).draw(&map, &Art::empty(), &Scene::new(Camera::new(center, zoom * scale as f32)))
        };
        let reference = imageops::thumbnail(&shot(4), SIZE.x, SIZE.y);
        let far = shot(1);
        let apart = mean_gap(&far, &reference, IVec2::ZERO);
        assert!(apart < 13.0, "at zoom {zoom} the mean difference is {apart}");
        // Detail that is too fine for the pixels would show as grain.
        let [grain, true_grain] = [&far, &reference].map(|picture| mean_gap(picture, picture, IVec2::X));
        assert!(grain < true_grain * 1.3, "at zoom {zoom} the grain is {grain}, against {true_grain}");
    }
}

#[test]
fn what_is_uploaded_and_drawn_depends_on_the_view_and_not_on_the_map() {
    let work = |side: u32| {
        let (map, mut easel) = (Map::new(UVec2::splat(side)).unwrap(), Easel::new(SIZE));
        [0.0, 0.5, 0.5].map(|scrolled| {
            let scene = Scene::new(Camera::new(Vec2::splat(100.0 + scrolled), 16.0));
            let passes = easel.renderer.render_timed(&map, &Art::empty(), &scene, easel.target.texture()).unwrap();
            passes
                .iter()
                .fold((0, 0), |(bytes, triangles), pass| (bytes + pass.bytes_uploaded, triangles + pass.triangles))
        })
    };
    let [first, scrolled, still] = work(256);
    assert_eq!(work(4096), [first, scrolled, still]);
    assert!(scrolled.0 * 20 < first.0 && scrolled.1 < first.1 && still.0 < 100, "{first:?} {scrolled:?} {still:?}");
}

#[test]
fn water_is_flat_moves_and_keeps_to_its_own_level() {
    let mut map = Map::new(uvec2(40, 40)).unwrap();
    // A lake on a plateau, and dry land far below its surface.
    map.edit_heights(map.heights().bounds(), |at, _| if at.x < 20 { 2.0 - (at.y % 3) as f32 * 0.2 } else { 0.0 })
        .unwrap();
    map.edit_tiles(Rect::new(ivec2(0, 0), ivec2(18, 40)), |_, tile| tile.water = Water::at_level(3.0));
    assert_eq!([10.2, 11.5, 12.9].map(|y| map.surface().height_at([9.3, y].into())), [3.0; 3]);

    let mut scene = Scene::new(Camera::new(vec2(20.0, 20.0), 20.0));
    let view = View::new(&map, scene.camera, SIZE);
    let mut easel = Easel::new(SIZE);
    let before = easel.draw(&map, &Art::empty(), &scene);
    scene.time = 1.5;
    let moved = differing(&before, &easel.draw(&map, &Art::empty(), &scene), 0);
    assert!(moved.len() > 5000);
    assert!(moved.iter().all(|at| view.ground_from_screen(at.as_vec2() + 0.5).x < 19.0));
}

#[test]
fn hills_are_lit_from_the_west_and_shade_the_ground_east_of_them() {
    let mut map = plain_map(64);
    map.edit_heights(map.heights().bounds(), |at, _| (4.0 - (at.x - 30).abs() as f32).max(0.0)).unwrap();
    let picture = draw(&map, &Art::empty(), &Scene::new(Camera::new(vec2(34.0, 32.0), 10.0)));
    let green = |x: i32| color_at(&picture, ivec2(160 + (x - 34) * 10, 120)).g;
    let [west_plain, west_slope, east_slope, shaded_plain, east_plain] = [21, 28, 32, 36, 47].map(green);
    assert!(west_slope > west_plain && east_slope < shaded_plain && shaded_plain + 10 < east_plain);
    assert_eq!([west_plain, east_plain], [GROUND.g; 2]);
}
