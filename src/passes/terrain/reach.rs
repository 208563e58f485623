//! Which pixels of the caches an edit can change. Shading them again is most of what painting costs.

use glam::IVec2;

use super::relief::shadowed_by;
use super::texels::Look;
use crate::map::{Edit, Rect};
use crate::passes::Frame;
use crate::passes::ground::Detail;

/// Blending reads one texel away, and then wanders and filters over two more. So does the measure of hollows.
const BLENDING_TILES: i32 = 3;

/// In world pixels.
pub fn pixels_reached(frame: &Frame, look: Look, edit: Edit) -> Rect {
    let (view, map, detail) = (frame.cache_view, frame.map, Detail::of(&frame.cache_view));
    let shaded = match edit.highest {
        _ if !look.reads_window() => edit.tiles,
        _ if detail.texel_tiles > 1 => edit.tiles.pad(super::reach_in_tiles(&view)),
        Some(highest) => edit.tiles.pad(BLENDING_TILES).union(shadowed_by(map, edit.tiles, highest).pad(1)),
        None => edit.tiles.pad(BLENDING_TILES),
    };
    let pixels = |tiles: Rect| {
        // Inside the map, the ground before an edit covered the same pixels as it does now. At an edge it may not.
        let tiles = tiles.pad(detail.cell_tiles - 1);
        let is_inland = map.bounds().pad(-1).intersect(tiles) == tiles && !frame.scene.plain;
        if is_inland { outline(frame, tiles) } else { view.world_over(tiles.pad(1)) }
    };
    let overhang = view.tiles_across(map.layer_facts().cell_reach);
    let shadows_px = if look.scenery_shadows { frame.art.scenery().reach() * view.zoom() } else { 0.0 };
    pixels(shaded.pad(overhang)).pad(2).union(pixels(edit.tiles).pad(shadows_px as i32 + 2))
}

/// The ground never folds, so the edge of some tiles bounds them on the screen.
fn outline(frame: &Frame, tiles: Rect) -> Rect {
    let corners = Rect::new(tiles.min, tiles.max + 1);
    let edge = corners.without(corners.pad(-1)).flat_map(Rect::cells);
    let pixel = |corner: IVec2| Rect::cell(frame.cache_view.world_from_corner(corner).floor().as_ivec2());
    edge.map(pixel).fold(Rect::EMPTY, Rect::union)
}
