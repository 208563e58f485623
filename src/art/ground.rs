//! The textures of blended ground. Alpha is a relief height, which decides who wins where two materials meet.

use std::sync::OnceLock;

use glam::U16Vec4;

use super::{Art, sheet};
use crate::map::Material;

/// The materials in the order of their numbers, then roads and dig sites.
pub(crate) const GROUND_LAYERS: usize = Material::COUNT + 2;
pub(crate) const GROUND_SIDE_PX: u32 = 512;
pub(crate) const GROUND_SIDE_TILES: u32 = 8;

const LEVELS: usize = GROUND_SIDE_PX.ilog2() as usize + 1;

macro_rules! bundled {
    ($($name:literal),*) => { [$(include_bytes!(concat!("../../assets/ground/", $name, ".png"))),*] };
}

const FILES: [&[u8]; GROUND_LAYERS] =
    bundled!("grass", "dry_grass", "dirt", "sand", "rock", "snow", "swamp", "forest_floor", "road", "dig_site");

impl Art {
    /// Every layer, one after another, halved `level` times. A game with its own tile images never decodes them.
    pub(crate) fn ground_texels(level: u8) -> &'static [[u8; 4]] {
        static TEXELS: [OnceLock<Vec<[u8; 4]>>; LEVELS] = [const { OnceLock::new() }; LEVELS];
        TEXELS[usize::from(level)].get_or_init(|| match level.checked_sub(1) {
            Some(finer) => halve(Self::ground_texels(finer), (GROUND_SIDE_PX >> finer) as usize),
            None => FILES.iter().flat_map(|file| decode(file)).collect(),
        })
    }
}

fn decode(file: &[u8]) -> Vec<[u8; 4]> {
    bytemuck::pod_collect_to_vec(&sheet::decode_png(file).expect("the bundled ground is valid").into_rgba8())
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
