//! The limits that every map file keeps, beyond those of a map itself. What could not be opened is not saved either.

use glam::UVec2;

use super::FileProblem;
use crate::input::Limit;
use crate::map::{Landmarks, MAX_LAYER_CELLS, MAX_SIDE, Rect};

pub(super) const LAYER_CELLS: Limit = Limit::new(MAX_LAYER_CELLS, "cells in its layers");
pub(super) const PIXELS: Limit = Limit::new(1 << 29, "pixels of images");
pub(super) const PICTURES: Limit = Limit::new(u16::MAX as u64, "different tiles");
pub(super) const ROUTE_TILES: Limit = Limit::new(1 << 20, "tiles in one line or route");
const STARTS: Limit = Limit::new(1024, "starts");
const PLACED: Limit = Limit::new(1 << 20, "buildings and units");

pub(super) fn total_area(sizes: impl IntoIterator<Item = UVec2>) -> u64 {
    sizes.into_iter().map(|size| size.as_u64vec2().element_product()).fold(0, u64::saturating_add)
}

/// A game passes over a landmark that is off the map, but sums of one that is very far off would overflow.
pub(super) fn check_landmarks(landmarks: &Landmarks, size: UVec2) -> Result<(), FileProblem> {
    let Landmarks { starts, route, placed, amounts } = landmarks;
    STARTS.check(starts.len() as u64)?;
    ROUTE_TILES.check(route.len() as u64)?;
    PLACED.check(placed.len() as u64)?;
    let others = placed.iter().map(|one| one.tile).chain(amounts.iter().map(|(tile, _)| tile));
    let near = Rect::of_size(size).pad(MAX_SIDE as i32);
    let far = starts.iter().chain(route).copied().chain(others).find(|&tile| !near.contains(tile));
    far.map_or(Ok(()), |tile| Err(FileProblem::FarLandmark(tile)))
}
