//! What a pass is, and what it is given.

use std::any::Any;

use bytemuck::{Pod, Zeroable};
use glam::{UVec2, Vec2};

use super::ground::Detail;
use crate::art::Art;
use crate::gpu::{CACHE_MARGIN, CACHE_STEP_PX, Wgsl, wgsl};
use crate::graph::{Declaration, Draw, GraphError, Prepare, TextureId, Work};
use crate::map::{Map, Rect};
use crate::scene::{Scene, View};

/// The picture being drawn. It is 8-bit and not sRGB, so blending is in gamma space; its
/// alpha is 1 between passes.
pub const FRAME: TextureId = TextureId("frame");

/// WGSL that declares `globals` and the samplers that the graph binds for every pass, with a few helpers.
pub const PRELUDE: Wgsl = wgsl!("common/prelude.wgsl");

/// One stage of a frame. The built-in passes use this trait and nothing else.
pub trait Pass: Any + Send {
    /// Its name, reads and writes. Asked once, when the pass is added.
    fn declare(&self) -> Declaration;

    /// Does the frame's CPU work and uploads. Every live pass prepares before any draws.
    ///
    /// # Errors
    /// Any error ends the frame, and the renderer returns it.
    fn prepare(&mut self, gpu: &mut Prepare, frame: &Frame) -> Result<Work, PassError>;

    /// Records draws, if [`prepare`](Self::prepare) returned [`Work::Draw`].
    fn draw(&self, _draw: &mut Draw) {}
}

/// Why a pass cannot draw this frame.
#[derive(Debug, thiserror::Error)]
#[expect(missing_docs, reason = "the messages say it all")]
pub enum PassError {
    #[error(transparent)]
    Graph(#[from] GraphError),
    #[error("the pictures in view do not fit in `{atlas}`, at this adapter's limit of {side}x{side} pixels")]
    AtlasFull { atlas: TextureId, side: u32 },
    #[error("a shape cannot be turned into triangles: {0}")]
    Shape(lyon::tessellation::TessellationError),
    /// For a user's pass.
    #[error(transparent)]
    Other(Box<dyn std::error::Error + Send + Sync>),
}

/// Everything that a frame shows. The scene has been validated.
#[derive(Clone, Copy, Debug)]
pub struct Frame<'a> {
    /// The map.
    pub map: &'a Map,
    /// The pictures.
    pub art: &'a Art,
    /// The rest.
    pub scene: &'a Scene,
    /// How ground lands in the picture.
    pub view: View<'a>,
    /// How it lands in the terrain cache: a little more than `view`, and at its zoom unless the cache is being stretched.
    pub(crate) cache_view: View<'a>,
    /// Whether pixels cost more than the CPU work of avoiding them, as they do on a software adapter.
    pub fill_is_slow: bool,
}

impl<'a> Frame<'a> {
    pub(crate) fn new(art: &'a Art, scene: &'a Scene, view: View<'a>, fill_is_slow: bool) -> Self {
        // Shading the whole picture anew costs a real GPU about a millisecond, so it never needs to stretch.
        // The steps are half an octave apart and never above the real zoom, so that a cache of the picture's size covers it.
        let step = ((view.zoom().log2() * 2.0).floor() / 2.0).exp2();
        let stretches = fill_is_slow && scene.camera.zooming && step < view.zoom();
        let cache_view = if stretches { view.rescaled(step) } else { view };
        // Filling in wide strips draws each tile a few times as it scrolls in, not once in every frame.
        let blocks = cache_view.world_rect().coarsen(CACHE_STEP_PX);
        let cache_view = cache_view.over(Rect::new(blocks.min * CACHE_STEP_PX, blocks.max * CACHE_STEP_PX));
        Self { map: view.map(), art, scene, view, fill_is_slow, cache_view }
    }

    /// The size of the caches that follow the picture.
    pub(super) fn cache_size(&self) -> UVec2 {
        self.view.size() + CACHE_MARGIN
    }

    /// How large things are in those caches, against the picture.
    pub(super) fn cache_scale(&self) -> f64 {
        f64::from(self.cache_view.zoom()) / f64::from(self.view.zoom())
    }

    /// Whether the terrain may be a little blurred, to keep a zoom gesture smooth.
    pub(super) fn may_be_rough(&self) -> bool {
        self.fill_is_slow && self.scene.camera.zooming
    }
}

/// `Globals` in the prelude.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Globals {
    size_px: Vec2,
    zoom: f32,
    time: f32,
    cache_uv: [Vec2; 2],
    cache_size_px: Vec2,
    texel_tiles: f32,
    padding: f32,
}

impl Globals {
    /// Shader time starts again each hour, or `f32` would make animation coarse.
    const PERIOD_SECONDS: f64 = 3600.0;

    pub fn new(frame: &Frame) -> Self {
        let time = frame.scene.time.rem_euclid(Self::PERIOD_SECONDS) as f32;
        let (world, uv_per_px) = (frame.view.world_rect(), frame.cache_scale() / frame.cache_size().as_dvec2());
        let texel_tiles = Detail::of(&frame.cache_view).texel_tiles as f32;
        Self {
            size_px: frame.view.size().as_vec2(),
            zoom: frame.view.zoom(),
            time,
            cache_uv: [(world.min.as_dvec2() * uv_per_px).fract_gl(), world.size().as_dvec2() * uv_per_px]
                .map(|uv| uv.as_vec2()),
            cache_size_px: frame.cache_size().as_vec2(),
            texel_tiles,
            padding: 0.0,
        }
    }
}
