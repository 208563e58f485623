//! Whole rectangles: copying, pasting, clearing, resizing, and making a map symmetrical.

use bytemuck::Zeroable;
use glam::IVec2;

use super::access::natural_access;
use super::{Editor, Symmetry};
use crate::map::{Grid, Landmarks, Map, MapError, Material, Placed, Rect, Tile, TileImage};

/// A copy of some tiles, with their heights, pictures, buildings, units and amounts. It is for the map that it came from.
#[derive(Clone, Debug)]
pub struct Clipping {
    tiles: Grid<Tile>,
    heights: Grid<f32>,
    layers: Vec<Option<Grid<TileImage>>>,
    /// Counted from its top-left tile.
    landmarks: Landmarks,
}

impl Clipping {
    /// The tiles that it covers, if its top-left one is `corner`.
    pub fn area(&self, corner: IVec2) -> Rect {
        Rect::new(corner, corner.saturating_add(self.tiles.size().as_ivec2()))
    }

    /// Off the map, its edges go on.
    fn of(map: &Map, area: Rect) -> Self {
        let layers = map.tile_layers().layers.iter().map(|layer| layer.cells.as_ref());
        Self {
            tiles: Grid::from_fn(area.size(), |at| map.tiles().clamped(area.min + at)),
            heights: Grid::from_fn(area.size() + 1, |at| map.heights().clamped(area.min + at)),
            layers: layers
                .map(|cells| {
                    cells.map(|cells| Grid::from_fn(area.size(), |at| cells.get(area.min + at).unwrap_or_default()))
                })
                .collect(),
            landmarks: map.landmarks.moved(|tile| area.contains(tile).then(|| tile - area.min)),
        }
    }
}

impl Editor {
    /// `None` if no part of `area` is on the map.
    pub fn copy(&self, area: Rect) -> Option<Clipping> {
        let area = area.intersect(self.map.bounds());
        (!area.is_empty()).then(|| Clipping::of(&self.map, area))
    }

    /// Puts a clipping's top-left tile on `corner`. Starts and the route stay as they are.
    pub fn paste(&mut self, clipping: &Clipping, corner: IVec2) {
        let area = clipping.area(corner).intersect(self.map.bounds());
        let pictures = self.map.tile_layers().pictures.len();
        if area.is_empty() {
            return;
        }
        self.keeping_access(&[area], |editor| {
            editor.write_heights(Rect::new(area.min, area.max + 1), |at, _| clipping.heights[at - corner])
        });
        self.write_tiles(area, |at, tile| *tile = clipping.tiles[at - corner]);
        for (layer, cells) in
            clipping.layers.iter().enumerate().filter_map(|(layer, cells)| Some((layer, cells.as_ref()?)))
        {
            self.write_layer(layer, area, |at, old| {
                Some(cells[at - corner]).filter(|new| new.index().is_none_or(|index| index < pictures)).unwrap_or(old)
            });
        }
        let Landmarks { placed, amounts, .. } =
            clipping.landmarks.moved(|tile| Some(tile + corner).filter(|&tile| area.contains(tile)));
        let landmarks = self.forget_landmarks(area);
        landmarks.placed.extend(placed);
        amounts.iter().for_each(|(tile, amount)| landmarks.amounts.set(tile, Some(amount)));
    }

    /// Leaves bare, level grass at the mean height of the area's edge. Only the lowest layer of pictures stays.
    pub fn clear(&mut self, area: Rect) {
        let area = area.intersect(self.map.bounds());
        if area.is_empty() {
            return;
        }
        let corners = Rect::new(area.min, area.max + 1);
        let edge = Vec::from_iter(
            corners.without(corners.pad(-1)).flat_map(Rect::cells).map(|at| self.map.surface().corner(at)),
        );
        let mean = edge.iter().sum::<f32>() / edge.len() as f32;
        self.keeping_access(&[area], |editor| editor.write_heights(corners, |_, _| mean));
        self.write_tiles(area, |_, tile| *tile = Tile::default());
        let layers = Vec::from_iter(
            self.map
                .tile_layers()
                .layers
                .iter()
                .enumerate()
                .filter(|(_, layer)| layer.cells.is_some())
                .map(|(number, _)| number),
        );
        layers.into_iter().skip(1).for_each(|layer| self.write_layer(layer, area, |_, _| TileImage::EMPTY));
        self.forget_landmarks(area);
    }

