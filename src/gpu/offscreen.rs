//! A target without a window, and reading it back.

use glam::UVec2;
use image::RgbaImage;

use super::{Gpu, GpuError, check_target_size};

/// Large pictures come back in strips, since a buffer may be limited to less than a texture.
const STRIP_BYTES: u32 = 32 << 20;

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
        let mut picture = RgbaImage::new(self.texture.width(), self.texture.height());
        let row_bytes = picture.width() * 4;
        let padded_row_bytes = row_bytes.next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let strip_rows = (STRIP_BYTES / padded_row_bytes).min(picture.height());
        let buffer = self.gpu.device.create_buffer(&wgpu::BufferDescriptor {
            label: Some("offscreen.read_back"),
            size: (padded_row_bytes * strip_rows).into(),
            usage: wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ,
            mapped_at_creation: false,
        });
        for (strip, y) in picture.chunks_mut((row_bytes * strip_rows) as usize).zip((0..).step_by(strip_rows as usize))
        {
            let mut encoder = self.gpu.device.create_command_encoder(&Default::default());
            encoder.copy_texture_to_buffer(
                wgpu::TexelCopyTextureInfo { origin: wgpu::Origin3d { x: 0, y, z: 0 }, ..self.texture.as_image_copy() },
                wgpu::TexelCopyBufferInfo {
                    buffer: &buffer,
                    layout: wgpu::TexelCopyBufferLayout { bytes_per_row: Some(padded_row_bytes), ..Default::default() },
                },
                wgpu::Extent3d { height: strip.len() as u32 / row_bytes, ..self.texture.size() },
            );
            self.gpu.queue.submit([encoder.finish()]);
            self.gpu.read_buffer(&buffer, |bytes| {
                for (row, padded) in strip.chunks_mut(row_bytes as usize).zip(bytes.chunks(padded_row_bytes as usize)) {
                    row.copy_from_slice(&padded[..row.len()]);
                }
            })?;
        }
        if self.texture.format() == wgpu::TextureFormat::Bgra8Unorm {
            picture.pixels_mut().for_each(|pixel| pixel.0.swap(0, 2));
        }
        Ok(picture)
    }
}
