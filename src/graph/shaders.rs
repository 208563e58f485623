//! Shader modules, compiled when first needed, from files that can be replaced while running.

use rustc_hash::FxHashMap;

use crate::gpu::{Shader, Wgsl};

#[derive(Clone, Default)]
pub(super) struct Shaders {
    replaced: FxHashMap<String, String>,
    latest: String,
    modules: FxHashMap<&'static str, wgpu::ShaderModule>,
}

impl Shaders {
    /// The same files but one, with nothing compiled yet.
    pub fn with(&self, file: &str, text: &str) -> Self {
        let mut replaced = self.replaced.clone();
        replaced.insert(file.to_owned(), text.to_owned());
        Self { replaced, latest: file.to_owned(), modules: FxHashMap::default() }
    }

    /// Hands `shader`'s module to `build`, and returns what wgpu found wrong with either.
    pub fn build<T>(
        &mut self,
        device: &wgpu::Device,
        shader: &Shader,
        build: impl FnOnce(&wgpu::ShaderModule) -> T,
    ) -> Result<T, String> {
        // A user's shader may be wrong, and without a scope wgpu would panic.
        let scope = device.push_error_scope(wgpu::ErrorFilter::Validation);
        let module = self.modules.remove(shader.label).unwrap_or_else(|| {
            let text = |part: &Wgsl| self.replaced.get(part.file).map_or(part.text, String::as_str);
            // WGSL takes declarations in any order, and an error gives the right line in whichever file is first.
            let mut parts = Vec::from_iter(shader.parts.iter().rev().copied());
            parts.sort_by_key(|part| part.file != self.latest);
            let source = wgpu::ShaderSource::Wgsl(parts.iter().map(text).collect::<String>().into());
            device.create_shader_module(wgpu::ShaderModuleDescriptor { label: Some(shader.label), source })
        });
        let built = build(&module);
        if let Some(error) = pollster::block_on(scope.pop()) {
            return Err(error.to_string());
        }
        self.modules.insert(shader.label, module);
        Ok(built)
    }
}
