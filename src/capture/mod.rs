//! One frame taken apart: what each pass drew and cost, and the scene that draws it again.
//!
//! ```no_run
//! # use ringfort::{Art, Capture, Map, Renderer, Scene, glam::uvec2};
//! # fn f(renderer: &mut Renderer, map: &Map, art: &Art, scene: &Scene) -> Result<(), Box<dyn std::error::Error>> {
//! Capture::take(renderer, map, art, scene, uvec2(1920, 1080))?.write("captures/bug")?;
//! # Ok(())
//! # }
//! ```

mod diff;
mod knowledge;
mod report;
mod summary;
mod trace;
mod veil;
mod write;

use std::path::PathBuf;

use glam::UVec2;

pub use self::diff::{Difference, PassDifference, compare};
pub use self::trace::Trace;
use crate::gpu::{RenderDoc, Texels};
use crate::graph::{Lens, PassTiming, Plan, Snapshot, TextureId};
use crate::scene::SceneFile;
use crate::{Art, Map, Offscreen, RenderError, Renderer, Scene, passes};

/// A texture with more texels than this, and than two pictures have, is left out.
const MOST_TEXELS: u64 = 2048 * 2048;

/// A captured frame. The GPU has finished with it, so another thread can [`write`](Self::write) it.
#[derive(Debug)]
pub struct Capture {
    /// The heading of its report, such as the name of the map.
    pub title: String,
    subject: SceneFile,
    size: UVec2,
    adapter: wgpu::AdapterInfo,
    plan: Plan,
    timings: Vec<PassTiming>,
    after_passes: Vec<Snapshot>,
    /// The frame through the stencil lens.
    stencil: Texels,
    textures: Vec<(TextureId, Texels)>,
    renderdoc_file: Option<PathBuf>,
}

/// Why a capture cannot be written or read.
#[derive(Debug, thiserror::Error)]
#[expect(missing_docs, reason = "the messages say it all")]
pub enum CaptureError {
    #[error("{} already holds files, and a capture never overwrites any", .0.display())]
    Occupied(PathBuf),
    #[error("the capture cannot be written to {}: {cause}", folder.display())]
    Write { folder: PathBuf, cause: std::io::Error },
    #[error("{} cannot be read as part of a capture: {cause}", path.display())]
    Read { path: PathBuf, cause: String },
    #[error("the captures are {}x{} and {}x{} pixels, and must be of one size", .0[0].x, .0[0].y, .0[1].x, .0[1].y)]
    Sizes([UVec2; 2]),
}

impl Capture {
    /// Draws `scene` at `size` with each pass apart, and waits for it. Under RenderDoc, it is recorded there too.
    ///
    /// A renderer that has just drawn the same view has its caches filled, so the times are those of a usual frame.
    ///
    /// # Errors
    /// As [`Renderer::render`].
    pub fn take(
        renderer: &mut Renderer,
        map: &Map,
        art: &Art,
        scene: &Scene,
        size: UVec2,
    ) -> Result<Self, RenderError> {
        let lens = renderer.set_lens(None);
        let capture = Self::take_apart(renderer, SceneFile::new(map.clone(), art.clone(), scene.clone()), size);
        renderer.set_lens(lens);
        capture
    }

    /// Whether RenderDoc recorded the frame, so that the folder will have a `frame.rdc`.
    pub fn has_renderdoc_file(&self) -> bool {
        self.renderdoc_file.is_some()
    }

    /// Its times as spans. The folder has them as `trace.json`.
    pub fn trace(&self) -> Trace {
        let mut trace = Trace::default();
        trace.add_frame("frame", self.timings.clone());
        trace
    }

    fn take_apart(renderer: &mut Renderer, mut subject: SceneFile, size: UVec2) -> Result<Self, RenderError> {
        let gpu = renderer.gpu().clone();
        let offscreen = Offscreen::new(&gpu, size)?;
        let (SceneFile { map, art, scene, .. }, target) = (&subject, offscreen.texture());
        let (timings, after_passes) = renderer.render_watched(map, art, scene, target)?;

        let most_texels = MOST_TEXELS.max(2 * size.as_u64vec2().element_product());
        let is_shown = |(_, texture): &(TextureId, &wgpu::Texture)| {
            Texels::FORMATS.contains(&texture.format())
                && texture.depth_or_array_layers() == 1
                && u64::from(texture.width()) * u64::from(texture.height()) <= most_texels
        };
        let mut textures = Vec::from_iter(
            renderer.kept_textures().filter(is_shown).map(|(id, texture)| (id, Texels::request(&gpu, texture))),
        );
        textures.sort_by_key(|(id, _)| id.0);

        let recorded =
            RenderDoc::attached().map(|mut renderdoc| renderdoc.record(|| renderer.render(map, art, scene, target)));
        let renderdoc_file = recorded.map_or(Ok(None), |(outcome, file)| outcome.map(|()| file))?;
        renderer.set_lens(Some(Lens::Stencil));
        renderer.render(map, art, scene, target)?;
        let stencil = Texels::request(&gpu, target);
        gpu.finish()?;

        subject.size = Some(size);
        subject.passes_off =
            passes::NAMES.iter().filter(|pass| !renderer.is_enabled(pass)).map(|&pass| pass.into()).collect();
        let (adapter, plan) = (gpu.device.adapter_info(), renderer.plan(target.format())?);
        Ok(Self {
            title: String::new(),
            subject,
            size,
            adapter,
            plan,
            timings,
            after_passes,
            stencil,
            textures,
            renderdoc_file,
        })
    }
}
