//! A texture's contents, on their way back from the GPU.

use glam::UVec2;
use half::f16;
use image::RgbaImage;
use wgpu::TextureFormat;

use super::{Gpu, GpuError};

/// Large pictures come back in strips, since a buffer may be limited to less than a texture.
const STRIP_BYTES: u32 = 32 << 20;

/// A copy of a texture. Once the GPU has finished making it, any thread can read it without waiting.
#[derive(Debug)]
pub(crate) struct Texels {
    size: UVec2,
    format: TextureFormat,
    strips: Vec<wgpu::Buffer>,
}

impl Texels {
    pub const FORMATS: [TextureFormat; 3] =
        [TextureFormat::Rgba8Unorm, TextureFormat::Bgra8Unorm, TextureFormat::Rgba16Float];

    /// Submits a copy of a texture that has one of the [`FORMATS`](Self::FORMATS).
    pub fn request(gpu: &Gpu, texture: &wgpu::Texture) -> Self {
        let mut encoder =
            gpu.device.create_command_encoder(&wgpu::CommandEncoderDescriptor { label: Some("read_back") });
        let texels = Self::record(&gpu.device, &mut encoder, texture);
        gpu.queue.submit([encoder.finish()]);
        texels
    }

    /// The same among other commands.
    pub fn record(device: &wgpu::Device, encoder: &mut wgpu::CommandEncoder, texture: &wgpu::Texture) -> Self {
        let mut texels =
            Self { size: UVec2::new(texture.width(), texture.height()), format: texture.format(), strips: Vec::new() };
        let bytes_per_row = texels.padded_row_bytes();
        let strip_rows = STRIP_BYTES / bytes_per_row;
        for y in (0..texture.height()).step_by(strip_rows as usize) {
            let rows = strip_rows.min(texture.height() - y);
            let buffer = device.create_buffer(&wgpu::BufferDescriptor {
                label: Some("read_back"),
                size: (bytes_per_row * rows).into(),
                usage: wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ,
                mapped_at_creation: false,
            });
            encoder.copy_texture_to_buffer(
                wgpu::TexelCopyTextureInfo { origin: wgpu::Origin3d { x: 0, y, z: 0 }, ..texture.as_image_copy() },
                wgpu::TexelCopyBufferInfo {
                    buffer: &buffer,
                    layout: wgpu::TexelCopyBufferLayout { bytes_per_row: Some(bytes_per_row), ..Default::default() },
                },
                wgpu::Extent3d { width: texture.width(), height: rows, depth_or_array_layers: 1 },
            );
            // A failed mapping shows later, as a range that cannot be had.
            encoder.map_buffer_on_submit(&buffer, wgpu::MapMode::Read, .., drop);
            texels.strips.push(buffer);
        }
        texels
    }

    /// Call it after [`Gpu::finish`]. Floats from -1 to 1 become bytes from 0 to 255.
    pub fn into_picture(self) -> Result<RgbaImage, GpuError> {
        let mut bytes = Vec::with_capacity(self.size.as_usizevec2().element_product() * 4);
        for strip in &self.strips {
            let strip = strip.get_mapped_range(..).map_err(|error| GpuError::Lost(error.to_string()))?;
            for row in strip.chunks(self.padded_row_bytes() as usize).map(|row| &row[..self.row_bytes() as usize]) {
                if self.format == TextureFormat::Rgba16Float {
                    bytes.extend(
                        row.as_chunks()
                            .0
                            .iter()
                            .map(|&float| (f16::from_le_bytes(float).to_f32() * 127.5 + 128.0) as u8),
                    );
                } else {
                    bytes.extend_from_slice(row);
                }
            }
        }
        if self.format == TextureFormat::Bgra8Unorm {
            bytes.as_chunks_mut::<4>().0.iter_mut().for_each(|texel| texel.swap(0, 2));
        }
        Ok(RgbaImage::from_raw(self.size.x, self.size.y, bytes).expect("every row was read"))
    }

    fn row_bytes(&self) -> u32 {
        self.size.x * if self.format == TextureFormat::Rgba16Float { 8 } else { 4 }
    }

    fn padded_row_bytes(&self) -> u32 {
        self.row_bytes().next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT)
    }
}
