//! The CPU work of each pass, its helpers included, on a moving scene with the real art. `cargo bench -- rings` runs one.

use std::time::Duration;

use criterion::{Criterion, SamplingMode, criterion_group, criterion_main};
use rand::{RngExt, SeedableRng};
use ringfort::glam::{Vec2, uvec2, vec2};
use ringfort::graph::PassTiming;
use ringfort::{
    Art, Camera, Color, Figure, Fog, Gpu, Label, Map, Offscreen, Renderer, Ring, Scene, Shape, Space, Sprite, Team,
    Visibility, map, passes,
};

fn fill(scene: &mut Scene, map: &Map, art: &Art, frame: u32) {
    let mut rng = rand_pcg::Pcg32::seed_from_u64(1);
    let (walk, plan) = (art.animation("archer/walk/e").unwrap(), art.find("house/plan").unwrap());
    scene.clear();
    scene.time = f64::from(frame) / 60.0;
    scene.camera.center = map.size().as_vec2() / 2.0 + Vec2::from_angle(frame as f32 * 0.01) * 18.0;
    let fog = scene.fog.get_or_insert_with(|| Fog::new(map, Visibility::Unseen));
    fog.dim();
    fog.reveal(scene.camera.center, 22.0, Visibility::InSight);
    for index in 0..2000 {
        let home = vec2(rng.random_range(-30.0..30.0), rng.random_range(-17.0..17.0));
        let at = scene.camera.center + home + Vec2::from_angle(frame as f32 * 0.05 + index as f32) * 0.5;
        scene.sprites.push(Sprite::new(walk.looped_at(scene.time + index as f64), at).of_team(Team::ALL[index % 2]));
        if index < 200 {
            scene.rings.push(Ring { center: at, radius: 6.0, color: Team::ALL[index % 2].color() });
        }
        if index < 40 {
            let circle = Shape::new(Figure::Circle { center: at, radius: 0.5 }).stroked(Color::WHITE, 2.0);
            let bar = Shape::new(Figure::Rect { min: vec2(-10.0, -44.0), max: vec2(10.0, -41.0) });
            scene.low_sprites.push(Sprite::new(plan, at));
            scene.ground_cursors.push(circle);
            scene.overlay_cursors.push(Shape::new(Figure::Line(vec![at, at + 4.0])).stroked(Color::WHITE, 2.0));
            scene.ui.push(bar.in_space(Space::Pinned(at)).filled(Color::BLACK));
            scene.labels.push(Label::new(format!("Archer {index}"), Space::Pinned(at), vec2(0.0, 12.0)));
        }
    }
}

fn cpu_work(criterion: &mut Criterion) {
    let gpu = Gpu::headless().unwrap();
    let (map, art) = (map::open("crossways", &Default::default()).unwrap().map, Art::bundled());
    let target = Offscreen::new(&gpu, uvec2(1920, 1080)).unwrap();
    let mut group = criterion.benchmark_group("cpu");
    group
        .sampling_mode(SamplingMode::Flat)
        .sample_size(20)
        .warm_up_time(Duration::from_secs(1))
        .measurement_time(Duration::from_secs(3));
    for pass in passes::NAMES {
        let (mut renderer, mut scene, mut frames) = (Renderer::new(&gpu), Scene::new(Camera::default()), 0..);
        passes::NAMES.iter().for_each(|other| renderer.set_enabled(other, *other == pass).unwrap());
        let mut time = |frame| {
            fill(&mut scene, &map, &art, frame);
            PassTiming::with_helpers(pass, &renderer.render_timed(&map, &art, &scene, target.texture()).unwrap()).cpu
        };
        group.bench_function(pass, |bencher| {
            bencher.iter_custom(|count| frames.by_ref().take(count as usize).map(&mut time).sum())
        });
    }
    group.finish();
}

criterion_group!(benches, cpu_work);
criterion_main!(benches);
