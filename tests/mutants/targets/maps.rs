//! Map formats, and scenario files.

use std::io::Cursor;

use ringfort::editor::{Brush, Editor, Effect, Symmetry};
use ringfort::glam::{UVec2, Vec2};
use ringfort::image::{DynamicImage, GrayImage, ImageFormat, Luma};
use ringfort::map::{self, Map};
use ringfort::path::Scenario;
use ringfort::sim::{Game, Mode, Review};
use ringfort::{Art, Camera, Scene};

use super::games::{RULES, setup};
use super::wrappers::{pack, rfmap_body, rfmap_with_body};
use super::{Folder, Target};

pub const RFMAP: &[u8] = include_bytes!("../../stored/2.rfmap");
/// Using a larger one would only be slower.
const MOST_TILES_USED: u32 = 48 * 48;

pub const TARGETS: &[Target] = &[
    Target { name: "rfmap", seeds: |_| vec![RFMAP.into()], run: |folder, bytes| open(folder, "a.rfmap", bytes) },
    Target {
        name: "rfmap_body",
        seeds: |folder| vec![rfmap_body(RFMAP), rfmap_body(&saved(folder, &super::games::meadow(), "seed.rfmap"))],
        run: |folder, body| open(folder, "a.rfmap", &rfmap_with_body(RFMAP, &pack(body))),
    },
    Target {
        name: "field",
        seeds: |folder| vec![saved(folder, &Map::new(UVec2::new(3, 2)).unwrap(), "seed.field")],
        run: |folder, bytes| open(folder, "a.field", bytes),
    },
    Target { name: "kam", seeds: |_| kam(), run: |folder, bytes| open(folder, "a.map", bytes) },
    Target {
        name: "movingai",
        seeds: |_| vec![b"type octile\nheight 3\nwidth 4\nmap\n.GST\n....\nW@O.\n".into()],
        run: |folder, bytes| open(folder, "a.map", bytes),
    },
    Target { name: "heightmap", seeds: |_| heightmaps(), run: |folder, bytes| open(folder, "a.png", bytes) },
    Target { name: "heightmap_samples", seeds: |_| vec![(3..64).collect()], run: heightmap_samples },
    Target { name: "tmx", seeds: |_| tiled_seeds(include_str!("../seeds/map.tmx")), run: tiled },
    Target { name: "tmj", seeds: |_| tiled_seeds(include_str!("../seeds/map.tmj")), run: tiled },
    Target {
        name: "scen",
        seeds: |_| vec![b"version 1\n0\ta.map\t4\t3\t0\t0\t3\t1\t3.41421\n1 my map 4 3 0 1 3 2 4\n".into()],
        run: |folder, bytes| Scenario::read_all(&folder.write("a.scen", bytes), UVec2::new(4, 3)).ok().map(drop),
    },
];

fn open(folder: &Folder, name: &str, bytes: &[u8]) -> Option<()> {
    let map = map::open(folder.write(name, bytes), &Default::default()).ok()?.map;
    if map.size().element_product() <= MOST_TILES_USED {
        let copy = folder.path().join("copy.rfmap");
        map::save(&map, &copy).unwrap();
        assert!(map::open(copy, &Default::default()).unwrap().map == map);
        look_at(&map);
        play_on(&map);
        edit(map);
    }
    Some(())
}

fn saved(folder: &Folder, map: &Map, name: &str) -> Vec<u8> {
    let path = folder.path().join(name);
    map::save(map, &path).unwrap();
    std::fs::read(path).unwrap()
}

fn look_at(map: &Map) {
    let mut scene = Scene::new(Camera::home(map));
    scene.validate(map, &Art::empty()).unwrap();
    for plain in [false, true] {
        scene.plain = plain;
        let view = scene.view(map, UVec2::splat(64));
        std::hint::black_box((view.pick(Vec2::ONE), view.fit_map(), view.map_size_px()));
    }
}

fn play_on(map: &Map) {
    Review::of(map, &RULES);
    if let Ok(mut game) = Game::new(map.clone(), RULES.clone(), &setup(Mode::Defence)) {
        (0..3).for_each(|_| game.step());
    }
}

fn edit(map: Map) {
    let mut editor = Editor::new(map.clone());
    editor.symmetry = Symmetry::HalfTurn;
    for effect in [Effect::Raise, Effect::Flood(1.0)] {
        editor.dab(effect, Brush::default(), Vec2::ONE, 1.0);
    }
    editor.extend_route(map.bounds().min);
    editor.make_symmetrical(|placed| RULES.plot_of(placed));
    // Decals may be as far out as is allowed already.
    editor.resize(map.bounds().pad(1)).ok();
    while editor.undo() {}
    assert!(**editor.map() == map);
}

/// Three cells a side, in the original layout and in the Remake's with a layer on each.
fn kam() -> Vec<Vec<u8>> {
    let sides = [3, 0, 0, 0].repeat(2);
    let remake = |revision: &str, cell: &[u8]| {
        let revision = Vec::from_iter(revision.encode_utf16().flat_map(u16::to_le_bytes));
        let length = (9 * cell.len() as u32).to_le_bytes();
        [&[0, 0, 0, 0, 6, 0], &revision[..], &length, &sides, &cell.repeat(9)].concat()
    };
    vec![
        [sides.clone(), [192; 9 * 23].into()].concat(),
        remake("r10156", &[0, 0, 1, 30, 151, 0, 0, 1, 5, 0, 68, 0]),
        remake("r15122", &[192, 0, 1, 30, 255, 0, 0, 5, 1, 5, 50, 0, 68, 0]),
    ]
}

fn png(picture: &DynamicImage) -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    picture.write_to(&mut file, ImageFormat::Png).unwrap();
    file.into_inner()
}

fn heightmaps() -> Vec<Vec<u8>> {
    let grey = DynamicImage::from(GrayImage::from_fn(5, 4, |x, y| Luma([(x * y * 20) as u8])));
    [grey.to_luma16().into(), grey.to_rgba8().into(), grey].iter().map(png).collect()
}

/// A PNG has checksums, so these are its width and then its pixels.
fn heightmap_samples(folder: &Folder, bytes: &[u8]) -> Option<()> {
    let (&width, samples) = bytes.split_first()?;
    let height = samples.len().checked_div(width.into()).filter(|&height| height > 0)?;
    let picture = GrayImage::from_raw(width.into(), height as u32, samples[..height * usize::from(width)].into())?;
    open(folder, "a.png", &png(&picture.into()))
}

fn tiled_seeds(files: &str) -> Vec<Vec<u8>> {
    let on_grid = |grid| files.replace("orthogonal", grid).into();
    ["orthogonal", "isometric", "staggered"].map(on_grid).into()
}

/// A map, a tileset and a template, parted by `~`.
fn tiled(folder: &Folder, bytes: &[u8]) -> Option<()> {
    let mut files = bytes.split(|&byte| byte == b'~');
    let map = files.next()?;
    for name in ["set", "thing"] {
        folder.write(name, files.next().unwrap_or_default());
    }
    open(folder, "a.tmx", map)
}
