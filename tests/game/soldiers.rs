//! What soldiers do unasked, and when a wall is in the way.

use glam::ivec2;
use ringfort::map::Rect;
use ringfort::sim::*;
use serde_json::json;

use crate::support::*;

fn one(game: &Game, player: PlayerId, name: &str) -> UnitId {
    let kind = game.world().rules().unit_named(name).unwrap();
    game.units(player).into_iter().find(|&id| game.body(id).kind == kind).unwrap()
}

/// Our spearman stands in the middle of the meadow.
fn sentry() -> (Game, UnitId, Point) {
    let mut game = duel(meadow(), rules_with(starting_with(json!({"spearman": 1, "catapult": 1, "worker": 1}))));
    let spearman = one(&game, US, "spearman");
    game.send(US, &[spearman], ivec2(40, 24));
    game.run_until_idle(600);
    let post = game.body(spearman).at;
    (game, spearman, post)
}

#[test]
fn an_idle_soldier_goes_for_what_shoots_it_from_out_of_sight_and_comes_back() {
    let (mut game, spearman, post) = sentry();
    let catapult = one(&game, THEM, "catapult");
    game.send(THEM, &[catapult], ivec2(48, 24));
    game.run_until(2000, |game| game.world().overview().unit(catapult).is_none());
    game.run_until(400, |game| game.body(spearman).at.is_within(Length::TILE, post));
}

#[test]
fn a_guard_is_not_lured_far_and_one_that_holds_not_at_all() {
    for (task, farthest) in [(Task::Idle, 13), (Task::Hold, 1)] {
        let (mut game, spearman, post) = sentry();
        let bait = one(&game, THEM, "worker");
        game.tell(US, &[spearman], task);
        for tile in [ivec2(45, 24), ivec2(78, 24)] {
            game.order(
                THEM,
                Action::Assign { units: vec![bait], task: Task::Move(Point::middle_of(tile)), when: When::Later },
            );
        }
        let mut has_left = false;
        for _ in 0..1000 {
            game.step();
            assert!(game.body(spearman).at.is_within(Length::tiles(farthest), post));
            has_left |= !game.body(spearman).at.is_within(Length::tiles(5), post);
        }
        assert!(has_left == (task == Task::Idle) && game.body(spearman).at.is_within(Length::TILE, post));
    }
}

#[test]
fn attackers_break_one_gap_in_a_fence_and_go_on_to_the_keep() {
    for by_name in [true, false] {
        let mut game = duel(meadow(), rules_with(starting_with(json!({"spearman": 6, "worker": 1}))));
        let yard = Rect::cell(AWAY).pad(4);
        yard.pad(1).without(yard).flat_map(Rect::cells).for_each(|tile| game.place(THEM, "fence", tile));
        game.tell(
            THEM,
            &Vec::from_iter(game.units(THEM).into_iter().filter(|&id| id != one(&game, THEM, "worker"))),
            Task::Move(Point::middle_of(ivec2(60, 2))),
        );
        game.run_until_idle(6000);
        let (army, keep) = (game.units(US), game.keep(THEM));
        game.send(US, &army, AWAY - ivec2(8, 0));
        game.run_until_idle(2000);
        game.tell(
            US,
            &army,
            if by_name { Task::Attack(Target::Building(keep)) } else { Task::AttackMove(Point::middle_of(AWAY)) },
        );
        game.run_until(1500, |game| game.known(THEM).building(keep).unwrap().health < 1000);
        assert!((34..40).contains(&(game.known(THEM).own_buildings().count() - 1)));
    }
}

#[test]
fn a_task_shows_its_owner_the_goal_that_was_asked_for_whatever_stands_there_unseen() {
    let (mut game, spearman, _) = sentry();
    game.send(US, &[spearman], AWAY);
    game.run(5);
    assert!(game.known(US).own_units().any(|(_, unit)| unit.task == Task::Move(Point::middle_of(AWAY))));
}

#[test]
fn idle_soldiers_come_to_the_aid_of_a_building_that_they_cannot_see_attacked() {
    let mut game = duel(meadow(), rules_with(starting_with(json!({"worker": 1, "spearman": 1}))));
    let spearman =
        |game: &Game, player| game.known(player).own_units().find(|(_, unit)| unit.body.health > 40).unwrap().0;
    let (guard, raider) = (spearman(&game, US), spearman(&game, THEM));
    game.place(US, "house", ivec2(40, 23));
    game.run_until_idle(2000);
    game.send(US, &game.units(US), ivec2(31, 24));
    game.run_until_idle(2000);
    game.tell(THEM, &[raider], Task::AttackMove(Point::middle_of(ivec2(43, 24))));
    game.run_until(800, |game| game.body(raider).health < 90);
    assert!(game.body(guard).at.tile().x > 38);
}
