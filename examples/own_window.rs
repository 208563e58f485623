//! Rings in a winit application that owns its window, device and surface. A number as the argument ends it after that
//! many frames.

use std::error::Error;
use std::sync::Arc;
use std::time::Instant;

use ringfort::glam::Vec2;
use ringfort::{Art, Camera, Color, Gpu, Map, Renderer, Ring, Scene, Sprite, Team, map, wgpu};
use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::window::{Window, WindowId};

struct App {
    map: Map,
    art: Art,
    scene: Scene,
    started: Instant,
    frames_left: u64,
    screen: Option<Screen>,
}

struct Screen {
    renderer: Renderer,
    surface: wgpu::Surface<'static>,
    config: wgpu::SurfaceConfiguration,
    gpu: Gpu,
    window: Arc<Window>,
}

impl Screen {
    fn open(event_loop: &ActiveEventLoop) -> Result<Self, Box<dyn Error>> {
        let window = Arc::new(event_loop.create_window(Window::default_attributes().with_title("Rings"))?);
        let display = Box::new(event_loop.owned_display_handle());
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_with_display_handle_from_env(display));
        let surface = instance.create_surface(window.clone())?;
        let options = wgpu::RequestAdapterOptions { compatible_surface: Some(&surface), ..Default::default() };
        let adapter = pollster::block_on(instance.request_adapter(&options))?;
        let (device, queue) = pollster::block_on(adapter.request_device(&Default::default()))?;
        // Any format will do. The size is set before the first frame.
        let config = surface.get_default_config(&adapter, 0, 0).ok_or("the adapter cannot draw to this window")?;
        let gpu = Gpu { device, queue };
        Ok(Self { renderer: Renderer::new(&gpu), surface, config, gpu, window })
    }

    /// The texture to draw into, unless the window cannot take a frame just now.
    fn next_frame(&mut self) -> Option<wgpu::SurfaceTexture> {
        let size = Some(self.window.inner_size()).filter(|size| size.width > 0 && size.height > 0)?;
        if (self.config.width, self.config.height) != size.into() {
            (self.config.width, self.config.height) = size.into();
            self.surface.configure(&self.gpu.device, &self.config);
        }
        match self.surface.get_current_texture() {
            wgpu::CurrentSurfaceTexture::Success(frame) | wgpu::CurrentSurfaceTexture::Suboptimal(frame) => Some(frame),
            _ => {
                self.config.width = 0;
                None
            }
        }
    }
}

impl App {
    fn draw(&mut self) -> Result<(), Box<dyn Error>> {
        let Some(screen) = &mut self.screen else { return Ok(()) };
        screen.window.request_redraw();
        let Some(frame) = screen.next_frame() else { return Ok(()) };

        self.scene.clear();
        self.scene.time = self.started.elapsed().as_secs_f64();
        let image = self.art.animation("archer/walk/e").ok_or("no archer")?.looped_at(self.scene.time);
        for number in 1..=5 {
            let at = self.scene.camera.center
                + Vec2::from_angle(self.scene.time as f32 / number as f32 + number as f32) * 5.0;
            self.scene.sprites.push(Sprite::new(image, at).of_team(Team::ALL[0]));
            self.scene.rings.push(Ring { center: at, radius: 3.0, color: Color::rgba(0xc8f0ffe0) });
        }
        screen.renderer.render(&self.map, &self.art, &self.scene, &frame.texture)?;
        screen.gpu.queue.present(frame);
        self.frames_left = self.frames_left.saturating_sub(1);
        Ok(())
    }
}

impl ApplicationHandler for App {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        self.screen = Some(Screen::open(event_loop).expect("a window opens"));
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        if event == WindowEvent::CloseRequested || self.frames_left == 0 {
            self.screen = None;
            event_loop.exit();
        } else if event == WindowEvent::RedrawRequested {
            self.draw().expect("the frame is drawn");
        }
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let frames_left = std::env::args().nth(1).map_or(Ok(u64::MAX), |frames| frames.parse())?;
    let map = map::open("ford", &Default::default())?.map;
    let scene = Scene::new(Camera::home(&map));
    let mut app = App { map, art: Art::bundled(), scene, started: Instant::now(), frames_left, screen: None };
    Ok(EventLoop::new()?.run_app(&mut app)?)
}
