//! Draws the boxes and text of a tool, in points from its corner.

use glam::Vec2;
use ringfort::passes::Overlay;
use ringfort::{Color, Figure, Label, Shape, Space};

pub const TEXT: Color = Color::rgb(0xf0e8d8);
pub const DIM: Color = Color::rgb(0xa59c8c);
pub const GOLD: Color = Color::rgb(0xe0b45c);

pub struct Pen<'a> {
    pub overlay: &'a mut Overlay,
    pub corner: Vec2,
    /// Pixels to a point.
    pub scale: f32,
}

impl Pen<'_> {
    pub fn px(&self, at: Vec2) -> Vec2 {
        ((self.corner + at) * self.scale).round()
    }

    pub fn plaque(&mut self, size: Vec2) {
        let figure = Figure::Rect { min: self.px(Vec2::ZERO) - 0.5, max: self.px(size) + 0.5 };
        self.overlay.shapes.push(
            Shape::new(figure).in_space(Space::Screen).filled(Color::rgb(0x1c1915)).stroked(Color::rgb(0x5a4c34), 1.0),
        );
    }

    pub fn fill(&mut self, min: Vec2, size: Vec2, color: Color) {
        let figure = Figure::Rect { min: self.px(min), max: self.px(min + size) };
        self.overlay.shapes.push(Shape::new(figure).in_space(Space::Screen).filled(color));
    }

    pub fn text(&mut self, text: impl Into<String>, at: Vec2, align: f32, color: Color) {
        self.overlay.labels.push(Label {
            size: 13.0 * self.scale,
            align,
            color,
            ..Label::new(text, Space::Screen, self.px(at))
        });
    }
}
