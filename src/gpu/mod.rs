//! Opening a device, drawing with or without a window, and describing pipelines. This module knows only wgpu.

mod debugger;
mod device;
mod offscreen;
mod pipeline;
mod read_back;
mod screen;

pub use debugger::RenderDoc;
pub(crate) use device::{CACHE_MARGIN, CACHE_STEP_PX};
pub use device::{Gpu, GpuError, check_target_size, largest_target_side};
pub use offscreen::Offscreen;
pub use pipeline::{Blend, Filter, Pipeline, Shader, Stencil, Vertices, Wgsl};
pub(crate) use pipeline::{STENCIL_FORMAT, wgsl};
pub(crate) use read_back::Texels;
pub use screen::Screen;
