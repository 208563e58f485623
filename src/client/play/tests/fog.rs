//! Twin games that differ only in what the player cannot know.

use egui::{Key, Modifiers};
use glam::{IVec2, ivec2, uvec2, vec2};
use image::RgbaImage;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use ringfort::map::{self, Rect};
use ringfort::sim::{Action, Game, Mode, PlayerId, Point, Resource, Rules, Seat, Setup, Task, When};
use ringfort::{Gpu, Offscreen, Renderer};

use super::rig::*;

const THEM: PlayerId = PlayerId(1);

/// The whole map is explored, so that a leak has ground to show on.
fn twin(hidden_seed: Option<u64>) -> (Rig, IVec2) {
    let rules = Rules::bundled()
        .text()
        .replace("\"explored\": 22", "\"explored\": 100")
        .replace("\"wood\": 100,", "\"wood\": 10,");
    let rules = Rules::parse(
        &rules.replace("\"wood\": 250, \"gold\": 250, \"iron\": 50", "\"wood\": 900, \"gold\": 900, \"iron\": 900"),
    )
    .unwrap();
    let map = map::generate(&map::GenerateOptions {
        seed: 4,
        size: uvec2(96, 96),
        players: 2,
        layout: map::Layout::Skirmish,
    })
    .unwrap();
    let mut game =
        Game::new(map, rules, &Setup { seed: 1, mode: Mode::Skirmish, seats: Seat::rivals([None; 2]) }).unwrap();
    let (theirs, mut rng) = (game.world().map().landmarks.starts[1], hidden_seed.map(Pcg32::seed_from_u64));
    for _ in 0..60 {
        let action = rng.as_mut().and_then(|rng| hidden_action(&game, theirs, rng));
        action.into_iter().for_each(|action| game.order(THEM, action));
        (0..40).for_each(|_| game.step());
    }
    (Rig::with(tempfile::tempdir().unwrap(), 1.0, |opener| opener.seat(game, "twin".into()).unwrap()), theirs)
}

fn hidden_action(game: &Game, home: IVec2, rng: &mut Pcg32) -> Option<Action> {
    let known = game.world().known_to(THEM)?;
    let tile = home + ivec2(rng.random_range(-10..10), rng.random_range(-10..10));
    let units = vec![*Vec::from_iter(known.own_units().map(|(id, _)| id)).choose(rng)?];
    Some(match rng.random_range(0..8) {
        0 => Action::Train { building: known.own_buildings().next()?.0, kind: known.rules().unit_named("worker")? },
        1 => Action::Assign { units, task: Task::Move(Point::middle_of(tile)), when: When::Later },
        2 => {
            let tree = Rect::cell(tile).pad(6).cells().find(|&tile| known.scenery(tile).object.is_tree())?;
            Action::Assign { units, task: Task::Gather(Resource::Wood, tree), when: When::Now }
        }
        _ => {
            let kind = known.rules().building_named(["tower", "wall", "road", "fence", "house"].choose(rng)?)?;
            Action::Place { kind, corner: tile, builders: units, when: When::Later }
        }
    })
}

fn picture(rig: &mut Rig, renderer: &mut Renderer) -> RgbaImage {
    let (target, client) = (Offscreen::new(renderer.gpu(), rig.size()).unwrap(), &mut rig.client);
    client.shell.hand_over(renderer).unwrap();
    let shown = client.shown();
    renderer.render(shown.map, shown.art, shown.scene, target.texture()).unwrap();
    target.read().unwrap()
}

#[test]
fn twins_give_the_same_frames_minimap_rings_previews_cursors_and_picks() {
    let gpu = Gpu::headless().unwrap();
    for seed in 0..3 {
        let ((quiet, theirs), (busy, _)) = (twin(None), twin(Some(seed)));
        let (mut twins, mut rng) = ([quiet, busy].map(|rig| (rig, Renderer::new(&gpu))), Pcg32::seed_from_u64(seed));
        for (rig, _) in &mut twins {
            rig.key(Key::Period);
            rig.hold(Modifiers::CTRL);
            rig.key(Key::Num1);
            rig.client.session.look_at(theirs.as_vec2());
        }
        for step in 0..60 {
            let [from, to] = [(); 2].map(|()| vec2(rng.random_range(280.0..920.0), rng.random_range(100.0..680.0)));
            let key = *[Key::Q, Key::R, Key::R, Key::Z, Key::C, Key::A, Key::G].choose(&mut rng).unwrap();
            let [one, other] = twins.each_mut().map(|(rig, renderer)| {
                rig.hold(Modifiers::NONE);
                rig.key(Key::Num1);
                rig.client.session.look_at(theirs.as_vec2());
                rig.hold(Modifiers::CTRL);
                match step % 3 {
                    0 => rig.drag(from, to),
                    1 => rig.point(from),
                    _ => rig.key(key),
                }
                rig.point(to);
                let texts = rig.texts();
                let session = &rig.client.session;
                let facts = format!(
                    "{:?}",
                    (
                        &session.commander.preview,
                        session.commander.intent,
                        session.view.pieces(),
                        &session.scene.rings,
                        &session.scene.ground_cursors,
                        texts
                    )
                );
                (facts, (step % 20 == 8).then(|| picture(rig, renderer)))
            });
            assert_eq!(one.0, other.0);
            assert!(one.1 == other.1, "step {step} of seed {seed}");
        }
        let [quiet, busy] = twins.map(|(mut rig, _)| {
            rig.client.session.chores.push(crate::play::session::Chore::Watch(None));
            rig.settle();
            rig.client.session.view.pieces().len()
        });
        assert!(busy > quiet + 5, "without fog they differ");
    }
}
