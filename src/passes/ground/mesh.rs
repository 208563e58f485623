//! The ground as quads on the screen. They are made on the CPU, from the same heights that picking uses.

use bytemuck::{Pod, Zeroable};
use glam::{DVec2, IVec2, Vec2, ivec2};

use crate::gpu::{Vertices, Wgsl, wgsl};
use crate::map::Rect;
use crate::scene::View;

/// WGSL that declares the quads of a [`GroundCover`](super::GroundCover). It follows the prelude.
pub const CELL_WGSL: Wgsl = wgsl!("common/cell.wgsl");
pub const CELL_VERTICES: Vertices =
    Vertices::Quads(&wgpu::vertex_attr_array![0 => Float32x4, 1 => Float32x4, 2 => Float32x4, 3 => Uint16x4]);

/// How far down the cut under the map's edge reaches, in tiles.
const FACE_DEPTH: f32 = 3.0;

/// `Cell` in `cell.wgsl`: a rectangle of tiles, and where its corners land.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Cell {
    /// Top-left, top-right, bottom-left, bottom-right.
    corners_px: [Vec2; 4],
    tile: Vec2,
    span: Vec2,
    /// Whatever the pass that draws it needs.
    extra: [u16; 4],
}

impl Cell {
    /// The pixels that it can touch.
    pub fn pixels(&self) -> Rect {
        let corners = self.corners_px.map(|corner| Rect::cell(corner.as_ivec2()));
        corners.into_iter().fold(Rect::EMPTY, Rect::union)
    }

    pub fn with_extra(self, extra: [u16; 4]) -> Self {
        Self { extra, ..self }
    }
}

/// How finely the ground is drawn. Both numbers are powers of two, and grow as the camera pulls out, so that the work
/// is bounded by the size of the picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Detail {
    /// Tiles along the side of one texel of ground data.
    pub texel_tiles: i32,
    /// Tiles along the side of one quad.
    pub cell_tiles: i32,
}

impl Detail {
    pub fn of(view: &View) -> Self {
        let (least, most) = view.px_per_tile();
        let tiles_covering = |px: f32| ((px / (least * most).sqrt()).ceil() as u32).next_power_of_two() as i32;
        Self { texel_tiles: tiles_covering(2.0), cell_tiles: tiles_covering(if view.is_level() { 48.0 } else { 11.0 }) }
    }
}

/// The ground under some pixels, cut into square cells of tiles.
pub struct Mesh<'a> {
    view: View<'a>,
    cell_tiles: i32,
    world: Rect,
    /// The world pixel that lands on the target's corner.
    origin: IVec2,
    /// The tiles that there are.
    bounds: Rect,
}

impl<'a> Mesh<'a> {
    /// The ground in the whole picture.
    pub fn on_screen(view: View<'a>, cell_tiles: i32) -> Self {
        Self::new(view, cell_tiles, view.world_rect(), view.world_rect().min)
    }

    pub fn new(view: View<'a>, cell_tiles: i32, world: Rect, origin: IVec2) -> Self {
        Self { view, cell_tiles, world, origin, bounds: view.map().bounds() }
    }

    /// The same, carried on past the map's edges as far as anything is drawn.
    pub fn with_overhang(self) -> Self {
        let map = self.view.map();
        Self { bounds: map.bounds().pad(self.view.tiles_across(map.layer_facts().reach.max(FACE_DEPTH)) + 1), ..self }
    }

    /// The cells that may show, counted in cells from the map's corner.
    pub fn cells(&self) -> Rect {
        // A coarse cell can stray from the true ground, but by less than its own size.
        let stray =
            if self.cell_tiles == 1 || self.view.is_level() { 0.0 } else { self.cell_tiles as f32 * self.view.zoom() };
        let tiles = self.view.tiles_under(self.world.pad(stray as i32 + 1)).intersect(self.bounds);
        if tiles.is_empty() { Rect::EMPTY } else { tiles.coarsen(self.cell_tiles) }
    }

    /// The tiles of [`cells`](Self::cells).
    pub fn tiles(&self) -> Rect {
        Rect::new(self.cells().min * self.cell_tiles, self.cells().max * self.cell_tiles)
    }

    /// The tile corners at a cell's top-left, top-right, bottom-left and bottom-right.
    pub fn corners(&self, cell: IVec2) -> [IVec2; 4] {
        let (min, max) =
            ((cell * self.cell_tiles).max(self.bounds.min), ((cell + 1) * self.cell_tiles).min(self.bounds.max));
        [min, ivec2(max.x, min.y), ivec2(min.x, max.y), max]
    }

    /// The quad of a cell, unless it misses the pixels.
    pub fn quad(&self, cell: IVec2) -> Option<Cell> {
        let tiles @ [min, .., max] = self.corners(cell);
        self.place(tiles.map(|corner| self.view.world_from_corner(corner)), min, max)
    }

    /// Quads that hang down from the map's two near edges.
    pub fn faces(&self) -> impl Iterator<Item = Cell> {
        let depth_px = FACE_DEPTH * self.view.lift_px();
        let world = Rect { min: self.world.min - IVec2::Y * depth_px.ceil() as i32, ..self.world };
        let (cells, end) = (Self { world, ..*self }.cells(), self.bounds.coarsen(self.cell_tiles).max);
        let [south, east] = [IVec2::Y, IVec2::X].map(|inwards| cells.intersect(Rect::new((end - 1) * inwards, end)));
        let edges = south.cells().map(|cell| (cell, 2)).chain(east.cells().map(|cell| (cell, 1)));
        edges.filter(move |_| depth_px > 0.0).filter_map(move |(cell, first)| {
            let ends @ [from, to] = [first, 3].map(|corner| self.corners(cell)[corner]);
            let ([left, right], drop) =
                (ends.map(|end| self.view.world_from_corner(end)), DVec2::Y * f64::from(depth_px));
            self.place([left, right, left + drop, right + drop], from, to)
        })
    }

    /// Where four world points land on the target, unless they miss the pixels.
    #[inline]
    pub fn on_target(&self, corners: [DVec2; 4]) -> Option<[Vec2; 4]> {
        // On a sixteenth of a pixel, which every rasteriser holds exactly, scrolling cannot move an edge.
        let corners = corners.map(|corner| (corner * 16.0 + 0.5).floor() / 16.0);
        let low = corners.into_iter().fold(DVec2::INFINITY, DVec2::min);
        let high = corners.into_iter().fold(DVec2::NEG_INFINITY, DVec2::max);
        let shows = high.cmpgt(self.world.min.as_dvec2()).all() && low.cmplt(self.world.max.as_dvec2()).all();
        shows.then(|| corners.map(|corner| (corner - self.origin.as_dvec2()).as_vec2()))
    }

    #[inline]
    fn place(&self, corners: [DVec2; 4], min: IVec2, max: IVec2) -> Option<Cell> {
        Some(Cell {
            corners_px: self.on_target(corners)?,
            tile: min.as_vec2(),
            span: (max - min).as_vec2(),
            extra: [0; 4],
        })
    }
}
