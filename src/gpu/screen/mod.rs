//! A window's surface, kept fit to draw on through resizing and minimising.

use std::fmt::Debug;
use std::sync::{Arc, OnceLock};

use glam::{UVec2, uvec2};
use wgpu::{CurrentSurfaceTexture, TextureFormat, TextureUsages};

use super::{Gpu, GpuError, largest_target_side};

/// A device and a surface for a window of any windowing library, for games that do not make their own.
pub struct Screen {
    surface: wgpu::Surface<'static>,
    config: wgpu::SurfaceConfiguration,
    configured: bool,
    gpu: Gpu,
    /// Why the device is gone.
    loss: Arc<OnceLock<String>>,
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
        let (gpu, loss) = (Gpu::open(&adapter)?, Arc::new(OnceLock::new()));
        let told = loss.clone();
        gpu.device.set_device_lost_callback(move |reason, cause| drop(told.set(format!("{reason:?} {cause}"))));
        Ok(Self { surface, config, configured: false, gpu, loss, instance, window })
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

    /// Whether the device has gone, as when its driver is reset or updated. To go on, drop this and any renderer made
    /// from it, and open new ones: maps, art and scenes hold nothing of the device.
    pub fn is_lost(&self) -> bool {
        self.loss.get().is_some()
    }

    /// The texture to draw into, for a window that is now `size` pixels. `None` if it cannot take a frame just now.
    ///
    /// # Errors
    /// If the device [is lost](Self::is_lost).
    pub fn next_frame(&mut self, size: UVec2) -> Result<Option<wgpu::SurfaceTexture>, GpuError> {
        self.acquire(size, wgpu::Surface::get_current_texture)
    }

    fn acquire(
        &mut self,
        size: UVec2,
        current: impl FnOnce(&wgpu::Surface<'static>) -> CurrentSurfaceTexture,
    ) -> Result<Option<wgpu::SurfaceTexture>, GpuError> {
        if let Some(cause) = self.loss.get() {
            return Err(GpuError::Lost(cause.clone()));
        }
        let size = size.min(UVec2::splat(largest_target_side(&self.gpu)));
        if size.min_element() == 0 || !self.configure(size) {
            return Ok(None);
        }
        let acquired = self.gpu.catching(|| current(&self.surface)).unwrap_or(CurrentSurfaceTexture::Validation);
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
                self.surface = surface.map_err(|error| self.lose(error.to_string()))?;
                Ok(None)
            }
            CurrentSurfaceTexture::Validation => Err(self.lose("the window's surface failed".into())),
        }
    }

    /// It can fail while a window is changing, or is larger than there is memory for.
    fn configure(&mut self, size: UVec2) -> bool {
        if !self.configured || size != uvec2(self.config.width, self.config.height) {
            (self.config.width, self.config.height) = size.into();
            self.configured = self.gpu.catching(|| self.surface.configure(&self.gpu.device, &self.config)).is_ok();
        }
        self.configured
    }

    fn lose(&self, cause: String) -> GpuError {
        GpuError::Lost(self.loss.get_or_init(|| cause).clone())
    }

    /// Shows a frame.
    pub fn present(&self, frame: wgpu::SurfaceTexture) {
        self.gpu.queue.present(frame);
    }
}

#[cfg(all(test, target_os = "linux"))]
mod tests;
