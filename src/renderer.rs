//! The facade: a list of passes, compiled for a target and run on a scene.

use glam::{IVec2, UVec2};
use image::RgbaImage;
use wgpu::TextureFormat;

use crate::art::Art;
use crate::gpu::{Gpu, GpuError, Offscreen, check_target_size, largest_target_side};
use crate::graph::{
    Declaration, Draw, Executor, Focus, GraphError, Lens, Lifetime, PassTiming, Plan, Prepare, Program, Snapshot,
    Target, TextureId, TextureSpec, Work, compile,
};
use crate::map::{Map, Rect};
use crate::passes::{self, Blit, FRAME, Frame, Globals, Pass, PassError};
use crate::scene::{Scene, SceneError, View};

/// The caller's texture, when the frame cannot be drawn straight into it.
const TARGET: TextureId = TextureId("target");

/// The most pixels that [`Renderer::picture`] makes.
pub const MAX_PICTURE_PIXELS: u64 = 500_000_000;
const LARGEST_PIECE_PX: u32 = 4096;

/// Draws scenes. It keeps caches for one view of one map, so use one renderer for each view.
pub struct Renderer {
    gpu: Gpu,
    is_software: bool,
    executor: Executor,
    passes: Vec<Entry>,
    compiled: Option<Compiled>,
    lens: Option<Lens>,
}

struct Entry {
    pass: Box<dyn Pass>,
    declaration: Declaration,
    enabled: bool,
}

struct Compiled {
    format: TextureFormat,
    fills_target: bool,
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
    #[error("the pixels from {} to {} are not all in the target, which is {}x{}", pixels.min, pixels.max, target.x, target.y)]
    Outside { pixels: Rect, target: UVec2 },
    #[error("a picture of {}x{} pixels cannot be drawn: each side must be from 1 to 65536, and the most in all is {MAX_PICTURE_PIXELS}", .0.x, .0.y)]
    PictureSize(UVec2),
}

impl Renderer {
    /// A renderer with the nine built-in passes. Pipelines and textures are made when first needed.
    pub fn new(gpu: &Gpu) -> Self {
        let passes = passes::built_in().into_iter().map(Entry::new).collect();
        Self {
            gpu: gpu.clone(),
            is_software: gpu.is_software(),
            executor: Executor::new(gpu),
            passes,
            compiled: None,
            lens: None,
        }
    }

    /// Draws a frame into `target` and submits it, without waiting for the GPU.
    ///
    /// `Rgba8Unorm` and `Bgra8Unorm` targets are drawn into directly; other formats cost a converting step.
    /// `COPY_DST` usage lets the terrain arrive by a copy.
    ///
    /// # Errors
    /// If the scene, the target or a user's pass is wrong. Nothing is then drawn.
    pub fn render(&mut self, map: &Map, art: &Art, scene: &Scene, target: &wgpu::Texture) -> Result<(), RenderError> {
        self.render_within(map, art, scene, target, whole(target))
    }

    /// Draws a frame into some `pixels` of `target`, and leaves the rest: for split screens and insets.
    ///
    /// # Errors
    /// As [`render`](Self::render), or if the pixels are not all in the target.
    pub fn render_within(
        &mut self,
        map: &Map,
        art: &Art,
        scene: &Scene,
        target: &wgpu::Texture,
        pixels: Rect,
    ) -> Result<(), RenderError> {
        let view = checked_view(map, art, scene, pixels.size())?;
        self.run(art, scene, view, target, pixels.min, |executor, plan, target, passes| {
            executor.run(plan, target, passes)
        })
    }

