//! Maps, and random strokes of every kind to make on them.

use glam::{IVec2, Vec2, ivec2, uvec2, vec2};
use image::{Rgba, RgbaImage};
use rand::RngExt;
use rand::seq::IndexedRandom;
use rand_pcg::Pcg32;
use ringfort::editor::{Brush, Editor, Effect, Laid, Symmetry};
use ringfort::map::{
    self, Access, Basis, GenerateOptions, Grid, Map, Material, Object, Overlay, Rect, TileImage, TileLayers, staircase,
};
use ringfort::sim::Rules;

pub const SYMMETRIES: [Symmetry; 4] =
    [Symmetry::LeftRight, Symmetry::TopBottom, Symmetry::HalfTurn, Symmetry::Quarters];

/// By turns generated, isometric, bare, and drawn with pictures of its own.
pub fn some_map(seed: u64) -> Map {
    let size = uvec2(70, 65);
    let mut map = if seed % 4 < 2 {
        map::generate(&GenerateOptions { seed, size, ..Default::default() }).unwrap()
    } else {
        Map::new(size).unwrap()
    };
    if seed % 4 == 1 {
        map.set_basis(Basis::ISOMETRIC);
    } else if seed % 4 == 3 {
        let images = [[40, 160, 60, 255], [200, 180, 90, 255], [250, 40, 40, 128]]
            .map(|color| RgbaImage::from_pixel(16, 16, Rgba(color)));
        let ground = Grid::from_fn(size, |at| TileImage::new((at.x / 3 + at.y) as u16 % 2));
        let marks =
            Grid::from_fn(size, |at| if (at.x + at.y * 3) % 7 == 0 { TileImage::new(2) } else { TileImage::EMPTY });
        map.set_tile_layers(TileLayers::new(images, [ground, marks])).unwrap();
    }
    map
}

/// Within `reach` tiles of `near`, which may be off the map. Symmetry covers all that it makes.
pub fn paint(editor: &mut Editor, rng: &mut Pcg32, near: Vec2, reach: f32) {
    let at = near + vec2(rng.random_range(-reach..reach), rng.random_range(-reach..reach));
    let (tile, height) = (at.floor().as_ivec2(), editor.map().heights().clamped(at.as_ivec2()));
    let brush = Brush { radius: rng.random_range(0.5..6.0), strength: rng.random(), falloff: rng.random() };
    let effects = [
        Effect::Raise,
        Effect::Lower,
        Effect::Smooth,
        Effect::Flatten(height + 1.0),
        Effect::Paint(Material(rng.random_range(0..8))),
        Effect::Flood(height - 0.1),
        Effect::Drain,
        Effect::Scatter(*[Object::Oak, Object::Pine, Object::Rock, Object::Reeds].choose(rng).unwrap()),
        Effect::Erase,
        Effect::Mask(*[Access::Open, Access::NoBuild, Access::Blocked].choose(rng).unwrap()),
    ];
    let laid = [
        Laid::Overlay(Overlay::Road),
        Laid::Overlay(Overlay::DigSite),
        Laid::Object(Object::Fence, None),
        Laid::Object(Object::GoldOre, Some(70)),
        Laid::Nothing,
    ];
    match effects.get(rng.random_range(0..13)) {
        Some(&effect) => (0..rng.random_range(1..4))
            .for_each(|step| editor.dab(effect, brush, at + step as f32, rng.random_range(0.0..2.5))),
        None => editor.lay(*laid.choose(rng).unwrap(), staircase(tile, tile + offset(rng, 5))),
    }
}

pub fn any_stroke(editor: &mut Editor, rng: &mut Pcg32, near: Vec2, reach: f32) {
    editor.symmetry = SYMMETRIES.get(rng.random_range(0..10)).copied().unwrap_or_default();
    let (tile, rules) = (near.as_ivec2() + offset(rng, reach as i32), Rules::bundled());
    let area = Rect::new(tile, tile + offset(rng, 9).abs());
    match rng.random_range(0..30) {
        0 => editor.clear(area),
        1 | 2 => editor.copy(area).iter().for_each(|clipping| editor.paste(clipping, tile + offset(rng, 9))),
        3 => editor.resize(Rect::new(offset(rng, 4), editor.map().bounds().max + offset(rng, 4))).unwrap(),
        4 => editor.make_symmetrical(|placed| rules.plot_of(placed)),
        5 => editor.set_start(rng.random_range(0..9), tile),
        6 => editor.place("house", rng.random_range(0..9), Rect::new(tile, tile + 2)),
        7 => editor.remove_placed(area.pad(9), |placed| rules.plot_of(placed)),
        8 => editor.extend_route(tile),
        9 => editor.remove_starts(area.pad(9)),
        _ => paint(editor, rng, near, reach),
    }
    editor.end_stroke();
}

fn offset(rng: &mut Pcg32, most: i32) -> IVec2 {
    ivec2(rng.random_range(-most..=most), rng.random_range(-most..=most))
}
