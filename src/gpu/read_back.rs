//! A texture's contents, brought back from the GPU.

use glam::UVec2;
use half::f16;
use image::RgbaImage;
use wgpu::TextureFormat;

use super::{Gpu, GpuError};

/// Large pictures come back in strips, since a buffer may be limited to less than a texture.
const STRIP_BYTES: u32 = 32 << 20;

/// Rows of texels as the GPU stores them.
#[derive(Debug)]
pub(crate) struct Texels {
    size: UVec2,
    format: TextureFormat,
    bytes: Vec<u8>,
}

impl Texels {
    pub const FORMATS: [TextureFormat; 3] =
        [TextureFormat::Rgba8Unorm, TextureFormat::Bgra8Unorm, TextureFormat::Rgba16Float];

    /// Waits for the GPU. The texture must have one of the [`FORMATS`](Self::FORMATS).
    pub fn read(gpu: &Gpu, texture: &wgpu::Texture) -> Result<Self, GpuError> {
        let (size, format) = (UVec2::new(texture.width(), texture.height()), texture.format());
        let row_bytes = size.x * if format == TextureFormat::Rgba16Float { 8 } else { 4 };
        let padded_row_bytes = row_bytes.next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let strip_rows = (STRIP_BYTES / padded_row_bytes).min(size.y);
        let buffer = gpu.device.create_buffer(&wgpu::BufferDescriptor {
            label: Some("read_back"),
            size: (padded_row_bytes * strip_rows).into(),
            usage: wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ,
            mapped_at_creation: false,
        });
        let mut bytes = Vec::with_capacity(row_bytes as usize * size.y as usize);
        for y in (0..size.y).step_by(strip_rows as usize) {
            let rows = strip_rows.min(size.y - y);
            let mut encoder = gpu.device.create_command_encoder(&Default::default());
            encoder.copy_texture_to_buffer(
                wgpu::TexelCopyTextureInfo { origin: wgpu::Origin3d { x: 0, y, z: 0 }, ..texture.as_image_copy() },
                wgpu::TexelCopyBufferInfo {
                    buffer: &buffer,
                    layout: wgpu::TexelCopyBufferLayout { bytes_per_row: Some(padded_row_bytes), ..Default::default() },
                },
                wgpu::Extent3d { width: size.x, height: rows, depth_or_array_layers: 1 },
            );
            gpu.queue.submit([encoder.finish()]);
            gpu.read_buffer(&buffer, |strip| {
                let padded_rows = strip.chunks(padded_row_bytes as usize).take(rows as usize);
                padded_rows.for_each(|row| bytes.extend_from_slice(&row[..row_bytes as usize]));
            })?;
        }
        Ok(Self { size, format, bytes })
    }

    /// Floats from -1 to 1 become bytes from 0 to 255.
    pub fn into_picture(mut self) -> RgbaImage {
        if self.format == TextureFormat::Bgra8Unorm {
            self.bytes.as_chunks_mut::<4>().0.iter_mut().for_each(|texel| texel.swap(0, 2));
        } else if self.format == TextureFormat::Rgba16Float {
            let byte = |&float: &[u8; 2]| (f16::from_le_bytes(float).to_f32() * 127.5 + 128.0) as u8;
            self.bytes = self.bytes.as_chunks().0.iter().map(byte).collect();
        }
        RgbaImage::from_raw(self.size.x, self.size.y, self.bytes).expect("every row was read")
    }
}
