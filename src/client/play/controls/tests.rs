use glam::uvec2;
use ringfort::{View, map};

use super::*;

const SIZE: UVec2 = uvec2(1000, 700);

fn start() -> (Map, Controls) {
    let map = map::open(map::DEFAULT_MAP, &Default::default()).unwrap().map;
    let controls = Controls::new(Camera::new(map.size().as_vec2() / 2.0, 32.0), true);
    (map, controls)
}

fn settle(controls: &mut Controls, map: &Map) {
    (0..60).for_each(|_| controls.advance(1.0 / 60.0, map, SIZE, 1.0));
}

#[test]
fn zooming_keeps_the_ground_under_the_pointer() {
    let (map, mut controls) = start();
    let pointer = vec2(820.0, 130.0);
    let ground = View::new(&map, controls.camera, SIZE).ground_from_screen(pointer);
    controls.handle(Input::Pointer(Some(pointer)));
    (0..4).for_each(|_| controls.handle(Input::Zoom { notches: 1.0 }));
    settle(&mut controls, &map);
    assert_eq!(controls.camera.zoom, 64.0);
    assert!(!controls.is_moving());
    assert!(View::new(&map, controls.camera, SIZE).screen_from_ground(ground).distance(pointer) < 2.0);
}

#[test]
fn dragging_carries_the_ground_with_the_pointer() {
    let (map, mut controls) = start();
    let (from, to) = (vec2(500.0, 300.0), vec2(260.0, 510.0));
    let ground = View::new(&map, controls.camera, SIZE).ground_from_screen(from);
    for input in [Input::Pointer(Some(from)), Input::Dragging(true), Input::Pointer(Some(to)), Input::Dragging(false)] {
        controls.handle(input);
    }
    settle(&mut controls, &map);
    assert!(View::new(&map, controls.camera, SIZE).screen_from_ground(ground).distance(to) < 1.0);
}

#[test]
fn arrows_and_edges_scroll_and_stop_at_the_end_of_the_map() {
    for input in [Input::Arrow { which: 1, down: true }, Input::Pointer(Some(vec2(999.0, 300.0)))] {
        let (map, mut controls) = start();
        controls.handle(input);
        (0..5).for_each(|_| settle(&mut controls, &map));
        assert_eq!(controls.camera.center.x, map.size().x as f32);
    }
}

#[test]
fn losing_focus_lets_go_of_everything_but_the_latch() {
    let (map, mut controls) = start();
    let before = controls.camera;
    let held = [
        Input::Arrow { which: 0, down: true },
        Input::RingsHeld(true),
        Input::Pointer(Some(Vec2::ZERO)),
        Input::Dragging(true),
    ];
    held.into_iter()
        .chain([Input::FocusLost, Input::Pointer(Some(vec2(300.0, 300.0)))])
        .for_each(|input| controls.handle(input));
    settle(&mut controls, &map);
    assert_eq!(controls.camera, before);
    assert!(!controls.shows_rings());

    controls.handle(Input::LatchRings);
    controls.handle(Input::FocusLost);
    assert!(controls.shows_rings());
}
