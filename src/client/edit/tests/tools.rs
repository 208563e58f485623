use egui::{Event, Key, Modifiers, PointerButton};
use glam::ivec2;
use ringfort::map::{Material, Object, Overlay};
use ringfort::sim::Mode;

use super::*;

#[test]
fn a_drag_raises_the_ground_as_one_stroke_and_holding_raises_it_further() {
    let (mut rig, corner) = (Rig::blank(), ivec2(32, 32));
    let bare = rig.map().clone();
    rig.stroke();
    let (raised, height) = (rig.map().clone(), rig.map().heights()[corner]);
    rig.ctrl(Key::Z);
    assert!(height > 0.1 && *rig.map() == bare && !rig.client.document.is_unsaved());
    rig.ctrl(Key::Y);
    assert!(*rig.map() == raised);
    rig.button(PointerButton::Primary, rig.tile(32, 32), true);
    rig.wait(1);
    rig.send([Event::WindowFocused(false)]);
    let held = rig.map().heights()[corner];
    rig.wait(2);
    assert!(held > height + 1.0 && rig.map().heights()[corner] == held && rig.next_frame == Duration::MAX);
}

#[test]
fn a_road_is_a_plan_over_everything_until_it_is_let_go_and_is_mirrored() {
    let mut rig = Rig::blank();
    rig.press("Road");
    rig.press("Left-right");
    rig.button(PointerButton::Primary, rig.tile(24, 30), true);
    rig.point(rig.tile(24, 36));
    rig.hold(Modifiers::SHIFT);
    rig.point(rig.tile(28, 30));
    assert!(rig.client.scene.overlay_cursors.len() == 10 && rig.map().tiles()[ivec2(26, 30)].overlay == Overlay::None);
    rig.button(PointerButton::Primary, rig.tile(28, 30), false);
    assert_eq!([26, 37].map(|x| rig.map().tiles()[ivec2(x, 30)].overlay), [Overlay::Road; 2]);
}

#[test]
fn a_selection_is_cut_and_pasted_and_amounts_are_pinned_to_their_ore() {
    let mut rig = Rig::blank();
    rig.key(Key::A);
    rig.press("Snow");
    rig.click(rig.tile(28, 30));
    rig.key(Key::X);
    rig.click(rig.tile(28, 30));
    rig.key(Key::M);
    rig.drag(rig.tile(26, 28), rig.tile(30, 32));
    rig.ctrl(Key::X);
    rig.ctrl(Key::V);
    rig.click(rig.tile(36, 36));
    let [old, new] = [ivec2(28, 30), ivec2(36, 36)].map(|at| rig.map().tiles()[at]);
    assert_eq!((old, new.material, new.object), (Default::default(), Material::SNOW, Object::GoldOre));
    let label = &rig.client.scene.labels[0];
    assert_eq!((label.text.as_str(), label.space), ("1500", ringfort::Space::Pinned(Vec2::splat(36.5))));
}

#[test]
fn towers_show_merged_ranges_under_ctrl_and_cannot_stand_on_one_another() {
    let mut rig = Rig::blank();
    rig.key(Key::C);
    [28, 31, 31].into_iter().for_each(|x| rig.click(rig.tile(x, 30)));
    assert!(rig.says("already built on") && rig.map().landmarks.placed.len() == 2);
    rig.key(Key::Q);
    assert!(rig.client.scene.rings.is_empty());
    rig.hold(Modifiers::CTRL);
    assert!(matches!(rig.client.scene.rings[..], [one, other] if one.color == other.color));
}

#[test]
fn a_flaw_leads_to_its_place_and_the_overlay_marks_what_is_cut_off() {
    let mut rig = Rig::blank();
    rig.key(Key::V);
    rig.click(rig.tile(26, 32));
    rig.key(Key::Z);
    rig.press("Fence");
    let corners = [(34, 28), (42, 28), (42, 36), (34, 36), (34, 28)].map(|(x, y)| rig.tile(x, y));
    corners.windows(2).for_each(|side| rig.drag(side[0], side[1]));
    rig.key(Key::V);
    rig.press("2");
    rig.click(rig.tile(38, 32) - 8.0);
    rig.press("Cut off");
    assert_eq!(rig.client.scene.ground_cursors.len(), 7);
    rig.press("Check: 7");
    rig.press("Start 2 cannot be reached from start 1 (38, 32)");
    assert_eq!(rig.client.scene.camera.center, Vec2::new(38.0, 32.0));
}

#[test]
fn one_key_plays_the_map_and_comes_back_to_it() {
    let mut rig = Rig::blank();
    rig.key(Key::V);
    rig.click(rig.tile(26, 32));
    rig.key(Key::T);
    [44, 30].into_iter().for_each(|x| rig.click(rig.tile(x, 36)));
    let made = rig.map().clone();
    rig.key(Key::F9);
    rig.wait(2);
    let status = &rig.client.trial.as_ref().unwrap().session.status;
    assert!(status.mode == Mode::Defence && status.tick.0 > 20 && rig.says("Wave 1"));
    rig.key(Key::F9);
    assert!(rig.says("Flatten") && *rig.map() == made);
    rig.ctrl(Key::Z);
    assert_eq!(rig.map().landmarks.route.len(), 1);
}
