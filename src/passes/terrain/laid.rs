//! A map's own pictures, laid on the ground. Where that is not level, each is cut along the mesh and follows it.

use bytemuck::{Pod, Zeroable};
use glam::{DMat2, DVec2, IVec2, Vec2};

use super::patches::Patch;
use crate::gpu::Vertices;
use crate::map::{Layer, Rect};
use crate::passes::Frame;
use crate::passes::atlas::{Atlas, Full, PictureKey};
use crate::passes::ground::Detail;
use crate::passes::pieces::{Fit, Piece, each_piece};

pub const LAID_VERTICES: Vertices = Vertices::Quads(&wgpu::vertex_attr_array![
    0 => Float32x4, 1 => Float32x4, 2 => Float32x4, 3 => Float32x4, 4 => Uint16x4, 5 => Unorm8x4,
]);

/// A larger quad would be too coarse in `f32`, so it is cut up as on a slope.
const LONGEST_EDGE_PX: f64 = 4096.0;
/// A backing takes its colours from this far inside its tile, clear of the soft edge.
const BACKING_INSET_PX: f64 = 2.0;

/// `Laid` in `terrain_tiles.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Laid {
    corners_px: [Vec2; 4],
    /// What each corner shows, as a share of the picture's width and height.
    uvs: [Vec2; 4],
    area: [u16; 4],
    tint: [u8; 4],
}

/// Adds what `layer` shows in `patch`: its decals, and its cells too if `with_cells`.
pub fn lay(
    frame: &Frame,
    patch: &Patch,
    layer: &Layer,
    with_cells: bool,
    atlas: &mut Atlas<PictureKey>,
    laid: &mut Vec<Laid>,
) -> Result<(), Full> {
    let view = &frame.cache_view;
    let step = if view.is_level() || !with_cells { Detail::of(view).cell_tiles } else { 1 };
    let mesh = patch.mesh(frame, step).with_overhang();
    let cells = mesh.cells();
    let reach = view.tiles_across(frame.map.layer_facts().cell_reach);
    let tiles = if with_cells { view.tiles_under(patch.world.pad(1)).pad(reach) } else { Rect::EMPTY };
    let edges_are_soft = view.px_per_art_px() != 1.0 || !view.is_level();
    let shift = layer.offset_px.as_dvec2() * view.px_per_art_px();

    each_piece(frame, view, layer, tiles, |piece| {
        // `flat` is where the corners would be on level ground, which says what they show.
        let mut add = |corners: [DVec2; 4], flat: [DVec2; 4]| {
            let Some(corners_px) = mesh.on_target(corners) else { return Ok(()) };
            let uv_from_px = DMat2::from_cols(piece.edges[0], piece.edges[1]).inverse();
            let uvs = flat.map(|point| (uv_from_px * (point - piece.corner)).as_vec2());
            laid.push(Laid { corners_px, uvs, area: piece.slot(frame, atlas)?.area(), tint: piece.tint });
            Ok(())
        };
        let outline = |corners: [IVec2; 4], shift: DVec2| {
            let flat = corners.map(|corner| view.world_from_level(corner.as_dvec2()) + shift);
            (corners.map(|corner| view.world_from_corner(corner) + shift), flat)
        };
        if piece.fit == Fit::Cut || piece.fit == Fit::Hides && edges_are_soft && piece.tint[3] == 255 {
            let tile = piece.foot.as_ivec2();
            let (corners, flat) = outline([tile, tile + IVec2::X, tile + IVec2::Y, tile + 1], shift);
            if piece.fit == Fit::Cut {
                return add(corners, flat);
            }
            let kept = (1.0 - 2.0 * BACKING_INSET_PX / (flat[3].y - flat[0].y)).clamp(0.0, 0.8);
            add(corners, flat.map(|corner| flat[0].midpoint(flat[3]).lerp(corner, kept)))?;
        }
        if view.is_level() && is_small(&piece) {
            let lift = view.world_from_corner(IVec2::ZERO);
            return add(piece.corners().map(|corner| corner + lift), piece.corners());
        }
        view.level_tiles_under(piece.corners()).coarsen(step).intersect(cells).cells().try_for_each(|cell| {
            let (corners, flat) = outline(mesh.corners(cell), DVec2::ZERO);
            add(corners, flat)
        })
    })
}

fn is_small(piece: &Piece) -> bool {
    piece.edges.iter().all(|edge| edge.abs().max_element() < LONGEST_EDGE_PX)
}
