//! The facade: a list of passes, compiled for a target and run on a scene.

mod error;
mod program;

use glam::{IVec2, UVec2};
use image::RgbaImage;
use wgpu::TextureFormat;

pub use self::error::{MAX_PICTURE_PIXELS, RenderError};
use self::program::{Compiled, Entry, Running};
use crate::art::Art;
use crate::gpu::{Gpu, Offscreen, check_target_size, largest_target_side};
use crate::graph::{Executor, Focus, GraphError, Lens, PassTiming, Plan, Snapshot, Target, TextureId};
use crate::map::{Map, Rect};
use crate::passes::{self, FRAME, Frame, Globals, Pass};
use crate::scene::{Scene, SceneError, View};

const LARGEST_PIECE_PX: u32 = 4096;

/// Draws scenes. It keeps caches for one view of one map, so use one renderer for each view.
pub struct Renderer {
    gpu: Gpu,
    is_software: bool,
    executor: Executor,
    passes: Vec<Entry>,
    compiled: Option<Compiled>,
    lens: Option<Lens>,
    merges: bool,
}

impl Renderer {
    /// A renderer with the nine built-in passes. Pipelines and textures are made when first needed.
    pub fn new(gpu: &Gpu) -> Self {
        if gpu.is_software() {
            // Mesa frees megabytes after each render pass. glibc hands them back to the system, and must fault them in
            // again, until it has seen one block this large freed: see M_MMAP_THRESHOLD in mallopt(3).
            drop(std::hint::black_box(Vec::<u8>::with_capacity(30 << 20)));
        }
        let passes = passes::built_in().into_iter().map(Entry::new).collect();
        Self {
            gpu: gpu.clone(),
            is_software: gpu.is_software(),
            executor: Executor::new(gpu),
            passes,
            compiled: None,
            lens: None,
            merges: !gpu.is_software(),
        }
    }

    /// Draws a frame into `target` and submits it, without waiting for the GPU.
    ///
    /// `Rgba8Unorm` and `Bgra8Unorm` targets are drawn into directly; other formats cost a converting step.
    /// `COPY_DST` usage lets the terrain arrive by a copy.
    ///
    /// # Errors
    /// If the scene, the target or a user's pass is wrong, or the device refuses the work. Nothing is then drawn.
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

    /// Whether neighbouring passes share a wgpu render pass, which saves a GPU from storing and loading the frame.
    /// They do except on a software adapter, where one pass's triangles would slow the next one's rectangles.
    pub fn set_merging(&mut self, merges: bool) {
        (self.merges, self.compiled) = (merges, None);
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
        self.executor.kept_textures().filter(|(id, _)| !passes::SCRATCH_TEXTURES.contains(id))
    }

    /// Draws with `text` in place of the shader file named `file`, such as `water.wgsl` or `common/fog.wgsl`.
    ///
    /// # Errors
    /// If it does not compile, or does not fit a pipeline in use. The old shader then stays.
    pub fn replace_wgsl(&mut self, file: &str, text: &str) -> Result<(), GraphError> {
        self.executor.replace_wgsl(file, text, &passes::SHADERS)
    }

    /// What a frame runs, for a target of `format`, with passes [merged](Self::set_merging).
    ///
    /// # Errors
    /// If a user's pass contradicts the others.
    pub fn plan(&self, format: TextureFormat) -> Result<Plan, GraphError> {
        Compiled::new(&self.passes, format, true).map(|compiled| compiled.plan)
    }

    fn position(&self, name: &str) -> Result<usize, RenderError> {
        let names = || self.passes.iter().map(|entry| entry.declaration.name);
        names()
            .position(|pass| pass == name)
            .ok_or_else(|| RenderError::NoSuchPass { name: name.into(), passes: names().collect() })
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
            _ => {
                let mut compiled = Compiled::new(&self.passes, target.format(), fills_target)?;
                if !self.merges {
                    compiled.plan.steps = compiled.plan.unmerged();
                }
                compiled
            }
        };
        let Compiled { plan, entries, present, .. } = self.compiled.insert(compiled);
        present.at = at.as_uvec2();
        self.executor.focus = self.lens.map(|lens| {
            let ui = self.passes.iter().position(|entry| entry.declaration.name == "ui").unwrap_or(usize::MAX);
            Focus { lens, target: FRAME, end: entries.partition_point(|&entry| entry <= ui) }
        });
        let frame = Frame::new(art, scene, view, self.is_software);
        let (globals, target) = (Globals::new(&frame), Target { texture: target, picture_size: size });
        let running = &mut Running { frame, plan, passes: &mut self.passes, entries, present };
        let outcome = self.gpu.catching(|| {
            self.executor.set_globals(bytemuck::bytes_of(&globals));
            execute(&mut self.executor, plan, target, running)
        });
        outcome.inspect_err(|_| self.executor.discard_textures())?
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
