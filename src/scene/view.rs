//! From ground to screen and back.
//!
//! *Ground* is in tiles. *World* is in pixels from the map's corner at height zero, and does not change as the camera
//! scrolls. *Screen* is in pixels from the picture's corner, a whole number of pixels away from world.

use glam::{DMat2, DVec2, IVec2, UVec2, Vec2, dvec2, ivec2};

use super::Camera;
use crate::map::{HeightRange, MAX_SIDE, Map, Rect};

/// A camera's picture of a map: projection, picking and what is in sight.
#[derive(Clone, Copy, Debug)]
pub struct View<'a> {
    map: &'a Map,
    zoom: f32,
    /// The picture, in world pixels.
    world: Rect,
    world_from_tile: DMat2,
    tile_from_world: DMat2,
    /// Pixels up the screen for a tile of height. Zero ignores heights.
    lift: f64,
    /// Where this lies in the whole picture, if it is one piece of it.
    corner: IVec2,
}

impl<'a> View<'a> {
    /// What `camera` sees of `map` in a picture of `size` pixels.
    pub fn new(map: &'a Map, camera: Camera, size: UVec2) -> Self {
        Self::at_zoom(map, camera.zoom, true).centered_on(camera.center, size)
    }

    /// The same with heights ignored, as a [plain](super::Scene::plain) scene is drawn.
    pub fn plain(map: &'a Map, camera: Camera, size: UVec2) -> Self {
        Self::at_zoom(map, camera.zoom, false).centered_on(camera.center, size)
    }

    fn at_zoom(map: &'a Map, zoom: f32, with_heights: bool) -> Self {
        let world_from_tile = map.basis().screen_from_tile() * f64::from(zoom);
        let lift = if with_heights { f64::from(map.basis().lift()) * f64::from(zoom) } else { 0.0 };
        Self {
            map,
            zoom,
            world: Rect::EMPTY,
            world_from_tile,
            tile_from_world: world_from_tile.inverse(),
            lift,
            corner: IVec2::ZERO,
        }
    }

    fn centered_on(self, center: Vec2, size: UVec2) -> Self {
        let min = (self.world_from_ground(center.as_dvec2()) - size.as_dvec2() / 2.0 + 0.5).floor().as_ivec2();
        Self { world: Rect::of_size(size).shift(min), ..self }
    }

    /// The same ground at another zoom, with a pixel to spare all round.
    pub(crate) fn rescaled(&self, zoom: f32) -> Self {
        let scale = f64::from(zoom) / f64::from(self.zoom);
        let world = enclose([self.world.min.as_dvec2() * scale, self.world.max.as_dvec2() * scale]).pad(1);
        Self { world, ..Self::at_zoom(self.map, zoom, self.lift != 0.0) }
    }

