//! A player knows what was seen, and nothing more.

use glam::ivec2;
use ringfort::map::{Object, Overlay, Rect};
use ringfort::sight::{Side, Visibility};
use ringfort::sim::*;
use ringfort::view::{Framing, PlayerView, Rings};
use ringfort::{Art, Camera, Scene};
use serde_json::json;

use crate::support::*;

fn workers() -> Rules {
    rules_with(|rules| {
        starting_with(json!({"worker": 1}))(rules);
        rules["deposits"]["wood"] = json!(10);
    })
}

#[test]
fn buildings_roads_fences_and_trees_are_remembered_as_last_seen() {
    let (mut game, tree, road) = (duel(meadow(), workers()), AWAY + ivec2(-10, 14), ivec2(72, 35));
    let scout = game.units(US);
    let look = |game: &mut Game| {
        for goal in [ivec2(70, 36), ivec2(40, 36)] {
            game.send(US, &scout, goal);
            game.run_until_idle(2000);
        }
    };
    let belief = |game: &Game| {
        let known = game.known(US);
        let theirs = known
            .buildings()
            .filter(|(_, one)| one.owner == THEM)
            .map(|(_, one)| known.rules()[one.kind].basics.name.clone());
        (Vec::from_iter(theirs), known.scenery(tree).object, known.scenery(road).overlay)
    };
    game.place(THEM, "house", ivec2(70, 32));
    game.run_until_idle(2000);
    look(&mut game);
    let before = (vec!["house".into()], Object::Oak, Overlay::None);
    assert_eq!(belief(&game), before);

    let house = game.known(THEM).own_buildings().nth(1).unwrap().0;
    game.order(THEM, Action::Demolish { building: house });
    game.place(THEM, "road", road);
    game.place(THEM, "fence", ivec2(72, 33));
    game.run_until_idle(2000);
    game.tell(THEM, &game.units(THEM), Task::Gather(Resource::Wood, tree));
    game.run_until(500, |game| game.known(THEM).scenery(tree).object == Object::None);
    game.tell(THEM, &game.units(THEM), Task::Idle);
    assert_eq!(belief(&game), before);
    look(&mut game);
    assert_eq!(belief(&game), (vec!["fence".into()], Object::None, Overlay::Road));
}

#[test]
fn twin_worlds_that_differ_only_under_fog_give_the_same_scene_and_the_same_ai_orders() {
    let (mut quiet, mut busy, art) = (duel(meadow(), workers()), duel(meadow(), workers()), Art::bundled());
    [("tower", 70), ("road", 72), ("wall", 74)].into_iter().for_each(|(kind, x)| busy.place(THEM, kind, ivec2(x, 20)));
    let task = Task::Gather(Resource::Wood, AWAY + ivec2(0, 14));
    busy.order(THEM, Action::Assign { units: busy.units(THEM), task, when: When::Later });
    let mut ais = [(); 2].map(|()| Ai::new(US, Strength::Hard, 1));
    let mut orders = 0;
    for _ in 0..1500 {
        let actions = ais[0].think(&quiet.known(US));
        assert_eq!(actions, ais[1].think(&busy.known(US)));
        orders += actions.len();
        quiet.step();
        busy.step();
    }
    let picture = |game: &Game, player| {
        let mut view = PlayerView::new(&game.known(player), &art).unwrap();
        let mut scene = Scene::new(Camera::home(view.map()));
        let rings = Rings { weapons: true, sight: true, ..Rings::default() };
        view.look(&game.known(player), Framing { tiles: view.map().bounds(), rings }, &mut scene);
        view.show(0.5, &mut scene);
        (view.map().clone(), scene.fog.unwrap().tiles().clone(), scene.sprites, scene.low_sprites, scene.rings)
    };
    assert!(orders > 50 && picture(&quiet, US) == picture(&busy, US));
    assert!(picture(&quiet, THEM) != picture(&busy, THEM));
}

#[test]
fn a_plan_on_an_unseen_enemy_is_accepted_and_then_given_up_and_paid_back() {
    let mut game = duel(meadow(), workers());
    game.place(THEM, "house", ivec2(60, 24));
    game.run_until_idle(2000);
    game.place(US, "house", ivec2(59, 23));
    game.run(5);
    assert_eq!((game.known(US).own_buildings().count(), game.known(US).stock().wood), (2, 4950));
    assert_eq!(game.known(THEM).buildings().count(), 2, "a plan is not seen");
    game.run_until_idle(2000);
    assert_eq!((game.known(US).own_buildings().count(), game.known(US).stock().wood), (1, 5000));
}

#[test]
fn a_wall_hides_what_is_behind_it_and_sight_ends_with_its_owner() {
    let mut game = duel(meadow(), workers());
    (22..27).for_each(|y| game.place(US, "wall", ivec2(50, y)));
    game.run_until_idle(3000);
    game.send(US, &game.units(US), ivec2(47, 24));
    game.run_until_idle(500);
    assert_eq!([50, 52].map(|x| game.known(US).visibility(ivec2(x, 24))), [Visibility::InSight, Visibility::Explored]);

    let walls = Vec::from_iter(game.known(US).own_buildings().skip(1).map(|(id, _)| id));
    walls.into_iter().for_each(|building| game.order(US, Action::Demolish { building }));
    game.run(5);
    assert_eq!(game.known(US).visibility(ivec2(52, 24)), Visibility::InSight);
    game.send(THEM, &game.units(THEM), ivec2(51, 24));
    game.run_until_idle(1000);
    game.tell(THEM, &game.units(THEM), Task::Attack(Target::Unit(game.units(US)[0])));
    game.run_until(1000, |game| game.known(US).events().count() == 1);
    assert!(
        Rect::cell(ivec2(47, 24)).pad(8).cells().all(|tile| game.known(US).visibility(tile) == Visibility::Explored)
    );
}

#[test]
fn allies_share_their_sight() {
    let seats = [0, 1, 0].map(|side| Seat { side: Side::ALL[side], ai: None }).into();
    let game = Game::new(meadow(), Rules::bundled(), &Setup { seed: 1, mode: Mode::Skirmish, seats }).unwrap();
    let ally = game.world().map().landmarks.starts[2];
    assert_eq!([US, THEM].map(|player| game.known(player).visibility(ally)), [Visibility::InSight, Visibility::Unseen]);
    assert_eq!(game.known(US).units_in(game.world().map().bounds()).count(), 18);
}
