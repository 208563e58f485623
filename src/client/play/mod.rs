//! `ringfort play`: the window and its event loop.

mod controls;
mod display;
mod hud;
mod tools;

use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use glam::{UVec2, uvec2};
use ringfort::{Art, Camera, Gpu, Map, Renderer, Scene, View};
use winit::application::ApplicationHandler;
use winit::dpi::{LogicalSize, PhysicalSize, Size};
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::window::WindowId;

use crate::args::{Play, WindowOptions};
use crate::demo::Demo;
use crate::output::save_png;
pub use controls::Controls;
use controls::Input;
use display::Display;
pub use hud::add_plaque;
use tools::Tools;

const WINDOW_SIZE: UVec2 = uvec2(1440, 900);
/// A longer gap between frames, as after a stall, moves things on only this far.
const LONGEST_STEP: Duration = Duration::from_millis(100);

/// What a window shows.
pub trait Show {
    fn map(&self) -> &Map;
    fn art(&self) -> &Art;
    fn opening_scene(&self) -> Scene;
    /// Lets `elapsed` pass, and refills the scene for a picture of `size` pixels on a display of `scale`.
    fn advance(&mut self, elapsed: Duration, controls: &mut Controls, scene: &mut Scene, size: UVec2, scale: f32);
}

impl Show for Demo {
    fn map(&self) -> &Map {
        &self.map
    }

    fn art(&self) -> &Art {
        &self.art
    }

    fn opening_scene(&self) -> Scene {
        self.opening_scene()
    }

    fn advance(&mut self, elapsed: Duration, controls: &mut Controls, scene: &mut Scene, size: UVec2, _: f32) {
        scene.time += elapsed.as_secs_f64();
        if let Some(corners) = controls.take_selection() {
            self.select(scene.camera, size, corners);
        }
        self.show(scene, controls.shows_rings(), !controls.fog_lifted);
    }
}

pub fn run(args: &Play) -> Result<()> {
    open(Box::new(Demo::new(args.import.open(&args.map)?.map)), &args.map, &args.window)
}

/// Runs a window on what came from the file `shown`, until it is closed.
pub fn open(show: Box<dyn Show>, shown: &Path, args: &WindowOptions) -> Result<()> {
    let scene = show.opening_scene();
    let camera = Camera::new(args.center.unwrap_or(scene.camera.center), args.zoom.unwrap_or(scene.camera.zoom));
    let mut game = Game { controls: Controls::new(camera, args.paused), scene, show };
    if let Some(path) = &args.screenshot {
        let (gpu, size) = (Gpu::headless()?, args.size.unwrap_or(WINDOW_SIZE));

        game.controls.handle(Input::RingsHeld(true));
        game.advance(Duration::ZERO, size, 1.0);
        let mut renderer = Renderer::new(&gpu);
        crate::shaders::apply(args.shaders.as_deref(), &mut renderer)?;
        return save_png(&renderer.picture(game.show.map(), game.show.art(), &game.scene, size)?, path);
    }
    // winit's own message names a line of its source, which would only confuse.
    let event_loop = EventLoop::new()
        .ok()
        .context("no window can be opened: is there a display? `--screenshot OUT.png` needs none")?;
    let name = shown.file_stem().unwrap_or_default().to_string_lossy();
    let mut app = App {
        game,
        tools: Tools::new(args, shown)?,
        title: format!("Ringfort: {name}"),
        size: args.size,
        display: None,
        last_frame: Instant::now(),
        retry: None,
        outcome: Ok(()),
    };
    event_loop.run_app(&mut app)?;
    app.outcome.and(app.tools.finish())
}

/// All that does not depend on a window.
struct Game {
    show: Box<dyn Show>,
    controls: Controls,
    scene: Scene,
}

impl Game {
    fn advance(&mut self, elapsed: Duration, size: UVec2, scale: f32) {
        self.controls.advance(elapsed.as_secs_f32(), self.show.map(), size, scale);
        let camera = self.controls.camera;
        self.scene.camera = camera;
        self.scene.ring_width = 2.5 * scale;
        let elapsed = if self.controls.paused { Duration::ZERO } else { elapsed };
        self.show.advance(elapsed, &mut self.controls, &mut self.scene, size, scale);
        hud::show(&mut self.scene, &self.controls, &View::new(self.show.map(), camera, size), scale);
    }
}

struct App {
    game: Game,
    tools: Tools,
    title: String,
    size: Option<UVec2>,
    display: Option<Display>,
    last_frame: Instant,
    /// When to draw again unasked: the window could not take a frame, or a tool is waiting for something.
    retry: Option<Instant>,
    outcome: Result<()>,
}

impl App {
    fn open_window(&self, event_loop: &ActiveEventLoop) -> Result<Display> {
        let size: Size = match self.size {
            Some(size) => PhysicalSize::new(size.x, size.y).into(),
            None => LogicalSize::new(WINDOW_SIZE.x, WINDOW_SIZE.y).into(),
        };
        Display::open(event_loop, &self.title, size)
    }

    fn redraw(&mut self) -> Result<()> {
        let Some(display) = &mut self.display else { return Ok(()) };
        let elapsed = std::mem::replace(&mut self.last_frame, Instant::now()).elapsed().min(LONGEST_STEP);
        let scale = display.window.scale_factor() as f32;
        let shown = display.present(|renderer, size, target| {
            self.game.advance(elapsed, size, scale);
            self.tools.draw(renderer, self.game.show.map(), self.game.show.art(), &self.game.scene, target, scale)
        })?;
        if shown && (self.game.controls.is_moving() || self.tools.wants_every_frame()) {
            display.window.request_redraw();
        }
        self.retry = (!shown || self.tools.is_waiting()).then(|| Instant::now() + LONGEST_STEP);
        Ok(())
    }

    fn stop_on_error(&mut self, event_loop: &ActiveEventLoop, outcome: Result<()>) {
        if outcome.is_err() {
            self.outcome = outcome;
            event_loop.exit();
        }
    }
}

impl ApplicationHandler for App {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if self.display.is_none() {
            let opened = self.open_window(event_loop).map(|display| self.display = Some(display));
            self.stop_on_error(event_loop, opened);
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => event_loop.exit(),
            WindowEvent::RedrawRequested => {
                let outcome = self.redraw();
                self.stop_on_error(event_loop, outcome);
            }
            event => {
                if !self.game.controls.is_moving() {
                    self.last_frame = Instant::now();
                }
                if !self.tools.handle(&event, self.game.controls.pointer()) {
                    Input::of(&event).into_iter().for_each(|input| self.game.controls.handle(input));
                }
                self.display.iter().for_each(|display| display.window.request_redraw());
            }
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        if self.retry.take_if(|retry| *retry <= Instant::now()).is_some() {
            self.display.iter().for_each(|display| display.window.request_redraw());
        }
        event_loop.set_control_flow(self.retry.map_or(ControlFlow::Wait, ControlFlow::WaitUntil));
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        // The surface must go while the display is still open.
        self.display = None;
    }
}
