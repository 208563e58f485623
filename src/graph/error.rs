//! Why a graph cannot be compiled or run.

use glam::UVec2;

use super::TextureId;

/// A mistake in a pass, or a demand that the adapter cannot meet.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[expect(missing_docs, reason = "the messages say it all")]
pub enum GraphError {
    #[error("two passes are named `{pass}`")]
    DuplicatePass { pass: &'static str },
    #[error("pass `{pass}` creates `{texture}`, which already exists")]
    DuplicateTexture { pass: &'static str, texture: TextureId },
    #[error("pass `{pass}` uses `{texture}`, which nothing creates")]
    UnknownTexture { pass: &'static str, texture: TextureId },
    #[error("pass `{pass}` reads `{texture}`, which no earlier pass writes")]
    ReadBeforeWrite { pass: &'static str, texture: TextureId },
    #[error("pass `{pass}` reads `{texture}` while drawing into it; copy it in an earlier pass")]
    Feedback { pass: &'static str, texture: TextureId },
    #[error("pass `{pass}` uploads to or sizes `{texture}`, which is not a persistent texture that it writes")]
    NotOwned { pass: &'static str, texture: TextureId },
    #[error("pass `{pass}` needs `{texture}` to be {}x{}, and this adapter's limit is {limit}", size.x, size.y)]
    TextureSize { pass: &'static str, texture: TextureId, size: UVec2, limit: u32 },
    #[error("pass `{pass}` has {bytes} bytes to hand over, and the limit is {limit}")]
    BufferSize { pass: &'static str, bytes: u64, limit: u64 },
    #[error("shader `{shader}` does not compile: {cause}")]
    Shader { shader: &'static str, cause: String },
    #[error("pass `{pass}` cannot build pipeline `{pipeline}`: {cause}")]
    Pipeline { pass: &'static str, pipeline: &'static str, cause: String },
}
