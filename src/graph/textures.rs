//! The real textures behind a plan.

use glam::UVec2;
use rustc_hash::FxHashMap;
use wgpu::TextureUsages;

use super::{Lifetime, Plan, TextureId, TextureSpec};
use crate::gpu::STENCIL_FORMAT;

/// Names one allocation of a texture. When it changes, the texture's contents are gone.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Allocation(u64);

/// The caller's texture, and the size of the picture that goes into it.
#[derive(Clone, Copy)]
pub(crate) struct Target<'a> {
    pub texture: &'a wgpu::Texture,
    pub picture_size: UVec2,
}

pub(super) struct Texture {
    pub spec: TextureSpec,
    pub allocation: Allocation,
    pub view: wgpu::TextureView,
}

impl Texture {
    pub fn raw(&self) -> &wgpu::Texture {
        self.view.texture()
    }

    pub fn size(&self) -> UVec2 {
        UVec2::new(self.raw().width(), self.raw().height())
    }

    pub fn texels_at(&self, at: UVec2) -> wgpu::TexelCopyTextureInfo<'_> {
        wgpu::TexelCopyTextureInfo { origin: wgpu::Origin3d { x: at.x, y: at.y, z: 0 }, ..self.raw().as_image_copy() }
    }

    pub fn sample_type(&self) -> wgpu::TextureSampleType {
        self.spec.format.sample_type(None, None).unwrap_or_default()
    }

    pub fn dimension(&self) -> wgpu::TextureViewDimension {
        view_dimension(&self.spec)
    }
}

#[derive(Default)]
pub(super) struct Textures {
    textures: FxHashMap<TextureId, Texture>,
    stencils: FxHashMap<TextureId, wgpu::TextureView>,
    allocations: u64,
}

impl Textures {
    /// Gives every texture of the plan something to stand for it. Persistent ones begin as one texel.
    pub fn begin_frame(&mut self, device: &wgpu::Device, plan: &Plan, target: Target) {
        self.textures.retain(|_, held| plan.textures.iter().any(|(spec, _)| *spec == held.spec));
        for &(spec, usage) in &plan.textures {
            let size = match spec.lifetime {
                Lifetime::Imported => {
                    self.insert(spec, target.texture);
                    continue;
                }
                Lifetime::Transient => target.picture_size,
                Lifetime::Persistent => self.textures.get(&spec.id).map_or(UVec2::ONE, Texture::size),
            };
            self.allocate(device, spec, usage, size);
        }
    }

    /// Lets go of the caller's target, which a surface needs back before it can be resized.
    pub fn end_frame(&mut self) {
        self.textures.retain(|_, held| held.spec.lifetime != Lifetime::Imported);
    }

    pub fn discard(&mut self) {
        self.textures.clear();
    }

    pub fn allocate(&mut self, device: &wgpu::Device, spec: TextureSpec, usage: TextureUsages, size: UVec2) {
        if !self.textures.get(&spec.id).is_some_and(|held| held.size() == size && held.raw().usage().contains(usage)) {
            // Any frame may be captured, and Vulkan allows no view of a texture that is only copied.
            let usage = usage | TextureUsages::COPY_SRC | TextureUsages::TEXTURE_BINDING;
            self.insert(spec, &create(device, spec, usage, size));
        }
    }

    /// Compiling has checked that every texture named by a live pass exists.
    pub fn get(&self, id: TextureId) -> &Texture {
        &self.textures[&id]
    }

    pub fn persistent(&self) -> impl Iterator<Item = (TextureId, &wgpu::Texture)> {
        self.textures
            .values()
            .filter(|held| held.spec.lifetime == Lifetime::Persistent)
            .map(|held| (held.spec.id, held.raw()))
    }

    pub fn stencil_of(&mut self, device: &wgpu::Device, id: TextureId) -> wgpu::TextureView {
        let color = &self.textures[&id];

        if self.stencils.get(&id).is_none_or(|stencil| stencil.texture().size() != color.raw().size()) {
            let spec = TextureSpec::new(TextureId("stencil"), Lifetime::Transient, STENCIL_FORMAT);
            let stencil = create(device, spec, TextureUsages::RENDER_ATTACHMENT, color.size());
            self.stencils.insert(id, stencil.create_view(&Default::default()));
        }
        self.stencils[&id].clone()
    }

    fn insert(&mut self, spec: TextureSpec, texture: &wgpu::Texture) {
        self.allocations += 1;
        let view = texture.create_view(&wgpu::TextureViewDescriptor { label: Some(spec.id.0), ..Default::default() });
        self.textures.insert(spec.id, Texture { spec, allocation: Allocation(self.allocations), view });
    }
}

fn create(device: &wgpu::Device, spec: TextureSpec, usage: TextureUsages, size: UVec2) -> wgpu::Texture {
    device.create_texture(&wgpu::TextureDescriptor {
        label: Some(spec.id.0),
        size: wgpu::Extent3d { width: size.x, height: size.y, depth_or_array_layers: spec.layers },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format: spec.format,
        usage,
        view_formats: &[],
        texture_binding_view_dimension: Some(view_dimension(&spec)),
    })
}

fn view_dimension(spec: &TextureSpec) -> wgpu::TextureViewDimension {
    if spec.layers > 1 { wgpu::TextureViewDimension::D2Array } else { wgpu::TextureViewDimension::D2 }
}
