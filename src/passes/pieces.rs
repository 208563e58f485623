//! The pictures of a map's own layers, as parallelograms in the order of drawing.

use glam::{DVec2, IVec2, Vec2, ivec2};

use super::Frame;
use super::atlas::{Atlas, Full, PictureKey, Slot};
use crate::art::{Bitmap, Color};
use crate::map::{Basis, CellOrder, Layer, Level, Rect};
use crate::scene::View;

/// Below this zoom every layer lies on the ground, where it is cached.
const LEAST_STANDING_ZOOM: f32 = 8.0;

/// One picture in one place.
pub struct Piece {
    /// What the layer holds, and which of its frames shows.
    pub picture: usize,
    pub shown: usize,
    /// The ground point that it stands on.
    pub foot: Vec2,
    /// Its top-left corner in world pixels, were the ground at height zero.
    pub corner: DVec2,
    /// Its top edge and its left edge.
    pub edges: [DVec2; 2],
    /// Premultiplied.
    pub tint: [u8; 4],
    pub fit: Fit,
    /// Whether it is a cell's picture, of just the size of the box round a tile.
    pub fills_box: bool,
}

/// How a piece lies over the tile at its foot.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Fit {
    /// The tile's shape is cut out of it.
    Cut,
    Hides,
    Loose,
}

impl Frame<'_> {
    /// Whether layers that would stand lie on the ground.
    pub(super) fn flattens_layers(&self) -> bool {
        self.scene.plain || self.cache_view.zoom() < LEAST_STANDING_ZOOM
    }

    pub(super) fn level_of(&self, layer: &Layer) -> Level {
        match layer.level {
            _ if self.scene.plain && layer.in_plain => Level::Ground,
            _ if self.scene.plain => Level::Hidden,
            Level::Sorted | Level::Over if self.flattens_layers() => Level::Ground,
            level => level,
        }
    }

    pub(super) fn ground_layers(&self) -> impl Iterator<Item = &Layer> {
        self.map.tile_layers().layers.iter().filter(|layer| self.level_of(layer) == Level::Ground)
    }
}

impl Piece {
    /// Top-left, top-right, bottom-left, bottom-right.
    pub fn corners(&self) -> [DVec2; 4] {
        let [top, left] = self.edges;
        [self.corner, self.corner + top, self.corner + left, self.corner + top + left]
    }

    /// Where its picture lies in `atlas`, reduced to suit its size.
    #[inline]
    pub fn slot(&self, frame: &Frame, atlas: &mut Atlas<PictureKey>) -> Result<Slot, Full> {
        let picture = &frame.map.tile_layers().pictures[self.shown];
        let drawn = Vec2::from(self.edges.map(|edge| edge.as_vec2().length()));
        let level = atlas.level_for((picture.size().as_vec2() / drawn).min_element());
        atlas.slot(PictureKey::of_map(self.shown, level), || Bitmap::of_tile(&picture.pixels, level))
    }
}

/// Visits the cells of `layer` within `tiles`, and then all its decals.
pub fn each_piece<E>(
    frame: &Frame,
    view: &View,
    layer: &Layer,
    tiles: Rect,
    mut visit: impl FnMut(Piece) -> Result<(), E>,
) -> Result<(), E> {
    let (layers, basis, scale) = (frame.map.tile_layers(), frame.map.basis(), view.px_per_art_px());
    let tint = Color::from_array(layer.tint).premultiplied();
    let shift = layer.offset_px.as_dvec2() * scale;
    if let Some(cells) = &layer.cells {
        let zoom = f64::from(view.zoom());
        let (to_box, box_size) =
            (shift + DVec2::X * f64::from(basis.south().x) * zoom, basis.tile_box().as_dvec2() * zoom);
        let tint = Color::pack(tint);
        in_order(tiles.intersect(cells.bounds()), basis, layers.order, |tile| {
            let Some(picture) = cells[tile].index() else { return Ok(()) };
            let shown = layers.shown_at(picture, frame.scene.time);
            let (offset, size, fit) = layers.pictures[shown].place.map_or((DVec2::ZERO, box_size, Fit::Cut), |place| {
                let fit = if place.hides_tile { Fit::Hides } else { Fit::Loose };
                (place.offset_px.as_dvec2() * scale, place.size_px.as_dvec2() * scale, fit)
            });
            let corner = view.world_from_level(tile.as_dvec2()) + to_box + offset;
            let edges = [DVec2::X * size.x, DVec2::Y * size.y];
            let fills_box = size.abs_diff_eq(box_size, 0.01);
            visit(Piece { picture, shown, foot: tile.as_vec2() + 0.5, corner, edges, tint, fit, fills_box })
        })?;
    }
    for decal in layer.decals.iter().filter(|decal| decal.edges_px[0].perp_dot(decal.edges_px[1]) != 0.0) {
        let Some(picture) = decal.image.index() else { continue };
        visit(Piece {
            picture,
            shown: layers.shown_at(picture, frame.scene.time),
            foot: decal.foot,
            corner: view.world_from_level(decal.foot.as_dvec2()) + decal.corner_px.as_dvec2() * scale + shift,
            edges: decal.edges_px.map(|edge| edge.as_dvec2() * scale),
            tint: Color::pack(tint * (f32::from(decal.opacity) / 255.0)),
            fit: Fit::Loose,
            fills_box: false,
        })?;
    }
    Ok(())
}

/// Goes through `tiles` by rows of the screen.
#[inline]
fn in_order<E>(
    tiles: Rect,
    basis: Basis,
    order: CellOrder,
    visit: impl FnMut(IVec2) -> Result<(), E>,
) -> Result<(), E> {
    let (first, last) = (tiles.min, tiles.max - 1);
    if basis.east().y == 0.0 {
        let reversed = glam::bvec2(order.leftwards, order.upwards);
        return tiles.cells().map(|tile| IVec2::select(reversed, first + last - tile, tile)).try_for_each(visit);
    }
    let row = |sum: i32| ((sum - last.y).max(first.x)..=(sum - first.y).min(last.x)).map(move |x| ivec2(x, sum - x));
    (first.element_sum()..=last.element_sum()).flat_map(row).try_for_each(visit)
}
