//! Takes out of a captured scene what its viewer has never seen, without changing a pixel of its picture.
//!
//! What is unseen but casts a shadow on, blends into or hangs over known ground must stay, and so must the heights
//! under rings and cursors. All other ground is raised to the map's greatest height, from where it can hold nothing
//! down (see `Surface`), and a rim at the drawn heights stands in for what it held down before.

use glam::{IVec2, UVec2, Vec2};

use super::veil::FOG_PASS;
use crate::art::Art;
use crate::map::{Access, Grid, Landmarks, Map, MapError, Object, Rect, Tile, TileImage, TileLayers};
use crate::passes::{Frame, reach_in_tiles};
use crate::scene::{Figure, Fog, Scene, SceneFile, Space, View, Visibility};

/// How far the fog's soft edge lets the tiles beside a known one show.
const SOFT_EDGE: i32 = 2;

pub(super) fn forget_the_unseen(subject: &mut SceneFile, size: UVec2) -> Result<(), MapError> {
    let SceneFile { map, art, scene, passes_off, .. } = subject;
    let Some(fog) = scene.shown_fog().filter(|fog| fog.any_unseen()).cloned() else { return Ok(()) };
    [&mut scene.sprites, &mut scene.low_sprites]
        .into_iter()
        .for_each(|sprites| sprites.retain(|sprite| fog.shows(sprite.at)));
    // Without the pass that hides it, the ground is in the picture for anyone to see.
    if !passes_off.iter().any(|pass| pass == FOG_PASS) {
        *map = known_map(map, art, scene, &fog, size)?;
    }
    Ok(())
}

fn known_map(map: &Map, art: &Art, scene: &Scene, fog: &Fog, size: UVec2) -> Result<Map, MapError> {
    // A stretched cache is the coarser of the two that the scene can be drawn with.
    let view = Frame::new(art, scene, scene.view(map, size), true).cache_view;
    let known = Known::of(fog);
    let shading = reach_in_tiles(&view) + SOFT_EDGE;
    let blending = shading / 3;
    let standing = if map.layer_facts().any_stand { view.tiles_across(map.layer_facts().reach) } else { 0 };
    let scenery = blending.max(view.tiles_across(art.scenery().reach()) + SOFT_EDGE);

    let tiles = Grid::from_fn_in_parallel(map.size(), |at| {
        let (tile, near) = (map.tiles()[at], |reach| known.is_near(at, reach));
        let blank = Tile::default();
        let (material, overlay) =
            if near(blending) { (tile.material, tile.overlay) } else { (blank.material, blank.overlay) };
        let (access, blocks_sight) = if near(0) { (tile.access, tile.blocks_sight) } else { (Access::Open, false) };
        let water = if near(shading) { tile.water } else { blank.water };
        Tile {
            material,
            overlay,
            access,
            blocks_sight,
            water,
            object: if near(scenery) { tile.object } else { Object::None },
        }
    });
    let (drawn_on, highest) = (ground_drawn_on(scene, &view), map.surface().range().high);
    let heights = Grid::from_fn_in_parallel(map.heights().size(), |at| match () {
        () if known.is_near(at, shading - 1) => map.heights()[at],
        () if known.is_near(at, shading + 2 + standing) || drawn_on[at] => map.surface().corner(at),
        () => highest,
    });
    let mut kept = Map::from_grids(tiles, heights)?;
    kept.set_basis(map.basis());
    kept.set_tile_layers(known_layers(map, &view, &known, blending))?;
    let seen = |tiles: &[IVec2]| tiles.iter().copied().filter(|&at| known.is_near(at, 0)).collect();
    kept.landmarks =
        Landmarks { starts: seen(&map.landmarks.starts), route: seen(&map.landmarks.route), ..Landmarks::default() };

    Ok(kept)
}

fn known_layers(map: &Map, view: &View, known: &Known, blending: i32) -> TileLayers {
    let mut layers = map.tile_layers().clone();
    let reach = blending + view.tiles_across(map.layer_facts().cell_reach);
    for layer in &mut layers.layers {
        if let Some(cells) = &mut layer.cells {
            cells.bounds().cells().filter(|&at| !known.is_near(at, reach)).for_each(|at| cells[at] = TileImage::EMPTY);
        }
        let offset = layer.offset_px.length();
        layer.decals.retain(|decal| {
            let reach = view.tiles_across((decal.reach_px().length() + offset) / layers.px_per_tile);
            known.is_near(decal.foot.as_ivec2(), reach + SOFT_EDGE)
        });
    }
    layers
}

/// The corners whose heights place something that fog does not hide, or the camera.
fn ground_drawn_on(scene: &Scene, view: &View) -> Grid<bool> {
    let mut marked = Grid::zeroed(view.map().heights().size());
    let last = marked.bounds().max - 1;
    let mut mark = |min: Vec2, max: Vec2| {
        let corners = Rect::new(min.as_ivec2(), max.as_ivec2()).pad(3);
        let corners = Rect::new(corners.min.clamp(IVec2::ZERO, last), corners.max.clamp(IVec2::ONE, last + 1));
        corners.cells().for_each(|corner| marked[corner] = true);
    };
    mark(scene.camera.center, scene.camera.center);
    scene.rings.iter().for_each(|ring| mark(ring.center - ring.radius, ring.center + ring.radius));
    for shape in scene.ground_cursors.iter().chain(&scene.overlay_cursors).chain(&scene.ui) {
        match (shape.space, &shape.figure) {
            (Space::Screen, _) => {}
            (Space::Pinned(at), _) => mark(at, at),
            (Space::Ground, &Figure::Circle { center, radius }) => mark(center - radius, center + radius),
            (Space::Ground, &Figure::Rect { min, max }) => mark(min.min(max), min.max(max)),
            (Space::Ground, Figure::Polygon(points) | Figure::Line(points)) => {
                points
                    .iter()
                    .zip(points.iter().cycle().skip(1))
                    .for_each(|(&from, &to)| mark(from.min(to), from.max(to)));
            }
        }
    }
    for label in &scene.labels {
        match label.space {
            Space::Screen => {}
            Space::Pinned(at) => mark(at, at),
            Space::Ground => mark(label.at, label.at),
        }
    }
    marked
}

/// For each corner, how many known tiles lie above and left of it.
struct Known(Grid<u32>);

impl Known {
    fn of(fog: &Fog) -> Self {
        let mut sums = Grid::zeroed(fog.tiles().size() + 1);
        for at in fog.tiles().bounds().cells() {
            let is_known = u32::from(fog.tiles()[at] != Visibility::Unseen);
            sums[at + 1] = is_known + sums[at + IVec2::X] + sums[at + IVec2::Y] - sums[at];
        }
        Self(sums)
    }

    fn is_near(&self, tile: IVec2, reach: i32) -> bool {
        let Rect { min, max } = Rect::cell(tile).pad(reach);
        let sum = |x, y| self.0.clamped(IVec2::new(x, y));
        sum(max.x, max.y) + sum(min.x, min.y) > sum(min.x, max.y) + sum(max.x, min.y)
    }
}
