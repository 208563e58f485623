//! Rings against an oracle that knows only distances.

use glam::{Vec2, vec2};
use rand::RngExt;
use ringfort::map::Basis;
use ringfort::{Art, Camera, Color, Map, Ring, Scene, View};

use crate::support::*;

const MIDDLE: Vec2 = Vec2::splat(32.0);

fn random_scene(seed: u64, color: Color) -> Scene {
    let mut rng = rng(seed);
    let zoom = [3.0, 8.0, 21.3, 32.0, 70.0][seed as usize % 5];
    let mut scene = Scene::new(Camera::new(MIDDLE, zoom));
    scene.ring_width = rng.random_range(1.5..7.0);
    let count = [1, 2, 5, 20, 80, 400][rng.random_range(0..6)];
    let (spread, largest) = (rng.random_range(20.0..220.0), rng.random_range(12.0..110.0));
    for _ in 0..count {
        let center = MIDDLE + vec2(rng.random_range(-1.0..1.0), rng.random_range(-1.0..1.0)) * spread / zoom;
        scene.rings.push(Ring { center, radius: rng.random_range(6.0..largest) / zoom, color });
    }
    // Twins, and a ring that touches another from inside.
    let first = scene.rings[0];
    scene.rings.extend([
        first,
        Ring { center: first.center + Vec2::X * first.radius / 2.0, radius: first.radius / 2.0, color },
    ]);
    scene
}

/// How far a point lies outside the union of the discs, in tiles.
fn outside(rings: &[Ring], ground: Vec2) -> f32 {
    rings.iter().map(|ring| ring.center.distance(ground) - ring.radius).fold(f32::INFINITY, f32::min)
}

fn share(scene: &Scene, color: Color, drawn: Color) -> f32 {
    assert_eq!(drawn.a, 255, "{} rings left the frame's alpha lowered", scene.rings.len());
    (f32::from(drawn.r) - f32::from(GROUND.r)) / (f32::from(color.r) - f32::from(GROUND.r))
}

#[test]
fn random_sets_match_the_oracle_with_smooth_edges_and_one_blend() {
    let (map, mut easel) = (plain_map(256), Easel::new(SIZE));
    let mut lined = 0;
    for seed in 0..120 {
        let color = Color::rgb(0xff2010).with_alpha([255, 128][seed as usize % 2]);
        let mut scene = random_scene(seed, color);
        scene.camera.center += 96.0;
        scene.rings.iter_mut().for_each(|ring| ring.center += 96.0);
        let view = View::new(&map, scene.camera, SIZE);
        for (at, drawn) in pixels(&easel.draw(&map, &Art::empty(), &scene)) {
            let from_line_px = outside(&scene.rings, view.ground_from_screen(at.as_vec2() + 0.5)).abs() * view.zoom();
            let coverage = (scene.ring_width / 2.0 + 0.5 - from_line_px).clamp(0.0, 1.0);
            let (wanted, found) = (coverage * f32::from(color.a) / 255.0, share(&scene, color, drawn));
            assert!((wanted - found).abs() < 0.16, "seed {seed} at {at}: {found}, and the oracle has {wanted}");
            lined += usize::from(coverage == 1.0);
        }
    }
    assert!(lined > 20_000);
}

#[test]
fn literal_rings_have_the_same_outline() {
    let (map, mut easel) = (plain_map(256), Easel::new(SIZE));
    for seed in 100..115 {
        let mut scene = random_scene(seed, Color::rgb(0xff2010));
        let fast = easel.draw(&map, &Art::empty(), &scene);
        scene.literal_rings = true;
        // A hard edge is at most half a line's contrast from a soft one.
        assert_eq!(differing(&fast, &easel.draw(&map, &Art::empty(), &scene), 160), [], "seed {seed}");
    }
}

#[test]
fn on_hills_and_diamonds_rings_follow_the_ground_and_keep_their_width() {
    for (basis, hilly) in [(Basis::SQUARE, true), (Basis::ISOMETRIC, false), (Basis::ISOMETRIC, true)] {
        let mut map = Map::new([64, 64].into()).unwrap();
        map.set_basis(basis);
        let map = if hilly { with_hills(map) } else { map };
        let mut easel = Easel::new(SIZE).only(&["rings"]);
        for seed in [2, 3, 7, 8, 12, 13] {
            let scene = Scene { ring_width: 4.0, ..random_scene(seed, Color::WHITE) };
            let view = View::new(&map, scene.camera, SIZE);
            let is_inside = |px: Vec2| outside(&scene.rings, view.ground_from_screen(px)) < 0.0;
            let crosses_within = |px: Vec2, reach: f32| {
                let round = (0..24).map(|step| px + Vec2::from_angle(step as f32 * 0.2618) * reach);
                round.into_iter().any(|near| is_inside(near) != is_inside(px))
            };
            let (mut gaps, mut strays, mut on_line) = (0, 0, 0);

            for (at, drawn) in pixels(&easel.draw(&map, &Art::empty(), &scene)).step_by(7) {
                let px = at.as_vec2() + 0.5;
                if drawn.r > 128 {
                    on_line += 1;
                    strays += usize::from([1.0, 2.0, 3.2, 5.0].iter().all(|&reach| !crosses_within(px, reach)));
                } else if outside(&scene.rings, view.ground_from_screen(px)).abs() < 0.3 {
                    gaps += usize::from(crosses_within(px, 0.8));
                }
            }
            assert!(
                gaps == 0 && strays * 100 <= on_line,
                "{basis:?}, seed {seed}: {gaps} gaps, {strays} of {on_line} stray"
            );
        }
    }
}

#[test]
fn colours_do_not_merge_with_each_other() {
    let mut scene = Scene::new(Camera::new(MIDDLE, 32.0));
    let (red, green) = (Color::rgb(0xff0000), Color::rgb(0x00ff00));
    scene.rings =
        vec![Ring { center: MIDDLE, radius: 3.0, color: red }, Ring { center: MIDDLE, radius: 1.0, color: green }];
    let picture = draw(&plain_map(64), &Art::empty(), &scene);
    assert_eq!([96, 64, 32].map(|right| color_at(&picture, [160 + right, 120].into())), [red, GROUND, green]);
}

#[test]
fn buried_arcs_are_not_drawn() {
    let mut scene = Scene::new(Camera::new(MIDDLE, 32.0));
    let mut easel = Easel::new(SIZE);
    let mut triangles = |scene: &Scene| {
        let timings =
            easel.renderer.render_timed(&plain_map(64), &Art::empty(), scene, easel.target.texture()).unwrap();
        timings.iter().find(|pass| pass.name == "rings").unwrap().triangles
    };
    scene.rings.push(Ring { center: MIDDLE, radius: 3.0, color: Color::WHITE });
    let alone = triangles(&scene);
    let inside = (0..500).map(|index| MIDDLE + Vec2::from_angle(index as f32) * 0.9);
    scene.rings.extend(inside.map(|center| Ring { center, radius: 2.0, color: Color::WHITE }));
    assert!(alone > 0);
    assert_eq!(triangles(&scene), alone);
}
