//! Finds an adapter and opens a device, for callers who do not bring their own.

use std::panic::{AssertUnwindSafe, catch_unwind};

use glam::UVec2;

/// The terrain cache is filled in blocks of this many pixels.
pub(crate) const CACHE_STEP_PX: i32 = 32;
/// How many pixels wider and taller than the picture it is.
pub(crate) const CACHE_MARGIN: u32 = 2 * CACHE_STEP_PX as u32 + 4;

/// A device and its queue. To use your own, fill in the fields: no optional feature is required.
#[derive(Clone, Debug)]
pub struct Gpu {
    /// Makes resources.
    pub device: wgpu::Device,
    /// Runs work.
    pub queue: wgpu::Queue,
}

/// The graphics device cannot do what was asked.
#[derive(Debug, thiserror::Error)]
#[expect(missing_docs, reason = "the messages say it all")]
pub enum GpuError {
    #[error(
        "no graphics adapter was found. Install your GPU's driver, or Mesa's software one \
         (Debian and Ubuntu: `apt install mesa-vulkan-drivers libvulkan1`; Fedora: `dnf install mesa-vulkan-drivers`; \
         Arch: `pacman -S vulkan-swrast`), and check any WGPU_BACKEND setting"
    )]
    NoAdapter,
    #[error("WGPU_ADAPTER_NAME is `{wanted}`, but the adapters are: {}", found.join(", "))]
    NoSuchAdapter { wanted: String, found: Vec<String> },
    #[error("the graphics device did not open: {0}")]
    Device(wgpu::RequestDeviceError),
    #[error("a picture of {}x{} pixels cannot be drawn: on this adapter each side must be from 1 to {limit}", size.x, size.y)]
    TargetSize { size: UVec2, limit: u32 },
    #[error("the graphics device has too little memory for a picture of {}x{} pixels", size.x, size.y)]
    OutOfMemory { size: UVec2 },
    #[error("the graphics device refused some work, and may have been lost or be out of memory: {0}")]
    Refused(String),
    #[error("the graphics device stopped answering: {0}")]
    Lost(String),
}

