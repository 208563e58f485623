//! Labels as quads of a glyph atlas.

use glam::{UVec2, Vec2, ivec2, uvec2, vec2, vec4};
use swash::scale::{Render, ScaleContext, Source};
use swash::shape::ShapeContext;
use swash::zeno::{Join, Stroke};
use swash::{FontRef, GlyphId};

use crate::art::{Bitmap, Color};
use crate::map::Rect;
use crate::passes::atlas::{Atlas, Full};
use crate::passes::sprites::Quad;
use crate::scene::Label;

const LINE_SPACING: f32 = 1.3;
/// From the middle of a capital down to the baseline, in font sizes.
const BASELINE_DROP: f32 = 0.35;
/// Glyphs are kept at this many places across a pixel, so that letters are evenly spaced.
const PHASES: f32 = 4.0;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct GlyphKey {
    glyph: GlyphId,
    size_px: u16,
    phase: u8,
    halo: bool,
}

pub struct Typesetter {
    font: FontRef<'static>,
    shaper: ShapeContext,
    scaler: ScaleContext,
    /// Each glyph of a line, and where it begins.
    line: Vec<(GlyphId, f32)>,
}

impl Default for Typesetter {
    fn default() -> Self {
        let font = FontRef::from_index(epaint_default_fonts::UBUNTU_LIGHT, 0).expect("the bundled font is valid");
        Self { font, shaper: ShapeContext::new(), scaler: ScaleContext::new(), line: Vec::new() }
    }
}

impl Typesetter {
    pub fn set(
        &mut self,
        label: &Label,
        at_px: Vec2,
        picture: UVec2,
        atlas: &mut Atlas<GlyphKey>,
        quads: &mut Vec<Quad>,
    ) -> Result<(), Full> {
        let size = label.size.round();
        let in_sight = |at: f32, side: u32| (-2.0 * size..side as f32 + 2.0 * size).contains(&at);
        for (number, text) in label.text.lines().enumerate() {
            let baseline = (at_px.y + size * (BASELINE_DROP + number as f32 * LINE_SPACING)).round();
            if !in_sight(baseline, picture.y) {
                continue;
            }
            let left = (at_px.x - self.shape(text, size) * label.align).round();
            let is_dark = label.color.with_alpha(255).premultiplied().dot(vec4(0.3, 0.6, 0.1, 0.0)) < 0.25;
            let halo = Color::rgb(if is_dark { 0xfff8ec } else { 0x0c0a08 });
            for (halo, color) in [(true, halo.with_alpha(label.color.a / 4 * 3)), (false, label.color)] {
                for &(glyph, x) in self.line.iter().filter(|(_, x)| in_sight(left + x, picture.x)) {
                    let key = GlyphKey { glyph, size_px: size as u16, phase: (x.fract() * PHASES) as u8, halo };
                    let slot = atlas.slot(key, || rasterize(&mut self.scaler, self.font, key))?;
                    quads.push(Quad::new(
                        slot,
                        vec2(left + x.floor(), baseline),
                        Vec2::AXES,
                        Color::pack(color.premultiplied()),
                    ));
                }
            }
        }
        Ok(())
    }

    /// Fills `line`, and returns its width.
    fn shape(&mut self, text: &str, size: f32) -> f32 {
        let mut shaper = self.shaper.builder(self.font).size(size).build();
        shaper.add_str(text);
        self.line.clear();
        let mut pen = 0.0;
        shaper.shape_with(|cluster| {
            for glyph in cluster.glyphs {
                self.line.push((glyph.id, pen + glyph.x));
                pen += glyph.advance + added_weight(size);
            }
        });
        pen
    }
}

/// The font is a light one, and is thickened to hold its own against the terrain.
fn added_weight(size: f32) -> f32 {
    size * 0.022
}

fn rasterize(scaler: &mut ScaleContext, font: FontRef, key: GlyphKey) -> Bitmap {
    let size = f32::from(key.size_px);
    let mut render = Render::new(&[Source::Outline]);
    render.embolden(added_weight(size)).offset((f32::from(key.phase) / PHASES, 0.0).into());
    if key.halo {
        render.style(*Stroke::new(1.5 + size * 0.06).join(Join::Round));
    }
    let image = render.render(&mut scaler.builder(font).size(size).build(), key.glyph).unwrap_or_default();
    let (corner, size) =
        (ivec2(image.placement.left, -image.placement.top), uvec2(image.placement.width, image.placement.height));
    let bounds = Rect::of_size(size).shift(corner);
    let coverage = |from_corner: UVec2| image.data[(from_corner.y * size.x + from_corner.x) as usize];
    Bitmap::from_fn(bounds, |at| [if bounds.contains(at) { coverage((at - corner).as_uvec2()) } else { 0 }; 4])
}
