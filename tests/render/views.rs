//! Several views in one target, pictures drawn in pieces, and a change of viewer.

use glam::{IVec2, UVec2, ivec2, uvec2, vec2};
use image::imageops::crop_imm;
use ringfort::map::Rect;
use ringfort::{Camera, Color, Fog, Label, RenderError, Renderer, Ring, Scene, Space, Visibility};

use crate::support::*;

#[test]
fn an_inset_is_the_same_picture_and_leaves_the_rest_alone() {
    let (map, mut easel) = (bundled("ford"), Easel::new(SIZE));
    let (near, far) = (Scene::new(Camera::home(&map)), Scene::new(Camera::whole_map(&map, uvec2(90, 70))));
    let before = easel.draw(&map, &ART, &near);
    let (inset, mut renderer) = (Rect::new(ivec2(211, 13), ivec2(301, 83)), Renderer::new(&GPU));
    renderer.render_within(&map, &ART, &far, easel.target.texture(), inset).unwrap();
    let after = easel.target.read().unwrap();
    assert!(differing(&before, &after, 0).iter().all(|&at| inset.contains(at)));
    let alone = Easel::new(inset.size()).draw(&map, &ART, &far);
    assert_eq!(differing(&crop_imm(&after, 211, 13, 90, 70).to_image(), &alone, 1), []);

    let outside = renderer.render_within(&map, &ART, &far, easel.target.texture(), inset.shift(IVec2::X * 30));
    std::assert_matches!(outside, Err(RenderError::Outside { .. }));
}

#[test]
fn a_picture_drawn_in_pieces_has_no_joins() {
    let (map, size) = (bundled("ford"), uvec2(4200, 64));
    let mut scene = Scene::new(Camera::new(vec2(80.0, 70.0), 24.0));
    scene.rings.push(Ring { center: vec2(80.0, 71.0), radius: 1.5, color: Color::WHITE });
    scene.labels.push(Label::new("across the join", Space::Screen, vec2(2100.0, 20.0)));
    let pieced = Renderer::new(&GPU).picture(&map, &ART, &scene, size).unwrap();
    // Ripples are not filtered, so rounding can pick the next texel.
    let strays = differing(&pieced, &Easel::new(size).draw(&map, &ART, &scene), 6);
    assert!(strays.len() < 200, "{} pixels differ", strays.len());
    let huge = Renderer::new(&GPU).picture(&map, &ART, &scene, UVec2::splat(60_000));
    std::assert_matches!(huge, Err(RenderError::PictureSize(_)));
}

#[test]
fn the_viewer_can_change_from_one_frame_to_the_next() {
    let (map, mut easel) = (bundled("ford"), Easel::new(SIZE));
    let scenes = [-3.0, 3.0].map(|side| {
        let mut scene = Scene::new(Camera::home(&map));
        scene.fog.insert(Fog::new(&map, Visibility::Unseen)).reveal(
            scene.camera.center + side,
            3.0,
            Visibility::InSight,
        );
        scene
    });
    for scene in scenes.iter().cycle().take(4) {
        assert_same(&easel.draw(&map, &ART, scene), &draw(&map, &ART, scene), "after a change of viewer");
    }
}

#[test]
fn a_lost_device_gives_errors_and_a_new_one_the_same_picture() {
    let (gpu, map) = (ringfort::Gpu::headless().unwrap(), bundled("ford"));
    let (scene, mut used) = (Scene::new(Camera::home(&map)), ringfort::Renderer::new(&gpu));
    let (before, target) =
        (used.picture(&map, &ART, &scene, SIZE).unwrap(), ringfort::Offscreen::new(&gpu, SIZE * 2).unwrap());
    gpu.device.destroy();
    for renderer in [&mut used, &mut ringfort::Renderer::new(&gpu)] {
        assert!(renderer.render(&map, &ART, &scene, target.texture()).is_err());
        assert!(renderer.picture(&map, &ART, &scene, SIZE).is_err());
    }
    assert_same(&draw(&map, &ART, &scene), &before, "on another device");
}
