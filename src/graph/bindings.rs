//! Binds what each pass declared, and nothing else, and builds its pipelines on first use.

use rustc_hash::FxHashMap;
use wgpu::{BindingResource, BindingType};

use super::shaders::Shaders;
use super::textures::Textures;
use super::{Allocation, Declaration, GraphError};
use crate::gpu::{Blend, Filter, Pipeline};

/// The size of the frame's uniforms and of each pass's own.
pub(super) const UNIFORM_BYTES: u64 = 256;

/// What every pass shares.
pub(super) struct Shared {
    pub globals: wgpu::Buffer,
    smooth: wgpu::Sampler,
    crisp: wgpu::Sampler,
    layout: wgpu::BindGroupLayout,
    pub shaders: Shaders,
}

/// What one pass keeps on the GPU.
pub(super) struct PassBindings {
    name: &'static str,
    stencil: bool,
    pub params: wgpu::Buffer,
    /// For each [`Filter`].
    common: [wgpu::BindGroup; 2],
    reads_layout: wgpu::BindGroupLayout,
    reads: Option<(Vec<Allocation>, wgpu::BindGroup)>,
    layout: wgpu::PipelineLayout,
    pub pipelines: Pipelines,
}

/// By label, blend and target format, each with what it was built from.
pub(super) type Pipelines = FxHashMap<(&'static str, Blend, wgpu::TextureFormat), (Pipeline, wgpu::RenderPipeline)>;

impl Shared {
    pub fn new(device: &wgpu::Device) -> Self {
        let sampler = |label, filter| {
            device.create_sampler(&wgpu::SamplerDescriptor {
                label: Some(label),
                address_mode_u: wgpu::AddressMode::Repeat,
                address_mode_v: wgpu::AddressMode::Repeat,
                mag_filter: filter,
                min_filter: filter,
                ..Default::default()
            })
        };
        let uniform = BindingType::Buffer {
            ty: wgpu::BufferBindingType::Uniform,
            has_dynamic_offset: false,
            min_binding_size: None,
        };
        let filtering = BindingType::Sampler(wgpu::SamplerBindingType::Filtering);
        Self {
            globals: uniform_buffer(device, "globals"),
            smooth: sampler("smooth", wgpu::FilterMode::Linear),
            crisp: sampler("crisp", wgpu::FilterMode::Nearest),
            layout: layout(device, "common", [uniform, filtering, filtering, uniform, filtering]),
            shaders: Shaders::default(),
        }
    }
}

impl PassBindings {
    pub fn new(device: &wgpu::Device, shared: &Shared, pass: &Declaration, textures: &Textures) -> Self {
        let params = uniform_buffer(device, pass.name);
        let common = [&shared.crisp, &shared.smooth].map(|chosen| {
            let resources = [
                shared.globals.as_entire_binding(),
                BindingResource::Sampler(chosen),
                BindingResource::Sampler(&shared.smooth),
                params.as_entire_binding(),
                BindingResource::Sampler(&shared.crisp),
            ];
            bind_group(device, pass.name, &shared.layout, resources)
        });
        let reads = pass.reads.iter().map(|&id| BindingType::Texture {
            sample_type: textures.get(id).sample_type(),
            view_dimension: textures.get(id).dimension(),
            multisampled: false,
        });
        let reads_layout = layout(device, pass.name, reads);
        Self {
            name: pass.name,
            stencil: pass.stencil,
            layout: device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
                label: Some(pass.name),
                bind_group_layouts: &[Some(&shared.layout), Some(&reads_layout)],
                immediate_size: 0,
            }),
            common,
            params,
            reads_layout,
            reads: None,
            pipelines: FxHashMap::default(),
        }
    }

    pub fn bind(&mut self, device: &wgpu::Device, pass: &Declaration, textures: &Textures, to: &mut wgpu::RenderPass) {
        let allocations = || pass.reads.iter().map(|&id| textures.get(id).allocation);
        self.reads.take_if(|(bound, _)| !bound.iter().copied().eq(allocations()));
        let (_, reads) = self.reads.get_or_insert_with(|| {
            let views = pass.reads.iter().map(|&id| BindingResource::TextureView(&textures.get(id).view));
            (allocations().collect(), bind_group(device, pass.name, &self.reads_layout, views))
        });
        to.set_bind_group(0, &self.common[Filter::Crisp as usize], &[]);
        to.set_bind_group(1, &*reads, &[]);
    }

    pub fn common(&self, filter: Filter) -> &wgpu::BindGroup {
        &self.common[filter as usize]
    }

    pub fn pipeline(
        &mut self,
        device: &wgpu::Device,
        shared: &mut Shared,
        wanted: &Pipeline,
        format: wgpu::TextureFormat,
    ) -> Result<&wgpu::RenderPipeline, GraphError> {
        let key = (wanted.label, wanted.blend, format);
        if !self.pipelines.contains_key(&key) {
            let built = self.build(device, &mut shared.shaders, wanted, format)?;
            self.pipelines.insert(key, (*wanted, built));
        }
        Ok(&self.pipelines[&key].1)
    }

    /// Every pipeline so far, built again from other shaders.
    pub fn rebuilt(&self, device: &wgpu::Device, shaders: &mut Shaders) -> Result<Pipelines, GraphError> {
        let rebuild = |(&(label, blend, format), &(wanted, _))| {
            Ok(((label, blend, format), (wanted, self.build(device, shaders, &wanted, format)?)))
        };
        self.pipelines.iter().map(rebuild).collect()
    }

    fn build(
        &self,
        device: &wgpu::Device,
        shaders: &mut Shaders,
        wanted: &Pipeline,
        format: wgpu::TextureFormat,
    ) -> Result<wgpu::RenderPipeline, GraphError> {
        shaders
            .build(device, wanted.shader, |module| wanted.build(device, module, &self.layout, format, self.stencil))
            .map_err(|cause| GraphError::Pipeline { pass: self.name, pipeline: wanted.label, cause })
    }
}

fn uniform_buffer(device: &wgpu::Device, label: &str) -> wgpu::Buffer {
    device.create_buffer(&wgpu::BufferDescriptor {
        label: Some(label),
        size: UNIFORM_BYTES,
        usage: wgpu::BufferUsages::UNIFORM | wgpu::BufferUsages::COPY_DST,
        mapped_at_creation: false,
    })
}

fn layout(device: &wgpu::Device, label: &str, types: impl IntoIterator<Item = BindingType>) -> wgpu::BindGroupLayout {
    let visibility = wgpu::ShaderStages::VERTEX_FRAGMENT;
    let entries: Vec<_> = (0..)
        .zip(types)
        .map(|(binding, ty)| wgpu::BindGroupLayoutEntry { binding, visibility, ty, count: None })
        .collect();
    device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: Some(label), entries: &entries })
}

fn bind_group<'a>(
    device: &wgpu::Device,
    label: &str,
    layout: &wgpu::BindGroupLayout,
    resources: impl IntoIterator<Item = BindingResource<'a>>,
) -> wgpu::BindGroup {
    let entries: Vec<_> =
        (0..).zip(resources).map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource }).collect();
    device.create_bind_group(&wgpu::BindGroupDescriptor { label: Some(label), layout, entries: &entries })
}
