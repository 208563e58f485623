//! One frame to `frame.png`, with no window.

use ringfort::glam::{uvec2, vec2};
use ringfort::{Art, Camera, Color, Gpu, Renderer, Ring, Scene, Sprite, Team, map};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let map = map::open("ford", &Default::default())?.map;
    let art = Art::bundled();
    let tower = art.find("tower").ok_or("no tower")?;

    let mut scene = Scene::new(Camera::home(&map));
    for offset in [vec2(-4.0, 1.0), vec2(4.0, -1.0)] {
        let at = scene.camera.center + offset;
        scene.sprites.push(Sprite::new(tower, at).of_team(Team::ALL[0]));
        scene.rings.push(Ring { center: at, radius: 6.0, color: Color::rgba(0xff4030c0) });
    }

    let mut renderer = Renderer::new(&Gpu::headless()?);
    renderer.picture(&map, &art, &scene, uvec2(960, 540))?.save("frame.png")?;
    Ok(())
}
