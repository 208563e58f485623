//! What a pass may do before anything is drawn: size its textures, upload, and ask for copies.

use std::marker::PhantomData;

use bytemuck::NoUninit;
use glam::UVec2;

use super::bindings::UNIFORM_BYTES;
use super::textures::Textures;
use super::{Allocation, Declaration, GraphError, Lifetime, Output, PassTiming, TextureId};
use crate::gpu::Gpu;

/// Whether a pass has anything to draw this frame. A render pass in which none has is not begun.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Work {
    /// Do not call `draw`.
    Idle,
    /// Call `draw`.
    Draw,
}

impl Work {
    /// `Draw` if `any`, or else `Idle`.
    pub fn draw_if(any: bool) -> Self {
        if any { Self::Draw } else { Self::Idle }
    }
}

/// Quads or vertices on the GPU. It grows as needed and is otherwise reused.
#[derive(Debug)]
pub struct VertexBuffer<T> {
    pub(super) buffer: Option<wgpu::Buffer>,
    len: u32,
    element: PhantomData<T>,
}

impl<T> Default for VertexBuffer<T> {
    fn default() -> Self {
        Self { buffer: None, len: 0, element: PhantomData }
    }
}

impl<T> VertexBuffer<T> {
    /// All that was last uploaded.
    pub fn all(&self) -> std::ops::Range<u32> {
        0..self.len
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct CopyRegion {
    pub from: UVec2,
    pub to: UVec2,
    pub size: UVec2,
}

/// One pass's access to the GPU while it prepares.
pub struct Prepare<'a> {
    pub(super) gpu: &'a Gpu,
    pub(super) pass: &'a Declaration,
    pub(super) textures: &'a mut Textures,
    pub(super) params: &'a wgpu::Buffer,
    pub(super) copies: &'a mut Vec<CopyRegion>,
    pub(super) timing: &'a mut PassTiming,
}

impl Prepare<'_> {
    /// The device and queue, for anything that the other methods do not cover.
    pub fn gpu(&self) -> &Gpu {
        self.gpu
    }

    /// The size of a texture that this pass declared.
    ///
    /// # Panics
    /// If no live pass uses that texture.
    pub fn size_of(&self, texture: TextureId) -> UVec2 {
        self.textures.get(texture).size()
    }

    /// The format of a texture that this pass declared, for pipelines of your own.
    ///
    /// # Panics
    /// If no live pass uses that texture.
    pub fn format_of(&self, texture: TextureId) -> wgpu::TextureFormat {
        self.textures.get(texture).raw().format()
    }

    /// Makes a persistent texture that this pass writes `size` texels large.
    ///
    /// # Errors
    /// If the texture is not this pass's, or the adapter cannot hold it.
    pub fn allocate(&mut self, texture: TextureId, size: UVec2) -> Result<Allocation, GraphError> {
        let pass = self.pass.name;
        let held = self.pass.writes().any(|written| written == texture).then(|| self.textures.get(texture));
        let held = held.filter(|held| held.spec.lifetime == Lifetime::Persistent);
        let held = held.ok_or(GraphError::NotOwned { pass, texture })?;
        let limit = self.gpu.device.limits().max_texture_dimension_2d;
        if size.min_element() == 0 || size.max_element() > limit {
            return Err(GraphError::TextureSize { pass, texture, size, limit });
        }
        self.textures.allocate(&self.gpu.device, held.spec, held.raw().usage(), size);
        Ok(self.textures.get(texture).allocation)
    }

    /// Writes rows of `size.x` texels at `at`. Texels beyond the first `size.y` rows go to the following layers.
    ///
    /// # Errors
    /// If this pass did not declare that it uploads `texture`.
    pub fn upload_texels<T: NoUninit>(
        &mut self,
        texture: TextureId,
        at: UVec2,
        size: UVec2,
        texels: &[T],
    ) -> Result<(), GraphError> {
        if !self.pass.uploads.contains(&texture) {
            return Err(GraphError::NotOwned { pass: self.pass.name, texture });
        }
        let Some(layers) = (texels.len() as u32).checked_div(size.element_product()) else { return Ok(()) };
        self.gpu.queue.write_texture(
            self.textures.get(texture).texels_at(at),
            bytemuck::cast_slice(texels),
            wgpu::TexelCopyBufferLayout {
                offset: 0,
                bytes_per_row: Some(size.x * size_of::<T>() as u32),
                rows_per_image: Some(size.y),
            },
            wgpu::Extent3d { width: size.x, height: size.y, depth_or_array_layers: layers },
        );
        self.timing.bytes_uploaded += size_of_val(texels) as u64;
        Ok(())
    }

