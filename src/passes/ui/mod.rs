//! `ui`: pixel-exact shapes and text. What is pinned to the terrain comes first, so that controls cover it.

mod text;

use super::atlas::{Atlas, atlas_texture};
use super::shapes::{SHAPES, Tessellator, Vertex, screen_from};
use super::sprites::{CRISP, Quad};
use super::{FRAME, Frame, Pass, PassError};
use crate::graph::{Declaration, Draw, Prepare, TextureId, VertexBuffer, Work};
use crate::scene::{Label, Shape, Space, View, validate_ui};
use text::{GlyphKey, Typesetter};

const GLYPHS: TextureId = TextureId("ui.glyphs");
const OVERLAY_GLYPHS: TextureId = TextureId("overlay.glyphs");

#[derive(Default)]
pub(super) struct UiPass(Painter);

/// A further pass of shapes and text, with lists of its own: for tools that should not count as the game's `ui`.
pub struct Overlay {
    /// Drawn first. They stay until you change them.
    pub shapes: Vec<Shape>,
    /// Drawn over them.
    pub labels: Vec<Label>,
    painter: Painter,
}

struct Painter {
    atlas: Atlas<GlyphKey>,
    tessellator: Tessellator,
    typesetter: Typesetter,
    glyphs: Vec<Quad>,
    /// Where the vertices and the glyphs of the pinned things end, and then those of the controls.
    vertex_ends: [u32; 2],
    glyph_ends: [u32; 2],
    vertex_buffer: VertexBuffer<Vertex>,
    glyph_buffer: VertexBuffer<Quad>,
}

impl Default for Painter {
    fn default() -> Self {
        Self::new(GLYPHS)
    }
}

impl Default for Overlay {
    fn default() -> Self {
        Self { shapes: Vec::new(), labels: Vec::new(), painter: Painter::new(OVERLAY_GLYPHS) }
    }
}

fn round_of(space: Space) -> usize {
    usize::from(space == Space::Screen)
}

impl Pass for UiPass {
    fn declare(&self) -> Declaration {
        Declaration::new("ui").uploads(atlas_texture(GLYPHS)).reads([GLYPHS]).draws(FRAME)
    }

    fn prepare(&mut self, gpu: &mut Prepare, frame: &Frame) -> Result<Work, PassError> {
        self.0.prepare(gpu, &frame.view, &frame.scene.ui, &frame.scene.labels)
    }

    fn draw(&self, draw: &mut Draw) {
        self.0.draw(draw);
    }
}

impl Pass for Overlay {
    fn declare(&self) -> Declaration {
        Declaration::new("overlay").uploads(atlas_texture(OVERLAY_GLYPHS)).reads([OVERLAY_GLYPHS]).draws(FRAME)
    }

    fn prepare(&mut self, gpu: &mut Prepare, frame: &Frame) -> Result<Work, PassError> {
        validate_ui(&self.shapes, &self.labels).map_err(|error| PassError::Other(error.into()))?;
        self.painter.prepare(gpu, &frame.view, &self.shapes, &self.labels)
    }

    fn draw(&self, draw: &mut Draw) {
        self.painter.draw(draw);
    }
}

impl Painter {
    fn new(glyphs: TextureId) -> Self {
        let atlas = Atlas::new(glyphs);
        let (tessellator, typesetter, glyphs, vertex_ends, glyph_ends, vertex_buffer, glyph_buffer) =
            Default::default();
        Self { atlas, tessellator, typesetter, glyphs, vertex_ends, glyph_ends, vertex_buffer, glyph_buffer }
    }

    fn prepare(
        &mut self,
        gpu: &mut Prepare,
        view: &View,
        shapes: &[Shape],
        labels: &[Label],
    ) -> Result<Work, PassError> {
        self.tessellator.vertices.clear();
        for (round, end) in self.vertex_ends.iter_mut().enumerate() {
            let mut shapes = shapes.iter().filter(|shape| round_of(shape.space) == round);
            shapes.try_for_each(|shape| self.tessellator.add(view, shape))?;
            *end = self.tessellator.vertices.len() as u32;
        }
        self.atlas.fill(gpu, None, |atlas| {
            self.glyphs.clear();
            for (round, end) in self.glyph_ends.iter_mut().enumerate() {
                for label in labels.iter().filter(|label| round_of(label.space) == round) {
                    let at_px = screen_from(label.space, view, label.at);
                    self.typesetter.set(label, at_px, view.size(), atlas, &mut self.glyphs)?;
                }
                *end = self.glyphs.len() as u32;
            }
            Ok(())
        })?;
        gpu.upload_vertices(&mut self.vertex_buffer, &self.tessellator.vertices)?;
        gpu.upload_vertices(&mut self.glyph_buffer, &self.glyphs)?;
        Ok(Work::draw_if(!self.tessellator.vertices.is_empty() || !self.glyphs.is_empty()))
    }

    fn draw(&self, draw: &mut Draw) {
        let (mut vertices, mut glyphs) = (0..0, 0..0);
        for (vertex_end, glyph_end) in self.vertex_ends.into_iter().zip(self.glyph_ends) {
            (vertices, glyphs) = (vertices.end..vertex_end, glyphs.end..glyph_end);
            draw.elements(&SHAPES, &self.vertex_buffer, vertices.clone());
            draw.elements(&CRISP, &self.glyph_buffer, glyphs.clone());
        }
    }
}
