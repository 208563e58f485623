//! Where the picture looks.

use glam::{DVec2, UVec2, Vec2};

use super::View;
use crate::map::Map;

/// The ground point in the middle of the picture, and how large tiles are.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    /// In tiles. The picture moves in whole pixels, so nothing shimmers as it scrolls.
    pub center: Vec2,
    /// The width of a tile in pixels.
    pub zoom: f32,
    /// Set this while the zoom changes from frame to frame. A software adapter then stretches its cached terrain,
    /// and sharpens it over a few frames, rather than shade it anew in each. A frame without it is always exact.
    pub zooming: bool,
}

impl Camera {
    /// The furthest out.
    pub const MIN_ZOOM: f32 = 1.0 / 1024.0;
    /// The closest in.
    pub const MAX_ZOOM: f32 = 1024.0;
    /// The zoom at which a sheet of scale 1 is drawn pixel for pixel.
    pub const DEFAULT_ZOOM: f32 = 32.0;

    /// A camera at rest.
    pub const fn new(center: Vec2, zoom: f32) -> Self {
        Self { center, zoom, zooming: false }
    }

    /// Looks at the map's first start position, or else its middle.
    pub fn home(map: &Map) -> Self {
        let start = map.landmarks.starts.first().map(|start| start.as_vec2() + 0.5);
        let zoom = map.tile_layers().px_per_tile.clamp(Self::DEFAULT_ZOOM, 2.0 * Self::DEFAULT_ZOOM);
        Self::new(start.unwrap_or(map.size().as_vec2() / 2.0), zoom)
    }

    /// Fits the whole map into a picture of `size` pixels.
    pub fn whole_map(map: &Map, size: UVec2) -> Self {
        View::new(map, Self::default(), size).fit_map()
    }

    /// Moves the picture over the map by `pixels`: positive x looks further right.
    pub fn pan(&mut self, map: &Map, pixels: Vec2) {
        let view = View::new(map, *self, UVec2::ONE);
        self.center =
            view.ground_from_world(view.world_from_ground(self.center.as_dvec2()) + pixels.as_dvec2()).as_vec2();
    }

    /// Changes the zoom, keeping the ground that lies `from_middle` pixels from the middle of the picture in place.
    pub fn zoom_about(&mut self, map: &Map, from_middle: Vec2, zoom: f32) {
        let view = View::new(map, *self, UVec2::ONE);
        let shift: DVec2 = from_middle.as_dvec2() * (1.0 - f64::from(self.zoom) / f64::from(zoom));
        self.center = view.ground_from_world(view.world_from_ground(self.center.as_dvec2()) + shift).as_vec2();
        self.zoom = zoom;
    }
}

impl Default for Camera {
    fn default() -> Self {
        Self::new(Vec2::ZERO, Self::DEFAULT_ZOOM)
    }
}
