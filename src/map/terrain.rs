//! The map itself, and the edits that keep its drawn surface and its journal in step.

use glam::{IVec2, UVec2};

use super::{
    Basis, Edit, Grid, Journal, Landmarks, LayerFacts, MAX_HEIGHT, MAX_SIDE, MapError, Overlay, Rect, Revision,
    Surface, Tile, TileImage, TileLayers, Water,
};

/// A rectangle of tiles, with a height at every tile corner.
///
/// A renderer notices edits by itself and redraws only the ground that they affect.
#[derive(Clone, Debug)]
pub struct Map {
    /// Starts, routes and all else that is only for a game.
    pub landmarks: Landmarks,
    tiles: Grid<Tile>,
    heights: Grid<f32>,
    tile_layers: TileLayers,
    tile_images: Revision,
    layer_facts: LayerFacts,
    basis: Basis,
    surface: Surface,
    contents: Contents,
    journal: Journal,
}

/// What a map has ever held, so that drawing can skip looking for the rest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Contents {
    pub water: bool,
    pub overlays: bool,
    pub objects: bool,
}

impl Contents {
    fn include(&mut self, tile: Tile) {
        self.water |= tile.water != Water::NONE;
        self.overlays |= tile.overlay != Overlay::None;
        self.objects |= tile.object != super::Object::None;
    }
}

impl Map {
    /// Flat, bare grass.
    ///
    /// # Errors
    /// If a side is zero or over [`MAX_SIDE`].
    pub fn new(size: UVec2) -> Result<Self, MapError> {
        Self::check_size(size.x.into(), size.y.into())?;
        Ok(Self {
            landmarks: Landmarks::default(),
            tiles: Grid::zeroed(size),
            heights: Grid::zeroed(size + 1),
            tile_layers: TileLayers::default(),
            tile_images: Revision::unique(),
            layer_facts: LayerFacts::default(),
            basis: Basis::SQUARE,
            surface: Surface::level(size + 1),
            contents: Contents::default(),
            journal: Journal::new(),
        })
    }

    /// A map of `tiles`, whose corners have `heights`: one more each way.
    ///
    /// # Errors
    /// If the sizes are wrong, or a height is not a number within [`MAX_HEIGHT`] of zero.
    pub fn from_grids(tiles: Grid<Tile>, heights: Grid<f32>) -> Result<Self, MapError> {
        let empty = Self::new(tiles.size())?;
        MapError::check_grid("height", heights.size(), tiles.size() + 1)?;
        heights.bounds().cells().try_for_each(|corner| check_height(corner, heights[corner]))?;
        let mut contents = Contents::default();
        tiles.cells().iter().for_each(|&tile| contents.include(tile));
        let mut map = Self { tiles, heights, contents, ..empty };
        map.rebuild_surface();
        Ok(map)
    }

    /// Checks a size read from a file, before anything that large is allocated.
    ///
    /// # Errors
    /// If a side is zero or over [`MAX_SIDE`].
    pub fn check_size(width: u64, height: u64) -> Result<UVec2, MapError> {
        let fits = [width, height].iter().all(|side| (1..=MAX_SIDE.into()).contains(side));
        fits.then(|| UVec2::new(width as u32, height as u32)).ok_or(MapError::Size { width, height })
    }

    /// Width and height in tiles.
    pub fn size(&self) -> UVec2 {
        self.tiles.size()
    }

    /// All tiles.
    pub fn bounds(&self) -> Rect {
        self.tiles.bounds()
    }

    /// What each tile holds.
    pub fn tiles(&self) -> &Grid<Tile> {
        &self.tiles
    }

    /// The stored height of the ground at each tile's top-left corner, in tiles.
    pub fn heights(&self) -> &Grid<f32> {
        &self.heights
    }

    /// The heights as drawn.
    pub fn surface(&self) -> &Surface {
        &self.surface
    }

    /// The game's own tile images, if it uses any.
    pub fn tile_layers(&self) -> &TileLayers {
        &self.tile_layers
    }

    /// How tiles lie on the screen.
    pub fn basis(&self) -> Basis {
        self.basis
    }

    /// Where recent edits fell.
    pub fn journal(&self) -> &Journal {
        &self.journal
    }

    pub(crate) fn tile_images_revision(&self) -> Revision {
        self.tile_images
    }

    pub(crate) fn layer_facts(&self) -> &LayerFacts {
        &self.layer_facts
    }

    pub(crate) fn contents(&self) -> Contents {
        self.contents
    }

    /// The highest water among the four tiles that meet at a corner.
    pub fn water_at_corner(&self, corner: IVec2) -> Water {
        water_at_corner(&self.tiles, corner.max(IVec2::ZERO))
    }

    /// Calls `edit` for each tile of `area` that is on the map.
    pub fn edit_tiles(&mut self, area: Rect, mut edit: impl FnMut(IVec2, &mut Tile)) {
        let (mut changed, mut flooded) = (Rect::EMPTY, Rect::EMPTY);
        for at in area.intersect(self.bounds()).cells() {
            let before = self.tiles[at];
            edit(at, &mut self.tiles[at]);
            self.contents.include(self.tiles[at]);
            if self.tiles[at] != before {
                changed = changed.union(Rect::cell(at));
            }
            if self.tiles[at].water != before.water {
                flooded = flooded.union(Rect::new(at, at + 2));
            }
        }
        let moved = self.update_surface(flooded);
        self.journal.record(changed.union(moved));
    }

