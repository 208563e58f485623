//! Gathers marks tile by tile, and turns them into heights, water and access.

use bytemuck::Zeroable;
use glam::{IVec2, Vec2, vec2};
use tiled::ObjectShape;

use super::TiledGrid;
use super::marks::{Marks, Wetness};
use crate::TooMuch;
use crate::input::{Allowance, Limit};
use crate::map::dressing::fields::tiles_round;
use crate::map::formats::limits::ROUTE_TILES;
use crate::map::{Access, Grid, Map, MapError, Rect, Tile, Water, staircase};

/// How far a corner lies under water, by how many of the four tiles round it are wet.
const DEPTHS: [f32; 5] = [0.0, 0.0, 0.08, 0.6, 0.6];

/// A tile that says it is dry stands this far above the water beside it.
const BRIDGE_HEIGHT: f32 = 0.12;

/// A few bytes of a file can cover the whole map.
const SHAPE_TILES: Limit = Limit::new(1 << 29, "tiles under its shapes");

/// What was said of a tile's water, besides a level.
#[derive(Clone, Copy, PartialEq, Zeroable)]
#[repr(u8)]
enum Said {
    Nothing = 0,
    /// It lies at the tile's own height, whatever that turns out to be.
    Wet,
    /// It was wet, and a higher layer says that it is not.
    Bridge,
}

/// Each grid takes memory only where it is written.
pub(super) struct Zones {
    tiles: Grid<Tile>,
    heights: Grid<f32>,
    no_build: Grid<bool>,
    wetness: Grid<Said>,
    is_level_and_dry: bool,
    shape_tiles: Allowance,
}

impl Zones {
    pub fn new(grid: &TiledGrid) -> Self {
        let size = grid.size();
        let mut tiles = Grid::<Tile>::zeroed(size);
        if size != grid.cells().size() {
            tiles
                .bounds()
                .cells()
                .filter(|&at| grid.cell_of(at).is_none())
                .for_each(|at| tiles[at].access = Access::Blocked);
        }
        Self {
            tiles,
            heights: Grid::zeroed(size),
            no_build: Grid::zeroed(size),
            wetness: Grid::zeroed(size),
            is_level_and_dry: true,
            shape_tiles: SHAPE_TILES.allowance(),
        }
    }

    #[inline]
    pub fn mark(&mut self, at: IVec2, marks: &Marks) {
        let tile = &mut self.tiles[at];
        if let Some(height) = marks.height {
            self.heights[at] = height;
        }
        if let Some(wetness) = marks.water {
            let was_wet = self.wetness[at] != Said::Nothing || tile.water != Water::NONE;
            self.wetness[at] = match wetness {
                Wetness::Wet => Said::Wet,
                Wetness::Dry if was_wet => Said::Bridge,
                _ => Said::Nothing,
            };
            tile.water = if let Wetness::AtLevel(level) = wetness { Water::at_level(level) } else { Water::NONE };
        }
        if let Some(blocks_sight) = marks.blocks_sight {
            tile.blocks_sight = blocks_sight;
        }
        if let Some(no_build) = marks.no_build {
            self.no_build[at] = no_build;
        }
        if let Some(blocked) = marks.blocked.or(marks.no_build.map(|_| tile.access == Access::Blocked)) {
            let open = if self.no_build[at] { Access::NoBuild } else { Access::Open };
            tile.access = if blocked { Access::Blocked } else { open };
        }
        self.is_level_and_dry &= marks.height.is_none() && marks.water.is_none();
    }

