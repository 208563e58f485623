//! A target without a window, and reading it back.

use glam::UVec2;
use image::RgbaImage;

use super::{Gpu, GpuError, Texels, check_target_size};

/// An 8-bit texture to draw into and read back.
#[derive(Debug)]
pub struct Offscreen {
    gpu: Gpu,
    texture: wgpu::Texture,
}

impl Offscreen {
    /// A target of `size` pixels.
    ///
    /// # Errors
    /// If the adapter cannot draw a picture of that size.
    pub fn new(gpu: &Gpu, size: UVec2) -> Result<Self, GpuError> {
        check_target_size(gpu, size)?;
        // Blue first, as in most windows; Mesa's software driver is quicker with it, but GL cannot always read it back.
        let on_gl = gpu.device.adapter_info().backend == wgpu::Backend::Gl;
        let format = if on_gl { wgpu::TextureFormat::Rgba8Unorm } else { wgpu::TextureFormat::Bgra8Unorm };
        let out_of_memory = gpu.device.push_error_scope(wgpu::ErrorFilter::OutOfMemory);
        let texture = gpu.device.create_texture(&wgpu::TextureDescriptor {
            label: Some("offscreen"),
            size: wgpu::Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage: wgpu::TextureUsages::RENDER_ATTACHMENT
                | wgpu::TextureUsages::COPY_SRC
                | wgpu::TextureUsages::COPY_DST,
            view_formats: &[],
            texture_binding_view_dimension: None,
        });
        match pollster::block_on(out_of_memory.pop()) {
            Some(_) => Err(GpuError::OutOfMemory { size }),
            None => Ok(Self { gpu: gpu.clone(), texture }),
        }
    }

    /// What to hand to [`Renderer::render`](crate::Renderer::render).
    pub fn texture(&self) -> &wgpu::Texture {
        &self.texture
    }

    /// Waits for the GPU and returns the picture.
    ///
    /// # Errors
    /// If the device is lost.
    pub fn read(&self) -> Result<RgbaImage, GpuError> {
        let texels = self.gpu.catching(|| Texels::request(&self.gpu, &self.texture))?;
        self.gpu.finish()?;
        texels.into_picture()
    }
}
