//! Checks tile layers once, and notes what drawing them would otherwise work out in every frame.

use glam::{UVec2, Vec2};

use super::{Layer, Level, Picture, TileImage, TileLayers};
use crate::map::{MAX_LAYERS, MAX_TILE_IMAGE_SIDE, MapError};

/// No length in the art, and no decal's place, may be greater.
const LONGEST: f32 = 1e7;

#[derive(Clone, Debug, Default)]
pub(crate) struct LayerFacts {
    /// How far a cell's picture can reach past the box round its tile, in tile widths.
    pub cell_reach: f32,
    /// How far any picture can reach from its tile or its foot, in tile widths.
    pub reach: f32,
    /// The pictures that have frames.
    pub animated: Vec<usize>,
    /// Whether any layer is drawn among or over the sprites.
    pub any_stand: bool,
}

impl TileLayers {
    /// `tile_height` is that of the box round a tile, in tile widths.
    pub(in crate::map) fn survey(&self, tile_height: f32) -> LayerFacts {
        let tile_px = Vec2::new(1.0, tile_height) * self.px_per_tile;
        let places = self.pictures.iter().filter_map(|picture| picture.place);
        let overhang = longest(places.flat_map(|place| {
            [place.offset_px.min(Vec2::ZERO), (place.offset_px + place.size_px - tile_px).max(Vec2::ZERO)]
        }));
        let offset = |layer: &Layer| layer.cells.is_some().then_some(layer.offset_px);
        let cell_reach = (overhang + longest(self.layers.iter().filter_map(offset))) / self.px_per_tile;
        let decals = self
            .layers
            .iter()
            .flat_map(|layer| layer.decals.iter().map(|decal| decal.reach_px() + layer.offset_px.abs()));
        LayerFacts {
            cell_reach,
            reach: cell_reach.max(longest(decals) / self.px_per_tile),
            animated: (0..self.pictures.len()).filter(|&index| !self.pictures[index].frames.is_empty()).collect(),
            any_stand: self.layers.iter().any(|layer| matches!(layer.level, Level::Sorted | Level::Over)),
        }
    }

    pub(in crate::map) fn check(&self, map_size: UVec2) -> Result<(), MapError> {
        if self.layers.len() > MAX_LAYERS {
            return Err(MapError::LayerCount(self.layers.len()));
        }
        self.pictures.iter().enumerate().try_for_each(|(index, picture)| self.check_picture(index, picture))?;
        let extent = self.extent_px.iter().flat_map(|extent| [extent.min.as_vec2(), extent.max.as_vec2()]);
        if !(1.0..=1024.0).contains(&self.px_per_tile) || self.extent_px.is_some_and(|extent| extent.is_empty()) {
            return Err(MapError::ArtScale(self.px_per_tile));
        }
        check_lengths("the map's extent", extent)?;
        for layer in &self.layers {
            if let Some(cells) = &layer.cells {
                MapError::check_grid("layer", cells.size(), map_size)?;
                self.check_image(TileImage(cells.cells().iter().fold(0, |last, cell| last.max(cell.0))))?;
            }
            layer.decals.iter().try_for_each(|decal| self.check_image(decal.image))?;
            let decals = layer.decals.iter().flat_map(|decal| [[decal.foot, decal.corner_px], decal.edges_px]);
            check_lengths(&format!("layer `{}`", layer.name), decals.flatten().chain([layer.offset_px]))?;
        }
        Ok(())
    }

    pub(in crate::map) fn check_image(&self, image: TileImage) -> Result<(), MapError> {
        let count = self.pictures.len();
        image
            .index()
            .filter(|&index| index >= count)
            .map_or(Ok(()), |index| Err(MapError::NoSuchImage { index, count }))
    }

    fn check_picture(&self, index: usize, picture: &Picture) -> Result<(), MapError> {
        let (width, height) = picture.pixels.dimensions();
        if ![width, height].iter().all(|side| (1..=MAX_TILE_IMAGE_SIDE).contains(side)) {
            return Err(MapError::ImageSize { index, width, height });
        }
        picture.frames.iter().try_for_each(|frame| self.check_image(frame.image))?;
        check_lengths("a tile", picture.place.iter().flat_map(|place| [place.offset_px, place.size_px]))
    }
}

fn longest(lengths: impl Iterator<Item = Vec2>) -> f32 {
    lengths.map(|length| length.abs().max_element()).fold(0.0, f32::max)
}

fn check_lengths(owner: &str, lengths: impl Iterator<Item = Vec2>) -> Result<(), MapError> {
    let wrong = lengths.flat_map(|length| length.to_array()).find(|length| !(-LONGEST..=LONGEST).contains(length));
    wrong.map_or(Ok(()), |length| Err(MapError::Length { owner: owner.into(), length, most: LONGEST }))
}
