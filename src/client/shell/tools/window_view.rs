//! A pass that shows the textures that follow the camera, as they are stored.

use glam::{Vec2, vec2};
use ringfort::gpu::{Blend, Pipeline, Shader, Vertices, Wgsl};
use ringfort::graph::{Declaration, Draw, Prepare, Work};
use ringfort::passes::{FOG, FRAME, Frame, PRELUDE, Pass, PassError, TERRAIN_TEXTURES};

use super::panel::{Pen, TEXT};

const SHADER: Shader = Shader {
    label: "window_view",
    parts: &[PRELUDE, Wgsl { file: "window_view.wgsl", text: include_str!("window_view.wgsl") }],
};
const PANES: Pipeline = Pipeline::new("window_view", &SHADER, ["cover", "panes"], Vertices::OneQuad, Blend::Replace);

pub struct WindowView;

impl WindowView {
    pub const NAME: &str = "window_view";

    /// Names the panes, which `window_view.wgsl` lays out.
    pub fn label(pen: &mut Pen, picture: Vec2) {
        pen.text("shaded ground", vec2(picture.x - 10.0, picture.y * 0.75 - 16.0), 1.0, TEXT);
        for (name, index) in
            ["light and depth", "materials", "roads and trees", "slope and sun", "fog"].into_iter().zip(1_u8..)
        {
            pen.text(name, vec2(picture.x * f32::from(index) / 5.0 - 10.0, picture.y - 14.0), 1.0, TEXT);
        }
    }
}

impl Pass for WindowView {
    fn declare(&self) -> Declaration {
        Declaration::new(Self::NAME).reads(TERRAIN_TEXTURES).reads([FOG]).draws(FRAME)
    }

    fn prepare(&mut self, _: &mut Prepare, _: &Frame) -> Result<Work, PassError> {
        Ok(Work::Draw)
    }

    fn draw(&self, draw: &mut Draw) {
        draw.one_quad(&PANES);
    }
}
