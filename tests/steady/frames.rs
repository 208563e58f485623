//! A steady frame makes no buffer, texture, bind group or pipeline, and our own code allocates nothing.

use std::collections::BTreeSet;

use glam::{Vec2, uvec2, vec2};
use ringfort::{
    Art, Camera, Color, Figure, Fog, Gpu, Label, Map, Offscreen, Renderer, Ring, Scene, Shape, Space, Sprite, Team,
    Visibility, map,
};

use crate::heap::{allocations_in, alone};

const LAP_FRAMES: u32 = 12;

/// All nine passes have work, and everything moves round a lap.
fn fill(scene: &mut Scene, map: &Map, art: &Art, frame: u32) {
    let turn = (frame % LAP_FRAMES) as f32 / LAP_FRAMES as f32 * std::f32::consts::TAU;
    let center = map.size().as_vec2() / 2.0 + Vec2::from_angle(turn) * 2.0;
    scene.clear();
    (scene.camera.center, scene.time) = (center, turn.into());
    let fog = scene.fog.get_or_insert_with(|| Fog::new(map, Visibility::Explored));
    fog.dim();
    fog.reveal(center, 6.0, Visibility::InSight);
    for index in 0..60 {
        let at = center + Vec2::from_angle(turn + index as f32) * index as f32 / 8.0;
        let image = art.animation(["archer/walk/e", "rider/walk/e"][index % 2]).unwrap().looped_at(scene.time);
        scene.sprites.push(Sprite::new(image, at).of_team(Team::ALL[index % 3]));
        scene.rings.push(Ring { center: at, radius: 2.0, color: Team::ALL[index % 3].color() });
    }
    scene.sprites.push(Sprite::new(art.find("tower").unwrap(), center));
    scene.low_sprites.push(Sprite::new(art.find("house/plan").unwrap(), center + 2.0));
    let circle = Shape::new(Figure::Circle { center, radius: 1.0 }).filled(Color::BLACK).stroked(Color::WHITE, 2.0);
    scene.ground_cursors.push(circle.clone());
    scene.overlay_cursors.push(circle);
    scene.ui.push(
        Shape::new(Figure::Rect { min: Vec2::ZERO, max: vec2(90.0, 20.0) })
            .in_space(Space::Screen)
            .filled(Color::BLACK),
    );
    scene.labels.push(Label::new("Gold 400", Space::Screen, vec2(45.0, 10.0)));
}

/// Our functions that allocated, and wgpu's that were asked to make something.
fn makers(allocations: &[Vec<String>]) -> [BTreeSet<&str>; 2] {
    // A method of `u8` or of a slice begins with no crate's name.
    let is_plumbing = |name: &&String| {
        let first = name.split("::").next().unwrap_or_default();
        ["std", "core", "alloc", "hashbrown", "backtrace", "__rustc"].contains(&first)
            || name.starts_with("steady::heap")
            || first.contains([' ', '[', '>'])
    };
    let callers = allocations.iter().filter_map(|functions| functions.iter().find(|name| !is_plumbing(name)));
    let ours = callers.filter(|name| name.starts_with("ringfort::")).map(String::as_str);
    let made = allocations.iter().flatten().filter_map(|name| name.strip_prefix("wgpu::api::device::Device>::create_"));
    [ours.collect(), made.collect()]
}

#[test]
fn a_steady_frame_makes_no_gpu_resource_and_our_code_allocates_nothing() {
    let _alone = alone();
    let (gpu, map, art) =
        (Gpu::headless().unwrap(), map::open("ford", &Default::default()).unwrap().map, Art::bundled());
    let (mut renderer, mut scene) = (Renderer::new(&gpu), Scene::new(Camera::default()));
    let mut draw = |frames: std::ops::Range<u32>, target: &Offscreen, is_watched: bool| {
        let each = frames.flat_map(|frame| {
            fill(&mut scene, &map, &art, frame);
            let mut render = || renderer.render(&map, &art, &scene, target.texture()).unwrap();
            if is_watched { allocations_in(render) } else { (render(), Vec::new()).1 }
        });
        Vec::from_iter(each)
    };
    let target = Offscreen::new(&gpu, uvec2(480, 320)).unwrap();
    draw(0..3 * LAP_FRAMES, &target, false);
    let steady = draw(0..LAP_FRAMES / 2, &target, true);
    assert_eq!(makers(&steady), [BTreeSet::new(), BTreeSet::from(["command_encoder"])]);

    let resized = draw(0..1, &Offscreen::new(&gpu, uvec2(640, 400)).unwrap(), true);
    let [ours, made] = makers(&resized);
    assert!(!ours.is_empty() && made.contains("texture"), "the watcher sees nothing: {ours:?} {made:?}");
}
