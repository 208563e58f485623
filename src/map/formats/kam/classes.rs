//! What KaM's numbers for tiles, terrain kinds and objects stand for. The grouping into classes is model-labelled.

use bytemuck::Zeroable;

use crate::map::{Caveat, Material, Object};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Zeroable)]
#[repr(u8)]
pub(super) enum Class {
    Grass = 0,
    /// Grass that is giving way to sand or dirt.
    Parched,
    Water,
    Swamp,
    Sand,
    Dirt,
    Rock,
    Snow,
    Ice,
    Lava,
    Abyss,
    /// Bridges and walls, mostly.
    Built,
}

impl Class {
    #[rustfmt::skip]
    pub fn of_tile(tile: u16) -> Self {
        match tile {
            34 | 57..=58 | 85..=89 | 96 => Self::Parched,
            22 | 105 | 115 | 118..=119 | 126..=127 | 192..=194 | 196 | 200 | 208..=211 | 235..=236
            | 240..=241 | 244 => Self::Water,
            40..=43 | 48 | 91..=92 | 114 | 121..=122 => Self::Swamp,
            27..=33 | 70..=71 | 76..=83 | 94..=95 | 99..=104 | 108 | 112..=113 | 116..=117 | 181..=182
            | 189..=190 | 242..=243 | 273 | 319..=321 | 480..=481 | 487..=488 | 493..=500 | 505..=512
            | 537 | 543..=544 | 553..=560 | 565..=572 => Self::Sand,
            20..=21 | 35..=39 | 106..=107 | 111 | 152..=155 | 183 | 191 | 197 | 215 | 247 | 263 | 282
            | 351 | 354 | 362..=365 | 367..=368 | 374..=377 | 379..=380 | 384..=385 | 391..=392
            | 397..=404 | 409..=416 | 419..=420 | 425..=426 | 517..=524 | 529..=536 | 538 | 541..=542
            | 577..=584 | 589..=596 => Self::Dirt,
            51 | 53..=54 | 109..=110 | 128..=151 | 156..=164 | 166..=179 | 184..=187 | 195 | 201 | 234
            | 237..=239 | 257..=260 | 262 | 266..=272 | 275..=281 | 283..=289 | 291..=297 | 299..=311
            | 322..=336 | 338..=346 | 352..=353 | 355..=360 | 369..=372 | 381..=382 | 387..=388
            | 393..=396 | 405..=408 | 417..=418 | 423..=424 | 429..=432 | 441..=444 | 453..=456
            | 465..=468 | 477..=478 | 483..=484 | 489..=492 | 501..=504 | 513..=516 | 525..=528
            | 539..=540 | 545..=552 | 561..=564 | 573..=576 | 585..=588 => Self::Rock,
            10 | 45..=47 | 49 | 52 | 64..=65 | 203..=205 | 212..=213 | 220 | 256 | 261 | 290 | 298
            | 312..=315 | 317..=318 | 421..=422 | 427..=428 | 433..=440 | 445..=452 => Self::Snow,
            4 | 12 | 23 | 44 => Self::Ice,
            7 | 15 => Self::Lava,
            50 | 165 | 245 | 347..=348 => Self::Abyss,
            24..=25 | 55 | 59..=63 | 198..=199 | 202 | 206..=207 | 214 | 216..=219 | 221..=233 | 246
            | 248..=255 | 264..=265 | 349..=350 => Self::Built,
            _ => Self::Grass,
        }
    }

    /// `None` for the kind that says nothing.
    pub fn of_kind(kind: u8) -> Option<Self> {
        Some(match kind {
            1 | 2 => Self::Grass,
            3 | 5 | 9 => Self::Parched,
            4 | 6..=8 => Self::Sand,
            10 | 11 | 23 | 24 => Self::Dirt,
            12 | 13 => Self::Swamp,
            14 => Self::Ice,
            15..=18 => Self::Snow,
            19..=21 | 25 | 26 => Self::Rock,
            22 => Self::Abyss,
            27 | 28 => Self::Water,
            29 => Self::Lava,
            _ => return None,
        })
    }

    pub fn material(self) -> Material {
        match self {
            Self::Grass => Material::GRASS,
            Self::Parched => Material::DRY_GRASS,
            Self::Water | Self::Sand => Material::SAND,
            Self::Swamp => Material::SWAMP,
            Self::Dirt | Self::Built => Material::DIRT,
            Self::Rock | Self::Lava | Self::Abyss => Material::ROCK,
            Self::Snow | Self::Ice => Material::SNOW,
        }
    }

    pub fn caveat(self) -> Option<Caveat> {
        match self {
            Self::Lava | Self::Abyss => Some(Caveat::LavaAndChasms),
            Self::Built => Some(Caveat::Masonry),
            _ => None,
        }
    }
}

#[rustfmt::skip]
pub(super) fn is_walkable(tile: u16) -> bool {
    !matches!(
        tile,
        7 | 12 | 15 | 23..=24 | 40..=43 | 48 | 50..=51 | 53..=54 | 105 | 114..=115 | 118..=119
        | 126..=137 | 142..=151 | 156..=165 | 176..=179 | 184..=187 | 192..=196 | 198..=202 | 206
        | 208..=211 | 216..=219 | 224..=241 | 244..=245 | 258..=260 | 264..=267 | 272 | 275..=276 | 281
        | 283..=284 | 289 | 291..=292 | 297 | 299..=300 | 306..=307 | 322..=336 | 339..=348 | 353 | 356
    )
}

pub(super) fn blocks_tile(object: u16) -> bool {
    matches!(object, 8 | 9 | 61 | 212 | 213 | 215 | 249..=253)
}

/// What stands in for an object. Those that are mere decoration become whatever suits the ground.
pub(super) fn scenery(object: u16, class: Class) -> Object {
    match (object, class) {
        (255 | 61, _) => Object::None,
        (88..=106, _) => Object::Oak,
        (107..=125, _) => Object::Birch,
        (149..=171, _) => Object::Pine,
        (54..=57, _) => Object::Bush,
        (58 | 59, _) => Object::Reeds,
        _ if blocks_tile(object) => Object::Rock,
        (_, Class::Swamp | Class::Water) => Object::Reeds,
        (_, Class::Grass | Class::Parched) if object.is_multiple_of(3) => Object::Flowers,
        (_, Class::Grass | Class::Parched | Class::Dirt) if object % 3 == 1 => Object::Bush,
        _ => Object::None,
    }
}
