//! The event loop: when to draw, and when to sleep.

use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use glam::{UVec2, uvec2};
use winit::application::ApplicationHandler;
use winit::dpi::{LogicalSize, PhysicalSize, Size};
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::window::WindowId;

use super::Program;
use super::display::Display;
use super::tools::Tools;
use crate::args::WindowOptions;

pub const USUAL_SIZE: UVec2 = uvec2(1440, 900);
/// Between looks at a game that is not shown, or at a tool that is waiting.
const DOZE: Duration = Duration::from_millis(100);

pub fn run(program: Box<dyn Program>, args: &WindowOptions) -> Result<()> {
    // winit's own message names a line of its source, which would only confuse.
    let event_loop = EventLoop::new()
        .ok()
        .context("no window can be opened: is there a display? `--screenshot OUT.png` needs none")?;
    let mut app = App {
        program,
        tools: Tools::new(args)?,
        size: args.size,
        display: None,
        last_frame: Instant::now(),
        wake_at: None,
        outcome: Ok(()),
        is_finished: false,
    };
    let ran = event_loop.run_app(&mut app);
    app.finish();
    app.outcome.and(ran.map_err(Into::into))
}

struct App {
    program: Box<dyn Program>,
    tools: Tools,
    size: Option<UVec2>,
    display: Option<Display>,
    last_frame: Instant,
    wake_at: Option<Instant>,
    outcome: Result<()>,
    is_finished: bool,
}

impl App {
    fn open_window(&mut self, event_loop: &ActiveEventLoop) -> Result<Display> {
        let size: Size = match self.size {
            Some(size) => PhysicalSize::new(size.x, size.y).into(),
            None => {
                let screen = event_loop
                    .available_monitors()
                    .next()
                    .map(|screen| screen.size().to_logical::<u32>(screen.scale_factor()));
                let size = screen.map_or(USUAL_SIZE, |screen| {
                    USUAL_SIZE.min(uvec2(screen.width, screen.height) * 9 / 10).max(uvec2(640, 400))
                });
                LogicalSize::new(size.x, size.y).into()
            }
        };
        Display::open(event_loop, size, self.program.shell())
    }

    fn redraw(&mut self) -> Result<()> {
        let Self { program, tools, display: Some(display), .. } = self else { return Ok(()) };
        let elapsed = std::mem::replace(&mut self.last_frame, Instant::now()).elapsed();
        let title = program.shown().title.to_owned();
        display.follow(program.shell(), &title);
        let mut next_frame = None;
        display.present(|renderer, input, target, scale| {
            let outcome = program.frame(input, uvec2(target.width(), target.height()), elapsed);
            next_frame = Some(outcome.next_frame);
            tools.install(renderer)?;
            program.shell().hand_over(renderer)?;
            tools.draw(renderer, program.shown(), target, scale)?;
            Ok(outcome.platform)
        })?;
        let delay = match next_frame {
            Some(_) if display.is_recovering() => DOZE,
            Some(_) if tools.wants_every_frame() => Duration::ZERO,
            Some(delay) => delay.min(if tools.is_waiting() { DOZE } else { Duration::MAX }),
            None if program.pass_unseen(elapsed) || !display.is_hidden() => DOZE,
            None => Duration::MAX,
        };
        self.wake_at = None;
        self.wake_after(delay);
        Ok(())
    }

    /// Counts from the start of the last frame, and keeps to the frame cap.
    fn wake_after(&mut self, delay: Duration) {
        let least =
            self.program.shell().settings.now.frame_cap.map_or(Duration::ZERO, |cap| Duration::from_secs(1) / cap);
        self.wake_at = self.wake_at.into_iter().chain(self.last_frame.checked_add(delay.max(least))).min();
    }

    /// Writes what would be lost, as the window may have gone without asking.
    fn finish(&mut self) {
        if !std::mem::replace(&mut self.is_finished, true) {
            let kept = if self.program.has_quit() { Ok(()) } else { self.program.rescue() };
            self.outcome = std::mem::replace(&mut self.outcome, Ok(())).and(kept).and(self.tools.finish());
        }
    }

    fn go_on(&mut self, event_loop: &ActiveEventLoop, outcome: Result<()>) {
        if outcome.is_err() || self.program.has_quit() {
            self.outcome = outcome;
            event_loop.exit();
        }
    }
}

impl ApplicationHandler for App {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if self.display.is_none() {
            let opened = self.open_window(event_loop).map(|display| self.display = Some(display));
            self.go_on(event_loop, opened);
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let mut outcome = Ok(());
        match event {
            WindowEvent::Destroyed => event_loop.exit(),
            WindowEvent::RedrawRequested => outcome = self.redraw(),
            event => {
                if event == WindowEvent::CloseRequested {
                    self.program.quit();
                } else if !self.tools.handle(&event) {
                    self.display.iter_mut().for_each(|display| display.handle(&event));
                }
                self.wake_after(Duration::ZERO);
            }
        }
        self.go_on(event_loop, outcome);
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        let now = Instant::now();
        match &self.display {
            // A hidden window may never be told to redraw, and the game must go on.
            Some(display)
                if self.wake_at.is_some_and(|at| at <= now)
                    && (display.is_hidden() || self.last_frame + 5 * DOZE < now) =>
            {
                let outcome = self.redraw();
                self.go_on(event_loop, outcome);
            }
            Some(display) if self.wake_at.is_some_and(|at| at <= now) => {
                display.window.request_redraw();
                self.wake_at = Some(now + DOZE);
            }
            _ => {}
        }
        event_loop.set_control_flow(self.wake_at.map_or(ControlFlow::Wait, ControlFlow::WaitUntil));
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        // After Cmd+Q on macOS, the event loop never returns.
        self.finish();
        // The surface must go while the display is still open.
        self.display = None;
    }
}
