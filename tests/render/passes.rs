//! A caller's own passes, device and targets, and scenes that cannot be drawn.

use glam::{Vec2, uvec2, vec2};
use ringfort::gpu::{Blend, Pipeline, Shader, Vertices, Wgsl};
use ringfort::graph::{Declaration, Draw, Lifetime, Prepare, TextureId, TextureSpec, Work};
use ringfort::passes::{Blit, FRAME, Frame, PRELUDE, Pass, PassError};
use ringfort::wgpu::{self, TextureFormat, TextureUsages};
use ringfort::{Art, Camera, Color, Gpu, Offscreen, RenderError, Renderer, Ring, Scene, Sprite};

use crate::support::*;

const COPY: TextureId = TextureId("copy");
const SOURCE: &str = "
    @group(1) @binding(0) var copy: texture_2d<f32>;
    @vertex fn cover(@builtin(vertex_index) vertex: u32) -> @builtin(position) vec4f {
        return clip_from_unit(quad_corner(vertex));
    }
    @fragment fn negative(@builtin(position) at: vec4f) -> @location(0) vec4f {
        return vec4f(1.0 - textureLoad(copy, vec2u(at.xy), 0).rgb, 1.0);
    }";
const NEGATIVE: Pipeline = Pipeline::new(
    "negative",
    &Shader { label: "negative", parts: &[PRELUDE, Wgsl { file: "negative.wgsl", text: SOURCE }] },
    ["cover", "negative"],
    Vertices::OneQuad,
    Blend::Replace,
);

struct Effect(Pipeline);

impl Pass for Effect {
    fn declare(&self) -> Declaration {
        Declaration::new("effect").reads([COPY]).draws(FRAME)
    }

    fn prepare(&mut self, _: &mut Prepare, _: &Frame) -> Result<Work, PassError> {
        Ok(Work::Draw)
    }

    fn draw(&self, draw: &mut Draw) {
        draw.one_quad(&self.0);
    }
}

fn ringed() -> Scene {
    let ring = Ring { center: vec2(17.0, 16.0), radius: 1.0, color: Color::rgb(0xff0000) };
    Scene { rings: vec![ring], ..Scene::new(Camera::new(Vec2::splat(16.0), 32.0)) }
}

#[test]
fn a_users_pass_can_read_the_frame_and_be_replaced_or_switched_off() {
    let (map, art, scene, mut easel) = (plain_map(32), Art::empty(), ringed(), Easel::new(SIZE));
    let plain = easel.draw(&map, &art, &scene);
    let copy = TextureSpec::new(COPY, Lifetime::Transient, TextureFormat::Rgba8Unorm);
    easel.renderer.add_pass("water", Blit::new(Declaration::new("keep").creates(copy).copies(FRAME, COPY))).unwrap();
    easel.renderer.add_pass("keep", Effect(NEGATIVE)).unwrap();
    let picture = easel.draw(&map, &art, &scene);
    assert_eq!(
        [(5, 5), (160, 120)].map(|at| color_at(&picture, at.into())),
        [Color::rgb(0xbf9f7f), Color::rgb(0xff0000)]
    );

    easel
        .renderer
        .replace_pass("effect", Effect(Pipeline { label: "broken", fragment: "missing", ..NEGATIVE }))
        .unwrap();
    let error = easel.renderer.render(&map, &art, &scene, easel.target.texture()).unwrap_err().to_string();
    assert!(error.starts_with("pass `effect` cannot build pipeline `broken`"), "{error}");
    easel.renderer.set_enabled("effect", false).unwrap();
    assert_same(&easel.draw(&map, &art, &scene), &plain, "switched off");
    std::assert_matches!(easel.renderer.set_enabled("nope", true), Err(RenderError::NoSuchPass { .. }));
}

/// A device with no optional features, and the least limits that wgpu names.
fn modest_gpu() -> Gpu {
    let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
    let wanted =
        wgpu::DeviceDescriptor { required_limits: wgpu::Limits::downlevel_webgl2_defaults(), ..Default::default() };
    let (device, queue) =
        pollster::block_on(Gpu::choose_adapter(&instance, None).unwrap().request_device(&wanted)).unwrap();
    Gpu { device, queue }
}

#[test]
fn a_callers_modest_device_draws_the_same_frame_and_reports_no_gpu_times() {
    let (gpu, map) = (modest_gpu(), bundled("ford"));
    let (target, scene) = (Offscreen::new(&gpu, SIZE).unwrap(), Scene::new(Camera::new(vec2(112.0, 38.0), 12.0)));
    let timings = Renderer::new(&gpu).render_timed(&map, &ART, &scene, target.texture()).unwrap();
    assert_same(&target.read().unwrap(), &draw(&map, &ART, &scene), "own device");
    assert!(timings.iter().all(|pass| pass.gpu.is_none()));
}

