//! Sprites as pictures for the panels, each made at the very size that it is shown.

use std::collections::HashMap;
use std::sync::Arc;

use egui::emath::GuiRounding;
use egui::{Color32, ColorImage, Painter, Rect, TextureHandle, TextureOptions, pos2, vec2};
use image::imageops::{FilterType, resize};
use ringfort::{Art, SpriteId, Team};

use super::Emblem;

pub const WHOLE: Rect = Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));
/// Resizing a window passes through many sizes.
const MOST_KEPT: usize = 400;

pub struct Pictures {
    art: Arc<Art>,
    made: HashMap<(SpriteId, Option<Team>, u32), TextureHandle>,
}

impl Pictures {
    pub fn new(art: Arc<Art>) -> Self {
        Self { art, made: HashMap::new() }
    }

    /// Fits a sprite into a square. Only a road has none.
    pub fn paint(&mut self, painter: &Painter, rect: Rect, sprite: &str, team: Option<Team>, tint: Color32) {
        // A piece that joins east and west shows a wall or a fence best.
        let found = self.art.find(&format!("{sprite}/10")).or(self.art.find(sprite));
        let Some((id, image)) = found.and_then(|id| Some((id, self.art.get(id)?))) else {
            return Emblem::Cobbles.paint(painter, rect.shrink(rect.width() * 0.1));
        };
        if self.made.len() > MOST_KEPT {
            self.made.clear();
        }
        let scale = painter.pixels_per_point();
        let side_px = (rect.size().min_elem() * scale) as u32;
        let texture = self.made.entry((id, team, side_px)).or_insert_with(|| {
            let full = image.premultiplied(team);
            let fit = side_px as f32 / full.width().max(full.height()) as f32;
            let [width, height] = [full.width(), full.height()].map(|side| (side as f32 * fit).round().max(1.0) as u32);
            let small = resize(&full, width, height, FilterType::CatmullRom);
            let pixels = ColorImage::from_rgba_premultiplied([width as usize, height as usize], &small);
            painter.ctx().load_texture(sprite, pixels, TextureOptions::NEAREST)
        });
        let size = texture.resolution_vec2() / scale;
        let min = (rect.center() - vec2(size.x, size.y) / 2.0).round_to_pixels(scale);
        painter.image(texture.id(), Rect::from_min_size(min, size), WHOLE, tint);
    }
}
