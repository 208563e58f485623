//! Opening a device, drawing without a window, and describing pipelines. This module knows only wgpu.

mod device;
mod offscreen;
mod pipeline;

pub(crate) use device::CACHE_MARGIN;
pub use device::{Gpu, GpuError, check_target_size, largest_target_side};
pub use offscreen::Offscreen;
pub use pipeline::{Blend, Pipeline, Shader, Stencil, Vertices, Wgsl};
pub(crate) use pipeline::{STENCIL_FORMAT, wgsl};
