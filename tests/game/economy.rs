//! Gathering, building and training.

use glam::{IVec2, ivec2};
use image::{GrayImage, Luma};
use ringfort::map::{self, Access, Object, Overlay, Rect, Water};
use ringfort::sim::*;
use serde_json::json;

use crate::support::*;

#[test]
fn workers_bring_home_exactly_what_the_deposits_held_and_then_stop() {
    let rules = rules_with(|rules| {
        starting_with(json!({"worker": 4}))(rules);
        rules["deposits"] = json!({"wood": 5, "gold": 95, "iron": 10});
    });
    let (mut game, gold) = (duel(meadow(), rules), HOME + ivec2(-3, -9));
    let workers = game.units(US);
    game.tell(US, &workers, Task::Gather(Resource::Gold, gold));
    game.run_until_idle(2000);
    assert_eq!((game.known(US).stock().gold, game.known(US).scenery(gold).object), (5095, Object::None));

    game.tell(US, &workers, Task::Gather(Resource::Wood, HOME + ivec2(0, 14)));
    game.run_until(4000, |game| game.known(US).stock().wood == 5100);
    game.send(US, &workers[..1], HOME + ivec2(0, 14));
    game.run_until(600, |game| game.body(workers[0]).at.tile() == HOME + ivec2(0, 14));
}

#[test]
fn a_building_is_paid_for_planned_raised_and_then_trains_as_far_as_there_is_room() {
    let mut game = duel(meadow(), rules_with(starting_with(json!({"worker": 14}))));
    let barracks = |game: &Game| game.known(US).own_buildings().nth(1).map(|(id, one)| (id, one.facade)).unwrap();
    game.place(US, "barracks", ivec2(26, 22));
    game.run(5);
    assert_eq!((game.known(US).stock().wood, barracks(&game).1.stage), (4850, Stage::Planned));
    game.run_until_idle(600);
    let (building, facade) = barracks(&game);
    assert_eq!((facade.stage, facade.health), (Stage::Finished, 900));

    let kind = game.world().rules().unit_named("spearman").unwrap();
    (0..3).for_each(|_| game.order(US, Action::Train { building, kind }));
    game.order(US, Action::Untrain { building });
    game.order(US, Action::Rally { building, to: Point::middle_of(ivec2(40, 10)) });
    game.run(1000);
    assert_eq!((game.known(US).population(), game.known(US).room(), game.known(US).stock().gold), (15, 15, 4890));
    game.place(US, "house", ivec2(26, 28));
    game.run_until(1000, |game| game.known(US).units_in(Rect::cell(ivec2(40, 10)).pad(1)).count() == 2);
}

#[test]
fn a_road_is_laid_and_walked_faster() {
    let mut game = duel(meadow(), rules_with(starting_with(json!({"worker": 1}))));
    let worker = game.units(US);
    (24..44).for_each(|x| game.place(US, "road", ivec2(x, 10)));
    game.run_until_idle(3000);
    assert!((24..44).all(|x| game.known(US).scenery(ivec2(x, 10)).overlay == Overlay::Road));
    let [paved, bare] = [10, 12].map(|y| {
        game.send(US, &worker, ivec2(24, y));
        game.run_until_idle(500);
        game.send(US, &worker, ivec2(43, y));
        game.run_until_idle(500)
    });
    assert!((125..=135).contains(&(bare * 100 / paved)), "{bare} {paved}");
}

#[test]
fn every_tile_of_a_plot_is_tested_against_the_mask_slope_water_and_what_stands_there() {
    let (mut map, folder) = (meadow(), tempfile::tempdir().unwrap());
    let mask = folder.path().join("mask.png");
    GrayImage::from_fn(192, 96, |x, y| Luma([if (x / 2, y / 2) == (30, 10) { 20 } else { 250 }])).save(&mask).unwrap();
    map::apply_mask(&mut map, &mask).unwrap();
    map.edit_tiles(Rect::cell(ivec2(40, 10)), |_, tile| tile.water = Water::at_level(0.2));
    map.edit_heights(Rect::new(ivec2(51, 0), ivec2(58, 16)), |_, _| 1.0).unwrap();
    put(&mut map, Rect::cell(ivec2(30, 30)), Object::Rock, Access::Open);
    put(&mut map, Rect::cell(ivec2(40, 30)), Object::Flowers, Access::Open);

    let game = duel(map.clone(), rules_with(starting_with(json!({}))));
    let kind = game.world().rules().building_named("barracks").unwrap();
    let obstacles = |corner: IVec2| Vec::from_iter(game.known(US).obstacles(kind, corner));
    for (tile, obstacle) in
        [(ivec2(30, 10), Obstacle::Forbidden), (ivec2(40, 10), Obstacle::Water), (ivec2(30, 30), Obstacle::Scenery)]
    {
        for corner in Rect::cell(tile - 1).pad(2).cells() {
            assert_eq!(
                obstacles(corner),
                Vec::from_iter(Rect::new(corner, corner + 3).contains(tile).then_some((tile, obstacle)))
            );
        }
    }
    assert_eq!(obstacles(ivec2(48, 5)), [5, 6, 7].map(|y| (ivec2(50, y), Obstacle::Slope)));
    assert_eq!(obstacles(HOME + 1), [(HOME + 1, Obstacle::Building)]);
    assert_eq!(obstacles(ivec2(30, 46))[0], (ivec2(30, 48), Obstacle::OffMap));
    assert_eq!(obstacles(ivec2(39, 29)), []);

    GrayImage::new(96, 50).save(&mask).unwrap();
    let message = map::apply_mask(&mut map, &mask).unwrap_err().to_string();
    assert!(["mask.png", "96x50", "96x48"].iter().all(|word| message.contains(word)), "{message}");
}

#[test]
fn what_was_paid_for_or_gathered_and_not_used_is_not_lost() {
    let mut game = duel(meadow(), rules_with(starting_with(json!({"worker": 1}))));
    let (worker, newest) = (game.units(US), |game: &Game| {
        game.known(US).own_buildings().last().map(|(id, one)| (id, one.facade.stage)).unwrap()
    });
    game.place(US, "barracks", ivec2(20, 22));
    game.run_until(2000, |game| newest(game).1 == Stage::Rising(400 - ORDER_DELAY.0));
    (0..2).for_each(|_| game.order(US, Action::Demolish { building: newest(&game).0 }));
    game.run_until_idle(10);
    assert_eq!(game.known(US).stock(), Stock { wood: 4925, gold: 4985, iron: 5000 });

    game.place(US, "barracks", ivec2(20, 22));
    game.run_until_idle(2000);
    let (building, kind) = (newest(&game).0, game.world().rules().unit_named("rider").unwrap());
    game.order(US, Action::Train { building, kind });
    game.order(US, Action::Demolish { building });
    game.tell(US, &worker, Task::Gather(Resource::Iron, HOME + ivec2(3, -9)));
    game.run_until(1000, |game| game.body(worker[0]).load.is_some());
    game.tell(US, &worker, Task::Gather(Resource::Wood, HOME + ivec2(0, 14)));
    game.run_until(1000, |game| game.known(US).stock() == Stock { wood: 4785, gold: 4955, iron: 5010 });
}