    /// Makes `area`, which may reach past the map, the whole map. New ground goes on from the old edges, bare. It is a
    /// stroke of its own.
    ///
    /// # Errors
    /// If no map can be that size.
    pub fn resize(&mut self, area: Rect) -> Result<(), MapError> {
        Map::check_size(area.size().x.into(), area.size().y.into())?;
        let Clipping { mut tiles, heights, layers, landmarks } = Clipping::of(&self.map, area);
        let added =
            Vec::from_iter(tiles.bounds().without(self.map.bounds().shift(IVec2::ZERO.saturating_sub(area.min))));
        for at in added.iter().copied().flat_map(Rect::cells) {
            let Tile { water, material, .. } = tiles[at];
            tiles[at] = Tile {
                water,
                material: if water.level().is_some() { material } else { Material::GRASS },
                ..Tile::default()
            };
        }
        let (mut map, mut art) = (Map::from_grids(tiles, heights)?, self.map.tile_layers().clone());
        for (layer, cells) in art.layers.iter_mut().zip(layers) {
            layer.cells = cells;
            layer.decals.iter_mut().for_each(|decal| decal.foot -= area.min.as_vec2());
        }
        art.extent_px = None;
        map.set_basis(self.map.basis());
        map.set_tile_layers(art)?;
        for part in added {
            let mut access = Vec::from_iter(part.cells().map(|at| natural_access(&map, at))).into_iter();
            map.edit_tiles(part, |_, tile| tile.access = access.next().unwrap_or_default());
        }
        map.landmarks = landmarks;
        self.write_whole(map);
        Ok(())
    }

    /// Makes the whole map follow [`symmetry`](Self::symmetry), from its top or left part. `plot` gives the tiles of a
    /// building or a unit. The route and a map's own pictures stay as they are.
    pub fn make_symmetrical(&mut self, plot: impl Fn(&Placed) -> Rect) {
        let (symmetry, size, all) = (self.symmetry, self.map.size(), self.map.bounds());
        let landmarks = self.map.landmarks.moved(|tile| all.contains(tile).then_some(tile));
        self.keeping_access(&[all], |editor| {
            let heights = mirrored(editor.map.heights(), symmetry);
            editor.write_heights(heights.bounds(), |at, _| heights[at]);
        });
        let tiles = mirrored(self.map.tiles(), symmetry);
        self.write_tiles(all, |at, tile| *tile = tiles[at]);
        let kept = landmarks.moved(|tile| (symmetry.original(size, tile) == tile).then_some(tile));
        *self.write_landmarks() = Landmarks { route: landmarks.route, ..Landmarks::default() };
        kept.starts.into_iter().for_each(|start| self.set_start(u8::MAX, start));
        kept.placed.iter().for_each(|placed| self.place(&placed.kind, placed.seat, plot(placed)));
        for (tile, amount) in kept.amounts.iter() {
            symmetry
                .areas(size, Rect::cell(tile))
                .for_each(|copy| self.write_landmarks().amounts.set(copy.min, Some(amount)));
        }
    }

    fn forget_landmarks(&mut self, area: Rect) -> &mut Landmarks {
        let Landmarks { placed, amounts, .. } = self.map.landmarks.moved(|tile| (!area.contains(tile)).then_some(tile));
        let landmarks = self.write_landmarks();
        (landmarks.placed, landmarks.amounts) = (placed, amounts);
        landmarks
    }
}

fn mirrored<T: Copy + Zeroable + Send + Sync>(grid: &Grid<T>, symmetry: Symmetry) -> Grid<T> {
    Grid::from_fn_in_parallel(grid.size(), |at| grid[symmetry.original(grid.size(), at)])
}