    /// The map looked at.
    pub fn map(&self) -> &'a Map {
        self.map
    }

    /// The width of a tile in pixels.
    pub fn zoom(&self) -> f32 {
        self.zoom
    }

    /// The picture's size in pixels.
    pub fn size(&self) -> UVec2 {
        self.world.size()
    }

    /// The picture in world pixels.
    pub fn world_rect(&self) -> Rect {
        self.world
    }

    /// Whether all ground is drawn at one height.
    pub fn is_level(&self) -> bool {
        self.lift == 0.0 || self.map.surface().is_level()
    }

    /// Where a point on the ground, or on the water above it, lands in the picture.
    pub fn screen_from_ground(&self, point: Vec2) -> Vec2 {
        (self.world_from_ground(point.as_dvec2()) - self.world.min.as_dvec2()).as_vec2()
    }

    /// The same as a whole pixel. It rounds alike wherever the camera is, so nothing shifts as it scrolls.
    #[inline]
    pub fn nearest_pixel(&self, point: Vec2) -> IVec2 {
        // Casting rounds down what is above zero, and is far quicker than `floor` on baseline x86-64.
        const ABOVE_ZERO: i32 = 1 << 29;
        (self.world_from_ground(point.as_dvec2()) + (f64::from(ABOVE_ZERO) + 0.5)).as_ivec2()
            - ABOVE_ZERO
            - self.world.min
    }

    /// The same projection over other world pixels.
    pub(crate) fn over(&self, world: Rect) -> Self {
        Self { world, ..*self }
    }

    /// The view of some of the picture's pixels.
    pub(crate) fn piece(&self, pixels: Rect) -> Self {
        Self { world: pixels.shift(self.world.min), corner: pixels.min, ..*self }
    }

    pub(crate) fn corner_in_picture(&self) -> IVec2 {
        self.corner
    }

    /// The point on the ground that a point of the picture shows. It may be off the map.
    pub fn ground_from_screen(&self, pixel: Vec2) -> Vec2 {
        self.ground_from_world(pixel.as_dvec2() + self.world.min.as_dvec2()).as_vec2()
    }

    /// The tile that a point of the picture shows.
    pub fn pick(&self, pixel: Vec2) -> Option<IVec2> {
        let tile = self.ground_from_world(pixel.as_dvec2() + self.world.min.as_dvec2()).floor().as_ivec2();
        self.map.bounds().contains(tile).then_some(tile)
    }

    /// Tiles that hold all the ground within `margin_px` of the picture. They may reach past the map.
    pub fn tiles_in_sight(&self, margin_px: f32) -> Rect {
        self.tiles_under(self.world.pad(margin_px.min(1e8).ceil() as i32))
    }

    /// The camera that fits the whole map into this picture.
    pub fn fit_map(&self) -> Camera {
        let (min, max) = self.map_outline();
        let zoom = (self.size().as_dvec2() / (max - min)).min_element() as f32 * self.zoom;
        Camera::new(self.ground_from_world((min + max) / 2.0).as_vec2(), zoom.clamp(Camera::MIN_ZOOM, Camera::MAX_ZOOM))
    }

    /// The size in pixels of the whole map at this zoom.
    pub fn map_size_px(&self) -> UVec2 {
        let (min, max) = self.map_outline();
        (max - min).round().as_uvec2()
    }

    /// The ground never folds, so its edge bounds it on the screen too.
    fn map_outline(&self) -> (DVec2, DVec2) {
        if let Some(extent) = self.map.tile_layers().extent_px {
            let (scale, heights) = (self.px_per_art_px(), self.map.surface().range());
            let lifted = |px: IVec2, height: f32| px.as_dvec2() * scale - DVec2::Y * f64::from(height) * self.lift;
            return (lifted(extent.min, heights.high), lifted(extent.max, heights.low));
        }
        let corners = self.map.heights().bounds();
        let edge = corners.without(corners.pad(-1)).flat_map(Rect::cells);
        bounds_of(edge.map(|corner| self.world_from_corner(corner)))
    }

    /// How large a pixel of the map's own art is.
    pub(crate) fn px_per_art_px(&self) -> f64 {
        f64::from(self.zoom) / f64::from(self.map.tile_layers().px_per_tile)
    }

    /// How many tiles a length on the screen, in tile widths, can cross on level ground.
    pub(crate) fn tiles_across(&self, tile_widths: f32) -> i32 {
        (tile_widths * self.zoom / self.px_per_tile().0).ceil().min(MAX_SIDE as f32) as i32
    }

    /// Where a point would land, were the ground at height zero.
    pub(crate) fn world_from_level(&self, point: DVec2) -> DVec2 {
        self.world_from_tile * point
    }

    pub(crate) fn level_from_world(&self, world: DVec2) -> DVec2 {
        self.dropped(world, 0.0)
    }

    /// The tiles that some world points would lie over, were the ground at height zero.
    pub(crate) fn level_tiles_under(&self, world: impl IntoIterator<Item = DVec2>) -> Rect {
        enclose(world.into_iter().map(|point| self.level_from_world(point)))
    }

    pub(crate) fn lift_px(&self) -> f32 {
        self.lift as f32
    }

    /// The least and the most pixels that a step of one tile across level ground can cover.
    pub(crate) fn px_per_tile(&self) -> (f32, f32) {
        let squares = self.world_from_tile.x_axis.length_squared() + self.world_from_tile.y_axis.length_squared();
        let area = self.world_from_tile.determinant();
        let most = ((squares + (squares * squares - 4.0 * area * area).max(0.0).sqrt()) / 2.0).sqrt();
        ((area / most) as f32, most as f32)
    }

    pub(crate) fn world_from_ground(&self, point: DVec2) -> DVec2 {
        self.lifted(point, self.map.surface().height_at(point))
    }

    pub(crate) fn world_from_corner(&self, corner: IVec2) -> DVec2 {
        self.lifted(corner.as_dvec2(), self.map.surface().corner(corner).into())
    }

    fn lifted(&self, point: DVec2, height: f64) -> DVec2 {
        self.world_from_tile * point - dvec2(0.0, height * self.lift)
    }

    /// The ground that a world pixel would show, were that ground at `height`.
    fn dropped(&self, world: DVec2, height: f64) -> DVec2 {
        self.tile_from_world * (world + dvec2(0.0, height * self.lift))
    }

    pub(super) fn ground_from_world(&self, world: DVec2) -> DVec2 {
        // The line of sight meets the surface exactly once, so bisection finds it.
        let range = self.map.surface().range();
        let (mut low, mut high) = (f64::from(range.low), f64::from(range.high));
        while high - low > 1e-9 {
            let middle = (low + high) / 2.0;
            *(if self.map.surface().height_at(self.dropped(world, middle)) > middle { &mut low } else { &mut high }) =
                middle;
        }
        self.dropped(world, (low + high) / 2.0)
    }

    /// Tiles that hold all the ground shown in some world pixels.
    pub(crate) fn tiles_under(&self, world: Rect) -> Rect {
        let within = |range| enclose(box_corners(world, range).map(|(pixel, height)| self.dropped(pixel, height)));
        let mut range = self.map.surface().range();
        // A mountain elsewhere should not widen the answer here, but a few pixels are not worth a search.
        while f64::from(range.high - range.low) * self.lift > 64.0 {
            let narrower = self.map.surface().range_over(within(range).pad(1));
            if narrower.high - narrower.low > (range.high - range.low) * 0.9 {
                break;
            }
            range = narrower;
        }
        within(range)
    }

    /// World pixels that hold some tiles, at every height that they have had.
    pub(crate) fn world_over(&self, tiles: Rect) -> Rect {
        enclose(box_corners(tiles, self.map.surface().range()).map(|(point, height)| self.lifted(point, height)))
    }
}

fn box_corners(rect: Rect, heights: HeightRange) -> impl Iterator<Item = (DVec2, f64)> {
    let corners = [rect.min, ivec2(rect.max.x, rect.min.y), ivec2(rect.min.x, rect.max.y), rect.max];
    corners.into_iter().flat_map(move |at| [heights.low, heights.high].map(|height| (at.as_dvec2(), height.into())))
}

fn bounds_of(points: impl IntoIterator<Item = DVec2>) -> (DVec2, DVec2) {
    points
        .into_iter()
        .fold((DVec2::INFINITY, DVec2::NEG_INFINITY), |(min, max), point| (min.min(point), max.max(point)))
}

fn enclose(points: impl IntoIterator<Item = DVec2>) -> Rect {
    // Far inside `i32`, so that padding and sizes cannot overflow.
    let limit = DVec2::splat(5e8);
    let (min, max) = bounds_of(points);
    Rect::new(min.floor().clamp(-limit, limit).as_ivec2(), max.ceil().clamp(-limit, limit).as_ivec2())
}
