//! A window's surface, kept fit to draw on through resizing and minimising.

use std::sync::Arc;

use anyhow::{Context, Result, bail};
use glam::{UVec2, uvec2};
use ringfort::gpu::{check_target_size, largest_target_side};
use ringfort::{Gpu, RenderError, Renderer};
use wgpu::{CurrentSurfaceTexture, TextureFormat, TextureUsages};
use winit::dpi::Size;
use winit::event_loop::ActiveEventLoop;
use winit::window::Window;

pub struct Screen {
    renderer: Renderer,
    surface: wgpu::Surface<'static>,
    instance: wgpu::Instance,
    gpu: Gpu,
    config: wgpu::SurfaceConfiguration,
    configured: bool,
    pub window: Arc<Window>,
}

impl Screen {
    pub fn open(event_loop: &ActiveEventLoop, title: &str, size: Size) -> Result<Self> {
        // Hidden until the adapter is known to take the size.
        let window =
            Arc::new(event_loop.create_window(Window::default_attributes().with_title(title).with_visible(false))?);
        let display = Box::new(event_loop.owned_display_handle());
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_with_display_handle_from_env(display));
        // With no driver at all, making the surface is what fails first.
        let surface = instance.create_surface(window.clone()).map_err(|_| ringfort::gpu::GpuError::NoAdapter)?;
        let adapter = Gpu::choose_adapter(&instance, Some(&surface))?;
        let gpu = Gpu::open(&adapter)?;
        let size = size.to_physical::<u32>(window.scale_factor());
        check_target_size(&gpu, uvec2(size.width, size.height))?;

        let mut config =
            surface.get_default_config(&adapter, 1, 1).context("the adapter cannot draw to this window")?;
        let offered = surface.get_capabilities(&adapter);
        let direct = [TextureFormat::Bgra8Unorm, TextureFormat::Rgba8Unorm]
            .into_iter()
            .find(|format| offered.formats.contains(format));
        config.format = direct.unwrap_or(config.format);
        config.usage |= offered.usages & TextureUsages::COPY_DST;
        config.present_mode = wgpu::PresentMode::AutoVsync;
        // The size that was granted is read again before every frame.
        let _ = window.request_inner_size(size);
        window.set_visible(true);
        window.request_redraw();
        Ok(Self { renderer: Renderer::new(&gpu), surface, instance, gpu, config, configured: false, window })
    }

    /// Has `draw` fill the next frame, and shows it. Returns false if the window cannot take one just now.
    pub fn present(
        &mut self,
        draw: impl FnOnce(&mut Renderer, UVec2, &wgpu::Texture) -> Result<(), RenderError>,
    ) -> Result<bool> {
        let size = self.window.inner_size();
        let size = uvec2(size.width, size.height).min(UVec2::splat(largest_target_side(&self.gpu)));
        if size.min_element() == 0 || self.window.is_minimized() == Some(true) {
            return Ok(false);
        }
        if !self.configured || size != uvec2(self.config.width, self.config.height) {
            (self.config.width, self.config.height) = size.into();
            self.surface.configure(&self.gpu.device, &self.config);
        }
        let acquired = self.surface.get_current_texture();
        self.configured = matches!(
            acquired,
            CurrentSurfaceTexture::Success(_) | CurrentSurfaceTexture::Timeout | CurrentSurfaceTexture::Occluded
        );
        let frame = match acquired {
            CurrentSurfaceTexture::Success(frame) | CurrentSurfaceTexture::Suboptimal(frame) => frame,
            CurrentSurfaceTexture::Timeout | CurrentSurfaceTexture::Occluded | CurrentSurfaceTexture::Outdated => {
                return Ok(false);
            }
            CurrentSurfaceTexture::Lost => {
                self.surface = self.instance.create_surface(self.window.clone())?;
                return Ok(false);
            }
            CurrentSurfaceTexture::Validation => bail!("the graphics device was lost"),
        };
        draw(&mut self.renderer, size, &frame.texture)?;
        self.window.pre_present_notify();
        self.gpu.queue.present(frame);
        Ok(true)
    }
}
