//! The facade: a list of passes, compiled for a target and run on a scene.

use glam::UVec2;
use wgpu::TextureFormat;

use crate::art::Art;
use crate::gpu::{Gpu, GpuError, check_target_size};
use crate::graph::{
    Declaration, Draw, Executor, GraphError, Lifetime, PassTiming, Plan, Prepare, Program, TextureId, TextureSpec,
    Work, compile,
};
use crate::map::Map;
use crate::passes::{self, Blit, FRAME, Frame, Globals, Pass, PassError};
use crate::scene::{Scene, SceneError};

/// The caller's texture, when the frame cannot be drawn straight into it.
const TARGET: TextureId = TextureId("target");

/// Draws scenes. It keeps caches for one view of one map, so use one renderer for each view.
pub struct Renderer {
    gpu: Gpu,
    is_software: bool,
    executor: Executor,
    passes: Vec<Entry>,
    compiled: Option<Compiled>,
}

struct Entry {
    pass: Box<dyn Pass>,
    declaration: Declaration,
    enabled: bool,
}

struct Compiled {
    format: TextureFormat,
    plan: Plan,
    /// The entry behind each of the plan's passes, but for `present`, which is last.
    entries: Vec<usize>,
    present: Blit,
}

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
}

impl Renderer {
    /// A renderer with the nine built-in passes. Pipelines and textures are made when first needed.
    pub fn new(gpu: &Gpu) -> Self {
        let passes = passes::built_in().into_iter().map(Entry::new).collect();
        Self { gpu: gpu.clone(), is_software: gpu.is_software(), executor: Executor::new(gpu), passes, compiled: None }
    }

    /// Draws a frame into `target` and submits it, without waiting for the GPU.
    ///
    /// `Rgba8Unorm` and `Bgra8Unorm` targets are drawn into directly; other formats cost a converting step.
    /// `COPY_DST` usage lets the terrain arrive by a copy.
    ///
    /// # Errors
    /// If the scene, the target or a user's pass is wrong. Nothing is then drawn.
    pub fn render(&mut self, map: &Map, art: &Art, scene: &Scene, target: &wgpu::Texture) -> Result<(), RenderError> {
        self.run(map, art, scene, target, |executor, plan, passes| executor.run(plan, target, passes))
    }

    /// Draws the same frame with each pass apart, waits for it, and returns what each cost.
    ///
    /// # Errors
    /// As [`render`](Self::render).
    pub fn render_timed(
        &mut self,
        map: &Map,
        art: &Art,
        scene: &Scene,
        target: &wgpu::Texture,
    ) -> Result<Vec<PassTiming>, RenderError> {
        self.run(map, art, scene, target, |executor, plan, passes| executor.run_timed(plan, target, passes))
    }

    /// Adds a pass to run just after the one named `after`.
    ///
    /// # Errors
    /// If there is no such pass.
    pub fn add_pass(&mut self, after: &str, pass: impl Pass + 'static) -> Result<(), RenderError> {
        let index = self.position(after)? + 1;
        self.passes.insert(index, Entry::new(Box::new(pass)));
        self.compiled = None;
        Ok(())
    }

    /// Runs `pass` in place of the one named `name`.
    ///
    /// # Errors
    /// If there is no such pass.
    pub fn replace_pass(&mut self, name: &str, pass: impl Pass + 'static) -> Result<(), RenderError> {
        let index = self.position(name)?;
        self.passes[index] = Entry::new(Box::new(pass));
        self.executor.forget(name);
        self.compiled = None;
        Ok(())
    }

    /// Switches a pass on or off. Helpers that only it needs stop with it.
    ///
    /// # Errors
    /// If there is no such pass.
    pub fn set_enabled(&mut self, name: &str, enabled: bool) -> Result<(), RenderError> {
        let index = self.position(name)?;
        if std::mem::replace(&mut self.passes[index].enabled, enabled) != enabled {
            self.compiled = None;
        }
        Ok(())
    }

    /// Draws with `text` in place of the shader file named `file`, such as `water.wgsl` or `common/fog.wgsl`.
    ///
    /// # Errors
    /// If it does not compile, or does not fit a pipeline in use. The old shader then stays.
    pub fn replace_wgsl(&mut self, file: &str, text: &str) -> Result<(), GraphError> {
        self.executor.replace_wgsl(file, text, &passes::SHADERS)
    }

    /// What a frame runs, for a target of `format`.
    ///
    /// # Errors
    /// If a user's pass contradicts the others.
    pub fn plan(&self, format: TextureFormat) -> Result<Plan, GraphError> {
        self.compile(format).map(|compiled| compiled.plan)
    }

