//! The layers of a map that are drawn among the sprites, or over them.

use glam::{DVec2, Vec2};

use super::footing::Footing;
use super::looks::Look;
use super::quad::{Paint, Quad, SpriteAtlas};
use crate::art::Role;
use crate::map::{Level, Rect};
use crate::passes::Frame;
use crate::passes::atlas::Full;
use crate::passes::fog::fog_tiles;
use crate::passes::pieces::each_piece;

/// Hands `add` the depth and the picture of each piece that shows, in the order that settles ties.
pub fn each_standing_piece(frame: &Frame, atlas: &mut SpriteAtlas, mut add: impl FnMut(f32, Look)) -> Result<(), Full> {
    let (view, layers) = (&frame.view, frame.map.tile_layers());
    let tiles = view.tiles_in_sight((frame.map.layer_facts().cell_reach + 1.0) * view.zoom());
    let (picture, world) = (Rect::of_size(view.size()), view.world_rect());
    // A piece may be drawn a little larger than it is.
    let near = world.pad(2 * view.px_per_art_px() as i32 + view.zoom() as i32 / 8 + 4);
    let is_enlarged_pixel_art = layers.pixel_art && view.px_per_art_px() > 1.0;
    for layer in &layers.layers {
        let level @ (Level::Sorted | Level::Over) = frame.level_of(layer) else { continue };
        each_piece(frame, view, layer, tiles, |piece| {
            let footing @ Footing { lifts_px, .. } = Footing::of(view, &piece);
            let lifted = std::iter::zip(piece.corners(), lifts_px).map(|(px, lift)| px - DVec2::Y * f64::from(lift));
            let (min, max) = lifted.fold((DVec2::MAX, DVec2::MIN), |(min, max), px| (min.min(px), max.max(px)));
            if max.cmplt(near.min.as_dvec2()).any() || min.cmpgt(near.max.as_dvec2()).any() {
                return Ok(());
            }

            let slot = piece.slot(frame, atlas)?;
            let texels = slot.bounds.size().as_vec2();
            let [corner, right, below, _] = footing.seamless_corners(view, &piece, texels, is_enlarged_pixel_art);
            let axes = [(right - corner).as_vec2() / texels.x, (below - corner).as_vec2() / texels.y];
            if axes[0].perp_dot(axes[1]) == 0.0 {
                return Ok(());
            }
            let corner = (corner - world.min.as_dvec2()).as_vec2() - Vec2::Y * lifts_px[0];
            let quad = Quad { lifts_px, ..Quad::new(slot, corner, axes, piece.tint) };
            if quad.tint[3] != 0 && !quad.pixels().intersect(picture).is_empty() {
                let depth = if level == Level::Over { f32::MAX } else { frame.map.basis().depth(piece.foot) };
                let fogged = frame
                    .scene
                    .shown_fog()
                    .is_some_and(|fog| !fog.is_clear_over(view.level_tiles_under(piece.corners())));
                add(
                    depth,
                    Look::new(quad, slot.first_row, Role::Cover, Paint::of_piece(&quad, is_enlarged_pixel_art, fogged)),
                );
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
