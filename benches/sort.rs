//! The CPU time of a frame of 100,000 sprites, against one stable sort of them by the standard library.

#[path = "../src/client/bench/common.rs"]
#[expect(dead_code, reason = "only the sprites are needed")]
mod common;

use std::hint::black_box;
use std::time::Instant;

use image::{Rgba, RgbaImage};
use ringfort::glam::{UVec2, uvec2};
use ringfort::{Art, Camera, Gpu, Map, Offscreen, Renderer, Scene, Sprite, SpriteImage};

const SIZE: UVec2 = uvec2(1920, 1080);
const FRAMES: usize = 101;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let swarm = common::SCENES.into_iter().find(|scene| scene.name == "swarm").ok_or("no such scene")?;
    let (gpu, map, mut art) = (Gpu::headless()?, Map::new(UVec2::splat(swarm.map_side))?, Art::empty());
    let disc = |index| {
        RgbaImage::from_fn(common::IMAGE_SIDE, common::IMAGE_SIDE, |x, y| Rgba(common::sprite_pixel(index, x, y)))
    };
    let add = |index| art.add(format!("disc/{index}"), SpriteImage::new(disc(index)));
    let images = (0..common::SPRITE_IMAGES).map(add).collect::<Result<Vec<_>, _>>()?;
    let (mut renderer, target, mut scene) =
        (Renderer::new(&gpu), Offscreen::new(&gpu, SIZE)?, Scene::new(Camera::default()));
    let mut times = [Vec::new(), Vec::new()];
    for frame in 0..FRAMES as u32 {
        scene.camera = Camera::new(swarm.center(frame).into(), swarm.zoom.at(frame));
        scene.clear();
        let feet = swarm.feet(frame, SIZE.into()).zip(images.iter().cycle());
        scene.sprites.extend(feet.map(|(at, &image)| Sprite::new(image, at.into())));

        let began = Instant::now();
        renderer.render(&map, &art, &scene, target.texture())?;
        times[0].push(began.elapsed());
        gpu.finish()?;

        let began = Instant::now();
        black_box(&mut scene.sprites).sort_by(|a, b| a.at.y.total_cmp(&b.at.y));
        times[1].push(began.elapsed());
    }
    let [frame, sort] = times.map(|mut times| times.select_nth_unstable(FRAMES / 2).1.as_secs_f64() * 1e3);
    println!("A frame takes {frame:.2} ms to prepare and submit, {:.2} of a sort's {sort:.2} ms.", frame / sort);
    Ok(())
}
