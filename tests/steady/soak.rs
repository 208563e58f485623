//! Thousands of frames with random camera moves, orders and edits leave no more in memory than the first of them.

use glam::{UVec2, Vec2, uvec2, vec2};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use ringfort::editor::{Brush, Editor, Effect};
use ringfort::map::{self, Material, Object};
use ringfort::sim::{Action, Game, Mode, PlayerId, Point, Rules, Seat, Setup, Strength, Task, When};
use ringfort::view::{Framing, PlayerView, Rings};
use ringfort::{Art, Camera, Gpu, Map, Offscreen, Renderer, Scene};

use crate::heap::{alone, bytes_in_use};

const FRAMES: u32 = 3000;
const SIZE: UVec2 = uvec2(160, 120);
const MOST_GROWTH_BYTES: usize = 2 << 20;
const PLAYER: PlayerId = PlayerId(0);

fn wander(camera: &mut Camera, map: &Map, rng: &mut Pcg32) {
    camera.zooming = rng.random_bool(0.1);
    if camera.zooming {
        camera.zoom = (camera.zoom * rng.random_range(0.6..1.7)).clamp(2.0, 64.0);
    }
    let reach = if rng.random_bool(0.02) { 900.0 } else { 12.0 };
    camera.pan(map, vec2(rng.random_range(-reach..reach), rng.random_range(-reach..reach)));
    camera.center = camera.center.clamp(Vec2::ZERO, map.size().as_vec2());
}

/// The bytes on the GPU, where the backend tells, and how many textures, buffers and bind groups there are.
fn on_gpu(gpu: &Gpu) -> [usize; 2] {
    let hal = gpu.device.get_internal_counters().hal;
    let objects = [hal.textures, hal.texture_views, hal.buffers, hal.bind_groups].map(|kind| kind.read());
    let bytes = gpu.device.generate_allocator_report().map_or(0, |report| report.total_allocated_bytes);
    [bytes as usize, objects.iter().sum::<isize>() as usize]
}

#[test]
fn a_long_run_of_moves_orders_and_edits_grows_neither_memory() {
    let _alone = alone();
    let gpu = Gpu::headless().unwrap();
    let (map, art) = (map::open("ford", &Default::default()).unwrap().map, Art::bundled());
    let setup = Setup { seed: 1, mode: Mode::Skirmish, seats: Seat::rivals([None, Some(Strength::Easy)]) };
    let mut game = Game::new(map.clone(), Rules::bundled(), &setup).unwrap();
    let mut view = PlayerView::new(&game.world().known_to(PLAYER).unwrap(), &art).unwrap();
    let mut editor = Editor::new(map.clone()).with_history_bytes(64 << 10);
    let [mut played, mut edited] = [(); 2].map(|()| (Renderer::new(&gpu), Scene::new(Camera::home(&map))));
    let (target, mut rng, mut peaks) = (Offscreen::new(&gpu, SIZE).unwrap(), Pcg32::seed_from_u64(1), [[0; 3]; 2]);

    for frame in 0..FRAMES {
        if frame % 2 == 0 {
            let (renderer, scene) = &mut played;
            wander(&mut scene.camera, &map, &mut rng);
            if rng.random_bool(0.05) {
                let units = game.world().known_to(PLAYER).unwrap().own_units().map(|(id, _)| id).collect();
                let task = Task::Move(Point::middle_of(scene.camera.center.as_ivec2()));
                game.order(PLAYER, Action::Assign { units, task, when: When::Now });
            }
            game.step();
            let tiles = scene.view(view.map(), SIZE).tiles_in_sight(0.0);
            let framing = Framing { tiles, rings: Rings { weapons: true, ..Rings::default() } };
            view.look(&game.world().known_to(PLAYER).unwrap(), framing, scene);
            scene.clear();
            view.show(0.5, scene);
            renderer.render(view.map(), &art, scene, target.texture()).unwrap();
        } else {
            let (renderer, scene) = &mut edited;
            wander(&mut scene.camera, editor.map(), &mut rng);
            let effects = [Effect::Raise, Effect::Smooth, Effect::Paint(Material::SNOW), Effect::Scatter(Object::Pine)];
            match rng.random_range(0..16) {
                dab @ 0..4 => editor.dab(effects[dab], Brush::default(), scene.camera.center, 0.05),
                4 => editor.end_stroke(),
                5 => drop(editor.undo()),
                _ => {}
            }
            renderer.render(editor.map(), &art, scene, target.texture()).unwrap();
        }
        gpu.finish().unwrap();
        let ([gpu_bytes, objects], peak) = (on_gpu(&gpu), &mut peaks[usize::from(frame >= FRAMES / 2)]);
        *peak = [bytes_in_use().max(peak[0]), gpu_bytes.max(peak[1]), objects.max(peak[2])];
    }
    let [first, second] = peaks;
    println!("Peaks of heap bytes, GPU bytes and GPU objects in each half: {first:?}, {second:?}");
    assert!(second[0] < first[0] + MOST_GROWTH_BYTES && second[1] < first[1] + MOST_GROWTH_BYTES);
    assert!(first[2] > 20 && second[2] <= first[2] + 4);
}
