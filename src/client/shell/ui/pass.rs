//! Draws egui's triangles inside the frame graph.

use egui::epaint::ClippedShape;
use egui::{ClippedPrimitive, Context, TextureId, TexturesDelta};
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
}

/// egui takes changes that are dropped unseen for a mistake.
impl Drop for Paint {
    fn drop(&mut self) {
        self.textures.clear();
    }
}

#[derive(Default)]
pub struct PanelsPass {
    paint: Paint,
    triangles: Vec<ClippedPrimitive>,
    painter: Option<egui_wgpu::Renderer>,
    size_px: [u32; 2],
    /// In use until the frame has been drawn.
    to_free: Vec<TextureId>,
}

impl PanelsPass {
    pub const NAME: &str = "panels";

    pub fn hand_over(context: &Context, paint: &mut Paint, renderer: &mut Renderer) -> Result<(), RenderError> {
        if renderer.pass_mut::<Self>().is_none() {
            renderer.add_pass("ui", Self::default())?;
        }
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
