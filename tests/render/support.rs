//! What the picture tests share.

use std::sync::LazyLock;

use glam::{IVec2, UVec2, Vec2, uvec2};
use image::{Rgba, RgbaImage};
use rand::SeedableRng;
use rand_pcg::Pcg32;
use ringfort::map::{self, Grid, Rect, TileImage, TileLayers};
use ringfort::{Art, Color, Gpu, Map, Offscreen, Renderer, Scene, SpriteId, SpriteImage, passes};

pub const SIZE: UVec2 = uvec2(320, 240);
pub const GROUND: Color = Color::rgb(0x406080);

pub static GPU: LazyLock<Gpu> = LazyLock::new(|| Gpu::headless().unwrap_or_else(|error| panic!("{error}")));
pub static ART: LazyLock<Art> = LazyLock::new(Art::bundled);

pub fn rng(seed: u64) -> Pcg32 {
    Pcg32::seed_from_u64(seed)
}

/// A renderer and its target.
pub struct Easel {
    pub renderer: Renderer,
    pub target: Offscreen,
}

impl Easel {
    pub fn new(size: UVec2) -> Self {
        Self { renderer: Renderer::new(&GPU), target: Offscreen::new(&GPU, size).unwrap() }
    }

    pub fn only(mut self, wanted: &[&str]) -> Self {
        passes::NAMES.iter().for_each(|pass| self.renderer.set_enabled(pass, wanted.contains(pass)).unwrap());
        self
    }

    pub fn draw(&mut self, map: &Map, art: &Art, scene: &Scene) -> RgbaImage {
        self.renderer.render(map, art, scene, self.target.texture()).unwrap();
        self.target.read().unwrap()
    }
}

/// One frame from a fresh renderer.
pub fn draw(map: &Map, art: &Art, scene: &Scene) -> RgbaImage {
    Easel::new(SIZE).draw(map, art, scene)
}

pub fn bundled(name: &str) -> Map {
    map::open(name, &Default::default()).unwrap().map
}

pub fn solid(size: UVec2, color: Color) -> RgbaImage {
    RgbaImage::from_pixel(size.x, size.y, Rgba(color.to_array()))
}

/// Covers `map` with one layer of `images`.
pub fn tiled(mut map: Map, images: Vec<RgbaImage>, index: impl Fn(IVec2) -> u16) -> Map {
    let layers = vec![Grid::from_fn(map.size(), |at| TileImage::new(index(at)))];
    map.set_tile_layers(TileLayers::new(images, layers)).unwrap();
    map
}

/// Level ground, all of the colour [`GROUND`].
pub fn plain_map(side: u32) -> Map {
    tiled(Map::new(UVec2::splat(side)).unwrap(), vec![solid(UVec2::splat(32), GROUND)], |_| 0)
}

/// Hills steep enough to fold, were they not limited.
pub fn with_hills(mut map: Map) -> Map {
    let height = |at: Vec2| 2.5 * (at.x * 0.31).sin() * (at.y * 0.43).cos() + 0.3 * (at.x * 1.3 + at.y).sin();
    map.edit_heights(map.heights().bounds(), |at, _| height(at.as_vec2())).unwrap();
    map
}

pub fn block(art: &mut Art, size: UVec2, color: Color) -> SpriteId {
    art.add("block", SpriteImage::new(solid(size, color))).unwrap()
}

pub fn color_at(picture: &RgbaImage, at: IVec2) -> Color {
    Color::rgba(u32::from_be_bytes(picture[(at.x as u32, at.y as u32)].0))
}

pub fn pixels(picture: &RgbaImage) -> impl Iterator<Item = (IVec2, Color)> {
    Rect::of_size(picture.dimensions().into()).cells().map(|at| (at, color_at(picture, at)))
}

/// The largest difference in any channel.
pub fn gap(a: Color, b: Color) -> u8 {
    a.to_array().iter().zip(b.to_array()).map(|(a, b)| a.abs_diff(b)).max().unwrap()
}

/// The pixels that differ by more than `tolerance`.
pub fn differing(a: &RgbaImage, b: &RgbaImage, tolerance: u8) -> Vec<IVec2> {
    assert_eq!(a.dimensions(), b.dimensions());
    pixels(a).filter(|&(at, color)| gap(color, color_at(b, at)) > tolerance).map(|(at, _)| at).collect()
}

#[track_caller]
pub fn assert_same(a: &RgbaImage, b: &RgbaImage, what: &str) {
    let wrong = differing(a, b, 0);
    if let Some(&at) = wrong.first() {
        let worst = wrong.iter().map(|&at| gap(color_at(a, at), color_at(b, at))).max().unwrap();
        panic!("{what}: {} pixels differ, by up to {worst}; the first is at {at}", wrong.len());
    }
}
