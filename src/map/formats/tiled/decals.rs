//! Tile objects and image layers as decals.

use glam::{BVec2, IVec2, Vec2, vec2};
use tiled::{ObjectAlignment, ObjectShape, Orientation};

use super::pictures::{Flips, Pictures, fit};
use super::{TiledGrid, TiledProblem};
use crate::input::Limit;
use crate::map::{Decal, Rect, TileImage};

pub(super) const DECALS: Limit = Limit::new(1 << 20, "tile objects and repeats of image layers");

/// `None` for an object that is only a shape.
pub(super) fn of_object(
    object: &tiled::Object,
    grid: &TiledGrid,
    pictures: &mut Pictures,
) -> Result<Option<Decal>, TiledProblem> {
    let Some(tile) = object.get_tile() else { return Ok(None) };
    let tileset = tile.get_tileset();
    let image =
        pictures.tile(tileset, tile.id(), Flips { across: tile.flip_h, down: tile.flip_v, diagonal: tile.flip_d })?;
    let Some(natural) = image.index().map(|index| pictures.all[index].size().as_vec2()) else { return Ok(None) };
    let room = match object.shape {
        ObjectShape::Rect { width, height } if width != 0.0 && height != 0.0 => {
            if tile.flip_d {
                vec2(height, width)
            } else {
                vec2(width, height)
            }
        }
        _ => natural,
    };
    let (offset, size) = fit(tileset, natural, room);
    let anchor = anchor(tileset.object_alignment, object.map().orientation) * room;
    let turn = Vec2::from_angle(object.rotation.to_radians());
    let corner = turn.rotate(offset - anchor + Vec2::Y * (room.y - size.y));
    // It stands, and is sorted, on the middle of its bottom edge, wherever Tiled holds it.
    let to_foot = turn.rotate(vec2(0.5, 1.0) * room - anchor);
    let at = grid.ground_of(vec2(object.x, object.y));
    let foot = at + grid.ground_across(to_foot);
    // At its own size and angle, a tile lands on whole pixels and stays sharp.
    let corner = corner + grid.px_of(at);
    let corner = if size == natural && turn == Vec2::X { (corner + 0.499).floor() } else { corner };
    Ok(Some(Decal {
        image,
        foot,
        corner_px: corner - grid.px_of(foot),
        edges_px: [turn * size.x, turn.perp() * size.y],
        opacity: (object.opacity * 255.0).round() as u8,
    }))
}

/// An image with its corner at a pixel of the map, repeated along some axes until it covers `extent_px`.
pub(super) fn of_image(
    image: TileImage,
    size: Vec2,
    corner_px: Vec2,
    repeats: BVec2,
    extent_px: Rect,
    grid: &TiledGrid,
) -> Result<Vec<Decal>, TiledProblem> {
    let [first, last] = [extent_px.min, extent_px.max - 1].map(|px| {
        IVec2::select(
            repeats,
            ((px.as_vec2() - corner_px) / size).floor().clamp(Vec2::splat(-1e8), Vec2::splat(1e8)).as_ivec2(),
            IVec2::ZERO,
        )
    });
    let copies = Rect::new(first, last + 1);
    DECALS.check(copies.size().as_u64vec2().element_product())?;
    let decal = |copy: IVec2| {
        let corner = corner_px + copy.as_vec2() * size;
        let foot = grid.ground_across(corner + vec2(0.5, 1.0) * size);
        Decal {
            image,
            foot,
            corner_px: corner - grid.px_of(foot),
            edges_px: [Vec2::X * size, Vec2::Y * size],
            opacity: 255,
        }
    };
    Ok(copies.cells().map(decal).collect())
}

/// The point of a tile object that its X and Y give, as a share of its size.
fn anchor(alignment: ObjectAlignment, orientation: Orientation) -> Vec2 {
    match alignment {
        ObjectAlignment::Unspecified if orientation == Orientation::Isometric => vec2(0.5, 1.0),
        ObjectAlignment::Unspecified | ObjectAlignment::BottomLeft => vec2(0.0, 1.0),
        ObjectAlignment::Bottom => vec2(0.5, 1.0),
        ObjectAlignment::BottomRight => vec2(1.0, 1.0),
        ObjectAlignment::Left => vec2(0.0, 0.5),
        ObjectAlignment::Center => vec2(0.5, 0.5),
        ObjectAlignment::Right => vec2(1.0, 0.5),
        ObjectAlignment::TopLeft => vec2(0.0, 0.0),
        ObjectAlignment::Top => vec2(0.5, 0.0),
        ObjectAlignment::TopRight => vec2(1.0, 0.0),
    }
}
