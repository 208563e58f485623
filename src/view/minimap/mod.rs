//! A small picture of the whole map, as one player knows it.

mod ground;

use glam::{Affine2, IVec2, Mat2, UVec2, Vec2, vec2};
use image::RgbaImage;

use super::team;
use crate::art::{Art, Color, TileColors};
use crate::map::{Grid, Map, Rect, Revision};
use crate::sight::Visibility;
use crate::sim::{Knowledge, Point, Stage};
use ground::Spot;

/// On a minimap of this many pixels a side, a unit is a dot of two, with an outline of one.
const PLAIN_SIDE_PX: f32 = 170.0;
const MOST_SIDE_PX: u32 = 4096;

/// Lit terrain, fog, and a dot for each unit and building. It is made on the CPU.
///
/// An update repaints only the ground whose fog or scenery changed, and its cost does not grow with the map.
pub struct Minimap {
    px_from_tile: Affine2,
    map_size: UVec2,
    tile_colors: TileColors,
    drawn: Revision,
    spots: Grid<Option<Spot>>,
    ground: Grid<[u8; 4]>,
    picture: Grid<[u8; 4]>,
    changed: Rect,
}

struct Dot {
    pixels: Rect,
    color: Color,
}

impl Minimap {
    /// The whole map without fog, fitted into a square of `side_px`, up to 4096. What is off the map is clear.
    pub fn new(map: &Map, art: &Art, side_px: u32) -> Self {
        let side_px = side_px.min(MOST_SIDE_PX);
        let basis = Mat2::from_cols(map.basis().east(), map.basis().south());
        let tiles = map.size().as_vec2();
        let size = UVec2::splat(side_px);
        let extent = basis.x_axis.abs() * tiles.x + basis.y_axis.abs() * tiles.y;
        let scaled = basis * (side_px as f32 / extent.max_element());
        let px_from_tile = Affine2::from_mat2_translation(scaled, size.as_vec2() / 2.0 - scaled * tiles / 2.0);
        let (spots, ground, picture) = (Grid::from_fn(size, |_| None), Grid::zeroed(size), Grid::zeroed(size));
        let (tile_colors, drawn, changed) = (TileColors::of(map), map.journal().revision(), Rect::of_size(size));
        let mut minimap =
            Self { px_from_tile, map_size: map.size(), tile_colors, drawn, spots, ground, picture, changed };
        minimap.survey(map, art, changed);
        minimap
    }

    /// Repaints, without fog, what has been edited since it was made or last followed the map.
    pub fn follow(&mut self, map: &Map, art: &Art) {
        let Some(edits) = map.journal().edits_since(self.drawn).filter(|_| map.size() == self.map_size) else {
            return *self = Self::new(map, art, self.side_px());
        };
        for tiles in edits.map(|tiles| tiles.pad(1)) {
            let corners = [tiles.min, tiles.max, tiles.min.with_x(tiles.max.x), tiles.min.with_y(tiles.max.y)];
            let pixels =
                corners.map(|corner| Rect::cell(self.px_from_tile.transform_point2(corner.as_vec2()).as_ivec2()));
            self.survey(
                map,
                art,
                pixels.into_iter().fold(Rect::EMPTY, Rect::union).pad(2).intersect(self.picture.bounds()),
            );
        }
        self.drawn = map.journal().revision();
    }

    /// Brings the fog, the scenery and the dots up to date.
    pub fn update(&mut self, known: &Knowledge) {
        for (spot, color) in self.spots.cells_mut().iter_mut().zip(self.ground.cells_mut()) {
            let Some(spot) = spot else { continue };
            let visibility = known.visibility(spot.tile);
            let scenery = if visibility == Visibility::Unseen { spot.scenery } else { known.scenery(spot.tile) };
            if (visibility, scenery) != (spot.visibility, spot.scenery) {
                (spot.visibility, spot.scenery) = (visibility, scenery);
                *color = spot.color();
            }
        }
        let mut picture = self.ground.clone();
        let standing =
            known.buildings().filter(|(_, one)| one.stage != Stage::Planned && !known.rules()[one.kind].paves);
        let buildings =
            standing.map(|(_, one)| self.dot(Point::center_of(one.plot), one.plot.size().x, team(one.owner).color()));
        self.stamp(&mut picture, &Vec::from_iter(buildings));
        self.stamp(
            &mut picture,
            &Vec::from_iter(known.units().map(|(_, body)| self.dot(body.at, 1, team(body.owner).color()))),
        );
        let differing = picture.bounds().cells().filter(|&at| picture[at] != self.picture[at]);
        self.changed = differing.map(Rect::cell).fold(self.changed, Rect::union);
        self.picture = picture;
    }

    /// Its width and height in pixels.
    pub fn side_px(&self) -> u32 {
        self.picture.size().x
    }

    /// From tiles to its pixels. Heights are left out.
    pub fn px_from_tile(&self) -> Affine2 {
        self.px_from_tile
    }

    /// The pixels that have changed since this was last called, and where their corner lies. At first, all of them.
    pub fn take_changes(&mut self) -> Option<(UVec2, RgbaImage)> {
        let changed = Some(std::mem::take(&mut self.changed)).filter(|changed| !changed.is_empty())?;
        let pixel = |x, y| self.picture[changed.min + UVec2::new(x, y).as_ivec2()].into();
        Some((changed.min.as_uvec2(), RgbaImage::from_fn(changed.size().x, changed.size().y, pixel)))
    }

    fn survey(&mut self, map: &Map, art: &Art, pixels: Rect) {
        let tile_from_px = self.px_from_tile.inverse();
        for pixel in pixels.cells() {
            let at = tile_from_px.transform_point2(pixel.as_vec2() + 0.5);
            self.spots[pixel] = Spot::survey(map, art, &self.tile_colors, at, tile_from_px.matrix2.x_axis.length());
            self.ground[pixel] = self.spots[pixel].map_or([0; 4], |spot| spot.color());
            self.picture[pixel] = self.ground[pixel];
        }
        self.changed = self.changed.union(pixels);
    }

    fn scale(&self) -> f32 {
        (self.side_px() as f32 / PLAIN_SIDE_PX).round().max(1.0)
    }

    fn dot(&self, at: Point, tiles: u32, color: Color) -> Dot {
        let true_side = self.px_from_tile.transform_vector2(vec2(tiles as f32, 0.0)).length();
        let side = true_side.max(self.scale() * (1 + tiles) as f32).round();
        let min = (self.px_from_tile.transform_point2(at.in_tiles()) - Vec2::splat(side / 2.0)).round().as_ivec2();
        Dot { pixels: Rect::new(min, min + IVec2::splat(side as i32)), color }
    }

    /// Outlines go first, so that a crowd is one patch of colour.
    fn stamp(&self, picture: &mut Grid<[u8; 4]>, dots: &[Dot]) {
        let mut fill = |pixels: Rect, color: Color| {
            pixels.intersect(picture.bounds()).cells().for_each(|at| picture[at] = color.to_array())
        };
        for Dot { pixels, color } in dots {
            let is_dark = color.r.max(color.g).max(color.b) < 96;
            fill(pixels.pad(self.scale() as i32), if is_dark { Color::WHITE } else { Color::BLACK });
        }
        dots.iter().for_each(|dot| fill(dot.pixels, dot.color));
    }
}
