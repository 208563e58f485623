//! Towers and soldiers find what a search of every pair would.

use glam::ivec2;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use ringfort::map::Rect;
use ringfort::sim::*;
use ringfort::view::{Framing, PlayerView, Rings};
use ringfort::{Art, Camera, Scene};
use serde_json::json;

use crate::support::*;

#[test]
fn a_tower_shoots_the_nearest_enemy_exactly_when_one_is_inside_its_drawn_ring() {
    let rules = rules_with(|rules| {
        starting_with(json!({"worker": 6}))(rules);
        rules["units"]["worker"]["health"] = json!(60000);
        rules["units"]["worker"]["speed"] = json!(5);
        rules["buildings"]["tower"]["time"] = json!(1);
        rules["buildings"]["tower"]["attack"] =
            json!({"damage": 1, "range": 6.3, "reload": 0.05, "missile": {"sprite": "arrow", "speed": 30}});
    });
    let (mut game, mut rng) = (duel(meadow(), rules), Pcg32::seed_from_u64(3));
    for corner in [ivec2(40, 15), ivec2(44, 18), ivec2(55, 30), ivec2(38, 33), ivec2(47, 0)] {
        game.place(US, "tower", corner);
    }
    game.run_until_idle(2000);
    let mut view = PlayerView::new(&game.known(US), &Art::bundled()).unwrap();
    let mut scene = Scene::new(Camera::home(view.map()));
    let (everywhere, rings) = (view.map().bounds(), Rings { weapons: true, ..Rings::default() });
    view.look(&game.known(US), Framing { tiles: everywhere, rings }, &mut scene);
    view.show(1.0, &mut scene);
    assert_eq!(scene.rings.len(), 5);

    let (enemies, mut shots, mut near_misses, mut naps) = (game.units(THEM), 0, 0, 0);
    for tick in 0..4000 {
        if tick % 40 == 0 {
            let goal = ivec2(rng.random_range(30..66), rng.random_range(0..42));
            game.send(THEM, &[enemies[rng.random_range(0..enemies.len())]], goal);
        }
        game.step();
        let all = game.world().overview();
        for ring in &scene.rings {
            let distances = enemies
                .iter()
                .map(|&id| game.body(id).at)
                .map(|at| (at.in_tiles().as_dvec2().distance(ring.center.as_dvec2()), at));
            let (distance, nearest) = distances.min_by(|a, b| a.0.total_cmp(&b.0)).unwrap();
            let shot = all
                .missiles_in(everywhere)
                .find(|missile| missile.thrown_at == all.tick() && missile.from.in_tiles() == ring.center);
            assert_eq!(
                shot.map(|missile| missile.to),
                (distance <= f64::from(ring.radius)).then_some(nearest),
                "tick {tick}"
            );
            shots += usize::from(shot.is_some());
            near_misses += usize::from((distance - f64::from(ring.radius)).abs() < 0.1);

            let known = game.known(US);
            let (_, tower) =
                known.own_buildings().find(|(_, one)| one.facade.plot == Rect::cell(ring.center.as_ivec2())).unwrap();
            assert!(!tower.is_awake || distance < 8.0, "it is awake with nobody nearer than {distance}");
            naps += usize::from(!tower.is_awake);
        }
    }
    assert!(shots > 1000 && naps > 1000 && near_misses > 50, "{shots} {naps} {near_misses}");
}

#[test]
fn a_soldier_with_an_enemy_in_range_is_fighting_within_half_a_second() {
    let rules = rules_with(|rules| rules["army"] = json!({"archer": 1}));
    let setup = Setup { seed: 2, mode: Mode::Battle { units: 120 }, seats: Seat::rivals([Some(Strength::Normal); 2]) };
    let mut game = Game::new(ringfort::Map::new(glam::uvec2(50, 50)).unwrap(), rules, &setup).unwrap();
    let (mut idle_for, mut blows) = (std::collections::BTreeMap::new(), 0);
    while game.world().outcome().is_none() {
        game.step();
        let bodies = Vec::from_iter(game.world().overview().units_in(game.world().map().bounds()));
        for &(id, body) in &bodies {
            let has_enemy = |tiles| {
                bodies.iter().any(|(_, other)| {
                    other.owner != body.owner && other.at.in_tiles().distance(body.at.in_tiles()) <= tiles
                })
            };
            let ticks = idle_for.entry(id).or_insert(0);
            *ticks = if has_enemy(5.8) && body.activity != Activity::Fighting { *ticks + 1 } else { 0 };
            assert!(*ticks <= 10, "{id:?} ignores an enemy");
            blows += usize::from(body.activity == Activity::Fighting);
        }
        assert!(game.world().tick() < Tick(3000), "the battle should end");
    }
    assert!(blows > 1000);
}

#[test]
fn a_catapult_backs_away_from_what_is_too_near_and_its_stone_hurts_a_group() {
    let rules = rules_with(|rules| {
        starting_with(json!({"catapult": 1, "worker": 4}))(rules);
        rules["units"]["worker"]["health"] = json!(1000);
    });
    let mut game = duel(meadow(), rules);
    let (catapult, workers) = (game.units(US)[2], game.units(THEM));
    let workers = Vec::from_iter(workers.into_iter().filter(|&id| game.body(id).health == 1000));
    assert_eq!(game.world().rules()[game.body(catapult).kind].basics.name, "catapult");
    game.send(THEM, &workers, ivec2(48, 24));
    game.run_until_idle(1000);
    game.send(US, &[catapult], ivec2(46, 24));
    game.run_until_idle(1000);
    game.tell(US, &[catapult], Task::Attack(Target::Unit(workers[0])));
    let everywhere = game.world().map().bounds();
    game.run_until(200, |game| game.known(US).missiles_in(everywhere).count() > 0);
    let stone = *game.known(US).missiles_in(everywhere).next().unwrap();
    assert!(stone.from.in_tiles().distance(stone.to.in_tiles()) >= 2.5);
    game.run(250);
    assert!(workers.iter().filter(|&&id| game.body(id).health < 1000).count() >= 2);
}
