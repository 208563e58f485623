//! Frames while painting on a 4096 map against idle ones, and what a stroke costs to keep.

use std::time::{Duration, Instant};

use ringfort::editor::{Brush, Editor, Effect};
use ringfort::glam::{UVec2, Vec2, uvec2};
use ringfort::map::{self, GenerateOptions, Material, Object};
use ringfort::view::Minimap;
use ringfort::{Art, Camera, Color, Figure, Gpu, Offscreen, Renderer, Scene, Shape, wgpu};

const FRAMES: u32 = 60;
const SECONDS: f32 = 1.0 / 60.0;
/// The editor dabs 20 times a second.
const FRAMES_PER_DAB: u32 = 3;
/// A second.
const TILES_DRAGGED: f32 = 10.0;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut editor =
        Editor::new(map::generate(&GenerateOptions { seed: 1, size: UVec2::splat(4096), ..Default::default() })?);
    let (art, gpu, mut scene) = (Art::bundled(), Gpu::headless()?, Scene::new(Camera::home(editor.map())));
    let (mut renderer, target, mut minimap) =
        (Renderer::new(&gpu), Offscreen::new(&gpu, uvec2(1920, 1080))?, Minimap::new(editor.map(), &art, 184));
    let (brush, start) = (Brush::default(), scene.camera.center - Vec2::X * 5.0);
    let mut drag = |editor: &mut Editor, effect: Option<Effect>| {
        let frames = (0..FRAMES).map(|frame| {
            let (began, center) = (Instant::now(), start + Vec2::X * TILES_DRAGGED * SECONDS * frame as f32);
            effect
                .into_iter()
                .filter(|_| frame % FRAMES_PER_DAB == 0)
                .for_each(|effect| editor.dab(effect, brush, center, SECONDS * FRAMES_PER_DAB as f32));
            minimap.follow(editor.map(), &art);
            scene.ground_cursors =
                vec![Shape::new(Figure::Circle { center, radius: brush.radius }).stroked(Color::WHITE, 2.0)];
            renderer.render(editor.map(), &art, &scene, target.texture())?;
            gpu.device.poll(wgpu::PollType::wait_indefinitely())?;
            Ok(began.elapsed())
        });
        let mut frames = frames.collect::<Result<Vec<Duration>, Box<dyn std::error::Error>>>()?;
        frames.sort();
        let times = [frames[frames.len() / 2], frames.iter().sum::<Duration>() / FRAMES, frames[frames.len() - 1]];
        Ok::<_, Box<dyn std::error::Error>>(times.map(|time| time.as_secs_f32() * 1e3))
    };
    println!(
        "| Brush | Idle frame | Median | Mean | Worst | Mean / idle | History, KiB |\n|---|---|---|---|---|---|---|"
    );
    let level = editor.map().heights()[start.as_ivec2()] - 0.1;
    let effects = [
        ("Raise", Effect::Raise),
        ("Smooth", Effect::Smooth),
        ("Water", Effect::Flood(level)),
        ("Ground", Effect::Paint(Material::SNOW)),
        ("Trees", Effect::Scatter(Object::Pine)),
    ];
    for (name, effect) in effects {
        // Once unmeasured, to shade what was undone.
        drag(&mut editor, None)?;
        let ([_, idle, _], [median, mean, worst]) = (drag(&mut editor, None)?, drag(&mut editor, Some(effect))?);
        editor.end_stroke();
        let kept = editor.history_bytes() as f32 / 1024.0;
        println!("| {name} | {idle:.1} | {median:.1} | {mean:.1} | {worst:.1} | {:.2} | {kept:.1} |", mean / idle);
        editor.undo();
    }
    Ok(())
}
