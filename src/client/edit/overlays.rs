//! Washes over the ground that show what the picture does not.

use glam::{IVec2, ivec2};
use ringfort::map::{Access, Rect};
use ringfort::sim::{Obstacle, Review, Rules};
use ringfort::{Color, Figure, Map, Scene, Shape};

/// With more tiles than this in view, one stands for several.
const MOST_CELLS: u32 = 60_000;
const LEAST_GRID_PX: f32 = 9.0;
const BLOCKED: Color = Color::rgba(0xf0302078);
const NO_BUILDING: Color = Color::rgba(0xffb81c68);
const CUT_OFF: Color = Color::rgba(0xc840ff88);

#[derive(Clone, Copy, Default)]
pub struct Overlays {
    pub grid: bool,
    pub blocked: bool,
    pub no_building: bool,
    pub cut_off: bool,
}

impl Overlays {
    pub fn show(self, map: &Map, rules: &Rules, review: Option<&Review>, tiles: Rect, scene: &mut Scene) {
        let tiles = tiles.intersect(map.bounds());
        let step = ((tiles.size().element_product() / MOST_CELLS).isqrt() + 1).next_power_of_two() as i32;
        let cells = tiles.coarsen(step);
        let corner = |cell: IVec2| (cell * step).min(map.bounds().max).as_vec2();
        let color = |cell: IVec2| {
            let tile = (cell * step + step / 2).min(map.bounds().max - 1);
            if self.cut_off && review.is_some_and(|review| review.is_cut_off(tile)) {
                Some(CUT_OFF)
            } else if self.blocked && map.tiles()[tile].access == Access::Blocked {
                Some(BLOCKED)
            } else {
                (self.no_building && Obstacle::on_map(map, rules, &rules[rules.start.building], tile).is_some())
                    .then_some(NO_BUILDING)
            }
        };
        for y in (cells.min.y..cells.max.y).filter(|_| self.blocked || self.no_building || self.cut_off) {
            let row = Vec::from_iter((cells.min.x..cells.max.x).map(|x| (x, color(ivec2(x, y)))));
            for run in row.chunk_by(|a, b| a.1 == b.1) {
                let figure = Figure::Rect {
                    min: corner(ivec2(run[0].0, y)),
                    max: corner(ivec2(run[0].0 + run.len() as i32, y + 1)),
                };
                scene.ground_cursors.extend(run[0].1.map(|color| Shape::new(figure).filled(color)));
            }
        }
        if self.grid && !cells.is_empty() {
            let every = ((LEAST_GRID_PX / scene.camera.zoom / step as f32).ceil() as u32).next_power_of_two() as i32;
            let across = (cells.min.y..=cells.max.y).map(|y| (y, [ivec2(cells.min.x, y), ivec2(cells.max.x, y)]));
            let down = (cells.min.x..=cells.max.x).map(|x| (x, [ivec2(x, cells.min.y), ivec2(x, cells.max.y)]));
            let line = |(number, ends): (i32, [IVec2; 2])| {
                Shape::new(Figure::Line(ends.map(corner).into()))
                    .stroked(Color::BLACK.with_alpha(if number % 8 == 0 { 150 } else { 70 }), 1.0)
            };
            scene.ground_cursors.extend(across.chain(down).filter(|(number, _)| number % every == 0).map(line));
        }
    }
}
