//! Fits a standing piece of a map's layers to the ground under it, and to its neighbours.

use glam::{DVec2, Vec2, dvec2, vec2};

use crate::passes::pieces::{Fit, Piece};
use crate::scene::View;

/// From the middle of a square to its corners, in reading order.
const OUTWARDS: [DVec2; 4] = [dvec2(-1.0, -1.0), dvec2(1.0, -1.0), dvec2(-1.0, 1.0), dvec2(1.0, 1.0)];
/// How far opaque diamonds overlap: enough for rounding if they are crisp, and else for the filter's soft edge.
const CRISP_OVERLAP_PX: f32 = 0.125;
const SMOOTH_OVERLAP_TEXELS: f32 = 0.875;
/// Keeps the edges of texels off the middles of pixels, where either side might win.
const NUDGE_PX: f64 = 1.0 / 64.0;

#[derive(Clone, Copy)]
pub struct Footing {
    /// How far the ground lifts each corner of the picture.
    pub lifts_px: [f32; 4],
    /// How far that leaves the corners of its tile from the ground's.
    misfit_px: f32,
}

impl Footing {
    /// A picture of the size of its tile follows the slope, or a roof of many would tear. Any other stands upright.
    pub fn of(view: &View, piece: &Piece) -> Self {
        let lift = |ground: DVec2| whole_px(view.world_from_level(ground) - view.world_from_ground(ground)).y as f32;
        let foot = piece.foot.as_dvec2();
        if !piece.fills_box || view.is_level() {
            return Self { lifts_px: [lift(foot); 4], misfit_px: 0.0 };
        }
        let lifts_px @ [a, b, c, d] = OUTWARDS.map(|outwards| lift(foot + outwards / 2.0));
        if view.world_from_level(DVec2::X).y == 0.0 {
            return Self { lifts_px, misfit_px: 0.0 };
        }
        // A diamond's corners are not its picture's, so it lies in the plane that is nearest to them.
        let (middle, rise) = ((a + b + c + d) / 4.0, vec2(b + d - a - c, c + d - a - b) / 2.0);
        let reach_px = (piece.edges[0] + piece.edges[1]) / 2.0;
        Self {
            lifts_px: OUTWARDS.map(|outwards| middle + rise.dot(view.level_from_world(outwards * reach_px).as_vec2())),
            misfit_px: (a + d - b - c).abs() / 4.0,
        }
    }

    /// Where on level ground to draw a piece of so many `texels`, so that no line shows between it and the next.
    pub fn seamless_corners(self, view: &View, piece: &Piece, texels: Vec2, is_crisp: bool) -> [DVec2; 4] {
        let ([top, left], corners) = (piece.edges.map(|edge| edge.as_vec2()), piece.corners());
        let is_flat = self.lifts_px == [self.lifts_px[0]; 4] && self.misfit_px == 0.0;
        let is_exact = is_flat && [top / texels.x, left / texels.y] == Vec2::AXES;
        // Diamonds meet in steps, which reducing and filtering make half clear.
        let overlaps = piece.fit == Fit::Hides && piece.tint[3] == 255;
        if piece.fit == Fit::Cut || is_exact && (!overlaps || view.px_per_art_px() == 1.0) {
            return corners.map(whole_px);
        }
        let stretch = 1.0 + (self.lifts_px[0] - self.lifts_px[2]).abs() / left.y;
        let soft_px = (left.y / texels.y).max(1.0) * stretch * SMOOTH_OVERLAP_TEXELS;
        let overlap_px = if is_crisp && is_flat { CRISP_OVERLAP_PX } else { soft_px + self.misfit_px };
        let growth = dvec2(2.0, 1.0) * if overlaps { overlap_px.into() } else { 0.0 };
        // Rasterisers place corners to a 256th of a pixel.
        std::array::from_fn(|at| ((corners[at] + growth * OUTWARDS[at]) * 256.0).round() / 256.0 + NUDGE_PX)
    }
}

/// Rounds twice, so that two sums that differ only by their error fall on the same side of a half.
fn whole_px(px: DVec2) -> DVec2 {
    ((px * 16.0).round() / 16.0 + 0.5).floor()
}
