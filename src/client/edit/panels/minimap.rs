//! The whole map, following each edit.

use egui::{Align2, Context, Sense, Shape, Stroke, vec2};
use glam::Vec2;
use ringfort::sim::PlayerId;
use ringfort::view::{Minimap, team};
use ringfort::{Art, Camera, Map};

use super::GAP;
use crate::shell::Canvas;
use crate::shell::ui::theme::{self, SOOT, WARNING};
use crate::shell::ui::{MinimapNews, MinimapTexture};

const SIDE: f32 = 184.0;

#[derive(Default)]
pub struct Overview {
    minimap: Option<Minimap>,
    texture: MinimapTexture,
}

impl Overview {
    /// Returns the place that was clicked.
    pub fn show(&mut self, context: &Context, map: &Map, art: &Art, camera: Camera, canvas: Canvas) -> Option<Vec2> {
        let side_px = (SIDE * canvas.scale).round() as u32;
        self.minimap.take_if(|minimap| minimap.side_px() != side_px);
        let minimap = self.minimap.get_or_insert_with(|| Minimap::new(map, art, side_px));
        minimap.follow(map, art);
        if let Some(news) = MinimapNews::take(minimap) {
            self.texture.apply(context, &news);
        }
        theme::panel(context, "overview", Align2::LEFT_BOTTOM, vec2(GAP, -GAP), vec2(6.0, 6.0), |ui| {
            let (rect, response) = ui.allocate_exact_size(vec2(SIDE, SIDE), Sense::CLICK | Sense::DRAG);
            let painter = ui.painter_at(rect);
            let point = |tile: glam::IVec2| self.texture.point_from_tile(rect, tile.as_vec2() + 0.5);
            self.texture.paint(&painter, rect);
            let route = &map.landmarks.route;
            painter.add(Shape::line(
                route.iter().step_by(route.len() / 200 + 1).copied().map(point).collect(),
                Stroke::new(1.2, WARNING),
            ));
            let starts = map.landmarks.starts.iter().zip(0..8).map(|(&start, seat)| (start, seat, 4.0));
            for (tile, seat, radius) in map.landmarks.placed.iter().map(|one| (one.tile, one.seat, 1.5)).chain(starts) {
                painter.circle(point(tile), radius, theme::color(team(PlayerId(seat)).color()), (1.0, SOOT));
            }
            self.texture.outline(&painter, rect, map, camera, canvas.size);
            response.interact_pointer_pos().map(|pointer| self.texture.tile_from_point(rect, pointer))
        })
    }
}
