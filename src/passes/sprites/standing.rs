//! The layers of a map that are drawn among the sprites, or over them.

use glam::{DVec2, Vec2};

use super::quad::{Paint, Pictured, Quad, SpriteAtlas};
use crate::art::Role;
use crate::map::{Level, Rect};
use crate::passes::Frame;
use crate::passes::atlas::Full;
use crate::passes::pieces::each_piece;
use crate::passes::shadow_fog::fog_tiles;

/// Hands `add` the depth and the picture of each piece that shows, in the order that settles ties.
pub fn each_standing_piece(
    frame: &Frame,
    atlas: &mut SpriteAtlas,
    mut add: impl FnMut(f32, Pictured),
) -> Result<(), Full> {
    let (view, layers) = (&frame.view, frame.map.tile_layers());
    let tiles = view.tiles_in_sight((frame.map.layer_facts().cell_reach + 1.0) * view.zoom());
    let (picture, world) = (Rect::of_size(view.size()), view.world_rect());
    let is_enlarged_pixel_art = layers.pixel_art && view.px_per_art_px() > 1.0;
    for layer in &layers.layers {
        let level @ (Level::Sorted | Level::Over) = frame.level_of(layer) else { continue };
        each_piece(frame, view, layer, tiles, |piece| {
            let foot = piece.foot.as_dvec2();
            let lift = view.world_from_level(foot) - view.world_from_ground(foot);
            let corner = piece.corner - lift;
            let corner = ((corner * 16.0).round() / 16.0 - world.min.as_dvec2()).as_vec2();
            let edges = piece.edges.map(|edge| edge.as_vec2());
            let reach = edges[0].abs() + edges[1].abs();
            if (corner + reach).min_element() < 0.0 || (corner - reach).cmpgt(picture.max.as_vec2()).any() {
                return Ok(());
            }

            let slot = piece.slot(frame, atlas)?;
            let texels = slot.bounds.size().as_vec2();
            let axes = [edges[0] / texels.x, edges[1] / texels.y];
            let corner = if axes == Vec2::AXES { (corner + 0.5).floor() } else { corner };
            let quad = Quad { lift_px: lift.y as f32, ..Quad::new(slot, corner, axes, piece.tint) };
            if quad.tint[3] != 0 && !quad.pixels().intersect(picture).is_empty() {
                let depth = if level == Level::Over { f32::MAX } else { frame.map.basis().depth(piece.foot) };
                let fogged = frame
                    .scene
                    .shown_fog()
                    .is_some_and(|fog| !fog.is_clear_over(view.level_tiles_under(piece.corners())));
                let paint = Paint { crisp: quad.is_exact() || is_enlarged_pixel_art, fogged };
                add(depth, Pictured { quad, first_row: slot.first_row, role: Role::Cover, team: None, paint });
            }
            Ok(())
        })?;
    }
    Ok(())
}

/// `Params` in `sprites.wgsl`.
pub fn fog_params(frame: &Frame) -> [Vec2; 6] {
    let (ground, tiles) = (|world: DVec2| frame.view.level_from_world(world).as_vec2(), fog_tiles(frame));
    let corner = ground(frame.view.world_rect().min.as_dvec2());
    [ground(DVec2::X), ground(DVec2::Y), tiles.min.as_vec2(), tiles.max.as_vec2(), corner, Vec2::ZERO]
}
