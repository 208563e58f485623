//! Crowds, bridges, blockers and goals that cannot be reached.

use glam::{IVec2, ivec2};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use ringfort::Map;
use ringfort::map::{Access, Layout, Object, Rect};
use ringfort::path::Walkable;
use ringfort::sim::*;
use serde_json::json;

use crate::support::*;

fn river(bridge_width: i32) -> Map {
    let mut map = meadow();
    put(&mut map, Rect::new(ivec2(44, 0), ivec2(52, 48)), Object::None, Access::Blocked);
    put(&mut map, Rect::new(ivec2(44, 20), ivec2(52, 20 + bridge_width)), Object::None, Access::Open);
    map
}

fn crowd(map: Map, workers: u32) -> Game {
    duel(map, rules_with(starting_with(json!({"worker": workers}))))
}

#[track_caller]
fn assert_gathered(game: &Game, units: &[UnitId], goal: IVec2, within: f32) {
    let places = Vec::from_iter(units.iter().map(|&id| game.body(id).at.in_tiles()));
    for (index, place) in places.iter().enumerate() {
        assert!(place.distance(goal.as_vec2() + 0.5) <= within, "one stopped at {place}, and not near {goal}");
        assert!(places[..index].iter().all(|other| other.distance(*place) > 0.45), "two stand at {place}");
    }
}

#[test]
fn a_hundred_cross_a_narrow_bridge_also_both_ways_at_once_and_spread_out() {
    for (width, both_ways) in [(1, false), (2, false), (3, false), (1, true), (2, true), (3, true)] {
        let mut game = crowd(river(width), 100);
        let (ours, theirs) = (game.units(US), game.units(THEM));
        game.send(US, &ours, ivec2(64, 24));
        if both_ways {
            game.send(THEM, &theirs, ivec2(32, 24));
        }
        // Alone, the furthest would take 30 seconds.
        game.run_until_idle(90 * TICKS_PER_SECOND);
        game.run(60);
        assert_gathered(&game, &ours, ivec2(64, 24), 8.0);
        if both_ways {
            assert_gathered(&game, &theirs, ivec2(32, 24), 8.0);
        }
    }
}

#[test]
fn five_hundred_with_no_way_across_set_out_at_once_and_go_as_near_as_they_can() {
    let mut game = crowd(river(0), 500);
    let units = game.units(US);
    units.iter().zip(0..).for_each(|(&id, nth)| game.send(US, &[id], ivec2(60 + nth % 7, nth % 48)));
    game.run(ORDER_DELAY.0 + 2);
    assert!(units.iter().all(|&id| game.body(id).activity == Activity::Walking));
    game.run_until_idle(3000);
    assert!(units.iter().all(|&id| (35..44).contains(&game.body(id).at.tile().x)));
}

#[test]
fn a_wall_that_rises_across_the_way_is_walked_round() {
    let rules = rules_with(|rules| {
        starting_with(json!({"worker": 1}))(rules);
        rules["buildings"]["wall"]["size"] = json!(8);
    });
    let mut game = duel(meadow(), rules);
    let walker = game.units(US)[0];
    game.send(US, &[walker], ivec2(78, 26));
    game.place(THEM, "wall", ivec2(60, 22));
    game.run_until(1500, |game| {
        assert!(!Rect::new(ivec2(60, 22), ivec2(68, 30)).contains(game.body(walker).at.tile()));
        game.body(walker).at.tile() == ivec2(78, 26)
    });
    assert!(game.known(US).buildings().any(|(_, wall)| wall.plot.min == ivec2(60, 22)), "it saw the wall");
}

#[test]
fn in_rough_country_groups_move_smoothly_keep_off_blocked_ground_and_arrive() {
    for seed in 0..4 {
        let (mut game, mut rng) = (crowd(country(seed, 128, Layout::Skirmish), 60), Pcg32::seed_from_u64(seed));
        let (ground, units) = (Walkable::of_map(game.world().map()), game.units(US));
        for _ in 0..3 {
            let goal = ivec2(rng.random_range(0..128), rng.random_range(0..128));
            game.send(US, &units, goal);
            game.run_until(4000, |game| {
                for body in units.iter().map(|&id| game.body(id)) {
                    assert!(ground.is_open(body.at.tile()) && body.step.length_squared() < 200 * 200, "{body:?}");
                }
                game.known(US).own_units().all(|(_, unit)| unit.task == Task::Idle)
            });
            let end = ground.nearest_reachable(game.body(units[0]).at.tile(), goal).unwrap();
            assert!(units.iter().all(|&id| game.body(id).at.tile().chebyshev_distance(end) < 25), "seed {seed}");
        }
    }
}

#[test]
fn a_crowd_comes_to_rest() {
    let mut game = crowd(meadow(), 80);
    let units = game.units(US);
    units.iter().for_each(|&id| game.send(US, &[id], ivec2(40, 24)));
    game.run_until_idle(2000);
    game.run_until(600, |game| units.iter().all(|&id| game.body(id).step == IVec2::ZERO));
    assert_gathered(&game, &units, ivec2(40, 24), 7.0);
}
