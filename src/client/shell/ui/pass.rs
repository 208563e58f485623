//! Draws egui's triangles inside the frame graph. `egui-wgpu` would tie the library to its own, older wgpu.

use std::ops::Range;

use bytemuck::NoUninit;
use egui::epaint::Primitive;
use egui::{ClippedPrimitive, Color32, Context, Pos2, TextureFilter};
use glam::{U16Vec2, UVec2, vec2};
use ringfort::gpu::{Blend, Filter, Pipeline, Shader, Vertices, Wgsl};
use ringfort::graph::{Declaration, Draw, Lifetime, Prepare, TextureSpec, VertexBuffer, Work};
use ringfort::passes::{FRAME, Frame, PRELUDE, Pass, PassError};
use ringfort::{RenderError, Renderer};

use super::atlas::{ATLAS, Atlas};
use super::paint::{Paint, Textures};

const SHADER: Shader =
    Shader { label: "panels", parts: &[PRELUDE, Wgsl { file: "panels.wgsl", text: include_str!("panels.wgsl") }] };
const CRISP: Pipeline = Pipeline::new(
    "panels.crisp",
    &SHADER,
    ["place", "paint"],
    Vertices::Triangles(&wgpu::vertex_attr_array![0 => Float32x2, 1 => Float32x2, 2 => Unorm8x4, 3 => Uint16x4]),
    Blend::Over,
);
const SMOOTH: Pipeline = Pipeline { label: "panels.smooth", filter: Filter::Smooth, ..CRISP };

#[derive(Clone, Copy, NoUninit)]
#[repr(C)]
struct Corner {
    px: Pos2,
    uv: Pos2,
    color: Color32,
    /// Its texture's first texel in the atlas, and its size.
    area: [U16Vec2; 2],
}

struct Run {
    corners: Range<u32>,
    pipeline: &'static Pipeline,
    clip_px: Range<UVec2>,
}

#[derive(Default)]
pub struct PanelsPass {
    meshes: Vec<ClippedPrimitive>,
    px_per_point: f32,
    textures: Textures,
    atlas: Atlas,
    corners: Vec<Corner>,
    runs: Vec<Run>,
    buffer: VertexBuffer<Corner>,
}

impl PanelsPass {
    pub const NAME: &str = "panels";

    pub fn hand_over(context: &Context, paint: &mut Paint, renderer: &mut Renderer) -> Result<(), RenderError> {
        if renderer.pass_mut::<Self>().is_none() {
            renderer.add_pass("ui", Self::default())?;
        }
        let pass = renderer.pass_mut::<Self>().expect("it was added above");
        pass.meshes = context.tessellate(std::mem::take(&mut paint.shapes), paint.px_per_point);
        (pass.px_per_point, pass.textures) = (paint.px_per_point, paint.textures.clone());
        Ok(())
    }
}

impl Pass for PanelsPass {
    fn declare(&self) -> Declaration {
        let atlas = TextureSpec::new(ATLAS, Lifetime::Persistent, wgpu::TextureFormat::Rgba8Unorm);
        Declaration::new(Self::NAME).uploads(atlas).reads([ATLAS]).draws(FRAME)
    }

    fn prepare(&mut self, gpu: &mut Prepare, frame: &Frame) -> Result<Work, PassError> {
        self.atlas.update(gpu, &self.textures)?;
        self.corners.clear();
        self.runs.clear();
        let scale = self.px_per_point;
        let pixel = |point: Pos2| (vec2(point.x, point.y) * scale).round().as_uvec2().min(frame.view.size());
        for ClippedPrimitive { clip_rect, primitive } in &self.meshes {
            let clip_px = pixel(clip_rect.min)..pixel(clip_rect.max);
            if let Primitive::Mesh(mesh) = primitive
                && let Some(place) = self.atlas.place(mesh.texture_id)
                && clip_px.start.cmplt(clip_px.end).all()
            {
                let (first, area) = (self.corners.len() as u32, [place.corner, place.size].map(|at| at.as_u16vec2()));
                let vertices = mesh.indices.iter().map(|&index| mesh.vertices[index as usize]);
                self.corners.extend(vertices.map(|at| Corner { px: at.pos * scale, uv: at.uv, color: at.color, area }));
                let pipeline = match self.textures[&mesh.texture_id].filter {
                    TextureFilter::Nearest => &CRISP,
                    TextureFilter::Linear => &SMOOTH,
                };
                self.runs.push(Run { corners: first..self.corners.len() as u32, pipeline, clip_px });
            }
        }
        gpu.upload_vertices(&mut self.buffer, &self.corners)?;
        Ok(Work::draw_if(!self.runs.is_empty()))
    }

    fn draw(&self, draw: &mut Draw) {
        for Run { corners, pipeline, clip_px } in &self.runs {
            draw.scissor(clip_px.start, clip_px.end - clip_px.start);
            draw.elements(pipeline, &self.buffer, corners.clone());
        }
    }
}
