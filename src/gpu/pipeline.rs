//! Pipelines as constants. The graph builds one the first time a pass draws with it.

use wgpu::{BlendComponent, BlendFactor, BlendOperation, BlendState};

pub(crate) const STENCIL_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Stencil8;

/// One file of WGSL.
#[derive(Clone, Copy, Debug)]
pub struct Wgsl {
    /// Its name, by which [`Renderer::replace_wgsl`](crate::Renderer::replace_wgsl) finds it.
    pub file: &'static str,
    /// Its source.
    pub text: &'static str,
}

/// Embeds a file of the `shaders` folder.
macro_rules! wgsl {
    ($file:literal) => {
        $crate::gpu::Wgsl { file: $file, text: include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/shaders/", $file)) }
    };
}
pub(crate) use wgsl;

/// WGSL source, in parts that are joined in order.
#[derive(Debug)]
pub struct Shader {
    /// Names the shader in errors and debuggers. It must be unique.
    pub label: &'static str,
    /// Begin with [`passes::PRELUDE`](crate::passes::PRELUDE), which declares what the graph binds.
    pub parts: &'static [Wgsl],
}

/// A way of drawing. Formats and bindings follow from the declaration of the pass that uses it.
#[derive(Clone, Copy, Debug)]
pub struct Pipeline {
    /// Names the pipeline in errors and debuggers. It must be unique.
    pub label: &'static str,
    /// Holds both entry points.
    pub shader: &'static Shader,
    /// The vertex entry point.
    pub vertex: &'static str,
    /// The fragment entry point.
    pub fragment: &'static str,
    /// What the vertex stage is fed.
    pub vertices: Vertices,
    /// How fragments meet the target.
    pub blend: Blend,
    /// What fragments do with the stencil.
    pub stencil: Stencil,
    /// Which sampler its shaders find as `chosen_sampler`.
    pub filter: Filter,
}

/// How a texture is read between its texels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Filter {
    /// The nearest texel.
    Crisp,
    /// A blend of the nearest four.
    Smooth,
}

/// The input of a vertex stage. Attributes are packed without gaps.
#[derive(Clone, Copy, Debug)]
pub enum Vertices {
    /// One quad, made from `vertex_index` 0 to 3 alone.
    OneQuad,
    /// A quad for each element: `vertex_index` 0 to 3 are top-left, top-right, bottom-left and bottom-right.
    Quads(&'static [wgpu::VertexAttribute]),
    /// Numbered quads, whose shader finds their data itself: `vertex_index` is six times the number, plus 0 to 5.
    Numbered,
    /// A triangle for each three elements.
    Triangles(&'static [wgpu::VertexAttribute]),
}

/// How a fragment, whose colour is premultiplied, meets the target.
///
/// The frame's alpha is 1 between passes, so a pass may borrow it as a mask. Shapes that overlap are first
/// gathered there with `Carve` and `Heal`, then blended exactly once by `Resolve`, soft edges and all.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Blend {
    /// Writes the fragment as it is.
    Replace,
    /// Lays the fragment over the target.
    Over,
    /// Multiplies the target's colour by the fragment's.
    Multiply,
    /// Lowers the target's alpha to the fragment's.
    Carve,
    /// Raises the target's alpha to the fragment's.
    Heal,
    /// Mixes in the fragment's colour as far as the target's alpha was lowered, and writes the fragment's alpha.
    Resolve,
    /// Mixes in the fragment's colour as far as the target's alpha is raised, and writes the fragment's alpha.
    Within,
    /// Multiplies the target's colour by the blend constant, whatever the fragment is, and so counts fragments.
    Tally,
    /// Raises each channel of the target to the fragment's.
    Lighten,
    /// Writes no colour.
    Nothing,
}

/// What fragments do with the stencil, in a pass that declared one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stencil {
    /// Nothing.
    Ignore,
    /// Write the reference value.
    Write,
    /// Draw only where the stencil holds the reference value, and zero it.
    Consume,
    /// Draw only where the stencil does not hold the reference value.
    Differ,
}