#[test]
fn more_pictures_than_one_texture_holds_still_sort() {
    let (gpu, mut art, mut scene) = (modest_gpu(), Art::empty(), Scene::new(ringed().camera));
    let color = |index: u32| Color::rgb(0x102030 * (index % 5 + 1));
    for index in 0..20 {
        let at = vec2(11.0 + 10.0 + index as f32 * 0.5, 20.0 + index as f32 * 0.01);
        scene.sprites.push(Sprite::new(block(&mut art, uvec2(640, 640), color(index)), at));
    }
    let target = Offscreen::new(&gpu, SIZE).unwrap();
    Renderer::new(&gpu).render(&plain_map(32), &art, &scene, target.texture()).unwrap();
    let picture = target.read().unwrap();
    assert!((0..20).all(|index| color_at(&picture, [index as i32 * 16 + 8, 100].into()) == color(index)));
}

/// The first texel of a frame drawn in `format`.
fn first_texel(format: TextureFormat, extra_usage: TextureUsages) -> Vec<u8> {
    let texture = GPU.device.create_texture(&wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d { width: 64, height: 48, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage: TextureUsages::RENDER_ATTACHMENT | TextureUsages::COPY_SRC | extra_usage,
        view_formats: &[],
        texture_binding_view_dimension: None,
    });
    Renderer::new(&GPU).render(&plain_map(32), &Art::empty(), &ringed(), &texture).unwrap();
    let usage = wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ;
    let buffer =
        GPU.device.create_buffer(&wgpu::BufferDescriptor { label: None, size: 8, usage, mapped_at_creation: false });
    let mut encoder = GPU.device.create_command_encoder(&Default::default());
    let into = wgpu::TexelCopyBufferInfo { buffer: &buffer, layout: Default::default() };
    encoder.copy_texture_to_buffer(texture.as_image_copy(), into, wgpu::Extent3d::default());
    GPU.queue.submit([encoder.finish()]);
    let (mapped, wait) = std::sync::mpsc::channel();
    buffer.map_async(wgpu::MapMode::Read, .., move |outcome| mapped.send(outcome).unwrap());
    GPU.finish().unwrap();
    wait.recv().unwrap().unwrap();
    buffer.get_mapped_range(..).unwrap().to_vec()
}

#[test]
fn every_common_target_format_shows_the_same_colour() {
    let near =
        |found: &[u8], wanted: [u8; 4]| found.iter().zip(wanted).all(|(found, wanted)| found.abs_diff(wanted) <= 1);
    for usage in [TextureUsages::empty(), TextureUsages::COPY_DST] {
        for format in [TextureFormat::Rgba8Unorm, TextureFormat::Rgba8UnormSrgb] {
            assert!(near(&first_texel(format, usage), [0x40, 0x60, 0x80, 0xff]), "{format:?}");
        }
        for format in [TextureFormat::Bgra8Unorm, TextureFormat::Bgra8UnormSrgb] {
            assert!(near(&first_texel(format, usage), [0x80, 0x60, 0x40, 0xff]), "{format:?}");
        }
    }
    let packed =
        u32::from_le_bytes(*first_texel(TextureFormat::Rgb10a2Unorm, TextureUsages::empty()).first_chunk().unwrap());
    assert_eq!((packed & 1023) / 4, 0x40);
    let float = first_texel(TextureFormat::Rgba16Float, TextureUsages::empty());
    assert!((half::f16::from_le_bytes([float[4], float[5]]).to_f32() - 0.216).abs() < 0.002, "blue, in linear light");
}

#[test]
fn a_scene_that_cannot_be_drawn_is_refused_by_field_and_the_renderer_goes_on() {
    let (map, mut easel) = (plain_map(32), Easel::new(SIZE));
    let mut refusal = |change: fn(&mut Scene)| {
        let mut scene = ringed();
        change(&mut scene);
        easel.renderer.render(&map, &Art::empty(), &scene, easel.target.texture()).unwrap_err().to_string()
    };
    assert!(refusal(|scene| scene.rings[0].radius = f32::NAN).starts_with("`rings[0].radius` is NaN"));
    assert!(refusal(|scene| scene.camera.zoom = 0.0).starts_with("`camera.zoom` is 0"));
    assert!(
        refusal(|scene| scene.sprites.push(Sprite::new(ART.find("oak").unwrap(), Vec2::ZERO)))
            .contains("another set of art")
    );
    assert_same(&easel.draw(&map, &Art::empty(), &ringed()), &draw(&map, &Art::empty(), &ringed()), "afterwards");
}

#[test]
fn with_no_timestamps_a_capture_says_so_and_not_zero() {
    let folder = tempfile::tempdir().unwrap();
    let capture =
        ringfort::Capture::take(&mut Renderer::new(&modest_gpu()), &plain_map(8), &Art::empty(), &ringed(), SIZE);
    capture.unwrap().write(&folder).unwrap();
    let read = |file| std::fs::read_to_string(folder.path().join(file)).unwrap();
    let timings: serde_json::Value = serde_json::from_str(&read("timings.json")).unwrap();
    assert!(
        timings["passes"].as_array().unwrap().iter().all(|pass| pass["gpu_ms"].is_null() && pass["cpu_ms"].is_f64())
    );
    assert!(!read("trace.json").contains(r#""cat":"gpu""#));
}