    /// Draws a frame of `size` pixels and waits for it. One too large for a texture is drawn in pieces.
    ///
    /// # Errors
    /// As [`render`](Self::render), or if it has over [`MAX_PICTURE_PIXELS`].
    pub fn picture(&mut self, map: &Map, art: &Art, scene: &Scene, size: UVec2) -> Result<RgbaImage, RenderError> {
        if !(1..=MAX_PICTURE_PIXELS).contains(&size.as_u64vec2().element_product()) || size.max_element() > 1 << 16 {
            return Err(RenderError::PictureSize(size));
        }
        let view = checked_view(map, art, scene, size)?;
        let count = size.map(|side| side.div_ceil(largest_target_side(&self.gpu).min(LARGEST_PIECE_PX)));
        let piece_size = (size + count - 1) / count;
        let (target, mut picture) = (Offscreen::new(&self.gpu, piece_size)?, RgbaImage::new(size.x, size.y));
        for corner in Rect::of_size(count).cells().map(|piece| piece * piece_size.as_ivec2()) {
            let piece = view.piece(Rect::of_size(piece_size).shift(corner));
            self.run(art, scene, piece, target.texture(), IVec2::ZERO, |executor, plan, target, passes| {
                executor.run(plan, target, passes)
            })?;
            image::imageops::replace(&mut picture, &target.read()?, corner.x.into(), corner.y.into());
        }
        Ok(picture)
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
        let view = checked_view(map, art, scene, whole(target).size())?;
        self.run(art, scene, view, target, IVec2::ZERO, |executor, plan, target, passes| {
            executor.run_timed(plan, target, passes)
        })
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

    /// The first of your passes that is a `P`, so that its settings can be changed between frames.
    pub fn pass_mut<P: Pass>(&mut self) -> Option<&mut P> {
        self.passes.iter_mut().find_map(|entry| (&mut *entry.pass as &mut dyn std::any::Any).downcast_mut())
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

    /// Whether the pass named `name` is there and switched on.
    pub fn is_enabled(&self, name: &str) -> bool {
        self.position(name).is_ok_and(|index| self.passes[index].enabled)
    }

    /// Shows overdraw or the stencil in place of the frame's colours, and returns the lens that was in use. Passes
    /// that come after `ui` are drawn as usual.
    pub fn set_lens(&mut self, lens: Option<Lens>) -> Option<Lens> {
        std::mem::replace(&mut self.lens, lens)
    }

    /// The device that it draws with.
    pub fn gpu(&self) -> &Gpu {
        &self.gpu
    }

    /// As [`render_timed`](Self::render_timed), with the frame as each pass left it.
    pub(crate) fn render_watched(
        &mut self,
        map: &Map,
        art: &Art,
        scene: &Scene,
        target: &wgpu::Texture,
    ) -> Result<(Vec<PassTiming>, Vec<Snapshot>), RenderError> {
        self.executor.watched = Some((FRAME, Vec::new()));
        let timings = self.render_timed(map, art, scene, target);
        let snapshots = self.executor.watched.take().map(|(_, snapshots)| snapshots);
        Ok((timings?, snapshots.unwrap_or_default()))
    }

    pub(crate) fn kept_textures(&self) -> impl Iterator<Item = (TextureId, &wgpu::Texture)> {
        self.executor.kept_textures()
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
        self.compile(format, true).map(|compiled| compiled.plan)
    }

    fn position(&self, name: &str) -> Result<usize, RenderError> {
        let names = || self.passes.iter().map(|entry| entry.declaration.name);
        names()
            .position(|pass| pass == name)
            .ok_or_else(|| RenderError::NoSuchPass { name: name.into(), passes: names().collect() })
    }

    fn compile(&self, format: TextureFormat, fills_target: bool) -> Result<Compiled, GraphError> {
        let entries: Vec<usize> = (0..self.passes.len()).filter(|&index| self.passes[index].enabled).collect();
        let mut passes: Vec<Declaration> =
            entries.iter().map(|&index| self.passes[index].declaration.clone()).collect();
        let frame = |lifetime, format| TextureSpec::new(FRAME, lifetime, format);
        let present = Declaration::new("present").copies(FRAME, TARGET);
        // A caller's texture may not be readable, and passes need eight bits of alpha and gamma-space blending.
        let direct = fills_target
            && matches!(format, TextureFormat::Rgba8Unorm | TextureFormat::Bgra8Unorm)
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
        Ok(Compiled { format, fills_target, plan, entries, present })
    }

    /// Draws `view` into `target`, with its corner `at` a pixel of it.
    fn run<T>(
        &mut self,
        art: &Art,
        scene: &Scene,
        view: View,
        target: &wgpu::Texture,
        at: IVec2,
        execute: impl FnOnce(&mut Executor, &Plan, Target, &mut Running) -> Result<T, RenderError>,
    ) -> Result<T, RenderError> {
        let (size, pixels) = (view.size(), Rect::of_size(view.size()).shift(at));
        check_target_size(&self.gpu, size)?;
        check_target_kind(target)?;
        if pixels.intersect(whole(target)) != pixels {
            return Err(RenderError::Outside { pixels, target: whole(target).size() });
        }
        let fills_target = pixels == whole(target);
        let compiled = match self.compiled.take() {
            Some(compiled) if (compiled.format, compiled.fills_target) == (target.format(), fills_target) => compiled,
            _ => self.compile(target.format(), fills_target)?,
        };
        let Compiled { plan, entries, present, .. } = self.compiled.insert(compiled);
        present.at = at.as_uvec2();
        self.executor.focus = self.lens.map(|lens| {
            let ui = self.passes.iter().position(|entry| entry.declaration.name == "ui").unwrap_or(usize::MAX);
            Focus { lens, target: FRAME, end: entries.partition_point(|&entry| entry <= ui) }
        });
        let frame = Frame::new(art, scene, view, self.is_software);
        self.executor.set_globals(bytemuck::bytes_of(&Globals::new(&frame)));
        let target = Target { texture: target, picture_size: size };
        execute(
            &mut self.executor,
            plan,
            target,
            &mut Running { frame, plan, passes: &mut self.passes, entries, present },
        )
    }
}

fn whole(target: &wgpu::Texture) -> Rect {
    Rect::of_size(UVec2::new(target.width(), target.height()))
}

fn checked_view<'a>(map: &'a Map, art: &Art, scene: &Scene, size: UVec2) -> Result<View<'a>, SceneError> {
    scene.validate(map, art).map(|()| scene.view(map, size))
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
