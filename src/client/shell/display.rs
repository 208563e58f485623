//! The window, and what draws in it.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::Result;
use egui::{PlatformOutput, RawInput, ViewportId};
use glam::uvec2;
use ringfort::gpu::check_target_size;
use ringfort::{Renderer, Screen};
use winit::dpi::Size;
use winit::event::WindowEvent;
use winit::event_loop::ActiveEventLoop;
use winit::window::{Fullscreen, Window};

use super::Shell;

/// A driver that is being reset or updated can be away for this long.
const PATIENCE: Duration = Duration::from_secs(60);

pub struct Display {
    /// `None` from when it is lost until another opens.
    device: Option<(Renderer, Screen)>,
    events: egui_winit::State,
    pub window: Arc<Window>,
    title: String,
    is_fullscreen: bool,
    is_covered: bool,
    vsync: bool,
    /// When the device was lost, if nothing has been shown since.
    lost_at: Option<Instant>,
}

impl Display {
    pub fn open(event_loop: &ActiveEventLoop, size: Size, shell: &Shell) -> Result<Self> {
        // Hidden until the adapter is known to take the size.
        let window = Arc::new(
            event_loop.create_window(Window::default_attributes().with_title("Ringfort").with_visible(false))?,
        );
        let screen = Screen::open(window.clone())?;
        let size = size.to_physical::<u32>(window.scale_factor());
        check_target_size(screen.gpu(), uvec2(size.width, size.height))?;
        // The size that was granted is read again before every frame.
        let _ = window.request_inner_size(size);
        window.set_visible(true);
        window.request_redraw();
        let largest = screen.gpu().device.limits().max_texture_dimension_2d as usize;
        let events =
            egui_winit::State::new(shell.context.clone(), ViewportId::ROOT, &window, None, None, Some(largest));
        Ok(Self {
            device: Some((Renderer::new(screen.gpu()), screen)),
            events,
            window,
            title: String::new(),
            is_fullscreen: false,
            is_covered: false,
            vsync: true,
            lost_at: None,
        })
    }

    pub fn handle(&mut self, event: &WindowEvent) {
        if let WindowEvent::Occluded(is_covered) = *event {
            self.is_covered = is_covered;
        }
        let _ = self.events.on_window_event(&self.window, event);
    }

    /// Keeps the window as the program wants it.
    pub fn follow(&mut self, shell: &Shell, title: &str) {
        let settings = &shell.settings.now;
        self.vsync = settings.vsync;
        // Ctrl is held for rings, and must not turn C, X and V into something else.
        self.events.set_clipboard_shortcuts(shell.context.text_edit_focused());
        if std::mem::replace(&mut self.is_fullscreen, settings.fullscreen) != settings.fullscreen {
            self.window.set_fullscreen(settings.fullscreen.then_some(Fullscreen::Borderless(None)));
        }
        if self.title != title {
            self.title = title.into();
            self.window.set_title(&format!("Ringfort: {}", self.title));
        }
    }

    pub fn is_hidden(&self) -> bool {
        self.is_covered || self.window.is_minimized() == Some(true) || self.window.is_visible() == Some(false)
    }

    /// Has `draw` fill the next frame from the events so far, unless the window cannot take one just now. After the
    /// device is lost, `draw` gets a new renderer.
    pub fn present(
        &mut self,
        draw: impl FnOnce(&mut Renderer, RawInput, &wgpu::Texture, f32) -> Result<PlatformOutput>,
    ) -> Result<()> {
        // On a lost device, wgpu may panic anywhere. Nothing of it is kept.
        let outcome = catch_unwind(AssertUnwindSafe(|| self.try_to_present(draw)));
        let is_lost = self.device.as_ref().is_none_or(|(_, screen)| {
            // A loss is told only when the device is next polled.
            !matches!(outcome, Ok(Ok(()))) && (screen.gpu().finish().is_err() || screen.is_lost())
        });
        if is_lost && self.lost_at.get_or_insert_with(Instant::now).elapsed() < PATIENCE {
            self.device = None;
            return Ok(());
        }
        outcome.unwrap_or_else(|panic| resume_unwind(panic))
    }

    /// Whether the last frame may not have been shown, for want of a device.
    pub fn is_recovering(&self) -> bool {
        self.lost_at.is_some() || self.device.as_ref().is_none_or(|(_, screen)| screen.is_lost())
    }

    fn try_to_present(
        &mut self,
        draw: impl FnOnce(&mut Renderer, RawInput, &wgpu::Texture, f32) -> Result<PlatformOutput>,
    ) -> Result<()> {
        let size = if self.is_hidden() { (0, 0) } else { self.window.inner_size().into() };
        let (renderer, screen) = match &mut self.device {
            Some(device) => device,
            none => {
                let screen = Screen::open(self.window.clone())?;
                none.insert((Renderer::new(screen.gpu()), screen))
            }
        };
        screen.set_vsync(self.vsync);
        let Some(frame) = screen.next_frame(size.into())? else { return Ok(()) };
        let input = self.events.take_egui_input(&self.window);
        let output = draw(renderer, input, &frame.texture, self.window.scale_factor() as f32)?;
        self.events.handle_platform_output(&self.window, output);
        self.window.pre_present_notify();
        screen.present(frame);
        self.lost_at.take_if(|_| !screen.is_lost());
        Ok(())
    }
}
