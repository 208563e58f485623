//! Opening a device, drawing with or without a window, and describing pipelines. This module knows only wgpu.

mod device;
mod offscreen;
mod pipeline;
mod screen;

pub(crate) use device::{CACHE_MARGIN, CACHE_STEP_PX};
pub use device::{Gpu, GpuError, check_target_size, largest_target_side};
pub use offscreen::Offscreen;
pub use pipeline::{Blend, Pipeline, Shader, Stencil, Vertices, Wgsl};
pub(crate) use pipeline::{STENCIL_FORMAT, wgsl};
pub use screen::Screen;
