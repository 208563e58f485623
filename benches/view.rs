//! What building a scene costs, with a battle elsewhere on the map and without.

use std::hint::black_box;
use std::time::Instant;

use ringfort::glam::{UVec2, Vec2, uvec2};
use ringfort::map::{self, GenerateOptions, Layout};
use ringfort::sim::{Game, Mode, PlayerId, Rules, Seat, Setup, Strength};
use ringfort::view::{Framing, Minimap, PlayerView, Rings};
use ringfort::{Art, Camera, Scene};

const ROUNDS: usize = 200;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let map =
        map::generate(&GenerateOptions { seed: 1, size: UVec2::splat(1024), players: 2, layout: Layout::Skirmish })?;
    let (art, mut cases) = (Art::bundled(), Vec::new());
    for units in [2, 50_000] {
        let setup = Setup {
            seed: 1,
            mode: Mode::Battle { units },
            seats: Seat::rivals([(units > 2).then_some(Strength::Normal); 2]),
        };
        let mut game = Game::new(map.clone(), Rules::bundled(), &setup)?;
        (0..400).for_each(|_| game.step());
        cases.push((
            units,
            PlayerView::new(&game.world().overview(), &art)?,
            Minimap::new(&map, &art, 184),
            game,
            [vec![], vec![]],
        ));
    }
    let mut scene = Scene::new(Camera::new(Vec2::splat(60.0), 32.0));
    for _ in 0..ROUNDS {
        for (_, view, minimap, game, [scenes, minimaps]) in &mut cases {
            game.step();
            let known = game.world().known_to(PlayerId(0)).ok_or("no such seat")?;
            let began = Instant::now();
            let tiles = scene.view(view.map(), uvec2(1920, 1080)).tiles_in_sight(0.0);
            view.look(&known, Framing { tiles, rings: Rings { weapons: true, ..Rings::default() } }, &mut scene);
            scene.clear();
            view.show(0.5, black_box(&mut scene));
            scenes.push(began.elapsed());
            let began = Instant::now();
            minimap.update(&known);
            minimaps.push(began.elapsed());
        }
    }
    println!("| Units, all out of view | Scene, µs | Minimap, µs |\n|---|---|---|");
    for (units, .., times) in cases {
        let [scene, minimap] = times.map(|mut times| times.select_nth_unstable(ROUNDS / 2).1.as_micros());
        println!("| {units} | {scene} | {minimap} |");
    }
    Ok(())
}
