//! An edited map in a game, and the check that comes before.

use glam::{IVec2, ivec2, uvec2};
use ringfort::editor::{Brush, Editor, Effect, Laid, Symmetry};
use ringfort::map::{self, Map, Object, Rect, staircase};
use ringfort::sim::*;

const HOME: IVec2 = ivec2(15, 20);

fn flaws(editor: &Editor) -> Vec<Flaw> {
    Review::of(editor.map(), &Rules::bundled()).flaws.into_iter().map(|(flaw, _)| flaw).collect()
}

fn duel(map: &Map) -> Result<Game, SetupError> {
    Game::new(map.clone(), Rules::bundled(), &Setup { seed: 1, mode: Mode::Skirmish, seats: Seat::rivals([None; 2]) })
}

#[test]
fn the_check_leads_from_bare_grass_to_a_game_with_what_was_placed() {
    let mut editor = Editor::new(Map::new(uvec2(120, 40)).unwrap());
    assert_eq!(flaws(&editor), [Flaw::TooFewStarts(0)]);
    editor.symmetry = Symmetry::LeftRight;
    editor.set_start(0, HOME);
    assert_eq!(flaws(&editor).len(), 6);
    editor.lay(Laid::Object(Object::GoldOre, Some(20)), [HOME + 6]);
    editor.dab(
        Effect::Scatter(Object::Oak),
        Brush { radius: 6.0, strength: 0.4, falloff: 0.0 },
        (HOME - 10).as_vec2(),
        0.0,
    );
    assert_eq!(flaws(&editor), [0, 1].map(|seat| Flaw::Lacks { seat, resource: Resource::Iron }));
    editor.lay(Laid::Object(Object::IronOre, None), [HOME + 8]);
    editor.place("tower", 0, Rect::cell(HOME + ivec2(7, 0)));
    editor.place("rider", 0, Rect::cell(HOME + ivec2(7, -2)));
    assert_eq!(flaws(&editor), []);

    let mut game = duel(editor.map()).unwrap();
    assert!(**game.world().map() == **editor.map(), "the game has nothing to add");
    for player in [0, 1].map(PlayerId) {
        let known = game.world().known_to(player).unwrap();
        assert_eq!((known.own_buildings().count(), known.population()), (2, 10));
    }
    let units = game.world().known_to(PlayerId(0)).unwrap().own_units().map(|(id, _)| id).collect();
    game.order(PlayerId(0), Action::Assign { units, task: Task::Gather(Resource::Gold, HOME + 6), when: When::Now });
    (0..600).for_each(|_| game.step());
    assert_eq!(game.world().known_to(PlayerId(0)).unwrap().stock().gold, 270);

    editor.end_stroke();
    let mut spoilt = |edit: &dyn Fn(&mut Editor), expected: &[Flaw]| {
        editor.symmetry = Symmetry::None;
        edit(&mut editor);
        assert_eq!(flaws(&editor), expected);
        editor.undo();
    };
    spoilt(
        &|editor| editor.lay(Laid::Object(Object::Fence, None), staircase(ivec2(60, 0), ivec2(60, 39))),
        &[Flaw::CutOff { seat: 1, from: 0 }],
    );
    spoilt(&|editor| editor.lay(Laid::Object(Object::Rock, None), [HOME + 3]), &[Flaw::Cramped { seat: 0, side: 7 }]);
    spoilt(&|editor| editor.place("archer", 0, Rect::cell(HOME)), &[Flaw::Misplaced("archer".into())]);
    spoilt(
        &|editor| editor.place("archer", 2, Rect::cell(HOME + 4)),
        &[Flaw::Ownerless { kind: "archer".into(), seat: 2 }],
    );
    spoilt(&|editor| [90, 60].into_iter().for_each(|x| editor.extend_route(ivec2(x, 3))), &[Flaw::RouteAstray]);
    editor.place("dragon", 0, Rect::cell(HOME + 4));
    assert_eq!(flaws(&editor), [Flaw::UnknownKind("dragon".into())]);
    assert!(duel(editor.map()).is_err_and(|error| error.to_string().contains("dragon")));
}

#[test]
fn the_bundled_maps_have_no_flaws() {
    for name in map::bundled_names() {
        assert_eq!(flaws(&Editor::new(map::open(name, &Default::default()).unwrap().map)), [], "{name}");
    }
}