impl Blend {
    fn target(self, format: wgpu::TextureFormat) -> wgpu::ColorTargetState {
        let sum = |src_factor, dst_factor| BlendComponent { src_factor, dst_factor, operation: BlendOperation::Add };
        let keep = sum(BlendFactor::Zero, BlendFactor::One);
        let mask = |operation| BlendState {
            color: keep,
            alpha: BlendComponent { operation, ..sum(BlendFactor::One, BlendFactor::One) },
        };
        let blend = match self {
            Self::Replace | Self::Nothing => None,
            Self::Over => Some(BlendState::PREMULTIPLIED_ALPHA_BLENDING),
            Self::Multiply => Some(BlendState { color: sum(BlendFactor::Zero, BlendFactor::Src), alpha: keep }),
            Self::Tally => Some(BlendState { color: sum(BlendFactor::Zero, BlendFactor::Constant), alpha: keep }),
            Self::Lighten => Some(BlendState { color: mask(BlendOperation::Max).alpha, alpha: keep }),
            Self::Carve => Some(mask(BlendOperation::Min)),
            Self::Heal => Some(mask(BlendOperation::Max)),
            Self::Within => Some(BlendState {
                color: sum(BlendFactor::DstAlpha, BlendFactor::OneMinusDstAlpha),
                alpha: BlendComponent::REPLACE,
            }),
            Self::Resolve => Some(BlendState {
                color: sum(BlendFactor::OneMinusDstAlpha, BlendFactor::DstAlpha),
                alpha: BlendComponent::REPLACE,
            }),
        };
        let write_mask = if self == Self::Nothing { wgpu::ColorWrites::empty() } else { wgpu::ColorWrites::ALL };
        wgpu::ColorTargetState { format, blend, write_mask }
    }
}

impl Stencil {
    fn state(self) -> wgpu::DepthStencilState {
        let face = |compare, pass_op| wgpu::StencilFaceState { compare, pass_op, ..wgpu::StencilFaceState::IGNORE };
        let both = |face| wgpu::StencilState { front: face, back: face, read_mask: 0xff, write_mask: 0xff };
        let state = match self {
            Self::Ignore => wgpu::StencilState::default(),
            Self::Write => both(face(wgpu::CompareFunction::Always, wgpu::StencilOperation::Replace)),
            Self::Differ => both(face(wgpu::CompareFunction::NotEqual, wgpu::StencilOperation::Keep)),
            Self::Consume => both(face(wgpu::CompareFunction::Equal, wgpu::StencilOperation::Zero)),
        };
        wgpu::DepthStencilState::stencil(STENCIL_FORMAT, state)
    }
}

impl Pipeline {
    /// One that ignores the stencil and chooses the crisp sampler, from its vertex and fragment entry points.
    pub const fn new(
        label: &'static str,
        shader: &'static Shader,
        [vertex, fragment]: [&'static str; 2],
        vertices: Vertices,
        blend: Blend,
    ) -> Self {
        Self { label, shader, vertex, fragment, vertices, blend, stencil: Stencil::Ignore, filter: Filter::Crisp }
    }

    pub(crate) fn build(
        &self,
        device: &wgpu::Device,
        module: &wgpu::ShaderModule,
        layout: &wgpu::PipelineLayout,
        format: wgpu::TextureFormat,
        target_has_stencil: bool,
    ) -> wgpu::RenderPipeline {
        let buffer = |step_mode, attributes: &'static [wgpu::VertexAttribute]| {
            let array_stride = attributes.iter().map(|attribute| attribute.format.size()).sum();
            Some(wgpu::VertexBufferLayout { array_stride, step_mode, attributes })
        };
        let (topology, buffers): (_, &[_]) = match self.vertices {
            Vertices::OneQuad => (wgpu::PrimitiveTopology::TriangleStrip, &[]),
            Vertices::Numbered => (wgpu::PrimitiveTopology::TriangleList, &[]),
            Vertices::Quads(attributes) => {
                (wgpu::PrimitiveTopology::TriangleStrip, &[buffer(wgpu::VertexStepMode::Instance, attributes)])
            }
            Vertices::Triangles(attributes) => {
                (wgpu::PrimitiveTopology::TriangleList, &[buffer(wgpu::VertexStepMode::Vertex, attributes)])
            }
        };
        device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some(self.label),
            layout: Some(layout),
            vertex: wgpu::VertexState {
                module,
                entry_point: Some(self.vertex),
                compilation_options: Default::default(),
                buffers,
            },
            primitive: wgpu::PrimitiveState { topology, ..Default::default() },
            depth_stencil: target_has_stencil.then(|| self.stencil.state()),
            multisample: Default::default(),
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point: Some(self.fragment),
                compilation_options: Default::default(),
                targets: &[Some(self.blend.target(format))],
            }),
            multiview_mask: None,
            cache: None,
        })
    }
}
