//! A Tiled map with a game's own sprites, and two players' views of it side by side. Writes `farm.png`.

use ringfort::art::{Role, SheetOptions};
use ringfort::glam::{ivec2, uvec2, vec2};
use ringfort::map::{self, Rect};
use ringfort::{Art, Camera, Color, Fog, Gpu, Offscreen, Renderer, Ring, Scene, Sprite, Team, Visibility};

const ASSETS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/assets");

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let map = map::open(format!("{ASSETS}/farm.tmx"), &Default::default())?.map;
    let mut art = Art::empty();
    let look =
        SheetOptions { px_per_tile: Some(16.0), pixel_art: Some(true), role: Some(Role::Unit), ..Default::default() };
    art.load_with(format!("{ASSETS}/squire.json"), &look)?;
    let walk = art.animation("walk").ok_or("no walk")?;

    let start = map.landmarks.starts[0].as_vec2() + 0.5;
    let squires = [start, vec2(7.5, 4.8), vec2(13.6, 10.6), vec2(17.5, 9.5)];
    let mut scene = Scene::new(Camera::default());
    scene.sprites.extend(squires.map(|at| Sprite::new(walk.looped_at(scene.time), at).of_team(Team::ALL[0])));

    let gpu = Gpu::headless()?;
    let target = Offscreen::new(&gpu, uvec2(1280, 600))?;
    for (left, viewer) in [(0, squires[0]), (642, squires[3])] {
        scene.camera = Camera::new(viewer - vec2(1.0, 1.5), 48.0);
        scene.rings = vec![Ring { center: viewer, radius: 3.0, color: Color::rgba(0xffffffc0) }];
        scene.fog.insert(Fog::new(&map, Visibility::Explored)).reveal(viewer, 6.5, Visibility::InSight);
        // A game would keep one renderer for each view, since each has its own caches.
        let half = Rect::of_size(uvec2(638, 600)).shift(ivec2(left, 0));
        Renderer::new(&gpu).render_within(&map, &art, &scene, target.texture(), half)?;
    }
    Ok(target.read()?.save("farm.png")?)
}
