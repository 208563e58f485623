//! The window, and what draws in it.

use std::sync::Arc;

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

pub struct Display {
    renderer: Renderer,
    screen: Screen,
    events: egui_winit::State,
    pub window: Arc<Window>,
    title: String,
    is_fullscreen: bool,
    is_covered: bool,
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
            renderer: Renderer::new(screen.gpu()),
            screen,
            events,
            window,
            title: String::new(),
            is_fullscreen: false,
            is_covered: false,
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
        self.screen.set_vsync(settings.vsync);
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

    /// Has `draw` fill the next frame from the events so far, unless the window cannot take one just now.
    pub fn present(
        &mut self,
        draw: impl FnOnce(&mut Renderer, RawInput, &wgpu::Texture, f32) -> Result<PlatformOutput>,
    ) -> Result<()> {
        let size = if self.is_hidden() { (0, 0) } else { self.window.inner_size().into() };
        let Some(frame) = self.screen.next_frame(size.into())? else { return Ok(()) };
        let output = draw(
            &mut self.renderer,
            self.events.take_egui_input(&self.window),
            &frame.texture,
            self.window.scale_factor() as f32,
        )?;
        self.events.handle_platform_output(&self.window, output);
        self.window.pre_present_notify();
        self.screen.present(frame);
        Ok(())
    }
}
