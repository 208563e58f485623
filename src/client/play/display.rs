//! The window, and what draws in it.

use std::sync::Arc;

use anyhow::Result;
use glam::{UVec2, uvec2};
use ringfort::gpu::check_target_size;
use ringfort::{Renderer, Screen};
use winit::dpi::Size;
use winit::event_loop::ActiveEventLoop;
use winit::window::Window;

pub struct Display {
    pub renderer: Renderer,
    screen: Screen,
    pub window: Arc<Window>,
}

impl Display {
    pub fn open(event_loop: &ActiveEventLoop, title: &str, size: Size) -> Result<Self> {
        // Hidden until the adapter is known to take the size.
        let window =
            Arc::new(event_loop.create_window(Window::default_attributes().with_title(title).with_visible(false))?);
        let screen = Screen::open(window.clone())?;
        let size = size.to_physical::<u32>(window.scale_factor());
        check_target_size(screen.gpu(), uvec2(size.width, size.height))?;
        // The size that was granted is read again before every frame.
        let _ = window.request_inner_size(size);
        window.set_visible(true);
        window.request_redraw();
        Ok(Self { renderer: Renderer::new(screen.gpu()), screen, window })
    }

    /// Has `draw` fill the next frame, and shows it. Returns false if the window cannot take one just now.
    pub fn present(&mut self, draw: impl FnOnce(&mut Renderer, UVec2, &wgpu::Texture) -> Result<()>) -> Result<bool> {
        let size = if self.window.is_minimized() == Some(true) { (0, 0) } else { self.window.inner_size().into() };
        let Some(frame) = self.screen.next_frame(size.into())? else { return Ok(false) };
        draw(&mut self.renderer, uvec2(frame.texture.width(), frame.texture.height()), &frame.texture)?;
        self.window.pre_present_notify();
        self.screen.present(frame);
        Ok(true)
    }
}
