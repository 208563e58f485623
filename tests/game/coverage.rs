//! The marks inside rings say what the game then does.

use glam::{IVec2, ivec2};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use ringfort::map::{Layout, Rect};
use ringfort::sight::Visibility;
use ringfort::sim::*;
use ringfort::view::{Cover, Coverage, Framing, Rings, Site};
use serde_json::json;

use crate::support::*;

fn covers(game: &Game, rings: Rings, tiles: Rect) -> Vec<(IVec2, Cover)> {
    let coverage = Coverage::new(&game.known(US), Framing { tiles, rings });
    tiles.cells().map(|tile| (tile, coverage.at(Point::middle_of(tile)))).collect()
}

#[test]
fn what_a_tower_is_said_to_gain_is_what_it_holds_once_built_among_hills_forests_and_walls() {
    let (mut rng, mut dead_tiles) = (Pcg32::seed_from_u64(1), 0);
    for seed in 0..4 {
        let rules = rules_with(|rules| {
            starting_with(json!({"worker": 1}))(rules);
            // So that only towers see.
            (rules["units"]["worker"]["sight"], rules["buildings"]["keep"]["sight"]) = (json!(0), json!(0));
            rules["buildings"]["tower"]["height"] = json!(1);
        });
        let mut game = duel(country(seed, 64, Layout::Skirmish), rules);
        let (kind, home) =
            (game.world().rules().building_named("tower").unwrap(), game.world().map().landmarks.starts[0]);
        for _ in 0..4 {
            let near = || home + ivec2(rng.random_range(-14..14), rng.random_range(-14..14));
            let corner = std::iter::repeat_with(near)
                .find(|&corner| game.known(US).obstacles(kind, corner).next().is_none())
                .unwrap();
            (-1..2).for_each(|y| game.place(US, "wall", corner + ivec2(2, y)));
            game.run_until_idle(3000);
            let tiles = Rect::cell(corner).pad(8).intersect(game.world().map().bounds());
            let promised = covers(&game, Rings { placing: Some(Site { kind, corner }), ..Rings::default() }, tiles);
            game.place(US, "tower", corner);
            game.run_until_idle(3000);
            if game.known(US).own_buildings().any(|(_, one)| one.facade.stage != Stage::Finished) {
                break;
            }
            let held = covers(&game, Rings { weapons: true, ..Rings::default() }, tiles);
            let worker = game.body(game.units(US)[0]).at.tile();
            for ((tile, promised), (_, held)) in promised.into_iter().zip(held).filter(|((tile, _), _)| *tile != worker)
            {
                assert_eq!(
                    matches!(promised, Cover::Gained | Cover::Held),
                    held == Cover::Held,
                    "{tile} with a tower at {corner}"
                );
                dead_tiles += u32::from(held == Cover::Dead);
            }
        }
    }
    assert!(dead_tiles > 10);
}

#[test]
fn an_enemy_on_dead_ground_is_not_shot_and_one_on_held_ground_is() {
    let rules = rules_with(|rules| {
        starting_with(json!({"worker": 1}))(rules);
        rules["buildings"]["wall"]["height"] = json!(6);
    });
    let mut game = duel(meadow(), rules);
    game.place(US, "tower", ivec2(44, 24));
    (20..29).for_each(|y| game.place(US, "wall", ivec2(46, y)));
    game.run_until_idle(4000);
    game.send(US, &game.units(US), HOME + 4);
    let (intruder, rings) = (game.units(THEM), Rings { weapons: true, ..Rings::default() });
    for (tile, cover, is_hurt) in [(ivec2(49, 24), Cover::Dead, false), (ivec2(44, 30), Cover::Held, true)] {
        game.send(THEM, &intruder, tile);
        game.run_until(1000, |game| game.body(intruder[0]).at.tile() == tile || game.body(intruder[0]).health < 40);
        if !is_hurt {
            game.run(200);
        }
        assert_eq!(covers(&game, rings, Rect::cell(tile)), [(tile, cover)]);
        assert_eq!(game.known(US).visibility(tile) == Visibility::InSight, is_hurt);
        game.run_until(30, |game| (game.body(intruder[0]).health < 40) == is_hurt);
    }
    assert!(Coverage::new(&game.known(US), Framing { tiles: Rect::cell(ivec2(49, 24)), rings }).marks().len() == 3);
}

#[test]
fn the_ground_at_a_catapults_feet_is_dead() {
    let game = duel(meadow(), rules_with(starting_with(json!({"catapult": 1}))));
    let (id, at) = (game.units(US)[0], game.body(game.units(US)[0]).at.tile());
    let rings = Rings { hovered: Some(Target::Unit(id)), ..Rings::default() };
    let along = covers(&game, rings, Rect::new(at + IVec2::X * 2, at + ivec2(11, 1)));
    assert_eq!([along[0].1, along[1].1, along[7].1, along[8].1], [Cover::Dead, Cover::Held, Cover::Held, Cover::None]);
}
