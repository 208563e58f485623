//! The scenes that every engine draws, as pure functions of the frame number.
//!
//! `benches/peers` includes this file, so it uses nothing but the standard library.
//! Positions are in tiles, x right and y down.

/// Frames drawn before timing starts; frame numbers count them.
pub const WARM_UP_FRAMES: u32 = 10;
/// The side of every tile and sprite image, in pixels.
pub const IMAGE_SIDE: u32 = 32;
/// How many different tile images there are.
pub const TILE_IMAGES: u32 = 64;
/// How many different sprite images there are.
pub const SPRITE_IMAGES: u32 = 16;

const PAN_PX_PER_FRAME: [f32; 2] = [5.0, 3.0];
const FRAMES_PER_SWEEP: u32 = 60;

/// The width of a tile in pixels, over time.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Zoom {
    Fixed(f32),
    /// From the first to the second and back, at a steady ratio per frame.
    Sweep(f32, f32),
}

/// Where a scene's sprites stand.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Spread {
    InView,
    WholeMap,
}

/// A flat map of tile images under a panning camera, with moving sprites.
#[derive(Clone, Copy, Debug)]
pub struct CommonScene {
    pub name: &'static str,
    pub map_side: u32,
    pub zoom: Zoom,
    pub sprites: u32,
    pub spread: Spread,
}

#[rustfmt::skip]
pub const SCENES: [CommonScene; 7] = [
    CommonScene { name: "scroll",   map_side: 1024, zoom: Zoom::Fixed(32.0),      sprites: 0,       spread: Spread::InView },
    CommonScene { name: "overview", map_side: 1024, zoom: Zoom::Fixed(4.0),       sprites: 0,       spread: Spread::InView },
    CommonScene { name: "zoom",     map_side: 1024, zoom: Zoom::Sweep(8.0, 64.0), sprites: 0,       spread: Spread::InView },
    CommonScene { name: "skirmish", map_side: 256,  zoom: Zoom::Fixed(32.0),      sprites: 2_000,   spread: Spread::InView },
    CommonScene { name: "horde",    map_side: 256,  zoom: Zoom::Fixed(32.0),      sprites: 20_000,  spread: Spread::InView },
    CommonScene { name: "swarm",    map_side: 1024, zoom: Zoom::Fixed(8.0),       sprites: 100_000, spread: Spread::InView },
    CommonScene { name: "spread",   map_side: 1024, zoom: Zoom::Fixed(32.0),      sprites: 100_000, spread: Spread::WholeMap },
];

/// Too slow for a software adapter, so it runs only when it is named.
pub const MILLION: CommonScene =
    CommonScene { name: "million", map_side: 1024, zoom: Zoom::Fixed(8.0), sprites: 1_000_000, spread: Spread::InView };

impl Zoom {
    pub fn at(self, frame: u32) -> f32 {
        match self {
            Self::Fixed(zoom) => zoom,
            Self::Sweep(far, near) => {
                let progress = there_and_back(frame, FRAMES_PER_SWEEP) / FRAMES_PER_SWEEP as f32;
                far * (near / far).powf(progress)
            }
        }
    }

    /// How far the camera has panned from where it started, in tiles.
    pub fn pan(self, frame: u32) -> [f32; 2] {
        let px_per_tile = match self {
            Self::Fixed(zoom) => zoom,
            Self::Sweep(..) => 32.0,
        };
        PAN_PX_PER_FRAME.map(|speed| speed * there_and_back(frame, 150) / px_per_tile)
    }
}

impl CommonScene {
    pub fn all() -> impl Iterator<Item = Self> {
        SCENES.into_iter().chain([MILLION])
    }

    /// The point in the middle of the picture.
    pub fn center(&self, frame: u32) -> [f32; 2] {
        self.zoom.pan(frame).map(|pan| (self.map_side / 2) as f32 + pan)
    }

    /// The middle of each sprite's bottom edge. Sprite `i` shows image `i % SPRITE_IMAGES`, one tile
    /// wide, and covers those with a smaller y.
    pub fn feet(&self, frame: u32, size_px: [u32; 2]) -> impl Iterator<Item = [f32; 2]> + use<> {
        let (middle, extent) = match self.spread {
            Spread::InView => (self.center(frame), size_px.map(|px| px as f32 / self.zoom.at(frame) - 1.0)),
            Spread::WholeMap => ([self.map_side as f32 / 2.0; 2], [self.map_side as f32 - 2.0; 2]),
        };
        (0..self.sprites).map(move |sprite| {
            let (sin, cos) = (frame as f32 * 0.1 + random(sprite, 2) * std::f32::consts::TAU).sin_cos();
            [
                middle[0] + (random(sprite, 0) - 0.5) * extent[0] + 0.5 * cos,
                middle[1] + (random(sprite, 1) - 0.5) * extent[1] + 0.5 * sin + 0.5,
            ]
        })
    }
}

/// Which tile image lies at a place.
pub fn tile_at(x: u32, y: u32) -> u32 {
    hash(x, y) % TILE_IMAGES
}

/// One opaque RGBA pixel of a tile image: a colour of its own, shaded so that a flip would show.
pub fn tile_pixel(image: u32, x: u32, y: u32) -> [u8; 4] {
    let channel = |shift: u32| (30 + (image >> shift & 3) * 40 + x / 2 + y) as u8;
    [channel(0), channel(2), channel(4), 255]
}

/// One RGBA pixel of a sprite image, not premultiplied: an opaque disc 30 pixels across.
pub fn sprite_pixel(image: u32, x: u32, y: u32) -> [u8; 4] {
    let inside = (x as f32 - 15.5).hypot(y as f32 - 15.5) <= 15.0;
    let channel = |salt: u32| (250.0 - random(image, salt) * 190.0 - y as f32) as u8;
    [channel(10), channel(11), channel(12), if inside { 255 } else { 0 }]
}

/// A fixed number in `0.0..1.0` for each pair.
pub fn random(index: u32, salt: u32) -> f32 {
    (hash(index, salt) >> 8) as f32 / (1 << 24) as f32
}

fn hash(a: u32, b: u32) -> u32 {
    let mut bits = (u64::from(a) << 32 | u64::from(b)).wrapping_add(1);
    for _ in 0..3 {
        bits = (bits ^ bits >> 31).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    }
    (bits >> 32) as u32
}

fn there_and_back(frame: u32, turn: u32) -> f32 {
    (turn - (frame % (2 * turn)).abs_diff(turn)) as f32
}