impl Gpu {
    /// Opens the best adapter, without a window. wgpu's `WGPU_*` variables are honoured.
    ///
    /// # Errors
    /// If there is no adapter.
    pub fn headless() -> Result<Self, GpuError> {
        let instance = Self::instance(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
        Self::open(&Self::choose_adapter(&instance, None)?)
    }

    pub(super) fn instance(mut descriptor: wgpu::InstanceDescriptor) -> wgpu::Instance {
        // Labels reach a debugger only with this flag, which release builds leave off.
        if super::RenderDoc::attached().is_some() {
            descriptor.flags |= wgpu::InstanceFlags::DEBUG;
        }
        wgpu::Instance::new(descriptor)
    }

    /// The best adapter that can present to `surface`. wgpu's `WGPU_*` variables are honoured.
    ///
    /// # Errors
    /// If there is none.
    pub fn choose_adapter(
        instance: &wgpu::Instance,
        surface: Option<&wgpu::Surface>,
    ) -> Result<wgpu::Adapter, GpuError> {
        // wgpu's own helper for this variable panics when nothing matches.
        if let Ok(wanted) = std::env::var("WGPU_ADAPTER_NAME") {
            let mut adapters = pollster::block_on(instance.enumerate_adapters(wgpu::Backends::all()));
            adapters.retain(|adapter| surface.is_none_or(|surface| adapter.is_surface_supported(surface)));
            let found: Vec<String> = adapters.iter().map(|adapter| adapter.get_info().name).collect();
            return match found.iter().position(|name| name.to_lowercase().contains(&wanted.to_lowercase())) {
                Some(index) => Ok(adapters.swap_remove(index)),
                None if found.is_empty() => Err(GpuError::NoAdapter),
                None => Err(GpuError::NoSuchAdapter { wanted, found }),
            };
        }
        let options = wgpu::RequestAdapterOptions {
            power_preference: wgpu::PowerPreference::from_env().unwrap_or(wgpu::PowerPreference::HighPerformance),
            compatible_surface: surface,
            ..Default::default()
        };
        pollster::block_on(instance.request_adapter(&options)).map_err(|_| GpuError::NoAdapter)
    }

    /// Opens a device with the adapter's full limits, and timestamps where it has them.
    ///
    /// # Errors
    /// If the driver refuses.
    pub fn open(adapter: &wgpu::Adapter) -> Result<Self, GpuError> {
        let timestamps = wgpu::Features::TIMESTAMP_QUERY | wgpu::Features::TIMESTAMP_QUERY_INSIDE_ENCODERS;
        let descriptor = wgpu::DeviceDescriptor {
            label: Some("ringfort"),
            required_features: adapter.features() & timestamps,
            required_limits: adapter.limits(),
            memory_hints: wgpu::MemoryHints::MemoryUsage,
            ..Default::default()
        };
        let (device, queue) = pollster::block_on(adapter.request_device(&descriptor)).map_err(GpuError::Device)?;
        Ok(Self { device, queue })
    }

    /// Whether the "GPU" is a rasteriser running on the CPU.
    pub fn is_software(&self) -> bool {
        self.device.adapter_info().device_type == wgpu::DeviceType::Cpu
    }

    /// Blocks until all submitted work is done.
    ///
    /// # Errors
    /// If the device is lost.
    pub fn finish(&self) -> Result<(), GpuError> {
        // wgpu reports a device that is lost meanwhile only by panicking.
        let waited = catch_unwind(AssertUnwindSafe(|| self.device.poll(wgpu::PollType::wait_indefinitely())));
        waited.map_err(|_| lost("it was lost"))?.map(drop).map_err(lost)
    }

    /// Runs `work`, and returns any error that wgpu raises in it. Uncaught, that would be a panic.
    pub(crate) fn catching<T>(&self, work: impl FnOnce() -> T) -> Result<T, GpuError> {
        use wgpu::ErrorFilter::{Internal, OutOfMemory, Validation};
        let scopes = [Validation, Internal, OutOfMemory].map(|filter| self.device.push_error_scope(filter));
        let outcome = work();
        let errors = scopes.into_iter().rev().map(|scope| pollster::block_on(scope.pop()));
        errors.fold(None, Option::or).map_or(Ok(outcome), |error| Err(GpuError::Refused(error.to_string())))
    }

    /// Blocks until `buffer`, which must be mappable, can be read, and hands its bytes to `read`.
    pub(crate) fn read_buffer<T>(&self, buffer: &wgpu::Buffer, read: impl FnOnce(&[u8]) -> T) -> Result<T, GpuError> {
        // A failed mapping shows below, as a range that cannot be had.
        buffer.map_async(wgpu::MapMode::Read, .., drop);
        self.finish()?;
        let result = read(&buffer.get_mapped_range(..).map_err(lost)?);
        buffer.unmap();
        Ok(result)
    }
}

/// The most pixels along a side of a picture: a little under the texture limit, for the terrain cache's sake.
pub fn largest_target_side(gpu: &Gpu) -> u32 {
    gpu.device.limits().max_texture_dimension_2d.min(16384) - CACHE_MARGIN
}

/// Checks that a renderer can draw a picture of `size` pixels.
///
/// # Errors
/// If a side is zero or over [`largest_target_side`].
pub fn check_target_size(gpu: &Gpu, size: UVec2) -> Result<(), GpuError> {
    let limit = largest_target_side(gpu);
    if size.min_element() >= 1 && size.max_element() <= limit {
        Ok(())
    } else {
        Err(GpuError::TargetSize { size, limit })
    }
}

fn lost(error: impl ToString) -> GpuError {
    GpuError::Lost(error.to_string())
}
