//! A pass of your own that reads the fog: night falls wherever the player cannot see. Writes `night.png`.

use ringfort::glam::{Vec4, uvec2, vec2, vec4};
use ringfort::gpu::{Blend, Pipeline, Shader, Wgsl};
use ringfort::graph::{Declaration, Draw, Prepare, Work};
use ringfort::passes::{CELL_WGSL, FOG, FOG_WGSL, FRAME, Frame, GROUND_WGSL, GroundCover, PRELUDE, Pass, PassError};
use ringfort::{Art, Camera, Fog, Gpu, Renderer, Scene, Sprite, Team, Visibility, map};

const WGSL: &str = "
    @group(0) @binding(3) var<uniform> moonlight: vec4f;
    @group(1) @binding(0) var fog: texture_2d<f32>;

    @fragment
    fn night(in: OnGround) -> @location(0) vec4f {
        let in_sight = smoothstep(0.5, 1.0, fog_at(fog, in.ground).r);
        let flicker = 0.97 + 0.03 * sin(globals.time * 9.0 + in.ground.x);
        return mix(moonlight, vec4f(1.0, 0.9, 0.78, 1.0) * flicker, in_sight);
    }";
const SHADER: Shader =
    Shader { label: "night", parts: &[PRELUDE, CELL_WGSL, GROUND_WGSL, FOG_WGSL, Wgsl { file: "night", text: WGSL }] };
const NIGHT: Pipeline = GroundCover::pipeline("night", &SHADER, "night", Blend::Multiply);

struct Night {
    moonlight: Vec4,
    ground: GroundCover,
}

impl Pass for Night {
    fn declare(&self) -> Declaration {
        Declaration::new("night").reads([FOG]).draws(FRAME)
    }

    fn prepare(&mut self, gpu: &mut Prepare, frame: &Frame) -> Result<Work, PassError> {
        self.ground.prepare(gpu, frame)?;
        gpu.set_params(&self.moonlight)?;
        Ok(Work::Draw)
    }

    fn draw(&self, draw: &mut Draw) {
        self.ground.draw(draw, &NIGHT);
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (map, art) = (map::open("ford", &Default::default())?.map, Art::bundled());
    let mut scene = Scene::new(Camera::home(&map));
    let mut fog = Fog::new(&map, Visibility::Explored);
    for at in [vec2(-5.0, 2.0), vec2(8.0, -2.0)].map(|offset| scene.camera.center + offset) {
        scene.sprites.push(Sprite::new(art.find("tower").ok_or("no tower")?, at).of_team(Team::ALL[1]));
        fog.reveal(at, 4.5, Visibility::InSight);
    }
    scene.fog = Some(fog);

    let mut renderer = Renderer::new(&Gpu::headless()?);
    renderer.add_pass("objects", Night { moonlight: vec4(0.4, 0.52, 1.0, 1.0), ground: GroundCover::default() })?;
    renderer.picture(&map, &art, &scene, uvec2(960, 540))?.save("night.png")?;
    Ok(())
}
