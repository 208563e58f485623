//! The mean colours of a map's own pictures, which stand for them from far away.

use glam::{IVec2, Vec4};

use super::{Bitmap, Color};
use crate::map::{Layer, Map, Picture};

/// Premultiplied, one for each picture.
#[derive(Default)]
pub(crate) struct TileColors(Vec<Vec4>);

impl TileColors {
    pub fn of(map: &Map) -> Self {
        let layers = map.tile_layers();
        let tile_area = map.basis().east().perp_dot(map.basis().south()) * layers.px_per_tile.powi(2);
        let mean = |picture: &Picture| {
            let mean = Color::unpack(Bitmap::of_tile(&picture.pixels, 30).pixels[0]);
            let tiles = picture.place.map_or(1.0, |place| place.size_px.element_product() / tile_area);
            mean * tiles.min(1.0 / mean.w)
        };
        Self(layers.pictures.iter().map(mean).collect())
    }

    /// What some layers, bottom first, come to on a tile.
    pub fn at<'a>(&self, layers: impl Iterator<Item = &'a Layer>, tile: IVec2) -> Vec4 {
        let colors = layers.filter_map(|layer| {
            let tint = Color::from_array(layer.tint).premultiplied();
            Some(self.0[layer.cells.as_ref()?.clamped(tile).index()?] * tint)
        });
        colors.fold(Vec4::ZERO, |below, color| color + below * (1.0 - color.w))
    }
}
