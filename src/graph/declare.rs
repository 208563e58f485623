//! What a pass tells the graph about itself.

use std::fmt;

/// The name of a texture in the graph.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TextureId(pub &'static str);

impl fmt::Display for TextureId {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(self.0)
    }
}

/// Who owns a texture, and how long its contents last.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lifetime {
    /// The graph's own, the size of the picture, cleared every frame.
    Transient,
    /// Kept from frame to frame, and sized by its writer with [`Prepare::allocate`](super::Prepare::allocate).
    Persistent,
    /// The caller's target.
    Imported,
}

/// A texture that a pass brings into the graph.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TextureSpec {
    /// Its name.
    pub id: TextureId,
    /// Who owns it.
    pub lifetime: Lifetime,
    /// How its texels are stored.
    pub format: wgpu::TextureFormat,
    /// An earlier texture whose format this takes in place of its own, so that it can be copied there.
    pub format_of: Option<TextureId>,
    /// More than one makes it a `texture_2d_array`.
    pub layers: u32,
    /// What it holds before the frame's first draw, unless it is persistent.
    pub clear: wgpu::Color,
}

impl TextureSpec {
    /// One layer, cleared to opaque black.
    pub const fn new(id: TextureId, lifetime: Lifetime, format: wgpu::TextureFormat) -> Self {
        Self { id, lifetime, format, format_of: None, layers: 1, clear: wgpu::Color::BLACK }
    }

    /// The same, in whatever format an earlier texture has.
    pub const fn like(id: TextureId, lifetime: Lifetime, model: TextureId) -> Self {
        Self { format_of: Some(model), ..Self::new(id, lifetime, wgpu::TextureFormat::Rgba8Unorm) }
    }
}

/// What a pass does on the GPU.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Output {
    /// It draws into this texture.
    Draw(TextureId),
    /// It replaces all of this texture with the first one that it reads: by a copy where it can, or else by a draw.
    Copy(TextureId),
}

impl Output {
    /// The texture written.
    pub fn target(self) -> TextureId {
        let (Self::Draw(target) | Self::Copy(target)) = self;
        target
    }
}

/// A pass's name, and the textures that it makes, reads and writes.
#[derive(Clone, Debug, PartialEq)]
pub struct Declaration {
    /// Unique in the graph. A name such as `terrain.cache` marks a helper of the pass `terrain`.
    pub name: &'static str,
    /// Textures that this pass brings into the graph.
    pub creates: Vec<TextureSpec>,
    /// Persistent textures that it fills from the CPU, before anything is drawn.
    pub uploads: Vec<TextureId>,
    /// Bound in this order, from `@group(1) @binding(0)`.
    pub reads: Vec<TextureId>,
    /// `None` for a pass that only uploads.
    pub output: Option<Output>,
    /// Whether its render pass has a `Stencil8` attachment, which it finds zero and must leave zero.
    pub stencil: bool,
}

impl Declaration {
    /// A pass that does nothing yet.
    pub fn new(name: &'static str) -> Self {
        Self { name, creates: Vec::new(), uploads: Vec::new(), reads: Vec::new(), output: None, stencil: false }
    }

    /// Brings a texture into the graph.
    pub fn creates(mut self, texture: TextureSpec) -> Self {
        self.creates.push(texture);
        self
    }

    /// Brings a persistent texture into the graph and fills it from the CPU.
    pub fn uploads(mut self, texture: TextureSpec) -> Self {
        self.uploads.push(texture.id);
        self.creates(texture)
    }

    /// Samples these textures.
    pub fn reads(mut self, textures: impl IntoIterator<Item = TextureId>) -> Self {
        self.reads.extend(textures);
        self
    }

    /// Draws into `target`.
    pub fn draws(self, target: TextureId) -> Self {
        Self { output: Some(Output::Draw(target)), ..self }
    }

    /// Draws with a stencil.
    pub fn with_stencil(self) -> Self {
        Self { stencil: true, ..self }
    }

    /// Replaces all of `target` with `source`.
    pub fn copies(mut self, source: TextureId, target: TextureId) -> Self {
        self.reads.insert(0, source);
        Self { output: Some(Output::Copy(target)), ..self }
    }

    pub(super) fn target(&self) -> Option<TextureId> {
        self.output.map(Output::target)
    }

    pub(super) fn writes(&self) -> impl Iterator<Item = TextureId> {
        self.uploads.iter().copied().chain(self.target())
    }
}
