//! A texture that holds the pictures in use, each put there when first drawn.

use std::hash::Hash;
use std::ops::Range;

use etagere::{BucketedAtlasAllocator, size2};
use glam::{IVec2, UVec2};
use rustc_hash::FxHashMap;

use super::{FRAME, Frame, PassError};
use crate::art::{self, Bitmap, SpriteId, Team};
use crate::graph::{Allocation, Lifetime, Prepare, TextureId, TextureSpec};
use crate::map::{Rect, Revision};

const FIRST_SIDE: u32 = 512;
/// Up to here a full atlas grows. Past it, it first forgets what earlier frames drew.
const ROOMY_SIDE: u32 = 2048;
const LARGEST_SIDE: u32 = 16384;
const MOST_COARSENESS: u8 = 8;

/// A sprite or one of a map's pictures, how often it is halved, and whose colour it wears.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct PictureKey(u64);

impl PictureKey {
    #[inline]
    pub fn of_sprite(sprite: SpriteId, level: u8, team: Option<Team>) -> Self {
        Self((sprite.index() as u64) << 16 | u64::from(level) << 8 | team.map_or(0xfe, |team| team.index() as u64))
    }

    #[inline]
    pub fn of_map(picture: usize, level: u8) -> Self {
        Self((picture as u64) << 16 | u64::from(level) << 8 | 0xff)
    }
}

/// Where a picture lies in an atlas.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Slot {
    /// The first texel inside its border.
    pub texel: [u16; 2],
    /// What it covers, in texels from its anchor.
    pub bounds: Rect,
    /// Where its rows begin in [`Atlas::rows`].
    pub first_row: u32,
}

/// One row of a picture, in texels from its left edge.
#[derive(Clone, Debug)]
pub(super) struct Row {
    /// From its first texel that is not clear to its last.
    pub visible: Range<u16>,
    /// Its longest opaque run.
    pub solid: Range<u16>,
}

impl Row {
    fn of(texels: &[[u8; 4]]) -> Self {
        let shows = |texel: &[u8; 4]| texel[3] != 0;
        let visible = texels.iter().position(shows).zip(texels.iter().rposition(shows));
        let (mut solid, mut start) = (0..0, 0);
        for run in texels.split(|texel| texel[3] != 255) {
            if run.len() > solid.len() {
                solid = start..start + run.len() as u16;
            }
            start += run.len() as u16 + 1;
        }
        Self { visible: visible.map_or(0..0, |(first, last)| first as u16..last as u16 + 1), solid }
    }
}

impl Slot {
    pub const EMPTY: Self = Self { texel: [0; 2], bounds: Rect::EMPTY, first_row: 0 };

    /// The first texel and the size, as shaders take them.
    pub fn area(self) -> [u16; 4] {
        let size = self.bounds.size();
        [self.texel[0], self.texel[1], size.x as u16, size.y as u16]
    }
}

/// There is no room for a picture. [`Atlas::fill`] makes some and starts again.
pub(super) struct Full;

pub(super) struct Atlas<K> {
    texture: TextureId,
    allocator: BucketedAtlasAllocator,
    slots: FxHashMap<K, Slot>,
    rows: Vec<Row>,
    waiting: Vec<(UVec2, Bitmap)>,
    holds: Option<(Allocation, Option<[Revision; 2]>)>,
    /// Extra halvings of every picture, when those in view would not fit in the largest texture.
    coarseness: u8,
}

pub(super) const fn atlas_texture(id: TextureId) -> TextureSpec {
    TextureSpec::like(id, Lifetime::Persistent, FRAME)
}

impl<K: Copy + Eq + Hash> Atlas<K> {
    pub fn new(texture: TextureId) -> Self {
        Self {
            texture,
            allocator: allocator(FIRST_SIDE),
            slots: FxHashMap::default(),
            rows: Vec::new(),
            waiting: Vec::new(),
            holds: None,
            coarseness: 0,
        }
    }

    /// Runs `build`, which asks for the frame's pictures, until they all fit. Other art or another map in `source` empties it.
    pub fn fill(
        &mut self,
        gpu: &mut Prepare,
        source: Option<&Frame>,
        mut build: impl FnMut(&mut Self) -> Result<(), Full>,
    ) -> Result<(), PassError> {
        let source = source.map(|frame| [frame.art.revision(), frame.map.tile_images_revision()]);
        if self.coarseness > 0 {
            self.coarseness = 0;
            self.holds = None;
        }
        loop {
            let side = self.allocator.size().width as u32;
            let holds = Some((gpu.allocate(self.texture, UVec2::splat(side))?, source));
            if std::mem::replace(&mut self.holds, holds) != holds {
                self.empty(side);
            }
            let was_empty = self.slots.is_empty();
            if build(self).is_ok() {
                break;
            }
            let grows = was_empty || side < ROOMY_SIDE;
            self.empty(side);
            if grows && side * 2 <= gpu.gpu().device.limits().max_texture_dimension_2d.min(LARGEST_SIDE) {
                self.empty(side * 2);
            } else if grows && self.coarseness < MOST_COARSENESS {
                self.coarseness += 1;
            } else if grows {
                return Err(PassError::AtlasFull { atlas: self.texture, side });
            }
        }
        for (at, mut bitmap) in self.waiting.drain(..) {
            gpu.upload_colors(self.texture, at, bitmap.bounds.pad(1).size(), &mut bitmap.pixels)?;
        }
        Ok(())
    }

    /// How many times to halve a picture that has `texels_per_px` texels to each screen pixel.
    #[inline]
    pub fn level_for(&self, texels_per_px: f32) -> u8 {
        (art::level_for(texels_per_px) + self.coarseness).min(12)
    }

    /// Where the picture named `key` lies.
    #[inline]
    pub fn get(&self, key: K) -> Option<Slot> {
        self.slots.get(&key).copied()
    }

    /// The same; `make` is called if it is not there yet.
    #[inline]
    pub fn slot(&mut self, key: K, make: impl FnOnce() -> Bitmap) -> Result<Slot, Full> {
        self.get(key).map_or_else(|| self.insert(key, make()), Ok)
    }

    /// The rows of every picture, one picture after another.
    pub fn rows(&self) -> &[Row] {
        &self.rows
    }

    #[cold]
    fn insert(&mut self, key: K, bitmap: Bitmap) -> Result<Slot, Full> {
        let size = bitmap.bounds.pad(1).size().as_ivec2();
        let corner = self.allocator.allocate(size2(size.x, size.y)).ok_or(Full)?.rectangle.min;
        let corner = IVec2::new(corner.x, corner.y).as_uvec2();
        let slot = Slot {
            texel: (corner + 1).as_u16vec2().to_array(),
            bounds: bitmap.bounds,
            first_row: self.rows.len() as u32,
        };
        let inside = bitmap.pixels.chunks(size.x as usize).skip(1).take(size.y as usize - 2);
        self.rows.extend(inside.map(|row| Row::of(&row[1..row.len() - 1])));
        self.waiting.push((corner, bitmap));
        self.slots.insert(key, slot);
        Ok(slot)
    }

    fn empty(&mut self, side: u32) {
        self.allocator = allocator(side);
        self.slots.clear();
        self.rows.clear();
        self.waiting.clear();
    }
}

fn allocator(side: u32) -> BucketedAtlasAllocator {
    BucketedAtlasAllocator::new(size2(side as i32, side as i32))
}