    fn position(&self, name: &str) -> Result<usize, RenderError> {
        let names = || self.passes.iter().map(|entry| entry.declaration.name);
        names()
            .position(|pass| pass == name)
            .ok_or_else(|| RenderError::NoSuchPass { name: name.into(), passes: names().collect() })
    }

    fn compile(&self, format: TextureFormat) -> Result<Compiled, GraphError> {
        let entries: Vec<usize> = (0..self.passes.len()).filter(|&index| self.passes[index].enabled).collect();
        let mut passes: Vec<Declaration> =
            entries.iter().map(|&index| self.passes[index].declaration.clone()).collect();
        let frame = |lifetime, format| TextureSpec::new(FRAME, lifetime, format);
        let present = Declaration::new("present").copies(FRAME, TARGET);
        // A caller's texture may not be readable, and passes need eight bits of alpha and gamma-space blending.
        let direct = matches!(format, TextureFormat::Rgba8Unorm | TextureFormat::Bgra8Unorm)
            && passes.iter().all(|pass| !pass.reads.contains(&FRAME));
        let plan = if direct {
            compile(&[frame(Lifetime::Imported, format)], passes, FRAME)?
        } else {
            passes.push(present.clone());
            let target = TextureSpec::new(TARGET, Lifetime::Imported, format);
            compile(&[frame(Lifetime::Transient, TextureFormat::Rgba8Unorm), target], passes, TARGET)?
        };
        let is_float =
            matches!(format, TextureFormat::Rgba16Float | TextureFormat::Rgba32Float | TextureFormat::Rg11b10Ufloat);
        let present = if format.is_srgb() || is_float { Blit::to_linear(present) } else { Blit::new(present) };
        Ok(Compiled { format, plan, entries, present })
    }

    fn run<T>(
        &mut self,
        map: &Map,
        art: &Art,
        scene: &Scene,
        target: &wgpu::Texture,
        execute: impl FnOnce(&mut Executor, &Plan, &mut Running) -> Result<T, RenderError>,
    ) -> Result<T, RenderError> {
        let size = UVec2::new(target.width(), target.height());
        check_target_size(&self.gpu, size)?;
        check_target_kind(target)?;
        scene.validate(map, art)?;
        let compiled = match self.compiled.take() {
            Some(compiled) if compiled.format == target.format() => compiled,
            _ => self.compile(target.format())?,
        };
        let Compiled { plan, entries, present, .. } = self.compiled.insert(compiled);
        let frame = Frame::new(map, art, scene, size, self.is_software);
        self.executor.set_globals(bytemuck::bytes_of(&Globals::new(&frame)));
        execute(&mut self.executor, plan, &mut Running { frame, plan, passes: &mut self.passes, entries, present })
    }
}

fn check_target_kind(target: &wgpu::Texture) -> Result<(), RenderError> {
    let usable = target.usage().contains(wgpu::TextureUsages::RENDER_ATTACHMENT)
        && target.dimension() == wgpu::TextureDimension::D2
        && matches!(target.format().sample_type(None, None), Some(wgpu::TextureSampleType::Float { .. }))
        && [target.sample_count(), target.mip_level_count(), target.depth_or_array_layers()] == [1; 3];
    if usable { Ok(()) } else { Err(RenderError::Target) }
}

impl Entry {
    fn new(pass: Box<dyn Pass>) -> Self {
        Self { declaration: pass.declare(), pass, enabled: true }
    }
}

/// The passes during one frame.
struct Running<'a> {
    frame: Frame<'a>,
    plan: &'a Plan,
    passes: &'a mut [Entry],
    entries: &'a [usize],
    present: &'a mut Blit,
}

impl Program for Running<'_> {
    type Error = RenderError;

    fn prepare(&mut self, index: usize, gpu: &mut Prepare) -> Result<Work, RenderError> {
        let pass: &mut dyn Pass = self.entries.get(index).map_or(self.present, |&entry| &mut *self.passes[entry].pass);
        pass.prepare(gpu, &self.frame).map_err(|cause| match cause {
            PassError::Graph(error) => error.into(),
            cause => RenderError::Pass { pass: self.plan.passes[index].name, cause },
        })
    }

    fn draw(&self, index: usize, draw: &mut Draw) {
        self.entries.get(index).map_or::<&dyn Pass, _>(self.present, |&entry| &*self.passes[entry].pass).draw(draw);
    }
}
