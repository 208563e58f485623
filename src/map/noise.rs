//! Seeded randomness that depends only on where it is asked for, so the order of asking never matters.

use glam::{IVec2, Vec2, ivec2, vec2};

/// The source of one family of random choices.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Seed(u64);

impl Seed {
    pub fn new(seed: u64) -> Self {
        Self(0).nth(seed)
    }

    /// An unrelated seed for each `index`. This is the SplitMix64 finaliser.
    pub fn nth(self, index: u64) -> Self {
        let mut bits = (self.0 ^ index).wrapping_add(0x9e37_79b9_7f4a_7c15);
        bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        Self(bits ^ (bits >> 31))
    }

    /// An unrelated seed for each `purpose`.
    pub fn named(self, purpose: &str) -> Self {
        purpose.bytes().fold(self, |seed, byte| seed.nth(byte.into()))
    }

    /// An unrelated seed for each cell.
    pub fn at(self, cell: IVec2) -> Self {
        self.nth(u64::from(cell.x as u32) << 32 | u64::from(cell.y as u32))
    }

    /// From 0 up to 1.
    pub fn fraction(self) -> f32 {
        (self.0 >> 40) as f32 / (1 << 24) as f32
    }

    pub fn bytes(self) -> [u8; 8] {
        self.0.to_le_bytes()
    }

    pub fn between(self, low: f32, high: f32) -> f32 {
        low + (high - low) * self.fraction()
    }

    /// Smooth noise whose bumps are about `spacing` tiles across.
    pub fn noise(self, spacing: f32) -> Noise {
        // Each noise has its own slant, or ridges and lakes would line up with the map's axes.
        let slant = vec2(self.nth(0).between(0.3, 1.0), self.nth(1).between(0.3, 1.0)).normalize();
        let offset = vec2(self.nth(2).fraction(), self.nth(3).fraction());
        Noise { salt: self.0 as u32, turn_and_scale: slant / spacing, offset }
    }
}

/// Gradient noise from about -1 to 1. Two thirds of its values are within 0.4 of zero.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Noise {
    salt: u32,
    turn_and_scale: Vec2,
    offset: Vec2,
}

impl Noise {
    pub fn at(self, point: Vec2) -> f32 {
        self.on_lattice(self.turn_and_scale.rotate(point) + self.offset)
    }

    /// With finer detail added: each of the `octaves` is about half the size and strength of the last.
    pub fn fractal(self, point: Vec2, octaves: u32) -> f32 {
        const NEXT_OCTAVE: Vec2 = vec2(1.7, 1.2);
        let (mut point, mut strength, mut sum) = (self.turn_and_scale.rotate(point), 1.0, 0.0);
        for _ in 0..octaves {
            point += self.offset;
            sum += strength * self.on_lattice(point);
            point = NEXT_OCTAVE.rotate(point);
            strength *= 0.45;
        }
        sum
    }

    fn on_lattice(self, point: Vec2) -> f32 {
        // `floor` is a library call on baseline x86-64, and would take as long as all the rest.
        let floor = |value: f32| value as i32 - i32::from(value < 0.0);
        let cell = ivec2(floor(point.x), floor(point.y));
        let within = point - cell.as_vec2();
        let ramp = |x, y| self.gradient(cell + ivec2(x, y)).dot(within - ivec2(x, y).as_vec2());
        let ease = within * within * within * (within * (within * 6.0 - 15.0) + 10.0);
        let top = ramp(0, 0) + (ramp(1, 0) - ramp(0, 0)) * ease.x;
        let bottom = ramp(0, 1) + (ramp(1, 1) - ramp(0, 1)) * ease.x;
        top + (bottom - top) * ease.y
    }

    fn gradient(self, cell: IVec2) -> Vec2 {
        const LONG: f32 = 1.48;
        const SHORT: f32 = 0.61;
        const DIRECTIONS: [Vec2; 8] = [
            vec2(LONG, SHORT),
            vec2(SHORT, LONG),
            vec2(-SHORT, LONG),
            vec2(-LONG, SHORT),
            vec2(-LONG, -SHORT),
            vec2(-SHORT, -LONG),
            vec2(SHORT, -LONG),
            vec2(LONG, -SHORT),
        ];
        let bits = self.salt ^ (cell.x as u32).wrapping_mul(0x9e37_79b1) ^ (cell.y as u32).wrapping_mul(0x85eb_ca77);
        DIRECTIONS[((bits ^ (bits >> 15)).wrapping_mul(0x2c1b_3c6d) >> 29) as usize]
    }
}
