//! Draws egui's triangles inside the frame graph.

use std::collections::HashMap;
use std::sync::Arc;

use egui::epaint::{ClippedShape, ImageDelta};
use egui::{ClippedPrimitive, Context, ImageData, TextureId, TexturesDelta};
use egui_wgpu::{RendererOptions, ScreenDescriptor};
use ringfort::graph::{Declaration, Draw, Prepare, Work};
use ringfort::passes::{FRAME, Frame, Pass, PassError};
use ringfort::{RenderError, Renderer};

/// One frame of the panels, with the changes to textures since it was last drawn.
#[derive(Default)]
pub struct Paint {
    pub shapes: Vec<ClippedShape>,
    pub textures: TexturesDelta,
    pub px_per_point: f32,
    /// Every texture whole, for a renderer that takes over from one whose device was lost.
    kept: HashMap<TextureId, ImageDelta>,
}

impl Paint {
    fn keep_textures(&mut self) {
        for (&id, change) in
            self.textures.set.iter().flat_map(|(id, changes)| changes.iter().map(move |change| (id, change)))
        {
            let (Some([left, top]), Some(whole)) = (change.pos, self.kept.get_mut(&id)) else {
                self.kept.insert(id, change.clone());
                continue;
            };
            let (ImageData::Color(whole), ImageData::Color(patch)) = (&mut whole.image, &change.image);
            let width = whole.width();
            let rows = Arc::make_mut(whole).pixels_mut().chunks_mut(width).skip(top);
            for (row, patch) in rows.zip(patch.pixels().chunks(patch.width().max(1))) {
                row[left..][..patch.len()].copy_from_slice(patch);
            }
        }
    }
}

/// egui takes changes that are dropped unseen for a mistake.
impl Drop for Paint {
    fn drop(&mut self) {
        self.textures.clear();
    }
}

const PROBE: wgpu::BufferDescriptor = wgpu::BufferDescriptor {
    label: Some("panels.probe"),
    size: wgpu::COPY_BUFFER_ALIGNMENT,
    usage: wgpu::BufferUsages::COPY_DST,
    mapped_at_creation: false,
};

#[derive(Default)]
pub struct PanelsPass {
    paint: Paint,
    triangles: Vec<ClippedPrimitive>,
    painter: Option<egui_wgpu::Renderer>,
    probe: Option<wgpu::Buffer>,
    size_px: [u32; 2],
    /// In use until the frame has been drawn.
    to_free: Vec<TextureId>,
}

impl PanelsPass {
    pub const NAME: &str = "panels";

    pub fn hand_over(context: &Context, paint: &mut Paint, renderer: &mut Renderer) -> Result<(), RenderError> {
        paint.keep_textures();
        if renderer.pass_mut::<Self>().is_none() {
            paint.kept.iter().for_each(|(&id, whole)| paint.textures.push(id, whole.clone()));
            renderer.add_pass("ui", Self::default())?;
        }
        paint.kept.retain(|id, _| !paint.textures.free.contains(id));
        let pass = renderer.pass_mut::<Self>().expect("it was added above");
        pass.paint.textures.append(std::mem::take(&mut paint.textures));
        pass.paint.px_per_point = paint.px_per_point;
        pass.triangles = context.tessellate(std::mem::take(&mut paint.shapes), paint.px_per_point);
        Ok(())
    }

    fn screen(&self) -> ScreenDescriptor {
        ScreenDescriptor { size_in_pixels: self.size_px, pixels_per_point: self.paint.px_per_point }
    }
}

impl Pass for PanelsPass {
    fn declare(&self) -> Declaration {
        Declaration::new(Self::NAME).draws(FRAME)
    }

    fn prepare(&mut self, gpu: &mut Prepare, frame: &Frame) -> Result<Work, PassError> {
        self.size_px = frame.view.size().into();
        let (screen, device, queue) = (self.screen(), &gpu.gpu().device, &gpu.gpu().queue);
        // egui's painter panics where it cannot write to a buffer, as on a lost device.
        let probe = self.probe.get_or_insert_with(|| device.create_buffer(&PROBE));
        let written = queue.write_buffer_with(probe, 0, wgpu::BufferSize::MIN.saturating_add(PROBE.size - 1));
        written.ok_or_else(|| PassError::Other("the graphics device takes no data".into()))?;
        let options = RendererOptions { dithering: false, ..RendererOptions::default() };
        let painter =
            self.painter.get_or_insert_with(|| egui_wgpu::Renderer::new(device, gpu.format_of(FRAME), options));
        self.to_free.drain(..).for_each(|id| painter.free_texture(&id));
        self.to_free.extend(self.paint.textures.free.drain());
        for (id, changes) in self.paint.textures.set.drain() {
            changes.iter().for_each(|change| painter.update_texture(device, queue, id, change));
        }
        // Only paint callbacks use the encoder, and there are none.
        let mut encoder = device.create_command_encoder(&Default::default());
        painter.update_buffers(device, queue, &mut encoder, &self.triangles, &screen);
        Ok(Work::draw_if(!self.triangles.is_empty()))
    }

    fn draw(&self, draw: &mut Draw) {
        self.painter.iter().for_each(|painter| painter.render(draw.render_pass(), &self.triangles, &self.screen()));
    }
}