    /// Sets the height of each corner of `area` that is on the map to `height(corner, old_height)`.
    ///
    /// # Errors
    /// If a height is not a number within [`MAX_HEIGHT`] of zero. The map is then unchanged.
    pub fn edit_heights(&mut self, area: Rect, mut height: impl FnMut(IVec2, f32) -> f32) -> Result<(), MapError> {
        let area = area.intersect(self.heights.bounds());
        let new: Vec<f32> = area.cells().map(|corner| height(corner, self.heights[corner])).collect();
        area.cells().zip(&new).try_for_each(|(corner, &height)| check_height(corner, height))?;
        let (mut changed, mut highest) = (Rect::EMPTY, f32::MIN);
        for (corner, new) in area.cells().zip(new) {
            let old = std::mem::replace(&mut self.heights[corner], new);
            if old != new {
                let beside = self.heights.clamped(corner - IVec2::Y).max(self.heights.clamped(corner + IVec2::Y));
                (changed, highest) = (changed.union(Rect::cell(corner)), highest.max(old).max(new).max(beside));
            }
        }
        let moved = self.update_surface(changed);
        self.journal.add(Edit { tiles: tiles_touching(changed).union(moved), highest: Some(highest) });
        Ok(())
    }

    /// Shows a game's own tile images in place of the materials.
    ///
    /// # Errors
    /// If a layer is not the map's size or names a missing image, or a limit is passed.
    pub fn set_tile_layers(&mut self, new: TileLayers) -> Result<(), MapError> {
        new.check(self.size())?;
        self.layer_facts = new.survey(self.basis.tile_box().y);
        self.tile_layers = new;
        self.tile_images = Revision::unique();
        self.journal = Journal::new();
        Ok(())
    }

    /// Changes one cell of one tile layer.
    ///
    /// # Errors
    /// If there is no such cell or image.
    pub fn set_tile_image(&mut self, layer: usize, at: IVec2, image: TileImage) -> Result<(), MapError> {
        self.tile_layers.check_image(image)?;
        let cells = self.tile_layers.layers.get_mut(layer).and_then(|layer| layer.cells.as_mut());
        cells.filter(|cells| cells.bounds().contains(at)).ok_or(MapError::NoSuchCell { layer, at })?[at] = image;
        self.journal.record(Rect::cell(at));
        Ok(())
    }

    /// Sets each cell of `area` in a layer that has cells to `image(tile, old_image)`, which is one of the map's.
    pub(crate) fn edit_layer(
        &mut self,
        layer: usize,
        area: Rect,
        mut image: impl FnMut(IVec2, TileImage) -> TileImage,
    ) {
        let Some(cells) = &mut self.tile_layers.layers[layer].cells else { return };
        let area = area.intersect(cells.bounds());
        area.cells().for_each(|at| cells[at] = image(at, cells[at]));
        self.journal.record(area);
    }

    /// Changes how tiles lie on the screen.
    pub fn set_basis(&mut self, basis: Basis) {
        if basis != self.basis {
            self.basis = basis;
            self.layer_facts = self.tile_layers.survey(basis.tile_box().y);
            self.tile_images = Revision::unique();
            self.rebuild_surface();
            self.journal = Journal::new();
        }
    }

    fn rebuild_surface(&mut self) {
        self.surface = Surface::new(self.heights.size(), self.basis, top(&self.tiles, &self.heights, self.contents));
    }

    /// Returns the tiles whose drawn shape changed.
    fn update_surface(&mut self, corners: Rect) -> Rect {
        tiles_touching(self.surface.update(corners, self.basis, top(&self.tiles, &self.heights, self.contents)))
    }
}

/// Maps are equal when they would be saved alike, whatever their history.
impl PartialEq for Map {
    fn eq(&self, other: &Self) -> bool {
        (&self.tiles, &self.heights, &self.tile_layers, self.basis, &self.landmarks)
            == (&other.tiles, &other.heights, &other.tile_layers, other.basis, &other.landmarks)
    }
}

/// The height of the ground or the water, whichever is higher, at each corner.
fn top<'a>(tiles: &'a Grid<Tile>, heights: &'a Grid<f32>, contents: Contents) -> impl Fn(IVec2) -> f32 + 'a {
    move |corner| {
        let level = contents.water.then(|| water_at_corner(tiles, corner).level()).flatten();
        level.map_or(heights[corner], |level| level.max(heights[corner]))
    }
}

#[inline]
fn water_at_corner(tiles: &Grid<Tile>, corner: IVec2) -> Water {
    let on_map = |tile: IVec2| tile.min(tiles.bounds().max - 1).max(IVec2::ZERO);
    let (near, far) = (on_map(corner - 1), on_map(corner));
    let water = |row: &[Tile]| row[near.x as usize].water.max(row[far.x as usize].water);
    water(tiles.row(near.y)).max(water(tiles.row(far.y)))
}

fn tiles_touching(corners: Rect) -> Rect {
    if corners.is_empty() { Rect::EMPTY } else { Rect::new(corners.min - 1, corners.max) }
}

fn check_height(corner: IVec2, height: f32) -> Result<(), MapError> {
    if height.abs() <= MAX_HEIGHT { Ok(()) } else { Err(MapError::Height { corner, height }) }
}
