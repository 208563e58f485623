//! Cursors, bars, panels and text.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use crate::art::Color;

/// What the coordinates of a shape or label mean.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Space {
    /// Tiles. Shapes lie on the ground and follow its slopes.
    #[default]
    Ground,
    /// Pixels from where this ground point lands in the picture.
    Pinned(Vec2),
    /// Pixels from the picture's top-left corner.
    Screen,
}

/// The outline of a shape.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Figure {
    Circle {
        center: Vec2,
        radius: f32,
    },
    Rect {
        min: Vec2,
        max: Vec2,
    },
    /// Closed.
    Polygon(Vec<Vec2>),
    /// Open, and never filled.
    Line(Vec<Vec2>),
}

/// A line along a shape's outline.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Stroke {
    /// Its colour.
    pub color: Color,
    /// In pixels, at any zoom.
    pub width: f32,
}

/// A filled or outlined figure.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Shape {
    /// Its outline.
    pub figure: Figure,
    /// What the figure's coordinates mean.
    #[serde(default)]
    pub space: Space,
    /// The colour inside.
    pub fill: Option<Color>,
    /// The line round it.
    pub stroke: Option<Stroke>,
}

impl Shape {
    /// A figure on the ground, with neither fill nor stroke yet.
    pub const fn new(figure: Figure) -> Self {
        Self { figure, space: Space::Ground, fill: None, stroke: None }
    }

    /// The same in another space.
    pub fn in_space(self, space: Space) -> Self {
        Self { space, ..self }
    }

    /// The same, filled.
    pub fn filled(self, color: Color) -> Self {
        Self { fill: Some(color), ..self }
    }

    /// The same, with a line `width` pixels wide.
    pub fn stroked(self, color: Color, width: f32) -> Self {
        Self { stroke: Some(Stroke { color, width }), ..self }
    }
}

/// Text with a halo, so that it reads on any ground.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Label {
    /// One or more lines.
    pub text: String,
    /// The middle of the first line's height.
    pub at: Vec2,
    /// What `at` means.
    #[serde(default)]
    pub space: Space,
    /// How much of each line lies left of `at`: 0 begins there, 0.5 is centred and 1 ends there.
    #[serde(default = "Label::centered")]
    pub align: f32,
    /// The font size in pixels.
    #[serde(default = "Label::default_size")]
    pub size: f32,
    /// The colour of the letters.
    #[serde(default = "Label::default_color")]
    pub color: Color,
}

impl Label {
    /// White text of 16 pixels, centred on `at`.
    pub fn new(text: impl Into<String>, space: Space, at: Vec2) -> Self {
        Self {
            text: text.into(),
            at,
            space,
            align: Self::centered(),
            size: Self::default_size(),
            color: Self::default_color(),
        }
    }

    fn centered() -> f32 {
        0.5
    }

    fn default_size() -> f32 {
        16.0
    }

    fn default_color() -> Color {
        Color::WHITE
    }
}