    /// Marks the tiles under a line or a lone point, or those whose middles are inside a closed `outline`.
    pub fn mark_shape(&mut self, outline: &[Vec2], is_line: bool, marks: &Marks) -> Result<(), TooMuch> {
        if is_line {
            let tiles = tiles_along(outline, self.tiles.bounds())?;
            self.shape_tiles.spend(tiles.len() as u64)?;
            tiles.into_iter().for_each(|at| self.mark(at, marks));
            return Ok(());
        }
        let area = outline.iter().map(|point| Rect::cell(point.floor().as_ivec2())).fold(Rect::EMPTY, Rect::union);
        let area = Some(area.intersect(self.tiles.bounds())).filter(|area| !area.is_empty()).unwrap_or_default();
        self.shape_tiles.spend(u64::from(area.size().y) * (u64::from(area.size().x) + outline.len() as u64))?;
        for y in area.min.y..area.max.y {
            let ends = if outline.len() == 1 { vec![area.min.x, area.max.x] } else { crossings(outline, y) };
            for &[from, to] in ends.as_chunks().0 {
                (from.max(area.min.x)..to.min(area.max.x)).for_each(|x| self.mark(IVec2::new(x, y), marks));
            }
        }
        Ok(())
    }

    pub fn into_map(mut self) -> Result<Map, MapError> {
        let corners = self.tiles.size() + 1;
        if self.is_level_and_dry {
            return Map::from_grids(self.tiles, Grid::zeroed(corners));
        }
        for at in self.tiles.bounds().cells().filter(|&at| self.wetness[at] == Said::Wet) {
            self.tiles[at].water = Water::at_level(self.heights[at]);
        }
        let heights = Grid::from_fn(corners, |corner| {
            let round = tiles_round(corner);
            let ground = round.map(|at| self.heights.clamped(at)).iter().sum::<f32>() / 4.0;
            let waters = round.map(|at| self.tiles.clamped(at).water);
            let is_bridge = round.iter().any(|&at| self.wetness.clamped(at) == Said::Bridge);
            let depth = DEPTHS[waters.iter().filter(|&&water| water != Water::NONE).count()];
            waters.into_iter().max().and_then(Water::level).map_or(ground, |level| {
                if is_bridge { ground.max(level + BRIDGE_HEIGHT) } else { ground.min(level - depth) }
            })
        });
        Map::from_grids(self.tiles, heights)
    }
}

/// The corners of a shape, in Tiled's pixels from its object and before that is turned.
pub(super) fn outline(shape: &ObjectShape) -> Vec<Vec2> {
    match *shape {
        ObjectShape::Rect { width, height } | ObjectShape::Capsule { width, height } if width * height != 0.0 => {
            vec![Vec2::ZERO, vec2(width, 0.0), vec2(width, height), vec2(0.0, height)]
        }
        ObjectShape::Ellipse { width, height } => {
            let directions = (0..32).map(|step| Vec2::from_angle(step as f32 / 32.0 * std::f32::consts::TAU));
            directions.map(|direction| (direction + 1.0) * vec2(width, height) / 2.0).collect()
        }
        ObjectShape::Polygon { ref points } | ObjectShape::Polyline { ref points } => {
            points.iter().map(|&at| at.into()).collect()
        }
        _ => vec![Vec2::ZERO],
    }
}

/// The tiles under a line, each beside the last.
pub(super) fn tiles_along(line: &[Vec2], bounds: Rect) -> Result<Vec<IVec2>, TooMuch> {
    let mut tiles = Vec::new();
    for goal in line.iter().map(|point| point.floor().as_ivec2().clamp(bounds.min, bounds.max - 1)) {
        let from = tiles.pop().unwrap_or(goal);
        tiles.extend(staircase(from, goal));
        ROUTE_TILES.check(tiles.len() as u64)?;
    }
    Ok(tiles)
}

/// From left to right, the first tile of a row whose middle is past each edge. Those between two in turn are inside.
fn crossings(outline: &[Vec2], row: i32) -> Vec<i32> {
    let y = row as f32 + 0.5;
    let edges = outline.iter().zip(outline.iter().cycle().skip(1)).filter(|(a, b)| (a.y > y) != (b.y > y));
    let mut tiles =
        Vec::from_iter(edges.map(|(a, b)| (a.x + (y - a.y) / (b.y - a.y) * (b.x - a.x) - 0.5).ceil() as i32));
    tiles.sort_unstable();
    tiles
}