    /// The same for red, green, blue and alpha, into a texture that may hold blue first. `colors` are then reordered.
    ///
    /// # Errors
    /// As [`upload_texels`](Self::upload_texels).
    pub fn upload_colors(
        &mut self,
        texture: TextureId,
        at: UVec2,
        size: UVec2,
        colors: &mut [[u8; 4]],
    ) -> Result<(), GraphError> {
        if self.pass.uploads.contains(&texture) && self.format_of(texture) == wgpu::TextureFormat::Bgra8Unorm {
            colors.iter_mut().for_each(|color| color.swap(0, 2));
        }
        self.upload_texels(texture, at, size, colors)
    }

    /// Sizes a texture, and fills all of it from `texels` unless it is still the allocation named in `filled`.
    ///
    /// # Errors
    /// As [`allocate`](Self::allocate) and [`upload_texels`](Self::upload_texels).
    pub fn upload_once<T: NoUninit, Texels: AsRef<[T]>>(
        &mut self,
        texture: TextureId,
        filled: &mut Option<Allocation>,
        size: UVec2,
        texels: impl FnOnce() -> Texels,
    ) -> Result<(), GraphError> {
        if filled.replace(self.allocate(texture, size)?) == *filled {
            return Ok(());
        }
        self.upload_texels(texture, UVec2::ZERO, size, texels().as_ref())
    }

    /// Fills `copy`, which this pass uploads, with `texture` as the last frame left it.
    pub(crate) fn keep_copy(&mut self, texture: TextureId, copy: TextureId) -> Result<(), GraphError> {
        self.allocate(copy, self.size_of(texture))?;
        let [from, to] = [texture, copy].map(|id| self.textures.get(id).raw());
        let mut encoder =
            self.gpu.device.create_command_encoder(&wgpu::CommandEncoderDescriptor { label: Some(copy.0) });
        encoder.copy_texture_to_texture(from.as_image_copy(), to.as_image_copy(), from.size());
        self.gpu.queue.submit([encoder.finish()]);
        Ok(())
    }

    /// Replaces the contents of `buffer`.
    ///
    /// # Errors
    /// If the adapter has no buffer that large.
    pub fn upload_vertices<T: NoUninit>(&mut self, buffer: &mut VertexBuffer<T>, data: &[T]) -> Result<(), GraphError> {
        buffer.len = 0;
        if data.is_empty() {
            return Ok(());
        }
        let limit = self.gpu.device.limits().max_buffer_size;
        let bytes = self.count_upload(data, limit)?;
        buffer.buffer.take_if(|held| held.size() < bytes);
        let held = buffer.buffer.get_or_insert_with(|| {
            self.gpu.device.create_buffer(&wgpu::BufferDescriptor {
                label: Some(self.pass.name),
                size: bytes.next_power_of_two().min(limit),
                usage: wgpu::BufferUsages::VERTEX | wgpu::BufferUsages::COPY_DST,
                mapped_at_creation: false,
            })
        });
        self.gpu.queue.write_buffer(held, 0, bytemuck::cast_slice(data));
        buffer.len = data.len() as u32;
        Ok(())
    }

    /// Sets this pass's own uniform, `@group(0) @binding(3)`.
    ///
    /// # Errors
    /// If it is over 256 bytes.
    pub fn set_params<T: NoUninit>(&mut self, params: &T) -> Result<(), GraphError> {
        self.count_upload(std::slice::from_ref(params), UNIFORM_BYTES)?;
        self.gpu.queue.write_buffer(self.params, 0, bytemuck::bytes_of(params));
        Ok(())
    }

    /// Whether a pass declared with [`Declaration::copies`] can use [`copy`](Self::copy). If not, it must draw.
    pub fn can_copy(&self) -> bool {
        let (Some(Output::Copy(target)), Some(&source)) = (self.pass.output, self.pass.reads.first()) else {
            return false;
        };
        let (source, target) = (self.textures.get(source).raw(), self.textures.get(target).raw());
        source.format() == target.format() && target.usage().contains(wgpu::TextureUsages::COPY_DST)
    }

    /// Copies `size` texels of the source, from `from`, into the target at `to`.
    pub fn copy(&mut self, from: UVec2, to: UVec2, size: UVec2) {
        self.copies.push(CopyRegion { from, to, size });
    }

    fn count_upload<T>(&mut self, data: &[T], limit: u64) -> Result<u64, GraphError> {
        let bytes = size_of_val(data) as u64;
        if bytes > limit {
            return Err(GraphError::BufferSize { pass: self.pass.name, bytes, limit });
        }
        self.timing.bytes_uploaded += bytes;
        Ok(bytes)
    }
}
