//! macroquad's default material always tints and blends. These do only what the scenes need.

use anyhow::Result;
use macroquad::miniquad::{BlendFactor, BlendState, BlendValue, Equation};
use macroquad::prelude::*;

const VERTEX: &str = "#version 100
attribute vec3 position;
attribute vec2 texcoord;
uniform mat4 Projection;
varying highp vec2 uv;
void main() {
    gl_Position = Projection * vec4(position, 1.0);
    uv = texcoord;
}";

const FRAGMENT: &str = "#version 100
uniform sampler2D Texture;
varying highp vec2 uv;
void main() {
    gl_FragColor = texture2D(Texture, uv);
}";

pub fn opaque() -> Result<Material> {
    untinted(None)
}

pub fn blended() -> Result<Material> {
    let alpha = BlendValue::SourceAlpha;
    untinted(Some(BlendState::new(Equation::Add, BlendFactor::Value(alpha), BlendFactor::OneMinusValue(alpha))))
}

fn untinted(color_blend: Option<BlendState>) -> Result<Material> {
    let pipeline_params = PipelineParams { color_blend, ..Default::default() };
    let source = ShaderSource::Glsl { vertex: VERTEX, fragment: FRAGMENT };
    Ok(load_material(source, MaterialParams { pipeline_params, ..Default::default() })?)
}
