//! When orders act, and which are dropped.

use glam::{IVec2, ivec2};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use ringfort::map::Layout;
use ringfort::sim::*;

use crate::support::*;

#[test]
fn an_order_acts_after_its_delay_and_queued_tasks_follow_in_turn() {
    let (mut game, mut twin) = (duel(meadow(), Rules::bundled()), duel(meadow(), Rules::bundled()));
    let unit = game.units(US)[0];
    for (goal, when) in [(ivec2(30, 30), When::Now), (ivec2(30, 20), When::Later)] {
        game.order(US, Action::Assign { units: vec![unit], task: Task::Move(Point::middle_of(goal)), when });
    }
    for tick in 0..=ORDER_DELAY.0 {
        game.step();
        twin.step();
        assert_eq!(game.world().hash() == twin.world().hash(), tick < ORDER_DELAY.0);
    }
    game.run_until(400, |game| game.body(unit).at.tile() == ivec2(30, 30));
    game.run_until(400, |game| game.body(unit).at.tile() == ivec2(30, 20));
}

#[test]
fn the_merged_list_is_the_same_whichever_players_orders_arrive_first() {
    let keep = duel(meadow(), Rules::bundled()).keep(US);
    let order = |tick, player, x| Order {
        tick: Tick(tick),
        player,
        action: Action::Rally { building: keep, to: Point(ivec2(x, 0)) },
    };
    let merged = [order(4, US, 1), order(4, US, 0), order(4, THEM, 2), order(5, US, 3)];
    for arrival in [[0, 1, 2, 3], [2, 0, 3, 1], [3, 0, 2, 1]] {
        let mut schedule = Schedule::default();
        arrival.into_iter().for_each(|nth| schedule.add(merged[nth].clone()));
        assert_eq!([3, 4, 5].map(|tick| schedule.take_due(Tick(tick))), [&[], &merged[..3], &merged[3..]]);
    }
}

#[test]
fn orders_that_are_invalid_or_for_anothers_units_change_nothing() {
    let (mut game, mut twin) = (duel(meadow(), Rules::bundled()), duel(meadow(), Rules::bundled()));
    let (ours, theirs, rules) = (game.units(US), game.units(THEM), Rules::bundled());
    let (keep, their_keep, worker) = (game.keep(US), game.keep(THEM), rules.unit_named("worker").unwrap());
    let there = Task::Move(Point::middle_of(ivec2(30, 30)));

    game.tell(US, &theirs, there);
    game.tell(US, &[ours[0], theirs[0]], there);
    game.tell(PlayerId(5), &ours, there);
    for task in [
        Task::Move(Point(IVec2::MIN)),
        Task::Attack(Target::Unit(ours[1])),
        Task::Attack(Target::Unit(theirs[0])),
        Task::Attack(Target::Building(their_keep)),
        Task::Build(their_keep),
        Task::Gather(Resource::Gold, ivec2(30, 30)),
        Task::Raid(0),
    ] {
        game.tell(US, &ours, task);
    }
    for (kind, corner) in [
        ("house", HOME),
        ("house", ivec2(60, 24)),
        ("house", IVec2::MAX),
        ("house", ivec2(-1, 24)),
        ("keep", ivec2(20, 20)),
    ] {
        game.place(US, kind, corner);
    }
    for action in [
        Action::Train { building: their_keep, kind: worker },
        Action::Train { building: keep, kind: rules.unit_named("rider").unwrap() },
        Action::Untrain { building: keep },
        Action::Rally { building: keep, to: Point(IVec2::MAX) },
        Action::Demolish { building: their_keep },
    ] {
        game.order(US, action);
    }
    game.run(10);
    twin.run(10);
    assert_eq!(game.world().hash(), twin.world().hash());
}

#[test]
fn a_storm_of_random_orders_leaves_a_world_that_reloads_alike() {
    for seed in 0..4 {
        let mut rng = Pcg32::seed_from_u64(seed);
        let rules = rules_with(|rules| {
            starting_with(serde_json::json!({"worker": 14, "archer": 3, "catapult": 2, "rider": 2}))(rules);
            rules["units"]["worker"]["health"] = 5000.into();
            rules["buildings"].as_object_mut().unwrap().values_mut().for_each(|building| building["time"] = 1.into());
            rules["deposits"] = serde_json::json!({"wood": 10, "gold": 15, "iron": 15});
        });
        let mut game = duel(country(seed, 64, Layout::Skirmish), rules.clone());
        let keeps = [game.keep(US), game.keep(THEM)];
        for _ in 0..30 {
            let mut twin =
                World::restore(game.world().map().clone(), game.world().rules().clone(), &game.world().snapshot())
                    .unwrap();
            for _ in 0..100 {
                let (player, all) = (PlayerId(rng.random_range(0..2)), game.world().overview());
                let anyone = Vec::from_iter(all.units_in(all.map().bounds()));
                let buildings = Vec::from_iter(all.buildings().map(|(id, _)| id));
                let ((unit, body), building) =
                    (anyone[rng.random_range(0..anyone.len())], buildings[rng.random_range(0..buildings.len())]);
                let tile = body.at.tile() + ivec2(rng.random_range(-7..8), rng.random_range(-7..8));
                let units = Vec::from_iter(game.units(player).into_iter().filter(|_| rng.random_bool(0.08)));
                let (when, to) = (if rng.random_bool(0.2) { When::Now } else { When::Later }, Point::middle_of(tile));
                let tasks = [
                    Task::Move(to),
                    Task::AttackMove(to),
                    Task::Attack(Target::Unit(unit)),
                    Task::Attack(Target::Building(building)),
                    Task::Build(building),
                    Task::Gather(Resource::Wood, tile),
                ];
                let action = match rng.random_range(0..12) {
                    nth @ 0..6 => Action::Assign { units, task: tasks[nth], when },
                    6 if !keeps.contains(&building) && rng.random_bool(0.3) => Action::Demolish { building },
                    7 => Action::Train { building, kind: rules.units().nth(rng.random_range(0..5)).unwrap().0 },
                    8 => Action::Rally { building, to },
                    _ => Action::Place {
                        kind: rules.buildings().nth(rng.random_range(0..8)).unwrap().0,
                        corner: tile,
                        builders: units,
                        when,
                    },
                };
                game.order(player, action);
                game.step();
                twin.step(game.recording().orders_at(twin.tick()));
                assert_eq!(twin.hash(), game.world().hash(), "seed {seed}, {:?}", twin.tick());
            }
        }
        assert!(game.world().overview().buildings().filter(|(_, one)| one.stage == Stage::Finished).count() > 8);
    }
}

#[test]
fn a_player_who_resigns_loses() {
    let mut game = duel(meadow(), Rules::bundled());
    game.order(US, Action::Resign);
    game.run(10);
    assert_eq!(game.world().outcome(), game.known(THEM).side_of(THEM).map(Outcome::Won));
    assert_eq!((game.known(US).population(), game.world().tick()), (0, Tick(4)));
}
