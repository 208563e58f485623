//! What can go wrong in drawing a frame.

use glam::UVec2;

use crate::gpu::GpuError;
use crate::graph::GraphError;
use crate::map::Rect;
use crate::passes::PassError;
use crate::scene::SceneError;

/// The most pixels that [`Renderer::picture`](crate::Renderer::picture) makes.
pub const MAX_PICTURE_PIXELS: u64 = 500_000_000;

/// Why a frame was not drawn, or a pass not changed. The renderer stays usable.
#[derive(Debug, thiserror::Error)]
#[expect(missing_docs, reason = "the messages say it all")]
pub enum RenderError {
    #[error(transparent)]
    Scene(#[from] SceneError),
    #[error(transparent)]
    Gpu(#[from] GpuError),
    #[error(transparent)]
    Graph(#[from] GraphError),
    #[error("pass `{pass}` failed: {cause}")]
    Pass { pass: &'static str, cause: PassError },
    #[error("there is no pass `{name}`; the passes are {}", passes.join(", "))]
    NoSuchPass { name: String, passes: Vec<&'static str> },
    #[error(
        "the target must be a plain 2D colour texture with one sample, level and layer, and RENDER_ATTACHMENT usage"
    )]
    Target,
    #[error("the pixels from {} to {} are not all in the target, which is {}x{}", pixels.min, pixels.max, target.x, target.y)]
    Outside { pixels: Rect, target: UVec2 },
    #[error("a picture of {}x{} pixels cannot be drawn: each side must be from 1 to 65536, and the most in all is {MAX_PICTURE_PIXELS}", .0.x, .0.y)]
    PictureSize(UVec2),
}
