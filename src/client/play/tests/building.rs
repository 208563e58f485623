use egui::{Key, PointerButton};
use ringfort::Color;
use ringfort::sim::Stage;
use ringfort::view::OWN_RING;

use super::rig::*;

#[test]
fn a_ghost_is_grey_with_its_reason_where_it_may_not_stand_and_is_built_where_it_may() {
    let mut rig = Rig::new();
    let ghost = |rig: &Rig| *rig.client.session.scene.sprites.last().unwrap();
    rig.select("worker");
    rig.press("House");
    rig.point(rig.near_home(-2.0, -2.0));
    assert!(rig.says("Already built on") && ghost(&rig).team.is_none() && ghost(&rig).tint != Color::WHITE);
    assert_eq!(rig.client.session.commander.preview.as_ref().unwrap().plots[0].offending.len(), 1);
    rig.click(rig.near_home(-2.0, -2.0));
    assert_eq!(rig.client.session.status.stock.wood, 250);

    rig.point(rig.near_home(-6.0, 0.0));
    assert!(ghost(&rig).team.is_some());
    rig.click(rig.near_home(-6.0, 0.0));
    assert!(rig.client.session.status.stock.wood == 200 && rig.client.session.commander.preview.is_none());
    rig.wait(26);
    assert_eq!((rig.all("house")[0].stage, rig.client.session.status.room), (Stage::Finished, 23));

    rig.click(rig.near_home(-6.0, 0.0));
    for houses in [1, 0] {
        rig.key(Key::Delete);
        rig.wait(1);
        assert_eq!(rig.all("house").len(), houses, "pulling down is asked for twice");
    }
}

#[test]
fn a_dragged_wall_joins_up_goes_as_far_as_the_iron_and_shows_over_buildings() {
    let mut rig = Rig::new();
    rig.select("worker");
    rig.key(Key::Z);
    rig.button(PointerButton::Primary, rig.near_home(-7.5, -6.5), true);
    rig.point(rig.near_home(6.5, 7.5));
    let plots = rig.client.session.commander.preview.clone().unwrap().plots;
    assert!(
        plots.len() == 29 && plots.windows(2).all(|pair| pair[0].tiles.min.manhattan_distance(pair[1].tiles.min) == 1)
    );
    rig.button(PointerButton::Primary, rig.near_home(6.5, 7.5), false);
    let sound = plots.iter().filter(|plot| plot.objection.is_none()).count();
    assert!((15..=25).contains(&sound) && rig.client.session.scene.overlay_cursors.len() == sound);
    rig.wait(1);
    assert_eq!((rig.all("wall").len(), rig.client.session.status.stock.iron as usize), (sound, 50 - 2 * sound));
}

#[test]
fn a_tower_being_placed_merges_with_a_planned_one_and_adds_less_the_nearer_it_is() {
    let mut rig = Rig::new();
    rig.select("worker");
    rig.key(Key::R);
    rig.click(rig.near_home(-4.5, 0.5));
    rig.key(Key::R);
    rig.settle();
    let areas = [-3.5, 3.5].map(|x| {
        rig.point(rig.near_home(x, 0.5));
        let scene = &rig.client.session.scene;
        assert_eq!(Vec::from_iter(scene.rings.iter().map(|ring| ring.color)), [OWN_RING; 2]);
        let washes = scene.ground_cursors.iter().filter_map(|shape| match &shape.figure {
            ringfort::Figure::Polygon(corners) => Some(
                corners
                    .windows(2)
                    .map(|edge| (edge[0].x + edge[1].x) * (edge[1].y - edge[0].y) / 2.0)
                    .sum::<f32>()
                    .abs(),
            ),
            _ => None,
        });
        washes.sum::<f32>()
    });
    // The areas of one disc of 7 tiles outside another, 1 and 8 tiles away.
    assert!((areas[0] - 14.0).abs() < 1.0 && (areas[1] - 105.6).abs() < 4.0, "{areas:?}");
}
