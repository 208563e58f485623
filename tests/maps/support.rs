//! What the map tests share.

use std::fs;

use glam::{IVec2, UVec2, Vec2, ivec2, uvec2, vec2};
use image::{Rgba, RgbaImage};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use ringfort::map::{
    self, Access, Basis, Decal, FileError, Grid, ImportOptions, Layer, Level, Map, Material, Object, Opened, Overlay,
    Place, Placed, Rect, Saved, Tile, TileFrame, TileImage, TileLayers, Water,
};

pub fn rng(seed: u64) -> Pcg32 {
    Pcg32::seed_from_u64(seed)
}

/// Opens `bytes` as a file called `name`.
pub fn open_with(name: &str, bytes: &[u8], options: &ImportOptions) -> Result<Opened, FileError> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(name);
    fs::write(&path, bytes).unwrap();
    map::open(&path, options)
}

pub fn open(name: &str, bytes: &[u8]) -> Result<Map, FileError> {
    open_with(name, bytes, &ImportOptions::default()).map(|opened| opened.map)
}

#[track_caller]
pub fn assert_refused(name: &str, bytes: &[u8], cause: &str) {
    let Err(error) = open(name, bytes) else { panic!("{name} opened, and should have failed with `{cause}`") };
    let message = error.to_string();
    assert!(message.contains(name) && message.contains(cause), "`{message}` should name {name} and say `{cause}`");
}

/// The bytes of `map` saved as `name`.
pub fn save(map: &Map, name: &str) -> (Vec<u8>, Saved) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(name);
    let saved = map::save(map, &path).unwrap();
    (fs::read(path).unwrap(), saved)
}

/// Jagged ground with puddles at many levels.
pub fn rough_map(size: UVec2, rng: &mut Pcg32) -> Map {
    let tiles = Grid::from_fn(size, |_| Tile {
        material: Material(rng.random()),
        water: if rng.random_bool(0.2) { Water::at_level(rng.random_range(-3.0..3.0)) } else { Water::NONE },
        ..Tile::default()
    });
    Map::from_grids(tiles, Grid::from_fn(size + 1, |_| rng.random_range(-4.0..4.0))).unwrap()
}

/// A tiny map that uses every part of the model. `tests/stored/2.rfmap` holds it, so it must not change.
pub fn map_with_everything() -> Map {
    let size = uvec2(3, 2);
    let mut tiles =
        Grid::from_fn(size, |at| Tile { material: Material((at.x + 300 * at.y) as u16), ..Tile::default() });
    tiles[ivec2(0, 0)].water = Water::at_level(1.25);
    tiles[ivec2(1, 0)].overlay = Overlay::DigSite;
    tiles[ivec2(2, 0)].object = Object::Fence;
    tiles[ivec2(2, 1)].access = Access::Blocked;
    tiles[ivec2(1, 1)].blocks_sight = true;
    let heights = Grid::from_fn(size + 1, |at| at.x as f32 * 0.1 - at.y as f32);
    let layer = Grid::from_fn(size, |at| if at.y == 0 { TileImage::EMPTY } else { TileImage::new(at.x as u16 % 2) });
    let images = [(2, 1), (1, 3)]
        .map(|(width, height)| RgbaImage::from_fn(width, height, |x, y| Rgba([x as u8, y as u8, 200, 100])));

    let mut map = Map::from_grids(tiles, heights).unwrap();
    let mut layers = TileLayers::new(images, [layer, Grid::zeroed(size)]);
    layers.pictures[1].place = Some(Place { offset_px: vec2(1.0, -2.0), size_px: vec2(3.0, 4.5), hides_tile: true });
    layers.pictures[1].name = "door".into();
    layers.pictures[1].frames = vec![TileFrame { image: TileImage::new(0), milliseconds: 250 }];
    layers.layers.push(Layer {
        name: "roofs".into(),
        cells: None,
        decals: vec![Decal {
            image: TileImage::new(1),
            foot: vec2(1.5, 0.25),
            corner_px: vec2(-1.0, -3.0),
            edges_px: Vec2::AXES,
            opacity: 7,
        }],
        tint: [1, 2, 3, 4],
        offset_px: vec2(5.0, -6.0),
        level: Level::Over,
        in_plain: false,
    });
    (layers.pixel_art, layers.order.upwards, layers.extent_px) =
        (true, true, Some(Rect::new(ivec2(-2, 0), ivec2(3, 3))));
    map.set_tile_layers(layers).unwrap();
    map.set_basis(Basis::ISOMETRIC);
    map.landmarks.starts = vec![ivec2(0, 1), ivec2(2, 0)];
    map.landmarks.route = vec![ivec2(1, 1), ivec2(0, 1)];
    map.landmarks.placed = vec![Placed { kind: "tower".into(), seat: 1, tile: ivec2(2, 1) }];
    map.landmarks.amounts.set(ivec2(1, 0), Some(77));
    map
}

/// The share of tiles that pass `test`.
pub fn share(map: &Map, test: impl Fn(Tile) -> bool) -> f32 {
    map.tiles().cells().iter().filter(|&&tile| test(tile)).count() as f32 / map.tiles().cells().len() as f32
}

pub fn corners(map: &Map, tile: IVec2) -> [f32; 4] {
    [ivec2(0, 0), ivec2(1, 0), ivec2(0, 1), ivec2(1, 1)].map(|corner| map.heights()[tile + corner])
}

/// The rules that every dressed map keeps. Its water, if it has any, is at height zero.
#[track_caller]
pub fn assert_well_dressed(map: &Map, label: &str) {
    for at in map.bounds().cells() {
        let tile = map.tiles()[at];
        let is_wet = corners(map, at).iter().any(|&height| height < 0.0);
        assert_eq!(tile.water.level(), is_wet.then_some(0.0), "{label}: the water at {at}");
        if tile.object.is_tree() || tile.object == Object::Rock {
            assert_eq!(tile.access, Access::Blocked, "{label}: {:?} at {at}", tile.object);
        }
    }
}
