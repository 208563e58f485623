use std::time::Duration;

use egui::{Key, Modifiers, RawInput};
use glam::vec2;
use ringfort::map::Object;
use ringfort::sim::Mode;

use super::rig::*;
use crate::play::session::NewGame;

#[test]
fn a_right_click_on_gold_sends_workers_to_gather_and_soldiers_along() {
    let mut rig = Rig::new();
    let (map, view) = (rig.client.session.view.map(), rig.view());
    let ore =
        view.tiles_in_sight(-60.0).cells().find(|&tile| map.tiles().clamped(tile).object == Object::GoldOre).unwrap();
    let pixel = view.screen_from_ground(ore.as_vec2() + 0.5);
    rig.drag(rig.near_home(-5.0, -4.0), rig.near_home(5.0, 5.0));
    rig.point(pixel);
    assert!(rig.says("old: right-click to gather") && rig.says("Drag a box"));
    rig.right_click(pixel);
    assert!(!rig.client.session.scene.overlay_cursors.is_empty(), "the order shows at once");
    rig.wait(30);
    assert_eq!(rig.client.session.census.gatherers.gold, 5);
    assert!(rig.client.session.status.stock.gold > 250 && !rig.says("Drag a box"));
    assert!(rig.all("archer").iter().all(|archer| archer.at.distance(ore.as_vec2()) < 4.0));

    rig.key(Key::Q);
    rig.click(rig.near_home(6.0, 0.0));
    rig.wait(15);
    assert_eq!((rig.client.session.status.room, rig.client.session.census.gatherers.gold), (23, 5), "builders go back");
}

#[test]
fn shift_queues_an_attack_move_and_s_stops_it() {
    let mut rig = Rig::new();
    rig.select("archer");
    let (id, stops) = (rig.all("archer")[0].target, [rig.near_home(-6.0, 3.0), rig.near_home(-6.0, -4.0)]);
    let place =
        |rig: &Rig| rig.view().screen_from_ground(rig.all("archer").iter().find(|one| one.target == id).unwrap().at);
    rig.right_click(stops[0]);
    rig.hold(Modifiers::SHIFT);
    rig.key(Key::A);
    rig.click(stops[1]);
    rig.hold(Modifiers::NONE);
    rig.key(Key::Escape);
    assert!(rig.says("Moving") && rig.client.menu.is_none());
    rig.wait(4);
    assert!(rig.says("Advancing"));
    rig.key(Key::S);
    rig.wait(1);
    let stopped = place(&rig);
    rig.wait(3);
    assert!(place(&rig) == stopped && (stopped.x - stops[1].x).abs() < 8.0 && stopped.y > stops[1].y + 20.0);
}

#[test]
fn a_walk_is_even_at_any_frame_rate() {
    for milliseconds in [7, 16, 33] {
        let mut rig = Rig::new();
        rig.select("archer");
        rig.right_click(rig.near_home(-12.0, 3.0));
        rig.wait(2);
        let places = Vec::from_iter((0..30).map(|_| {
            rig.frame(RawInput::default(), Duration::from_millis(milliseconds));
            rig.all("archer").into_iter().map(|archer| archer.at).min_by(|a, b| a.x.total_cmp(&b.x)).unwrap()
        }));
        let speeds =
            Vec::from_iter(places.windows(2).map(|pair| pair[0].distance(pair[1]) * 1e3 / milliseconds as f32));
        assert!(speeds.iter().all(|speed| (speed - 2.0).abs() < 0.1), "{speeds:?}");
    }
}

#[test]
fn training_is_paid_for_at_once_even_when_paused_and_new_units_go_to_the_rally_point() {
    let mut rig = Rig::new();
    rig.key(Key::Space);
    rig.click(rig.near_home(0.0, -1.0));
    rig.right_click(rig.near_home(-7.0, 0.0));
    rig.hold(Modifiers::SHIFT);
    rig.press("Worker");
    rig.hold(Modifiers::NONE);
    rig.key(Key::Q);
    assert!(rig.says("Not enough gold") && rig.client.session.status.stock.gold == 0);
    rig.key(Key::Delete);
    assert!(rig.says("would lose the game"));
    rig.key(Key::Space);
    rig.wait(16);
    assert!(
        rig.all("worker").iter().any(|&worker| rig
            .view()
            .screen_from_ground(worker.at)
            .distance(rig.near_home(-7.0, 0.0))
            < 8.0)
    );
}

#[test]
fn the_minimap_looks_on_a_click_and_orders_on_a_right_click() {
    let mut rig = Rig::new();
    let (middle, side) = (vec2(106.0, 694.0), rig.client.session.view.map().size().as_vec2());
    rig.key(Key::Comma);
    rig.point(middle);
    rig.right_click(middle);
    rig.click(middle);
    rig.settle();
    assert!(rig.client.session.scene.camera.center.distance(side / 2.0) < 1.5);
    rig.wait(45);
    assert_eq!(rig.all("archer").len(), 2);
}

#[test]
fn an_undefended_keep_raises_the_alarm_falls_and_leaves_a_replay() {
    let new = NewGame { mode: Mode::Defence, ..Default::default() };
    let mut rig = Rig::with(tempfile::tempdir().unwrap(), 1.0, |opener| opener.start(&new).unwrap());
    rig.client.session.look_at(glam::Vec2::ZERO);
    (0..4).for_each(|_| rig.key(Key::PageUp));
    assert!((0..100).any(|_| {
        rig.wait(1);
        rig.says("under attack")
    }));
    rig.key(Key::Backspace);
    assert_eq!(rig.all("keep").len(), 1);
    assert!((0..200).any(|_| {
        rig.wait(1);
        rig.says("Defeat")
    }));
    let end = rig.client.session.status.tick;
    rig.press("Watch the replay");
    assert_eq!(rig.client.session.status.replay.as_ref().unwrap().last, end);
}
