//! RenderDoc, when the program was started under it. wgpu's own hook is left out of release builds.

use std::path::PathBuf;
use std::ptr::null;

use renderdoc::{InputButton, V112};

/// The debugger that this process runs under.
#[derive(Debug)]
pub struct RenderDoc(renderdoc::RenderDoc<V112>);

impl RenderDoc {
    /// `None` unless RenderDoc started the program or was injected into it.
    pub fn attached() -> Option<Self> {
        renderdoc::RenderDoc::new().ok().map(Self)
    }

    /// Stops RenderDoc answering F12 itself, for a program that does.
    pub fn release_keys(&mut self) {
        self.0.set_capture_keys::<InputButton>(&[]);
    }

    /// Records what `work` submits, and returns its result with the `.rdc` file, if RenderDoc made one.
    pub fn record<T>(&mut self, work: impl FnOnce() -> T) -> (T, Option<PathBuf>) {
        let earlier = self.0.get_num_captures();
        self.0.start_frame_capture(null(), null());
        let result = work();
        self.0.end_frame_capture(null(), null());
        (result, self.0.get_capture(earlier).map(|(path, _)| path))
    }
}
