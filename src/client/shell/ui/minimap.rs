//! A minimap's pixels on the GPU, and where its tiles land on the screen.

use egui::emath::GuiRounding;
use egui::{Color32, ColorImage, Context, Painter, Pos2, Rect, StrokeKind, TextureHandle, TextureOptions};
use glam::{Affine2, UVec2, Vec2};
use image::RgbaImage;
use ringfort::view::Minimap;
use ringfort::{Camera, Map, View};

use super::pictures::WHOLE;

/// The minimap's pixels that are yet to be shown.
pub struct MinimapNews {
    pub side_px: u32,
    pub px_from_tile: Affine2,
    pub corner: UVec2,
    pub pixels: RgbaImage,
}

impl MinimapNews {
    pub fn take(minimap: &mut Minimap) -> Option<Self> {
        let (corner, pixels) = minimap.take_changes()?;
        Some(Self { side_px: minimap.side_px(), px_from_tile: minimap.px_from_tile(), corner, pixels })
    }
}

#[derive(Default)]
pub struct MinimapTexture {
    texture: Option<TextureHandle>,
    share_from_tile: Affine2,
}

impl MinimapTexture {
    pub fn apply(&mut self, context: &Context, news: &MinimapNews) {
        let size = [news.pixels.width(), news.pixels.height()];
        let pixels = ColorImage::from_rgba_premultiplied(size.map(|side| side as usize), &news.pixels);
        self.share_from_tile = Affine2::from_scale(Vec2::splat(1.0 / news.side_px as f32)) * news.px_from_tile;
        match &mut self.texture {
            Some(texture) if size != [news.side_px; 2] => {
                texture.set_partial(news.corner.as_usizevec2().into(), pixels, TextureOptions::NEAREST)
            }
            texture => *texture = Some(context.load_texture("minimap", pixels, TextureOptions::NEAREST)),
        }
    }

    pub fn paint(&self, painter: &Painter, rect: Rect) {
        let scale = painter.pixels_per_point();
        let rect = Rect::from_min_size(rect.min.round_to_pixels(scale), rect.size().round_to_pixels(scale));
        painter.rect_filled(rect, 0, Color32::from_rgb(0x1c, 0x13, 0x0b));
        if let Some(texture) = &self.texture {
            painter.image(texture.id(), rect, WHOLE, Color32::WHITE);
        }
    }

    /// Frames what a camera sees in a picture of `size`.
    pub fn outline(&self, painter: &Painter, rect: Rect, map: &Map, camera: Camera, size: UVec2) {
        // Hills would make the corners of the true outline dance.
        let view = View::plain(map, camera, size);
        let corners =
            [Vec2::ZERO, size.as_vec2()].map(|corner| self.point_from_tile(rect, view.ground_from_screen(corner)));
        // Far out, it would run off the minimap and leave stray lines.
        let corners = corners.map(|corner| rect.shrink(0.5).clamp(corner));
        painter.rect_stroke(Rect::from_points(&corners), 0, (1.0, Color32::WHITE), StrokeKind::Middle);
    }

    pub fn point_from_tile(&self, rect: Rect, tile: Vec2) -> Pos2 {
        rect.lerp_inside(self.share_from_tile.transform_point2(tile).to_array())
    }

    pub fn tile_from_point(&self, rect: Rect, point: Pos2) -> Vec2 {
        let share = (point - rect.min) / rect.size();
        self.share_from_tile.inverse().transform_point2(Vec2::new(share.x, share.y))
    }
}
