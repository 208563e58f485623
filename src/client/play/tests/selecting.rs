use egui::{Event, Key, Modifiers, PointerButton};

use super::rig::*;

#[test]
fn clicks_and_boxes_select_alike_at_every_display_scale() {
    for scale in [1.0, 1.25, 2.0] {
        let mut rig =
            Rig::with(tempfile::tempdir().unwrap(), scale, |opener| opener.start(&Default::default()).unwrap());
        rig.select("archer");
        assert_eq!(rig.selected(), "1 archer");
        rig.select("archer");
        assert_eq!(rig.selected(), "2 archer", "a double click takes all of a kind");
        rig.hold(Modifiers::SHIFT);
        rig.select("worker");
        rig.select("archer");
        assert_eq!(rig.selected(), "1 archer, 1 worker", "Shift adds and takes away");
        rig.hold(Modifiers::NONE);
        rig.drag(rig.near_home(-5.0, -4.0), rig.near_home(5.0, 5.0));
        assert_eq!(rig.selected(), "2 archer, 2 spearman, 5 worker", "units come before the keep");
        rig.press("Sight");
        assert!(rig.client.session.shows_sight && !rig.selected().is_empty(), "a click on a panel stays there");
        rig.click(rig.near_home(0.0, -3.5));
        assert_eq!(rig.selected(), "1 keep", "its roof counts");
        rig.click(rig.near_home(-6.0, 0.0));
        assert_eq!(rig.selected(), "");
    }
}

#[test]
fn the_unit_under_the_press_is_selected_though_it_walks_on() {
    let mut rig = Rig::new();
    rig.select("archer");
    rig.right_click(rig.near_home(-9.0, 3.0));
    rig.click(rig.near_home(6.0, -6.0));
    rig.wait(2);
    let walker = rig.all("archer").into_iter().min_by(|a, b| a.at.x.total_cmp(&b.at.x)).unwrap();
    let pixel = rig.chest(walker);
    rig.button(PointerButton::Primary, pixel, true);
    rig.wait(1);
    assert!(rig.all("archer").iter().all(|&archer| rig.chest(archer).distance(pixel) > 40.0));
    rig.button(PointerButton::Primary, pixel, false);
    assert_eq!(rig.selected(), "1 archer");
}

#[test]
fn ctrl_makes_groups_while_it_shows_rings_and_a_double_tap_goes_there() {
    let mut rig = Rig::new();
    rig.key(Key::Comma);
    rig.hold(Modifiers::CTRL);
    rig.key(Key::Num1);
    assert_eq!(rig.client.session.scene.rings.len(), 4);
    rig.hold(Modifiers::NONE);
    rig.key(Key::Period);
    assert_eq!(rig.selected(), "1 worker");
    rig.client.session.look_at(glam::Vec2::ZERO);
    rig.key(Key::Num1);
    assert_eq!((rig.selected().as_str(), rig.all("archer").len()), ("2 archer, 2 spearman", 0));
    rig.key(Key::Num1);
    assert_eq!(rig.all("archer").len(), 2);
}

#[test]
fn each_kind_of_ring_has_its_own_switch_and_lost_focus_keeps_only_the_latch() {
    let mut rig = Rig::new();
    let radii = |rig: &Rig| Vec::from_iter(rig.client.session.scene.rings.iter().map(|ring| ring.radius));
    rig.point(rig.chest(rig.all("archer")[0]));
    assert_eq!(radii(&rig), [6.0]);
    rig.hold(Modifiers::CTRL);
    rig.button(PointerButton::Primary, rig.near_home(-6.0, -6.0), true);
    rig.send([Event::WindowFocused(false)]);
    assert!(radii(&rig).is_empty() && !rig.client.session.commander.is_dragging());
    rig.key(Key::T);
    rig.send([Event::WindowFocused(false)]);
    assert_eq!(radii(&rig).len(), 4);
    rig.key(Key::T);
    rig.key(Key::G);
    assert!(radii(&rig).len() == 10 && radii(&rig).contains(&12.5));
}

#[test]
fn on_a_mac_cmd_makes_groups_and_gives_no_other_command() {
    let mut rig = Rig::new();
    rig.key(Key::Comma);
    rig.hold(Modifiers::MAC_CMD | Modifiers::COMMAND);
    rig.key(Key::Num1);
    rig.key(Key::T);
    rig.hold(Modifiers::NONE);
    rig.key(Key::Period);
    rig.key(Key::Num1);
    assert!(rig.selected() == "2 archer, 2 spearman" && !rig.client.session.keeps_ranges);
}

#[test]
fn a_change_of_display_scale_keeps_the_selection_and_clicks_still_land() {
    let mut rig = Rig::new();
    rig.key(egui::Key::Space);
    rig.select("worker");
    for (scale, kind) in [(2.0, "archer"), (1.25, "worker"), (1.0, "archer")] {
        let before = rig.selected();
        rig.scale = scale;
        rig.wait(1);
        assert_eq!(rig.selected(), before);
        rig.select(kind);
        assert_eq!(rig.selected(), format!("1 {kind}"));
    }
}
