//! Shapes as triangles. An outline is laid on the ground first and filled on the screen: the ground never folds, so
//! that covers exactly the ground inside it.

use std::f32::consts::{PI, TAU};

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, vec2};
use lyon::math::Point;
use lyon::path::Polygon;
use lyon::tessellation::{
    BuffersBuilder, FillOptions, FillTessellator, FillVertex, LineJoin, StrokeOptions, StrokeTessellator, StrokeVertex,
    VertexBuffers,
};

use super::{PRELUDE, PassError};
use crate::art::Color;
use crate::gpu::{Blend, Pipeline, Shader, Vertices, wgsl};
use crate::scene::{Figure, Shape, Space, View};

pub(super) const SHADER: Shader = Shader { label: "shapes", parts: &[PRELUDE, wgsl!("shapes.wgsl")] };

pub(super) const SHAPES: Pipeline = Pipeline::new(
    "shapes",
    &SHADER,
    ["place", "paint"],
    Vertices::Triangles(&wgpu::vertex_attr_array![0 => Float32x2, 1 => Float32x2, 2 => Unorm8x4]),
    Blend::Over,
);

/// Bounds the work for an edge far longer than any picture.
const MOST_STEPS: f32 = 4096.0;

/// `Vertex` in `shapes.wgsl`.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Vertex {
    at_px: Vec2,
    from_middle_px: f32,
    half_width_px: f32,
    color: [u8; 4],
}

#[derive(Default)]
pub(super) struct Tessellator {
    pub vertices: Vec<Vertex>,
    corners: Vec<Vec2>,
    outline: Vec<Point>,
    indexed: VertexBuffers<Vertex, u32>,
    fill: FillTessellator,
    stroke: StrokeTessellator,
}

/// Where a point of `space` lands in the picture.
pub(super) fn screen_from(space: Space, view: &View, point: Vec2) -> Vec2 {
    match space {
        Space::Ground => view.screen_from_ground(point),
        Space::Pinned(ground) => view.nearest_pixel(ground).as_vec2() + point,
        Space::Screen => point - view.corner_in_picture().as_vec2(),
    }
}

impl Tessellator {
    pub fn add(&mut self, view: &View, shape: &Shape) -> Result<(), PassError> {
        let closed = !matches!(shape.figure, Figure::Line(_));
        self.trace(view, shape, closed);
        let margin = shape.stroke.map_or(0.0, |stroke| stroke.width * 2.0 + 2.0);
        let bounds = lyon::math::Box2D::from_points(&self.outline).inflate(margin, margin);
        if Vec2::from(bounds.max.to_array()).min_element() < 0.0
            || view.size().as_vec2().cmplt(bounds.min.to_array().into()).any()
        {
            return Ok(());
        }
        self.indexed.clear();
        let polygon = || Polygon { points: &self.outline, closed };
        let vertex = |at: Point, from_middle_px, half_width_px, color: Color| Vertex {
            at_px: vec2(at.x, at.y),
            from_middle_px,
            half_width_px,
            color: Color::pack(color.premultiplied()),
        };
        if let Some(color) = shape.fill.filter(|_| closed) {
            let mut output =
                BuffersBuilder::new(&mut self.indexed, |at: FillVertex| vertex(at.position(), 0.0, 1.0, color));
            self.fill.tessellate_polygon(polygon(), &FillOptions::non_zero(), &mut output).map_err(PassError::Shape)?;
        }
        if let Some(stroke) = shape.stroke {
            // Half a pixel more on each side, over which the shader fades the edge.
            let width = stroke.width + 1.0;
            let options = StrokeOptions::default().with_line_width(width).with_line_join(LineJoin::MiterClip);
            let mut output = BuffersBuilder::new(&mut self.indexed, |at: StrokeVertex| {
                vertex(at.position(), at.side().to_f32() * width / 2.0, stroke.width / 2.0, stroke.color)
            });
            self.stroke.tessellate_polygon(polygon(), &options, &mut output).map_err(PassError::Shape)?;
        }
        self.vertices.extend(self.indexed.indices.iter().map(|&index| self.indexed.vertices[index as usize]));
        Ok(())
    }

    /// Fills `outline` with the shape's edge on the screen.
    fn trace(&mut self, view: &View, shape: &Shape, closed: bool) {
        let on_ground = shape.space == Space::Ground;
        let px_per_unit = if on_ground { view.px_per_tile().1 } else { 1.0 };
        self.corners.clear();
        match shape.figure {
            Figure::Circle { center, radius } => {
                let count = (PI * (radius * px_per_unit * 4.0).sqrt()).clamp(8.0, MOST_STEPS).ceil();
                self.corners.extend(
                    (0..count as u32).map(|corner| center + Vec2::from_angle(corner as f32 * TAU / count) * radius),
                );
            }
            Figure::Rect { min, max } => self.corners.extend([min, vec2(max.x, min.y), max, vec2(min.x, max.y)]),
            Figure::Polygon(ref points) | Figure::Line(ref points) => self.corners.extend(points),
        }
        let steps_per_unit = if on_ground && !view.is_level() { (px_per_unit / 6.0).min(4.0) } else { 0.0 };
        self.outline.clear();
        for (index, &from) in self.corners.iter().enumerate() {
            let to = self.corners.get(index + 1).copied().unwrap_or(if closed { self.corners[0] } else { from });
            let steps = (from.distance(to) * steps_per_unit).clamp(1.0, MOST_STEPS).ceil();
            let points =
                (0..steps as u32).map(|step| screen_from(shape.space, view, from.lerp(to, step as f32 / steps)));
            self.outline.extend(points.map(|at| Point::new(at.x, at.y)));
        }
    }
}
