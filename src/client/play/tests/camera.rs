use std::time::Duration;

use egui::{Event, Key, Modifiers, MouseWheelUnit, PointerButton, TouchPhase};
use glam::vec2;

use super::rig::*;

fn paused() -> Rig {
    let mut rig = Rig::new();
    rig.key(Key::Space);
    rig
}

#[test]
fn zooming_and_dragging_keep_the_ground_under_the_pointer() {
    let (mut rig, from, to) = (paused(), vec2(820.0, 230.0), vec2(560.0, 510.0));
    let ground = rig.view().ground_from_screen(from);
    rig.point(from);
    let (unit, phase, source) = (MouseWheelUnit::Line, TouchPhase::Move, egui::MouseWheelSource::Wheel);
    rig.send([Event::MouseWheel { unit, delta: egui::vec2(0.0, 4.0), phase, source, modifiers: Modifiers::NONE }]);
    rig.wait(1);
    assert!(rig.view().zoom() == 64.0 && rig.view().screen_from_ground(ground).distance(from) < 2.0);
    rig.button(PointerButton::Middle, from, true);
    rig.button(PointerButton::Middle, to, false);
    assert!(rig.view().screen_from_ground(ground).distance(to) < 3.0);
}

#[test]
fn arrows_and_edges_scroll_to_the_end_of_the_map_and_a_paused_client_then_sleeps() {
    for by_key in [true, false] {
        let mut rig = paused();
        rig.send([if by_key {
            rig.key_event(Key::ArrowRight, true)
        } else {
            Event::PointerMoved(egui::pos2(1199.0, 300.0))
        }]);
        rig.wait(6);
        assert_eq!(rig.client.session.scene.camera.center.x, rig.client.session.view.map().size().x as f32);
        assert_eq!(rig.next_frame, Duration::MAX);
    }
}

#[test]
fn losing_focus_lets_go_of_the_arrows() {
    let mut rig = paused();
    rig.send([rig.key_event(Key::ArrowLeft, true)]);
    rig.send([Event::WindowFocused(false)]);
    let before = rig.client.session.scene.camera;
    rig.wait(1);
    assert_eq!(rig.client.session.scene.camera, before);
}

#[test]
fn frames_go_on_while_the_game_is_away_and_no_order_is_lost() {
    let mut rig = Rig::new();
    let (release, held) = std::sync::mpsc::channel::<()>();
    rig.client.patience = Duration::ZERO;
    rig.client.session.send_away(move |_| held.recv().unwrap());
    rig.click(rig.near_home(0.0, -1.0));
    rig.key(Key::Q);
    let (before, tick) = (rig.client.session.scene.camera.center, rig.client.session.status.tick);
    rig.send([rig.key_event(Key::ArrowRight, true)]);
    rig.settle();
    assert!(rig.client.session.scene.camera.center.x > before.x + 4.0 && rig.client.session.status.tick == tick);
    assert_eq!((rig.all("worker").len(), rig.selected().as_str()), (5, ""));

    release.send(()).unwrap();
    rig.client.session.keep().unwrap();
    rig.client.patience = Duration::MAX;
    rig.settle();
    assert_eq!((rig.selected().as_str(), rig.client.session.status.stock.gold), ("1 keep", 200));
}

#[test]
fn a_pinch_zooms_as_far_as_the_fingers_part() {
    let mut rig = paused();
    let before = rig.view().zoom();
    rig.point(vec2(820.0, 230.0));
    rig.send([Event::Zoom(2.0)]);
    rig.wait(1);
    assert_eq!(rig.view().zoom(), 2.0 * before);
}
