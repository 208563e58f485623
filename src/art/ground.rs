//! The textures of blended ground. Alpha is a relief height, which decides who wins where two materials meet.

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock, OnceLock};

use glam::U16Vec4;
use image::{RgbaImage, imageops};
use serde::{Deserialize, Serialize};

use super::sheet;
use crate::map::Revision;

pub(crate) const GROUND_LAYERS: usize = FILES.len();
pub(crate) const GROUND_SIDE_PX: u32 = 512;
pub(crate) const GROUND_SIDE_TILES: u32 = 8;

const LEVELS: usize = GROUND_SIDE_PX.ilog2() as usize + 1;

/// A texture of the ground: the materials in the order of their numbers, then the overlays.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[expect(missing_docs, reason = "the names say it all")]
pub enum GroundTexture {
    Grass,
    DryGrass,
    Dirt,
    Sand,
    Rock,
    Snow,
    Swamp,
    ForestFloor,
    Road,
    DigSite,
}

macro_rules! bundled {
    ($($name:literal),*) => { [$(include_bytes!(concat!("../../assets/ground/", $name, ".png"))),*] };
}

const FILES: [&[u8]; 10] =
    bundled!("grass", "dry_grass", "dirt", "sand", "rock", "snow", "swamp", "forest_floor", "road", "dig_site");

/// One set of all the textures.
#[derive(Debug)]
pub(crate) struct GroundArt {
    replaced: BTreeMap<GroundTexture, RgbaImage>,
    /// Made when first drawn, so a game with its own tile images never decodes them.
    levels: [OnceLock<Vec<[u8; 4]>>; LEVELS],
    revision: Revision,
}

impl GroundArt {
    pub fn bundled() -> Arc<Self> {
        static BUNDLED: LazyLock<Arc<GroundArt>> = LazyLock::new(|| GroundArt::new(BTreeMap::new()));
        BUNDLED.clone()
    }

    fn new(replaced: BTreeMap<GroundTexture, RgbaImage>) -> Arc<Self> {
        Arc::new(Self { replaced, levels: Default::default(), revision: Revision::unique() })
    }

    /// The same with `picture`, which covers about `tiles` each way, in place of `texture`.
    pub fn with(&self, texture: GroundTexture, picture: &RgbaImage, tiles: f32) -> Arc<Self> {
        // Only a power of two repeats within the whole without a seam.
        let side = GROUND_SIDE_PX >> (GROUND_SIDE_TILES as f32 / tiles).log2().round().clamp(0.0, 5.0) as u32;
        let mut one = imageops::resize(picture, side, side, imageops::FilterType::CatmullRom);
        if picture.pixels().all(|pixel| pixel[3] == 255) {
            // With no relief of its own, its lighter parts stand higher.
            let lightness = imageops::grayscale(&one);
            let mean = lightness.iter().map(|&value| f32::from(value)).sum::<f32>() / lightness.len() as f32;
            one.pixels_mut()
                .zip(lightness.iter())
                .for_each(|(pixel, &value)| pixel[3] = (128.0 + (f32::from(value) - mean) * 1.5) as u8);
        }
        let mut replaced = self.replaced.clone();
        replaced.insert(texture, RgbaImage::from_fn(GROUND_SIDE_PX, GROUND_SIDE_PX, |x, y| one[(x % side, y % side)]));
        Self::new(replaced)
    }

    pub fn replaced(&self) -> &BTreeMap<GroundTexture, RgbaImage> {
        &self.replaced
    }

    pub fn revision(&self) -> Revision {
        self.revision
    }

    /// Every texture, one after another, halved `level` times.
    pub fn texels(&self, level: u8) -> &[[u8; 4]] {
        self.levels[usize::from(level)].get_or_init(|| match level.checked_sub(1) {
            Some(finer) => halve(self.texels(finer), (GROUND_SIDE_PX >> finer) as usize),
            None => (0..GROUND_LAYERS).flat_map(|layer| self.full_size(layer)).collect(),
        })
    }

    /// The mean colour of each texture.
    pub fn means(&self) -> &[[u8; 4]] {
        self.texels(LEVELS as u8 - 1)
    }

    fn full_size(&self, layer: usize) -> Vec<[u8; 4]> {
        let bundled = || sheet::decode_png(FILES[layer]).expect("the bundled ground is valid").into_rgba8();
        let replaced = self.replaced.iter().find(|&(&texture, _)| texture as usize == layer);
        bytemuck::pod_collect_to_vec(&replaced.map_or_else(bundled, |(_, picture)| picture.clone()))
    }
}

fn halve(texels: &[[u8; 4]], side: usize) -> Vec<[u8; 4]> {
    let mean = |block: [[u8; 4]; 4]| {
        let sum: U16Vec4 = block.map(|texel| U16Vec4::from_array(texel.map(u16::from))).iter().sum();
        ((sum + 2) / 4).as_u8vec4().to_array()
    };
    texels
        .chunks(side * 2)
        .flat_map(|rows| {
            (0..side).step_by(2).map(move |x| mean([rows[x], rows[x + 1], rows[side + x], rows[side + x + 1]]))
        })
        .collect()
}
