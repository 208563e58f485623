//! From Tiled's cells and pixels to Ringfort's tiles.

use glam::{IVec2, UVec2, Vec2, ivec2, uvec2, vec2};
use tiled::{Orientation, StaggerAxis, StaggerIndex};

use super::TiledProblem;
use crate::input::Limit;
use crate::map::{Basis, FileProblem, Map, Rect};

/// Within this, the pixels of the largest map can be counted in an `i32`.
const CELL_WIDTH: Limit = Limit::new(1024, "pixels to the width of a tile");

/// How the cells of a Tiled map became tiles. They differ for staggered maps, and for infinite ones.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TiledGrid {
    layout: Layout,
    cells: Rect,
    cell_px: Vec2,
    basis: Basis,
    /// The tiles that hold the cells, before they are moved to begin at zero.
    unmoved: Rect,
    /// Where Tiled draws the top corner of the unmoved tile 0,0.
    unmoved_origin_px: Vec2,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Layout {
    Orthogonal,
    Isometric,
    /// Every other row, or column, is shifted by half a cell: the odd ones, or with a `parity` of 1 the even.
    Staggered {
        columns: bool,
        parity: i32,
    },
}

impl TiledGrid {
    pub(super) fn new(map: &tiled::Map, cells: Rect) -> Result<Self, FileProblem> {
        let layout = match map.orientation {
            Orientation::Orthogonal => Layout::Orthogonal,
            Orientation::Isometric => Layout::Isometric,
            Orientation::Staggered => Layout::Staggered {
                columns: map.stagger_axis == StaggerAxis::X,
                parity: (map.stagger_index == StaggerIndex::Even).into(),
            },
            Orientation::Hexagonal => return Err(TiledProblem::Orientation("hexagonal").into()),
            Orientation::Oblique => return Err(TiledProblem::Orientation("skewed (oblique)").into()),
        };
        Map::check_size(cells.size().x.into(), cells.size().y.into())?;
        CELL_WIDTH.check(map.tile_width.into())?;
        let cell_px = uvec2(map.tile_width, map.tile_height);
        let cell_px = if matches!(layout, Layout::Staggered { .. }) { cell_px / 2 * 2 } else { cell_px }.as_vec2();
        let tall = cell_px.y / cell_px.x;
        let diamonds = Basis::new(vec2(0.5, tall / 2.0), vec2(-0.5, tall / 2.0), tall);
        let (basis, unmoved_origin_px) = match layout {
            Layout::Orthogonal => (Basis::new(Vec2::X, Vec2::Y * tall, tall), Vec2::ZERO),
            Layout::Isometric => (diamonds, Vec2::X * (map.height as f32 * cell_px.x / 2.0).floor()),
            Layout::Staggered { parity, .. } => (diamonds, vec2(1.0, parity as f32) * cell_px / 2.0),
        };
        let misshapen = format!(
            "its tiles are {}x{} pixels, and must be from a sixteenth to eight times as tall as wide",
            map.tile_width, map.tile_height
        );
        let basis = basis.map_err(|_| TiledProblem::Invalid(misshapen))?;
        let rim = cells.without(cells.pad(-1)).flat_map(Rect::cells);
        let unmoved = rim.map(|cell| Rect::cell(layout.tile_of(cell))).fold(Rect::EMPTY, Rect::union);
        Map::check_size(unmoved.size().x.into(), unmoved.size().y.into())?;
        Ok(Self { layout, cells, cell_px, basis, unmoved, unmoved_origin_px })
    }

    /// The tile that a cell of the Tiled map became.
    #[inline]
    pub fn tile_of(&self, cell: IVec2) -> IVec2 {
        self.layout.tile_of(cell) - self.unmoved.min
    }

    /// The cell that a tile came from. The corners of a staggered map's grid came from none.
    pub fn cell_of(&self, tile: IVec2) -> Option<IVec2> {
        Some(self.layout.cell_of(tile + self.unmoved.min)).filter(|&cell| self.cells.contains(cell))
    }

    /// The ground point at the X and Y that Tiled gives for an object.
    pub fn ground_of(&self, object_px: Vec2) -> Vec2 {
        match self.layout {
            Layout::Isometric => object_px / self.cell_px.y - self.unmoved.min.as_vec2(),
            _ => self.ground_at(object_px),
        }
    }

    /// The ground point at a pixel of Tiled's own picture.
    pub(super) fn ground_at(&self, canvas_px: Vec2) -> Vec2 {
        self.ground_across(canvas_px - self.origin_px())
    }

    /// The move across the ground that a move across the screen makes.
    pub(super) fn ground_across(&self, px: Vec2) -> Vec2 {
        (self.basis.screen_from_tile().inverse() * px.as_dvec2() / f64::from(self.cell_px.x)).as_vec2()
    }

    /// Where a ground point lands, measured from the map's corner.
    pub(super) fn px_of(&self, ground: Vec2) -> Vec2 {
        (self.basis.screen_from_tile() * ground.as_dvec2() * f64::from(self.cell_px.x)).as_vec2()
    }

    /// Where the map's corner lies in Tiled's own picture.
    pub(super) fn origin_px(&self) -> Vec2 {
        self.unmoved_origin_px + self.px_of(self.unmoved.min.as_vec2())
    }

    /// The box round all the cells, measured from the map's corner.
    pub(super) fn extent_px(&self) -> Rect {
        let size = self.cells.size().as_vec2();
        let (min, size) = match self.layout {
            Layout::Orthogonal => (Vec2::ZERO, size * self.cell_px),
            Layout::Isometric => (Vec2::X * -size.y * self.cell_px / 2.0, size.element_sum() * self.cell_px / 2.0),
            Layout::Staggered { columns, .. } => {
                let (step, rows) = if columns { (vec2(0.5, 1.0), size.x) } else { (vec2(1.0, 0.5), size.y) };
                let overhang = if rows > 1.0 { Vec2::splat(0.5) } else { 1.0 - step };
                (
                    self.cells.min.as_vec2() * step * self.cell_px - self.origin_px(),
                    (size * step + overhang) * self.cell_px,
                )
            }
        };
        Rect::of_size(size.as_uvec2()).shift(min.round().as_ivec2())
    }

    pub(super) fn cells(&self) -> Rect {
        self.cells
    }

    pub(super) fn size(&self) -> UVec2 {
        self.unmoved.size()
    }

    pub(super) fn cell_px(&self) -> Vec2 {
        self.cell_px
    }

    pub(super) fn basis(&self) -> Basis {
        self.basis
    }
}

impl Layout {
    #[inline]
    fn tile_of(self, cell: IVec2) -> IVec2 {
        let Self::Staggered { columns, parity } = self else { return cell };
        let halves = if columns {
            ivec2(cell.x, 2 * cell.y + ((cell.x ^ parity) & 1))
        } else {
            ivec2(2 * cell.x + ((cell.y ^ parity) & 1), cell.y)
        };
        (ivec2(halves.y + halves.x, halves.y - halves.x) - parity) / 2
    }

    fn cell_of(self, tile: IVec2) -> IVec2 {
        let Self::Staggered { columns, parity } = self else { return tile };
        let halves = ivec2(tile.x - tile.y, tile.x + tile.y + parity);
        if columns { ivec2(halves.x, halves.y >> 1) } else { ivec2(halves.x >> 1, halves.y) }
    }
}
