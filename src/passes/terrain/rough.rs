//! Keeps a zoom gesture smooth on a software adapter, which takes too long to shade a whole cache in one frame.
//!
//! When the cache's zoom steps, what it held is stretched to the new one. If that loses sharpness, it is then shaded
//! again a band at a time, the most blurred first. The first frame at rest shades it all.

use glam::UVec2;

use super::stretch::{self, STRETCHED, Stretch};
use crate::graph::{Draw, GraphError, Prepare, TextureId, VertexBuffer};
use crate::map::Rect;
use crate::passes::ground::wrap;

/// One is sharpened in each frame.
const BANDS: usize = 10;
/// Two steps' worth. A gesture that outruns the sharpening any further waits for the whole cache.
const MOST_BLUR: f64 = 2.1;

/// A cache, and the texture that holds its old contents while they are stretched. A pass reads that one first.
#[derive(Clone, Copy)]
pub struct CacheTextures {
    pub cache: TextureId,
    pub before: TextureId,
}

#[derive(Default)]
pub struct Rough {
    is_rough: bool,
    /// For each band of the picture, how far it has been enlarged, if it waits to be shaded again.
    blurs: [Option<f64>; BANDS],
    pieces: Vec<Stretch>,
    buffer: VertexBuffer<Stretch>,
}

impl Rough {
    pub fn begin_frame(&mut self) {
        self.pieces.clear();
    }

    /// Returns whether the cache holds anything rough, and so must be shaded anew.
    pub fn settle(&mut self, gpu: &mut Prepare, textures: CacheTextures) -> Result<bool, GraphError> {
        self.forget_blur();
        gpu.allocate(textures.before, UVec2::ONE)?;
        Ok(std::mem::take(&mut self.is_rough))
    }

    /// Notes that the cache is to be enlarged by `scale`, and says whether it would still be sharp enough.
    pub fn can_stretch(&mut self, scale: f64, changes_look: bool) -> bool {
        let after =
            |blur: Option<f64>| (blur.is_some() || scale > 1.0 || changes_look).then_some(blur.unwrap_or(1.0) * scale);
        self.blurs = self.blurs.map(after);
        self.blurs.iter().flatten().all(|&blur| blur < MOST_BLUR)
    }

    /// Notes that the whole cache is being shaded.
    pub fn forget_blur(&mut self) {
        self.blurs = [None; BANDS];
    }

    /// Enlarges the `held` world pixels by `scale`, and returns those of the `wanted` ones that this fills.
    pub fn stretch(
        &mut self,
        gpu: &mut Prepare,
        textures: CacheTextures,
        [held, wanted]: [Rect; 2],
        scale: f64,
    ) -> Result<Rect, GraphError> {
        let (size, inner) = (gpu.size_of(textures.cache), held.pad(-1));
        let filled = Rect::new(
            (inner.min.as_dvec2() * scale).ceil().as_ivec2(),
            (inner.max.as_dvec2() * scale).floor().as_ivec2(),
        )
        .intersect(wanted);
        self.pieces
            .extend(wrap(filled, size).flat_map(|(world, at)| stretch::pieces(world, 1.0 / scale, size, at, size)));
        gpu.keep_copy(textures.cache, textures.before)?;
        gpu.upload_vertices(&mut self.buffer, &self.pieces)?;
        self.is_rough = true;
        Ok(filled)
    }

    /// The next band to sharpen.
    pub fn take_band(&mut self, wanted: Rect) -> Rect {
        let waiting = (0..BANDS).filter_map(|band| Some((band, self.blurs[band]?)));
        let Some((band, _)) = waiting.max_by(|a, b| a.1.total_cmp(&b.1)) else { return Rect::EMPTY };
        self.blurs[band] = None;
        let top = |band: usize| wanted.min.y + (wanted.size().y as usize * band / BANDS) as i32;
        Rect::new(wanted.min.with_y(top(band)), wanted.max.with_y(top(band + 1)))
    }

    pub fn has_work(&self) -> bool {
        !self.pieces.is_empty()
    }

    pub fn draw(&self, draw: &mut Draw) {
        draw.elements(&STRETCHED, &self.buffer, 0..self.pieces.len() as u32);
    }
}
