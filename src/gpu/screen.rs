//! A window's surface, kept fit to draw on through resizing and minimising.

use std::fmt::Debug;
use std::sync::Arc;

use glam::{UVec2, uvec2};
use wgpu::{CurrentSurfaceTexture, TextureFormat, TextureUsages};

use super::{Gpu, GpuError, largest_target_side};

/// A device and a surface for a window of any windowing library, for games that do not make their own.
pub struct Screen {
    surface: wgpu::Surface<'static>,
    config: wgpu::SurfaceConfiguration,
    configured: bool,
    gpu: Gpu,
    instance: wgpu::Instance,
    window: Arc<dyn wgpu::DisplayAndWindowHandle>,
}

impl Screen {
    /// Opens the best adapter that can draw to `window`. wgpu's `WGPU_*` variables are honoured.
    ///
    /// # Errors
    /// If there is none.
    pub fn open(window: Arc<impl wgpu::DisplayAndWindowHandle + Debug + 'static>) -> Result<Self, GpuError> {
        let instance =
            Gpu::instance(wgpu::InstanceDescriptor::new_with_display_handle_from_env(Box::new(window.clone())));
        // With no driver at all, making the surface is what fails first.
        let surface = instance.create_surface(window.clone()).map_err(|_| GpuError::NoAdapter)?;
        let adapter = Gpu::choose_adapter(&instance, Some(&surface))?;
        let mut config = surface.get_default_config(&adapter, 1, 1).ok_or(GpuError::NoAdapter)?;
        let offered = surface.get_capabilities(&adapter);
        let direct = [TextureFormat::Bgra8Unorm, TextureFormat::Rgba8Unorm];
        config.format = direct.into_iter().find(|format| offered.formats.contains(format)).unwrap_or(config.format);
        config.usage |= offered.usages & TextureUsages::COPY_DST;
        config.present_mode = wgpu::PresentMode::AutoVsync;
        Ok(Self { surface, config, configured: false, gpu: Gpu::open(&adapter)?, instance, window })
    }

    /// What to hand to [`Renderer::new`](crate::Renderer::new).
    pub fn gpu(&self) -> &Gpu {
        &self.gpu
    }

    /// Whether frames wait for the display, as they do at first.
    pub fn set_vsync(&mut self, waits: bool) {
        let mode = if waits { wgpu::PresentMode::AutoVsync } else { wgpu::PresentMode::AutoNoVsync };
        self.configured &= std::mem::replace(&mut self.config.present_mode, mode) == mode;
    }

    /// The texture to draw into, for a window that is now `size` pixels. `None` if it cannot take a frame just now.
    ///
    /// # Errors
    /// If the device is lost.
    pub fn next_frame(&mut self, size: UVec2) -> Result<Option<wgpu::SurfaceTexture>, GpuError> {
        let size = size.min(UVec2::splat(largest_target_side(&self.gpu)));
        if size.min_element() == 0 {
            return Ok(None);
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
        match acquired {
            CurrentSurfaceTexture::Success(frame) | CurrentSurfaceTexture::Suboptimal(frame) => Ok(Some(frame)),
            CurrentSurfaceTexture::Timeout | CurrentSurfaceTexture::Occluded | CurrentSurfaceTexture::Outdated => {
                Ok(None)
            }
            CurrentSurfaceTexture::Lost => {
                let surface = self.instance.create_surface(self.window.clone());
                self.surface = surface.map_err(|error| GpuError::Lost(error.to_string()))?;
                Ok(None)
            }
            CurrentSurfaceTexture::Validation => Err(GpuError::Lost("the window's surface failed".into())),
        }
    }

    /// Shows a frame.
    pub fn present(&self, frame: wgpu::SurfaceTexture) {
        self.gpu.queue.present(frame);
    }
}
